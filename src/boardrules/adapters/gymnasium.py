"""The games as Gymnasium environments, for one agent against bots. Needs the extra `gymnasium`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from ..bots import BotMaker, make_bot
from ..core import Game, check_viewer
from ..core._errors import require_extra
from ._encoded_game import MAX_STEPS, EncodedGame, check_function, whole_number

if TYPE_CHECKING:
    from ._gym import Env

__all__ = ["env"]


def env(
    name: str | Game,
    players: int,
    rules: object = None,
    *,
    bot: str | BotMaker = "heuristic",
    seat: int | None = None,
    reward: Callable[[Any, Any, int], float] | None = None,
    max_steps: int = MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Env:
    """A game as a `gymnasium.Env`. The agent has `seat`, or a random seat in each episode.

    `bot` plays the other seats. `reward(before, after, seat)` replaces the default reward. It gets the
    agent's own views, from before and after a step. An episode is truncated once its actions and the agent's
    illegal ids reach `max_steps`.
    """
    encoded = EncodedGame(name, players, rules, max_steps)
    make_bot(encoded.game, bot)  # An unknown name is refused now, and not at the first reset.
    if seat is not None:
        seat = whole_number("seat", seat)
        check_viewer(seat, encoded.players)
    if reward is not None:
        check_function("reward", reward)
    require_extra("gymnasium", "gymnasium")
    from ._gym import Env
    from ._runner import Runner

    return Env(Runner(encoded, reward, render_mode), bot, seat, render_mode)
