"""An episode wrapped as OpenSpiel's game, state, bot and observer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache
from random import Random
from typing import Any
from urllib.parse import quote, unquote
from weakref import finalize

import numpy as np
import pyspiel

from ..bots import BotMaker
from ..core import BoardRulesError, FormatError, Match, check_viewer, dump_json, parse_json, to_data
from ._bots import EpisodeBot
from ._encoded_game import MAX_STEPS, EncodedGame, whole_number
from ._episode import Episode

_SEED_BYTES = 16  # Each byte of the seed is one chance node.
_BYTES = range(256)
_BYTE_LIST, _BYTE_CHANCES = list(_BYTES), [(byte, 1 / len(_BYTES)) for byte in _BYTES]
_DEFAULTS = {"game": "", "players": 0, "rules": "", "max_steps": MAX_STEPS}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_apply_in_cpp = pyspiel.State.apply_action
# For each `state.match` that is still alive, the episode that it came from. The key is the match's id().
_EPISODE_OF: dict[int, Episode] = {}


def _game_type(title: str, min_players: int, max_players: int) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="boardrules",
        long_name=title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        min_num_players=min_players,
        max_num_players=max_players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,  # A tensor of fixed length cannot hold a whole history.
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A sequential zero-sum game with imperfect information."""

    def __init__(self, encoded: EncodedGame) -> None:
        game = encoded.game
        info = pyspiel.GameInfo(
            num_distinct_actions=encoded.wait + 1,
            max_chance_outcomes=max(len(_BYTES), encoded.players),
            num_players=encoded.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=2 * encoded.players * encoded.max_steps,  # A seat may be asked twice a move.
        )
        # OpenSpiel cannot escape commas or brackets in a game string, so the options are percent-encoded.
        rules = quote(dump_json(to_data(encoded.rules)), safe="")
        params = {
            "game": game.name,
            "players": encoded.players,
            "rules": rules,
            "max_steps": encoded.max_steps,
        }
        super().__init__(_game_type(game.title, game.min_players, game.max_players), info, params)
        self._encoded = encoded

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def state_from_match(self, match: Match) -> SpielState:
        """A state that continues a match. Its `history` starts here.

        If the match is the `match` of one of this game's states, every seat keeps its information state.
        Any other match records no waits or dropped actions. Each seat then recalls its own moves, and the
        fewest waits that could explain the match.
        """
        episode = _EPISODE_OF.get(id(match))
        if episode is None or episode.encoded.__reduce__() != self._encoded.__reduce__():
            episode = Episode.begin(self._encoded, self._encoded.check_match(match))
        return SpielState(self, episode=episode)

    def bot(self, player: int, bot: str | BotMaker, seed: str | int | None = None) -> SpielBot:
        """One of this library's bots, by its name or maker, as a `pyspiel.Bot` for a player."""
        return SpielBot(self._encoded, _seat(self, player), bot, seed)

    def action_table(self, player: int) -> tuple[Any, ...]:
        """The game's action for each of a player's ids. The last is `None`, which means to wait."""
        return self._encoded.actions[_seat(self, player)]

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES + (self._encoded.players - 1) * self._encoded.max_steps

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> Observer | None:
        """An observer of all that one seat knows. For any other kind, such as a public one, it is `None`."""
        kind = iig_obs_type
        if not isinstance(kind, pyspiel.IIGObservationType):  # C++ may pass `params` as the only argument.
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), params or kind
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return Observer(self._encoded.encoder.size, recalls=kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self._encoded,)  # OpenSpiel's own pickling loses a Python game's attributes.


class SpielState(pyspiel.State):  # type: ignore[misc]
    """The first chance nodes pick the bytes of the match's seed. Later ones decide the order in races."""

    def __init__(self, game: SpielGame, seed: bytes = b"", episode: Episode | None = None) -> None:
        super().__init__(game)
        # OpenSpiel clones and serialises a state by copying these, and both are immutable.
        self._seed, self._episode = seed, episode

    @property
    def match(self) -> Match:
        """The match so far, with all its secrets. Give it to `write_log`, but never to a policy."""
        if self._episode is None:
            raise BoardRulesError(
                "not_started", "Nothing has been dealt yet. Apply the chance outcomes first."
            )
        match = copy(self._episode.match)  # States in one race share a match, but each needs its own id().
        _EPISODE_OF[id(match)] = self._episode
        finalize(match, _EPISODE_OF.pop, id(match))
        return match

    def current_player(self) -> int:
        if self._episode is None:
            return _CHANCE
        seat = self._episode.seat
        if seat is None:
            return _TERMINAL if self._episode.is_done else _CHANCE
        return seat

    def is_terminal(self) -> bool:
        return self._episode is not None and not self._episode.asked

    def returns(self) -> list[float]:
        return [0.0] * self.num_players() if self._episode is None else self._episode.rewards()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._episode is None:
            return _BYTE_CHANCES.copy()
        return [(seat, 1 / len(self._episode.lots)) for seat in self._episode.lots]

    # The next three methods are shortcuts. OpenSpiel's own give the same results, but each of them makes
    # several calls from C++ back into Python.

    def is_chance_node(self) -> bool:
        return self._episode is None or bool(self._episode.lots)

    def legal_actions(self, *player: int) -> Any:
        episode = self._episode
        if player:
            return super().legal_actions(*player)
        if episode is None:
            return _BYTE_LIST.copy()
        return [*episode.lots] if episode.seat is None else episode.legal_ids(episode.seat)

    def observation_tensor(self, player: int | None = None) -> Any:
        episode = self._episode
        if episode is not None and player is None:
            player = episode.seat
        if episode is None or type(player) is not int or not 0 <= player < episode.encoded.players:
            return super().observation_tensor(*[] if player is None else [player])
        head, rest = episode.encoded.packer.pack_in_parts(*episode.view_and_memory(player))
        return _cached_floats(head) + _floats(rest) if head else _floats(rest)

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> SpielState:
        """A random state that looks the same as this one to the player. Its `history` starts here."""
        game = self.get_game()
        seat, rng = _seat(game, player_id), Random(str([probability_sampler() for _ in range(3)]))
        if self._episode is None:
            return SpielState(game, rng.randbytes(len(self._seed)))
        return SpielState(game, episode=self._episode.resample(seat, rng))

    def apply_action(self, action: int) -> None:
        # C++ passes any small integer on to `_apply_action`, which checks it. Other values are checked first.
        _apply_in_cpp(self, action if type(action) is int and action in _BYTES else self._checked(action))

    def child(self, action: int) -> Any:
        return super().child(self._checked(action))

    def _checked(self, action: object) -> int:
        """The action as an `int`. A value such as -1 gets our error, not an obscure one from C++."""
        if self.current_player() != _CHANCE:
            encoded: EncodedGame = self.get_game()._encoded
            return encoded.check_id(action)
        outcome = whole_number("action", action)
        if outcome not in (_BYTES if self._episode is None else self._episode.lots):
            message = f"action: {outcome} is not among the chance outcomes."
            raise FormatError("out_of_range", message, {"path": ["action"]})
        return outcome

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self._episode is None else self._episode.legal_ids(player)

    def _apply_action(self, action: int) -> None:
        episode = self._episode
        if episode is None:
            self._seed += bytes([action if action in _BYTES else self._checked(action)])
            if len(self._seed) == _SEED_BYTES:
                encoded = self.get_game()._encoded
                self._episode = Episode.begin(encoded, encoded.deal(self._seed.hex()))
        elif episode.lots:
            self._episode = episode.draw_lot(action if action in episode.lots else self._checked(action))
        else:
            self._episode = episode.answer(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"seed byte {action}" if self._episode is None else f"seat {action} is next"
        game = self.get_game()
        typed = game.action_table(player)[game._encoded.check_id(action)]
        return "wait" if typed is None else dump_json(to_data(typed))

    def __str__(self) -> str:
        return "Dealing." if self._episode is None else self._episode.draw()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """A bot that sees only what its player sees. It restarts if a state does not follow from the last one."""

    def __init__(self, encoded: EncodedGame, seat: int, bot: str | BotMaker, seed: str | int | None) -> None:
        super().__init__()
        self._encoded, self._seat, self._maker = encoded, seat, bot
        self._seeds = Random(None if seed is None else str(seed))
        self.restart()

    def player_id(self) -> int:
        return self._seat

    def restart(self) -> None:
        self._bot = EpisodeBot(self._encoded, self._seat, self._maker, self._seeds.getrandbits(128))
        self._last: Episode | None = None

    def restart_at(self, state: SpielState) -> None:
        self.restart()

    def step(self, state: SpielState) -> int:
        episode = state._episode
        if episode is None or episode.seat != self._seat:
            message = f"This bot is player {self._seat}, but the current player is {state.current_player()}."
            raise BoardRulesError("not_asked", message, {"seat": self._seat})
        if self._last is not None and not episode.follows(self._last):
            self.restart()
        self._last = episode
        return self._bot.answer(episode)


class Observer:
    """Gives a seat's events and answers if it has perfect recall, and otherwise the view and tensor."""

    def __init__(self, size: int, *, recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = None if recalls else np.zeros(size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            seat = _seat(state.get_game(), player)
            self.tensor[:] = 0 if state._episode is None else np.frombuffer(state._episode.observe(seat))

    def string_from(self, state: SpielState, player: int) -> str:
        episode, seat = state._episode, _seat(state.get_game(), player)
        if episode is None:
            return dump_json({"seat": seat})
        return (
            episode.information_state(seat) if self._recalls else dump_json(to_data(episode.match.view(seat)))
        )


def _floats(doubles: bytes) -> list[float]:
    """The numbers rounded to 32 bits, as they are in OpenSpiel's own tensors."""
    floats: list[float] = np.frombuffer(doubles).astype(np.float32).tolist()
    return floats


# Creating the `float` objects is the largest cost of a long tensor. Copying a list of them is much faster.
_cached_floats = lru_cache(maxsize=64)(_floats)


def _seat(game: SpielGame, player: object) -> int:
    seat = whole_number("player", player)
    check_viewer(seat, game.num_players())
    return seat


def _restore(game: SpielGame, state: str) -> Any:
    return game.deserialize_state(state)


class _Loader:
    """Makes a game from the parameters of a game string.

    OpenSpiel releases its registered loaders after Python has shut down. A function would be freed at that
    point, which crashes the process. A class is not freed, so this is a class.
    """

    def __new__(cls, params: Mapping[str, Any]) -> Any:
        rules = parse_json(unquote(params["rules"]) or "{}")
        return SpielGame(EncodedGame(params["game"], params["players"], rules, params["max_steps"]))


pyspiel.register_game(_game_type("A boardrules game", 1, len(_BYTES)), _Loader)
