"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import Chance
from ._actions import Source
from ._cards import Card, Cards
from ._events import RoundEnded
from ._options import Rules

MAX_PLAYERS = 5
ALL_SLOTS = 0b111111


@final
@frozen
class Opening:
    """The seats in `waiting` have yet to flip a card."""

    waiting: tuple[int, ...]
    starter: int


@final
@frozen
class Drawing:
    seat: int


@final
@frozen
class Placing:
    seat: int
    card: Card
    source: Source
    has_peeked: bool


@final
@frozen
class Finished:
    """No round is being played: the game is won, or a deal follows at once."""

    winners: tuple[int, ...]


Phase: TypeAlias = Opening | Drawing | Placing | Finished


@frozen
class Table:
    """What changes only with a shuffle, a peek or a round's end."""

    rules: Rules
    chance: Chance
    players: int
    tokens: tuple[int, ...]
    round: int = 0
    reshuffles: int = 0
    peeked: int = 0  # A bit for each place that its owner has peeked at in this round.
    last_round: RoundEnded | None = None


@frozen
class State:
    """The whole truth about a game of Paper Safari. Only `players` and `rules` are public."""

    table: Table
    phase: Phase
    cards: Cards  # All the grids in a row: the card in a seat's slot has the place 6 * seat + slot.
    face_up: int  # A bit for each place.
    deck: Cards  # The top first.
    discards: Cards  # The top last.
    turns: int

    @property
    def players(self) -> int:
        """How many play."""
        return self.table.players

    @property
    def rules(self) -> Rules:
        """The options."""
        return self.table.rules


def grids_of(state: State) -> tuple[Cards, ...]:
    return tuple([state.cards[start : start + 6] for start in range(0, len(state.cards), 6)])


def face_up_slots(state: State, seat: int) -> int:
    """A bit for each of a seat's slots whose card is face up."""
    return state.face_up >> 6 * seat & ALL_SLOTS
