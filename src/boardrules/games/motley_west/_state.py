"""The state. Its layout is private. It is split by how often each part changes, so a move copies little."""

from typing import ClassVar, TypeAlias, final

from attrs import frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ...core._game.frozen import quick
from ._values import Card, Cards, Rules


@final
@quick
@frozen
class Playing:
    """The seat `turn` flips next, unless somebody slaps first."""

    turn: int


@final
@frozen
class LastCall:
    """All cards are played, so it is nobody's turn."""

    turn: ClassVar[None] = None


@final
@quick
@frozen
class Accusing:
    """The seat `badge` has slapped, and must accuse. After that, play returns to the phase `paused`."""

    badge: int
    paused: Playing | LastCall


Phase: TypeAlias = Dealing | Playing | LastCall | Accusing | Over


@frozen
class Context(BaseContext[Rules]):
    """What changes only with the deal."""

    order: Cards = ()  # The cards of all the decks, in the order in which they are flipped.


@quick
@frozen
class Winnings:
    """What changes only with an accusation. Each tuple has one count for each seat."""

    fame: tuple[int, ...]
    pool: int
    arrests: tuple[int, ...]
    card_points: tuple[int, ...]


@quick
@frozen
class Piles:
    """What changes only with a flip or a good arrest."""

    cards: tuple[Cards, ...]  # Each seat's pile, with the top card last.
    non_empty: tuple[int, ...]  # The seats whose pile has a card, ascending.
    flips: int  # How many cards have been flipped in the game.


@frozen
class State(BaseState[Rules]):
    """The full state of a game of Motley West, with its secrets. Only `players` and `rules` are public."""

    context: Context
    phase: Phase
    piles: Piles
    winnings: Winnings
    window: int = 0
    out: frozenset[int] = frozenset()
    showing: tuple[tuple[int, Card], ...] = ()  # The uncovered cards, as (seat, card).
