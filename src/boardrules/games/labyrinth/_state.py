"""The state of a game. Its layout is private. The parts that seldom change are kept in `Context`."""

from typing import TypeAlias, final

from attrs import field, frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ...core._game.frozen import quick
from ._values import Card, Handicap, Rules


@final
@quick
@frozen
class Drawing:
    """`seat` must draw a card. Except at the start of the game, it is the seat that took the last card."""

    seat: int


@final
@frozen
class Hunting:
    """A card lies on the table, and the players may call."""


Phase: TypeAlias = Dealing | Drawing | Hunting | Over


@quick
@frozen
class Context(BaseContext[Rules]):
    """The part of the state that never changes after the shuffle."""

    handicaps: tuple[Handicap, ...]
    deck: tuple[Card, ...] = field(eq=False, repr=False)  # The deck from `rules`, with each card's answers.
    order: tuple[int, ...] = ()  # Positions in the deck, in the order of drawing.


@quick
@frozen
class State(BaseState[Rules]):
    """The full state of Labyrinth, with all secrets. Only `players` and `rules` are public attributes."""

    context: Context
    phase: Phase
    cards: tuple[int, ...]  # How many cards each seat has taken.
    hunters: tuple[int, ...]  # The seats that have not called wrong on the latest card.
    hunt: int = 0  # How many cards have been drawn.


def card_of(context: Context, hunt: int) -> Card:
    """The card of a hunt. The first hunt has the number 1."""
    return context.deck[context.order[hunt - 1]]
