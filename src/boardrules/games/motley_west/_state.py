"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias

from attrs import frozen

from ...core import Chance
from ._cards import Card, Cards
from ._options import Rules

Seats: TypeAlias = tuple[int, ...]  # Always ascending.


@frozen
class Table:
    """What changes only with the deal and at the end."""

    rules: Rules
    chance: Chance
    players: int
    order: Cards = ()  # The cards of all the decks, in the order in which they are flipped.
    winners: Seats = ()


@frozen
class Winnings:
    """What changes only with an accusation. Each tuple has one count a seat."""

    fame: tuple[int, ...]
    pool: int
    arrests: tuple[int, ...]
    card_points: tuple[int, ...]


@frozen
class Piles:
    """What changes only with a flip or a good arrest."""

    cards: tuple[Cards, ...]  # For each seat, the top last.
    stocked: Seats  # Those whose pile has a card.
    flips: int
    turn: int | None  # None once all cards are played.


@frozen
class State:
    """The whole truth about a game of Motley West. Only `players` and `rules` are public."""

    table: Table
    piles: Piles
    winnings: Winnings
    window: int
    out: int  # A bit for each seat.
    badge: int | None
    showing: tuple[tuple[int, Card], ...]

    @property
    def players(self) -> int:
        """How many play."""
        return self.table.players

    @property
    def rules(self) -> Rules:
        """The options."""
        return self.table.rules
