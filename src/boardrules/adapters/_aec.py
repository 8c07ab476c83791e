"""An episode wrapped as a PettingZoo `AECEnv` (agent-environment cycle)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..bots import BotMaker
from ..core import BoardRulesError, Match
from ._runner import RENDER_MODES, Runner, unknown_word


class Env(AECEnv):  # type: ignore[misc]
    """The agents are `player_0`, `player_1` and so on, by seat. A seat that has a bot has no agent."""

    def __init__(self, runner: Runner, bots: Mapping[int, str | BotMaker], render_mode: str | None) -> None:
        super().__init__()
        encoded = runner.encoded
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{encoded.game.name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = {name: seat for seat, name in enumerate(encoded.names) if seat not in bots}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(encoded.wait + 1) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=runner.observation_space(),
                action_mask=spaces.Box(0, 1, (encoded.wait + 1,), np.int8),
            )
            for agent in self._seats
        }
        self._runner, self._bots = runner, bots

    @property
    def match(self) -> Match:
        """The match so far, with all its secrets. Give it to `write_log`, but never to a policy."""
        return self._runner.episode.match

    def action_table(self, agent: str) -> tuple[Any, ...]:
        """The game's action for each of an agent's ids. The last is `None`, which means to wait."""
        return self._runner.encoded.actions[self._seat(agent)]

    def action_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal a new match, or continue `options["match"]`. A seed fixes this episode and the later ones."""
        self._runner.reset(seed, options, self._bots)
        self.agents = list(self._seats)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._report(None)

    def step(self, action: object) -> None:
        """Answer for `agent_selection`. An id outside its mask is refused, and changes nothing."""
        episode = self._runner.episode
        if episode.is_done:
            if action is not None or not self.agents:
                advice = "Step each agent with None" if self.agents else "Call reset for another"
                raise BoardRulesError("episode_over", f"The episode is over. {advice}.")
            self._was_dead_step(None)
            return
        self._runner.move_to(episode.answer(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._report(episode.match)

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent knows. Its mask is all zeros unless it is the one to answer."""
        runner, seat = self._runner, self._seat(agent)
        return {"observation": runner.observation(seat), "action_mask": runner.mask(seat)}

    def last(self, observe: bool = True) -> Any:
        self._runner.check_started()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._runner.check_started()
        return super().agent_iter(max_iter)

    def render(self) -> str | None:
        """The table as a spectator sees it. The mode `ansi` returns it, and the mode `human` prints it."""
        return self._runner.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _report(self, before: Match | None) -> None:
        """Set the attributes that PettingZoo reads. `before` is the earlier match, or `None` at reset."""
        runner, episode = self._runner, self._runner.episode
        self.agent_selection = self.agents[0] if episode.seat is None else runner.encoded.names[episode.seat]
        is_done = episode.is_done
        is_over = is_done and episode.match.is_over
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, is_done and not is_over)
        if is_done or before is not None:
            for agent in self.agents if is_done else [self.agent_selection]:
                self.rewards[agent] = self._cumulative_rewards[agent] = runner.take_reward(self._seats[agent])
        if self.render_mode == "human" and before is not episode.match:
            self.render()

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise unknown_word("agent", agent, self.possible_agents)
        return self._seats[agent]
