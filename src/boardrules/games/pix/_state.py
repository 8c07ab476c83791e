"""The state. Its layout is private, and split by how often each part changes."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ._values import Card, Picture, Rules, Side, SideName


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


Phase: TypeAlias = Dealing | Ready | Building | Guessing | Over


@frozen
class Context(BaseContext[Rules]):
    """What changes only with the shuffle or a point."""

    rules_version: int
    rounds: int
    scores: tuple[int, ...]
    cards: tuple[Card, ...] = ()  # For every round, the top first.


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
class State(BaseState[Rules]):
    """The whole truth about a game of Pix. Only `players` and `rules` are public."""

    context: Context
    round: Round
    phase: Phase
    window: int = 0
    now: int = 0
