"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import Chance
from ._actions import SideName
from ._cards import Side
from ._options import Rules
from ._pictures import Picture

TIME_LIMIT = 2**52  # PIX-2.2: a time plus an hourglass is then still a number that JSON can carry.


@final
@frozen
class Ready:
    """The next round waits to be started."""


@final
@frozen
class Building:
    """There is no `deadline` until somebody is done."""

    deadline: int | None


@final
@frozen
class Guessing:
    """The picture of `artist` is up, or else the hint."""

    team: int
    artist: int | None
    deadline: int
    guesses: tuple[str | None, ...]  # Only each seat's latest miss, so a flood of them costs nothing.


@final
@frozen
class Finished:
    winners: tuple[int, ...]


Phase: TypeAlias = Ready | Building | Guessing | Finished


@frozen
class Table:
    """What changes only with the shuffle or a point."""

    rules: Rules
    players: int
    rounds: int
    scores: tuple[int, ...]
    chance: Chance
    cards: tuple[int, ...] = ()  # Positions in the deck, for every round.


@frozen
class Round:
    """The latest round started. Round 0 has the teams of round 1, and nothing else."""

    number: int
    teams: tuple[tuple[int, ...], ...]
    boards: tuple[Picture, ...]
    side: SideName | None = None
    tasks: tuple[Side, ...] = ()  # One a team.
    finished: tuple[int, ...] = ()  # Seats, in order.
    shown: tuple[int, ...] = ()  # Seats, in order.
    ended: tuple[int, ...] = ()  # Teams, in order.


@frozen
class State:
    """The whole truth about a game of Pix. Only `players` and `rules` are public."""

    table: Table
    round: Round
    phase: Phase
    window: int
    now: int

    @property
    def players(self) -> int:
        """How many play."""
        return self.table.players

    @property
    def rules(self) -> Rules:
        """The options."""
        return self.table.rules
