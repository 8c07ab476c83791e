"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias, final

from attrs import field, frozen

from ...core import Chance
from ._cards import Card, Handicap
from ._options import Rules


@final
@frozen
class Drawing:
    """`seat` is to draw, and took the latest card if there is one."""

    seat: int


@final
@frozen
class Hunting:
    card: Card


@final
@frozen
class Finished:
    """`seat` took the latest card, and won with it."""

    seat: int


Phase: TypeAlias = Drawing | Hunting | Finished


@frozen
class Table:
    """What never changes after the shuffle."""

    rules: Rules
    chance: Chance
    seats: tuple[int, ...]
    handicaps: tuple[Handicap, ...]
    deck: tuple[Card, ...] = field(eq=False, repr=False)  # Unshuffled. It follows from the rules.
    order: tuple[int, ...]


@frozen(slots=False)  # It is built at every move, and attrs freezes a class without slots twice as quickly.
class State:
    """The whole truth about a game of Labyrinth. Only `players` and `rules` are public."""

    table: Table
    phase: Phase
    hunt: int
    cards: tuple[int, ...]
    hunters: tuple[int, ...]  # The seats that have not called wrong on the latest card.
    is_shown: bool  # Whether everyone has seen its back.

    @property
    def players(self) -> int:
        """How many play."""
        return len(self.cards)

    @property
    def rules(self) -> Rules:
        """The options."""
        return self.table.rules


def nth_card(table: Table, hunt: int) -> Card:
    """The card of a hunt, counting from 1 (LAB-2.1)."""
    return table.deck[table.order[hunt - 1]]
