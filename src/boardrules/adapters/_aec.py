"""An episode wrapped as a PettingZoo `AECEnv` (agent-environment cycle)."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from ..bots import BotMaker
from ..core import BoardRulesError, FormatError, Match, quote, suggest
from ._bots import EpisodeBot
from ._encoded_game import EncodedGame
from ._episode import Episode

_RENDER_MODES = ("ansi", "human")


class Env(AECEnv):  # type: ignore[misc]
    """The agents are `player_0`, `player_1` and so on, by seat. A seat that has a bot has no agent."""

    def __init__(
        self, encoded: EncodedGame, render_mode: str | None, bots: Mapping[int, str | BotMaker]
    ) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise _unknown("render_mode", render_mode, _RENDER_MODES)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{encoded.game.name.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = {name: seat for seat, name in enumerate(encoded.names) if seat not in bots}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(encoded.wait + 1) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoded.encoder.size,), np.float32),
                action_mask=spaces.Box(0, 1, (encoded.wait + 1,), np.int8),
            )
            for agent in self._seats
        }
        self._encoded, self._makers, self._seeds = encoded, bots, Random()
        self._episode: Episode | None = None

    @property
    def match(self) -> Match:
        """The match so far, with all its secrets. Give it to `write_log`, but never to a policy."""
        return self._started().match

    def action_table(self, agent: str) -> tuple[Any, ...]:
        """The game's action for each of an agent's ids. The last is `None`, which means to wait."""
        return self._encoded.actions[self._seat(agent)]

    def action_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        self._seat(agent)
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal a new match, or continue `options["match"]`. A seed fixes this episode and the later ones."""
        encoded, given = self._encoded, (options or {}).get("match")
        match = None if given is None else encoded.check_match(given)
        if seed is not None:
            self._seeds = Random(str(seed))  # As integers, 5 and -5 would give the same stream.
        deal = self._seeds.getrandbits(128)
        # Lots have their own random stream, so that the next deal does not depend on how this one is played.
        lots = self._seeds.getrandbits(128)
        self._lots = Random(lots)
        self._bots = {
            seat: EpisodeBot(encoded, seat, bot, f"{lots}/{seat}") for seat, bot in self._makers.items()
        }
        self.agents = list(self._seats)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._episode = None
        self._move_to(Episode.begin(encoded, match or encoded.deal(deal)))

    def step(self, action: object) -> None:
        """Answer for `agent_selection`. An id outside its mask is refused, and changes nothing."""
        episode = self._started()
        if episode.is_done:
            if action is not None or not self.agents:
                advice = "Step each agent with None" if self.agents else "Call reset for another"
                raise BoardRulesError("episode_over", f"The episode is over. {advice}.")
            self._was_dead_step(None)
            return
        self._move_to(episode.answer(action))

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent knows. Its mask is all zeros unless it is the one to answer."""
        episode, seat = self._started(), self._seat(agent)
        mask = bytearray(self._encoded.wait + 1)
        for index in episode.legal_ids(seat):
            mask[index] = 1
        observation = np.frombuffer(episode.observe(seat)).astype(np.float32)
        return {"observation": observation, "action_mask": np.frombuffer(mask, np.int8)}

    def last(self, observe: bool = True) -> Any:
        self._started()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._started()
        return super().agent_iter(max_iter)

    def render(self) -> str | None:
        """The table as a spectator sees it. The mode `ansi` returns it, and the mode `human` prints it."""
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
        """Draw the lots and let the bots answer, until an agent is asked or the episode ends."""
        while episode.lots or episode.seat in self._bots:
            if episode.seat is None:
                episode = episode.draw_lot(self._lots.choice(episode.lots))
            else:
                episode = episode.answer(self._bots[episode.seat].answer(episode))
        before, self._episode = self._episode, episode
        self.agent_selection = self.agents[0] if episode.seat is None else self._encoded.names[episode.seat]
        is_done = episode.is_done
        is_over = is_done and episode.match.is_over
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, is_done and not is_over)
        if is_over:
            rewards = episode.rewards()
            self.rewards = {agent: rewards[seat] for agent, seat in self._seats.items()}
            self._accumulate_rewards()  # Only the last step has rewards, so no total needs a reset.
        if self.render_mode == "human" and (before is None or before.match is not episode.match):
            self.render()

    def _started(self) -> Episode:
        if self._episode is None:
            raise BoardRulesError("not_started", "Nothing has been dealt yet. Call reset first.")
        return self._episode

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise _unknown("agent", agent, self.possible_agents)
        return self._seats[agent]


def _unknown(field: str, word: object, known: Sequence[str]) -> FormatError:
    message = f"{field}: There is no {quote(word)}. {suggest(word, known)}"
    return FormatError("unknown_word", message, {"word": str(word), "path": [field]})
