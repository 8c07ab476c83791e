"""The state. Its layout is private, and split by how often each part changes."""

from functools import cache
from typing import TypeAlias, final

from attrs import field, frozen

from ...core import Chance
from ._cards import Card, Handicap
from ._options import Rules


@final
@frozen
class Hunting:
    """In every phase, `hunters` are the seats that have not called wrong on the latest card."""

    hunters: tuple[int, ...]


@final
@frozen
class Drawing:
    """`seat` is to draw, and took the latest card if there is one."""

    hunters: tuple[int, ...]
    seat: int


@final
@frozen
class Finished:
    """`seat` took the latest card, and won with it."""

    hunters: tuple[int, ...]
    seat: int


Phase: TypeAlias = Drawing | Hunting | Finished


def _everyone_hunting(players: int) -> Hunting:
    return Hunting(tuple(range(players)))


everyone_hunting = cache(_everyone_hunting)


@frozen
class Table:
    """What never changes after the shuffle."""

    rules: Rules
    chance: Chance
    handicaps: tuple[Handicap, ...]
    order: tuple[int, ...]
    pile: tuple[Card, ...] = field(eq=False, repr=False)  # The deck in that order: hunt h is for pile[h - 1].


@frozen
class State:
    """The whole truth about a game of Labyrinth. Only `players` and `rules` are public."""

    table: Table
    phase: Phase
    hunt: int
    cards: tuple[int, ...]

    @property
    def players(self) -> int:
        """How many play."""
        return len(self.cards)

    @property
    def rules(self) -> Rules:
        """The options."""
        return self.table.rules
