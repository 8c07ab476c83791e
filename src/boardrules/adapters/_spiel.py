"""An episode behind OpenSpiel's game, state and observer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from random import Random
from typing import Any
from urllib.parse import quote, unquote
from weakref import finalize

import numpy as np
import pyspiel

from ..bots import BotMaker
from ..core import BoardRulesError, FormatError, Match, check_viewer, dump_json, parse_json, to_data
from ._bots import SeatedBot
from ._episode import Episode
from ._table import MAX_STEPS, Table, whole

_SEED_BYTES = 16  # One chance node each.
_BYTES = range(256)
_BYTE_LIST, _BYTE_CHANCES = list(_BYTES), [(byte, 1 / len(_BYTES)) for byte in _BYTES]
_DEFAULTS = {"game": "", "players": 0, "rules": "", "max_steps": MAX_STEPS}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_apply_in_cpp = pyspiel.State.apply_action
_TAKEN_FROM: dict[int, Episode] = {}  # By its id(), the episode of each `state.match` that is still in use.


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
        provides_information_state_tensor=False,  # An encoder's fixed length has no room for perfect recall.
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A sequential zero-sum game with imperfect information."""

    def __init__(self, table: Table) -> None:
        game = table.game
        info = pyspiel.GameInfo(
            num_distinct_actions=table.wait + 1,
            max_chance_outcomes=max(len(_BYTES), table.players),
            num_players=table.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=2 * table.players * table.max_steps,  # All wait, and then all must act.
        )
        # OpenSpiel's game strings have no escapes for their own commas and brackets.
        rules = quote(dump_json(to_data(table.rules)), safe="")
        params = {"game": game.name, "players": table.players, "rules": rules, "max_steps": table.max_steps}
        super().__init__(_game_type(game.title, game.min_players, game.max_players), info, params)
        self._table = table

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def state_from_match(self, match: Match) -> SpielState:
        """A state from which a match goes on. Its `history` starts here.

        For the `match` of one of this game's states, every seat's information state is as it was there. Any
        other match has no waits or dropped actions, so each seat recalls its moves, and the fewest waits.
        """
        episode = _TAKEN_FROM.get(id(match))
        if episode is None or episode.table.__reduce__() != self._table.__reduce__():
            episode = Episode.begin(self._table, self._table.check_match(match))
        return SpielState(self, episode=episode)

    def bot(self, player: int, bot: str | BotMaker, seed: str | int | None = None) -> SpielBot:
        """One of this library's bots, by its name or maker, as a `pyspiel.Bot` for a player."""
        return SpielBot(self._table, _seat(self, player), bot, seed)

    def action_table(self, player: int) -> tuple[Any, ...]:
        """The game's action for each of a player's ids. The last is `None`: to wait."""
        return self._table.actions[_seat(self, player)]

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES + (self._table.players - 1) * self._table.max_steps

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> Observer | None:
        """An observer of all that one seat knows; `None` for any other kind, such as a public one."""
        kind = iig_obs_type
        if not isinstance(kind, pyspiel.IIGObservationType):  # C++ may pass `params` alone, in its place.
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), params or kind
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return Observer(self._table.encoder.size, recalls=kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self._table,)  # OpenSpiel's own pickling loses a Python game's attributes.


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance picks the bytes of a seed, which deals the match. After that it only orders races."""

    def __init__(self, game: SpielGame, seed: bytes = b"", episode: Episode | None = None) -> None:
        super().__init__(game)
        # OpenSpiel clones and serialises a state by copying these, and both are immutable.
        self._seed, self._episode = seed, episode

    @property
    def match(self) -> Match:
        """The match so far, with all its secrets: for `write_log`, and never for a policy."""
        if self._episode is None:
            raise BoardRulesError(
                "not_started", "Nothing has been dealt yet. Apply the chance outcomes first."
            )
        match = copy(self._episode.match)  # Its own object, since states in one race have the same match.
        _TAKEN_FROM[id(match)] = self._episode
        finalize(match, _TAKEN_FROM.pop, id(match))
        return match

    def current_player(self) -> int:
        if self._episode is None:
            return _CHANCE
        seat = self._episode.seat
        if seat is None:
            return _TERMINAL if self._episode.is_done else _CHANCE
        return seat

    def is_terminal(self) -> bool:
        return self._episode is not None and self._episode.is_done

    def returns(self) -> list[float]:
        return [0.0] * self.num_players() if self._episode is None else self._episode.rewards()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._episode is None:
            return _BYTE_CHANCES.copy()
        return [(seat, 1 / len(self._episode.lots)) for seat in self._episode.lots]

    # C++ would give the same as these two, by several calls back into Python.

    def legal_actions(self, *player: int) -> Any:
        episode = self._episode
        if player:
            return super().legal_actions(*player)
        if episode is None:
            return _BYTE_LIST.copy()
        return [*episode.lots] if episode.seat is None else episode.legal_ids(episode.seat)

    def observation_tensor(self, player: int | None = None) -> Any:
        episode = self._episode
        if episode is None or type(player) is not int or not 0 <= player < episode.table.players:
            return super().observation_tensor(*[] if player is None else [player])
        return np.frombuffer(episode.observe(player)).astype(np.float32).tolist()

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> SpielState:
        """A state that the player cannot tell from this one. Its `history` starts here."""
        game = self.get_game()
        seat, rng = _seat(game, player_id), Random(str([probability_sampler() for _ in range(3)]))
        if self._episode is None:
            return SpielState(game, rng.randbytes(len(self._seed)))
        return SpielState(game, episode=self._episode.resample(seat, rng))

    def apply_action(self, action: int) -> None:
        # C++ leaves small numbers to `_apply_action`, which refuses a wrong one before anything changes.
        _apply_in_cpp(self, action if type(action) is int and action in _BYTES else self._checked(action))

    def child(self, action: int) -> Any:
        return super().child(self._checked(action))

    def _checked(self, action: object) -> int:
        """Refuse here what C++ would refuse in its own words, such as -1 or text."""
        if self.current_player() != _CHANCE:
            table: Table = self.get_game()._table
            return table.check_id(action)
        outcome = whole("action", action)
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
                table = self.get_game()._table
                self._episode = Episode.begin(table, table.deal(self._seed.hex()))
        elif episode.lots:
            self._episode = episode.draw_lot(action if action in episode.lots else self._checked(action))
        else:
            self._episode = episode.answer(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"seed byte {action}" if self._episode is None else f"seat {action} is next"
        game = self.get_game()
        typed = game.action_table(player)[game._table.check_id(action)]
        return "wait" if typed is None else dump_json(to_data(typed))

    def __str__(self) -> str:
        return "Dealing." if self._episode is None else self._episode.draw()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """It sees only what its player does. A state that does not follow the last one gets a new bot."""

    def __init__(self, table: Table, seat: int, bot: str | BotMaker, seed: str | int | None) -> None:
        super().__init__()
        self._table, self._seat, self._maker = table, seat, bot
        self._seeds = Random(None if seed is None else str(seed))
        self.restart()

    def player_id(self) -> int:
        return self._seat

    def restart(self) -> None:
        self._bot = SeatedBot(self._table, self._seat, self._maker, self._seeds.getrandbits(128))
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
    """With recall, the events and the seat's own answers. Without, the view and the encoder's numbers."""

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
        return episode.recall(seat) if self._recalls else dump_json(to_data(episode.match.view(seat)))


def _seat(game: SpielGame, player: object) -> int:
    seat = whole("player", player)
    check_viewer(seat, game.num_players())
    return seat


def _restore(game: SpielGame, state: str) -> Any:
    return game.deserialize_state(state)


class _Loader:
    """Makes a game from the parameters of a game string.

    OpenSpiel lets go of what is registered after Python has shut down. A class outlives that, but a function
    would be freed then, and crash the process.
    """

    def __new__(cls, params: Mapping[str, Any]) -> Any:
        rules = parse_json(unquote(params["rules"]) or "{}")
        return SpielGame(Table(params["game"], params["players"], rules, params["max_steps"]))


pyspiel.register_game(_game_type("A boardrules game", 1, len(_BYTES)), _Loader)
