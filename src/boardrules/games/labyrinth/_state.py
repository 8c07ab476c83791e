"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias, final

from attrs import field, frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ...core._game.frozen import quick
from ._values import Card, Handicap, Rules


@final
@frozen
class Drawing:
    """`seat` is to draw, and took the latest card if there is one."""

    seat: int


@final
@frozen
class Hunting:
    """The latest card lies on the table."""


Phase: TypeAlias = Dealing | Drawing | Hunting | Over


@quick
@frozen
class Context(BaseContext[Rules]):
    """What never changes after the shuffle."""

    handicaps: tuple[Handicap, ...]
    deck: tuple[Card, ...] = field(eq=False, repr=False)  # That of the `rules`, with its answers.
    order: tuple[int, ...] = ()  # Positions in the deck, in the order of drawing.


@quick
@frozen
class State(BaseState[Rules]):
    """The whole truth about a game of Labyrinth. Only `players` and `rules` are public."""

    context: Context
    phase: Phase
    cards: tuple[int, ...]  # How many each seat has taken.
    hunters: tuple[int, ...]  # The seats that have not called wrong on the latest card.
    hunt: int = 0  # How many cards have been drawn.


def card_of(context: Context, hunt: int) -> Card:
    """The card of a hunt, counting from 1."""
    return context.deck[context.order[hunt - 1]]
