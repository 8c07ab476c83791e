"""The state. Its layout is private. It is split by how often each part changes, so a move copies little."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ...core._game.frozen import quick
from ._values import Card, Picture, Rules, Side, SideName


@final
@frozen
class Ready:
    """Any seat may start the next round."""


@final
@frozen
class Building:
    """The players build their pictures. There is no `deadline` until somebody is done."""

    deadline: int | None


@final
@quick
@frozen
class Guessing:
    """The other teams guess the subject of `team`, from the picture by `artist` or else from the hint."""

    team: int
    artist: int | None
    deadline: int
    guesses: tuple[str | None, ...]  # Each seat's latest wrong guess only, so the state does not grow.


Phase: TypeAlias = Dealing | Ready | Building | Guessing | Over


@frozen
class Context(BaseContext[Rules]):
    """What changes only with the shuffle, or when somebody scores."""

    rules_version: int
    rounds: int
    scores: tuple[int, ...]
    cards: tuple[Card, ...] = ()  # The shuffled cards for all rounds, listed from the top.


@frozen
class Round:
    """The current or most recent round. Before the first, it is round 0, with only the teams of round 1."""

    number: int
    teams: tuple[tuple[int, ...], ...]
    boards: tuple[Picture, ...]
    side: SideName | None = None
    tasks: tuple[Side, ...] = ()  # For each team, the side of its card that it must picture.
    finished: tuple[int, ...] = ()  # The seats that are done, in order.
    shown: tuple[int, ...] = ()  # The seats whose pictures have been put up, in order.
    ended: tuple[int, ...] = ()  # The teams whose turns have ended, in order.


@frozen
class State(BaseState[Rules]):
    """The full state of a game of Pix, with its secrets. Only `players` and `rules` are public."""

    context: Context
    round: Round
    phase: Phase
    window: int = 0
    now: int = 0
