"""A policy over observations, as a bot. Needs no extra."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from attrs import evolve

from ..bots import BotMaker
from ..core import Decision, Game, Sight, check_range
from ._encoded_game import MAX_STEPS, EncodedGame, check_function, race_stamp, whole_number

__all__ = ["policy_bot"]

Policy: TypeAlias = Callable[[list[float], list[int]], int]


def policy_bot(
    name: str | Game, players: int, policy: Policy, rules: object = None, *, reaction_ms: int = 1000
) -> BotMaker:
    """A policy that was trained in an adapter, as a bot for `simulate`, `make_bot` and a host.

    `policy(observation, legal_ids)` gets two lists and returns an id. The bot can only play in a match with
    these `players` and `rules`. The legal ids are those that an environment would give: the last id, which
    means to wait, is among them only while another seat may act too.

    >>> from boardrules.bots import simulate
    >>> eager = policy_bot("labyrinth", 2, lambda observation, legal_ids: legal_ids[0])
    >>> simulate("labyrinth", [eager, "random"], games=3).games
    3
    """
    check_function("policy", policy)
    check_range("reaction_ms", whole_number("reaction_ms", reaction_ms), 0)
    return _PolicyMaker(EncodedGame(name, players, rules, MAX_STEPS), policy, reaction_ms)


class _PolicyMaker:
    def __init__(self, encoded: EncodedGame, policy: Policy, reaction_ms: int) -> None:
        self.encoded, self.policy, self.reaction_ms = encoded, policy, reaction_ms
        # `simulate` uses this as the bot's name in logs.
        self.__name__ = getattr(policy, "__name__", "").strip("<>") or type(policy).__name__

    def __call__(self, rng: Random) -> _PolicyBot:
        return _PolicyBot(self)


class _PolicyBot:
    def __init__(self, maker: _PolicyMaker) -> None:
        self._maker, self._memory, self._is_new = maker, maker.encoded.packer.blank, True

    def act(self, sight: Sight) -> Decision | None:
        encoded = self._maker.encoded
        if self._is_new:
            encoded.check_setup(sight.events[0], sight.seat)
        self._memory, self._is_new = encoded.packer.remember(self._memory, sight.events), False
        if sight.is_excused:  # An environment would not ask this seat again.
            return None
        observation = array("d", encoded.packer.pack(sight.view, self._memory)).tolist()
        legal = list(encoded.ids_of(sight.legal_actions))
        if not sight.must_act and len(sight.active_seats) != 1:
            legal.append(encoded.wait)
        index = encoded.check_id(self._maker.policy(observation, legal.copy()))
        if index not in legal:
            raise ValueError(f"The policy chose {index}, but the legal ids are {legal}.")
        action = encoded.actions[sight.seat][index]
        if action is None:
            return None
        return Decision(evolve(action, **race_stamp(action, sight.view)), self._maker.reaction_ms)
