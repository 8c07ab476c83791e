"""An episode wrapped as a `gymnasium.Env`, in which one agent plays against bots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import gymnasium

from ..bots import BotMaker
from ..core import BoardRulesError, Match
from ._runner import RENDER_MODES, Runner


class Env(gymnasium.Env):  # type: ignore[misc]
    """One agent against bots. `seat` is the agent's seat in the current episode."""

    def __init__(
        self, runner: Runner, bot: str | BotMaker, seat: int | None, render_mode: str | None
    ) -> None:
        # Gymnasium expects a frame rate from every environment that can render.
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(runner.encoded.wait + 1)
        self.observation_space = runner.observation_space()
        self.seat = seat or 0
        self._runner, self._bot, self._draws_seat = runner, bot, seat is None
        self._illegal_ids, self._has_ended = 0, False

    @property
    def match(self) -> Match:
        """The match so far, with all its secrets. Give it to `write_log`, but never to a policy."""
        return self._runner.episode.match

    def action_table(self) -> tuple[Any, ...]:
        """The game's action for each of the agent's ids. The last is `None`, which means to wait."""
        return self._runner.encoded.actions[self.seat]

    def action_masks(self) -> Any:
        """1 for each legal id, and 0 for the others. MaskablePPO calls the method with this name."""
        mask = self._runner.mask(self.seat)
        return mask * 0 if self._has_ended else mask

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a new match, or continue `options["match"]`. A seed fixes this episode and the later ones."""
        super().reset(seed=seed)
        runner, players = self._runner, self._runner.encoded.players
        seat = int(self.np_random.integers(players)) if self._draws_seat else self.seat
        runner.reset(seed, options, {other: self._bot for other in range(players) if other != seat})
        self.seat, self._illegal_ids, self._has_ended = seat, 0, False
        if self.render_mode == "human":
            self.render()
        return runner.observation(seat), {"action_mask": self.action_masks(), "illegal": False}

    def step(self, action: object) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an id, and let the bots move. An id outside the mask plays nothing, and its reward is 0."""
        runner, before = self._runner, self._runner.episode
        if self._has_ended:
            raise BoardRulesError("episode_over", "The episode is over. Call reset for another.")
        index = runner.encoded.check_id(action)
        is_illegal = False
        if index in before.legal_ids(self.seat):
            runner.move_to(before.answer(index))
        elif not before.is_done:  # An episode may end during `reset`, and only a step can report that.
            is_illegal = True
            self._illegal_ids += 1
        episode = runner.episode
        is_over = episode.match.is_over
        self._has_ended = is_over or episode.length + self._illegal_ids >= runner.encoded.max_steps
        if self.render_mode == "human" and episode.match is not before.match:
            self.render()
        reward = 0.0 if is_illegal else runner.take_reward(self.seat)
        info = {"action_mask": self.action_masks(), "illegal": is_illegal}
        return runner.observation(self.seat), reward, is_over, self._has_ended and not is_over, info

    def render(self) -> str | None:
        """The table as a spectator sees it. The mode `ansi` returns it, and the mode `human` prints it."""
        return self._runner.render(self.render_mode)
