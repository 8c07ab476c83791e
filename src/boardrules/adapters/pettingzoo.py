"""The games as PettingZoo environments. Needs the extra `pettingzoo`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from ..bots import BotMaker
from ..core import Game
from ..core._errors import require_extra
from ._bots import bots_by_seat
from ._encoded_game import MAX_STEPS, EncodedGame, check_function

if TYPE_CHECKING:
    from ._aec import Env

__all__ = ["env"]


def env(
    name: str | Game,
    players: int,
    rules: object = None,
    *,
    max_steps: int = MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
    bots: Sequence[str | BotMaker | None] | None = None,
    reward: Callable[[Any, Any, int], float] | None = None,
) -> Env:
    """A game as an `AECEnv`. An episode is truncated after `max_steps` actions, not counting waits.

    `bots` has an item for each seat: a bot's name or maker, or `None` for an agent. The bots move during
    `reset` and `step`, and the seed of `reset` fixes their choices too.

    `reward(before, after, seat)` replaces the default reward. It gets two of that seat's own views: the one
    on which the agent last chose, and the one when it is next asked or the episode ends.
    """
    encoded = EncodedGame(name, players, rules, max_steps)
    makers = {} if bots is None else bots_by_seat(encoded, bots)
    if reward is not None:
        check_function("reward", reward)
    require_extra("pettingzoo", "pettingzoo")
    from ._aec import Env
    from ._runner import Runner

    return Env(Runner(encoded, reward, render_mode), makers, render_mode)
