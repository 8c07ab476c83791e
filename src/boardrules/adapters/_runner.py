"""Runs an environment's episodes: it deals, decides races by lot, moves the bots and computes rewards."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, SupportsFloat, TypeAlias

import numpy as np
from gymnasium import logger, spaces

from ..bots import BotMaker
from ..core import BoardRulesError, FormatError, quote, suggest
from ._bots import EpisodeBot
from ._encoded_game import EncodedGame
from ._episode import Episode

Reward: TypeAlias = Callable[[Any, Any, int], float]

RENDER_MODES = ("ansi", "human")


class Runner:
    """What the PettingZoo and Gymnasium environments share. A seat that has no bot belongs to an agent."""

    def __init__(self, encoded: EncodedGame, reward: Reward | None, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise unknown_word("render_mode", render_mode, RENDER_MODES)
        self.encoded, self._reward = encoded, reward
        self._seeds = Random()
        self._episode: Episode | None = None

    def check_started(self) -> None:
        if self._episode is None:
            raise _not_started()

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise _not_started()
        return self._episode

    def reset(
        self, seed: int | None, options: Mapping[str, Any] | None, bots: Mapping[int, str | BotMaker]
    ) -> None:
        """Deal a new match, or continue `options["match"]`, and play until an agent is asked."""
        encoded, given = self.encoded, (options or {}).get("match")
        match = None if given is None else encoded.check_match(given)
        if seed is not None:
            self._seeds = Random(str(seed))  # As integers, 5 and -5 would give the same stream.
        deal = self._seeds.getrandbits(128)
        # Lots have their own random stream, so that the next deal does not depend on how this one is played.
        lots = self._seeds.getrandbits(128)
        self._lots = Random(lots)
        self._bots = {seat: EpisodeBot(encoded, seat, bot, f"{lots}/{seat}") for seat, bot in bots.items()}
        self._episode = None
        self.move_to(Episode.begin(encoded, match or encoded.deal(deal)))
        # For each seat, the match as it was at that seat's last reward.
        self._rewarded = [self.episode.match] * encoded.players

    def move_to(self, episode: Episode) -> None:
        """Draw the lots and let the bots answer, until an agent is asked or the episode ends."""
        while episode.lots or episode.seat in self._bots:
            if episode.seat is None:
                episode = episode.draw_lot(self._lots.choice(episode.lots))
            else:
                episode = episode.answer(self._bots[episode.seat].answer(episode))
        self._episode = episode

    def take_reward(self, seat: int) -> float:
        """What a seat has earned since the last call. Call it when the seat is asked, and at the end."""
        episode = self.episode
        if self._reward is None:
            return episode.rewards()[seat] if episode.is_done else 0.0
        before, self._rewarded[seat] = self._rewarded[seat], episode.match
        reward: object = self._reward(before.view(seat), episode.match.view(seat), seat)
        if not isinstance(reward, SupportsFloat):
            message = f"reward: The function must return a number, not {quote(reward)}."
            raise FormatError("wrong_type", message, {"path": ["reward"]})
        return float(reward)

    def observation_space(self) -> Any:
        return spaces.Box(0, 1, (self.encoded.encoder.size,), np.float32)

    def observation(self, seat: int) -> Any:
        return np.frombuffer(self.episode.observe(seat)).astype(np.float32)

    def mask(self, seat: int) -> Any:
        """1 for each id that the seat may give now, and 0 for the others."""
        mask = bytearray(self.encoded.wait + 1)
        for index in self.episode.legal_ids(seat):
            mask[index] = 1
        return np.frombuffer(mask, np.int8)

    def render(self, mode: str | None) -> str | None:
        if mode == "ansi":
            return self.episode.draw()
        if mode == "human":
            print(self.episode.draw(), end="\n\n")
        else:
            logger.warn('To render, make the environment with render_mode="ansi" or "human".')
        return None


def _not_started() -> BoardRulesError:
    return BoardRulesError("not_started", "Nothing has been dealt yet. Call reset first.")


def unknown_word(field: str, word: object, known: Sequence[str]) -> FormatError:
    message = f"{field}: There is no {quote(word)}. {suggest(word, known)}"
    return FormatError("unknown_word", message, {"word": str(word), "path": [field]})
