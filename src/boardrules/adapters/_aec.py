"""An episode behind PettingZoo's agent-environment cycle."""

from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from ..core import BoardRulesError, FormatError, Match, quote, suggest
from ._episode import Episode, Table

_RENDER_MODES = ("ansi", "human")


class Env(AECEnv):  # type: ignore[misc]
    """The agents are `player_0`, `player_1` and so on, by seat."""

    def __init__(self, table: Table, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise _unknown("render_mode", render_mode, _RENDER_MODES)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{table.game.name.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(table.names)
        self.action_spaces = {agent: spaces.Discrete(table.wait + 1) for agent in table.names}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (table.encoder.size,), np.float32),
                action_mask=spaces.Box(0, 1, (table.wait + 1,), np.int8),
            )
            for agent in table.names
        }
        self._table, self._seeds = table, Random()
        self._episode: Episode | None = None

    @property
    def match(self) -> Match:
        """The match so far, with all its secrets: for `write_log`, and never for a policy."""
        return self._started().match

    def action_table(self, agent: str) -> tuple[Any, ...]:
        """The game's action for each of an agent's ids. The last is `None`: to wait."""
        return self._table.actions[self._seat(agent)]

    def action_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal anew, or go on from `options["match"]`. A seed fixes this episode and those after it."""
        table, given = self._table, (options or {}).get("match")
        match = None if given is None else table.check_match(given)
        if seed is not None:
            self._seeds = Random(str(seed))  # As text, or 5 and -5 would be the same.
        deal = self._seeds.getrandbits(128)
        # Lots have their own stream, so that the next deal does not depend on how this one is played.
        self._lots = Random(self._seeds.getrandbits(128))
        self.agents = list(table.names)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._episode = None
        self._move_to(Episode.begin(table, match or table.deal(deal)))

    def step(self, action: object) -> None:
        """Answer for `agent_selection`. An id outside its mask is refused, and changes nothing."""
        episode = self._started()
        if episode.is_done:
            if action is not None or not self.agents:
                advice = "Step each agent with None" if self.agents else "Call reset for another"
                raise BoardRulesError("episode_over", f"The episode is over. {advice}.")
            self._was_dead_step(None)
            return
        episode = episode.answer(action)
        while lots := episode.lots:
            episode = episode.draw_lot(self._lots.choice(lots))
        self._move_to(episode)

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent knows. Its mask is all zeros unless it is the one to answer."""
        episode, seat = self._started(), self._seat(agent)
        mask = np.zeros(self._table.wait + 1, np.int8)
        mask[episode.legal_ids(seat)] = 1
        return {"observation": np.array(episode.observe(seat), np.float32), "action_mask": mask}

    def last(self, observe: bool = True) -> Any:
        self._started()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._started()
        return super().agent_iter(max_iter)

    def render(self) -> str | None:
        """The table as a spectator sees it: returned in the mode `ansi`, and printed in `human`."""
        if self.render_mode == "ansi":
            return self._started().draw()
        if self.render_mode == "human":
            print(self._started().draw(), end="\n\n")
        else:
            logger.warn('To render, make the environment with render_mode="ansi" or "human".')
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _move_to(self, episode: Episode) -> None:
        before, self._episode, is_over = self._episode, episode, episode.match.is_over
        self.agent_selection = self.agents[episode.seat or 0]
        self.rewards = dict(zip(self.agents, episode.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, episode.is_done and not is_over)
        self._accumulate_rewards()  # Only the last step has any, so no total needs clearing.
        if self.render_mode == "human" and (before is None or before.match is not episode.match):
            self.render()

    def _started(self) -> Episode:
        if self._episode is None:
            raise BoardRulesError("not_started", "Nothing has been dealt yet. Call reset first.")
        return self._episode

    def _seat(self, agent: str) -> int:
        if agent not in self._table.names:
            raise _unknown("agent", agent, self._table.names)
        return self._table.names.index(agent)


def _unknown(field: str, word: object, known: tuple[str, ...]) -> FormatError:
    message = f"{field}: There is no {quote(word)}. {suggest(word, known)}"
    return FormatError("unknown_word", message, {"word": str(word), "path": [field]})
