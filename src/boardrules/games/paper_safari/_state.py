"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import Chance
from ._actions import Source
from ._cards import Card, Cards
from ._events import RoundEnded
from ._options import Rules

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
    """What changes only with a shuffle or at a round's end."""

    rules: Rules
    chance: Chance
    players: int
    tokens: tuple[int, ...]
    round: int = 0
    reshuffles: int = 0
    last_round: RoundEnded | None = None


# The two classes that are built at every move have no slots: attrs freezes those twice as quickly.
@frozen(slots=False)
class Grid:
    """One player's six cards. `face_up` and `peeked` have a bit for each slot."""

    cards: Cards
    face_up: int
    peeked: int


@frozen(slots=False)
class State:
    """The whole truth about a game of Paper Safari. Only `players` and `rules` are public."""

    table: Table
    phase: Phase
    grids: tuple[Grid, ...]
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
