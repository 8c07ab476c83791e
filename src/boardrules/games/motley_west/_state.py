"""The state. Its layout is private, and split by how often each part changes."""

from typing import ClassVar, TypeAlias, final

from attrs import frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ...core._game.frozen import quick
from ._values import Card, Cards, Rules


@final
@frozen
class Playing:
    """`turn` is to flip, unless somebody slaps first."""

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
    """`badge` has slapped, and must accuse. Then play goes on from where it `paused`."""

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
    """What changes only with an accusation. Each tuple has one count a seat."""

    fame: tuple[int, ...]
    pool: int
    arrests: tuple[int, ...]
    card_points: tuple[int, ...]


@quick
@frozen
class Piles:
    """What changes only with a flip or a good arrest."""

    cards: tuple[Cards, ...]  # For each seat, the top last.
    stocked: tuple[int, ...]  # The seats whose pile has a card, ascending.
    flips: int


@frozen
class State(BaseState[Rules]):
    """The whole truth about a game of Motley West. Only `players` and `rules` are public."""

    context: Context
    phase: Phase
    piles: Piles
    winnings: Winnings
    window: int = 0
    out: frozenset[int] = frozenset()
    showing: tuple[tuple[int, Card], ...] = ()  # Each uncovered card, after its seat.
