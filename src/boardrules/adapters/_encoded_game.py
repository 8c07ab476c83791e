"""A game as the adapters need it: its actions as ids, and each seat's observation as numbers."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, TypeAlias

import attrs

from ..core import (
    Encoder,
    Encodes,
    FormatError,
    Game,
    IllegalAction,
    Match,
    SamplesActions,
    SamplesHistories,
    SetupError,
    as_game,
    check_range,
    parse_field,
    quote,
    to_data,
)
from ..core._codec.typed import MAX_INTEGER
from ..core._errors import wrong_type
from ..core._game.built_in import is_replaced
from ..core._game.encoding import PackingEncoder, packed
from ..core._hidden.sampling import MatchSampler, has_sampling_follower

MAX_STEPS = 2_000
_MAX_STEPS_LIMIT = 1_000_000  # OpenSpiel stores the length of a game, waits included, in 32 bits.
_MAX_CACHED_IDS = 2_000

_Difference: TypeAlias = tuple[str, str, str]
"""An option's name, and its values in a match and in the adapter, as `quote` shows them."""


class EncodedGame:
    """A game with its action ids and its encoder, for one number of players and one set of options."""

    def __init__(self, game: Game | str, players: int, rules: object, max_steps: int) -> None:
        self.game = game = as_game(game)
        if isinstance(game, SamplesActions):
            raise unsupported(game, "has open-ended actions, which cannot be given fixed ids")
        if not isinstance(game, Encodes):
            raise unsupported(game, "has no encoder, and so no action ids or observations")
        self.players, self.max_steps = whole_number("players", players), whole_number("max_steps", max_steps)
        check_range("max_steps", self.max_steps, 1, _MAX_STEPS_LIMIT)
        self._setup = self.game.setup(self.players, seed="", rules=rules)[0]
        self.rules = self._setup.rules
        self.names = tuple(f"player_{seat}" for seat in range(self.players))
        self.encoder = game.encoder(self.players, self.rules)
        # Each seat's actions, by id. The last id means to wait, and its action is None.
        self.actions: tuple[tuple[Any, ...], ...] = tuple(
            (*self.encoder.actions(seat), None) for seat in range(self.players)
        )
        self.wait = len(self.actions[0]) - 1
        self.ids = {action: index for actions in self.actions for index, action in enumerate(actions)}
        encoder: Any = self.encoder
        has_own_observe = is_replaced(encoder.observe, PackingEncoder.observe)
        self.packer: PackingEncoder = _FullHistoryEncoder(encoder) if has_own_observe else encoder
        self._cached_ids: dict[int, tuple[object, tuple[int, ...]]] = {}
        self._samplers: dict[int, MatchSampler] = {}

    def deal(self, seed: str | int) -> Match:
        return Match.start(self.game, self.names, seed=seed, rules=self.rules)

    def sample_match(self, events: tuple[Any, ...], seat: int, rng: Random) -> Match:
        """A random match in which the seat would have seen these events. Nothing else is used to make it."""
        game = self.game
        if not isinstance(game, SamplesHistories):
            raise unsupported(game, "cannot sample hidden cards")
        if has_sampling_follower(game, seat):
            # The sampler leaves the cache while it is in use, because threads may share this object.
            sampler = self._samplers.pop(seat, None) or MatchSampler(game, seat, self.names)
            match = sampler.deal(events, rng)
            self._samplers[seat] = sampler
            return match
        history = game.sample_history(events, seat, rng)
        try:
            return Match.from_events(game, history, players=self.names)
        except FormatError as error:
            reason = f"sampled a history whose event {error.details.get('event')} no legal action causes"
            raise unsupported(game, reason) from error

    def legal_ids(self, state: Any, seat: int | None) -> tuple[int, ...]:
        """The ids of a seat's legal actions, ascending. There are none for `None`."""
        return () if seat is None else self.ids_of(self.game.legal_actions(state, seat))

    def ids_of(self, actions: Sequence[Any]) -> tuple[int, ...]:
        """The ids of listed actions, ascending."""
        # Games return the same few tuples many times, and hashing their actions is slow. So the cache is
        # keyed by a tuple's id(). It also holds the tuple, so that no other object can get that id().
        if known := self._cached_ids.get(id(actions)):
            return known[1]
        ids = tuple(sorted([self.ids[action] for action in actions]))
        if type(actions) is tuple and len(self._cached_ids) < _MAX_CACHED_IDS:
            self._cached_ids[id(actions)] = actions, ids
        return ids

    def id_of(self, action: Any, state: Any, seat: int) -> int | None:
        """The id of a seat's action. An unlisted action gets the id of a listed one with the same events."""
        game = self.game
        listed = game.legal_actions(state, seat)
        if action not in listed:
            events = game.decide(state, action)
            action = next((each for each in listed if events_of(game, state, each) == events), None)
        return None if action is None else self.ids[action]

    def check_id(self, action: object) -> int:
        """An action id as an `int`, or a `FormatError` if there is no such id."""
        index = action if type(action) is int else whole_number("action", action)
        if not 0 <= index <= self.wait:
            message = f"action: Expected an id from 0 to {self.wait}, not {index}."
            raise FormatError("out_of_range", message, {"path": ["action"]})
        return index

    def check_match(self, match: object) -> Match:
        """The match, if it has this game, players and options. Secret options, such as a deck, may differ."""
        if not isinstance(match, Match):
            raise wrong_type("match", "a Match", match)
        game: Any = self.game
        if match.game.name != game.name:
            raise self._wrong_match()
        self.check_setup(game.redact(match.events[0], None), None)
        needed = game.encoder(self.players, match.rules)
        if needed.size > self.encoder.size or not all(each in self.ids for each in needed.actions(0)):
            raise self._wrong_match(_different_option(match.rules, self.rules))
        return match

    def check_setup(self, setup: Any, seat: int | None) -> None:
        """Raise an error unless a set-up event, redacted for a seat, has this game, players and options."""
        own: Any = self.game.redact(self._setup, seat)
        if setup != own:
            is_same_table = type(setup) is type(own) and setup.players == own.players
            raise self._wrong_match(_different_option(setup.rules, own.rules) if is_same_table else None)

    def _wrong_match(self, difference: _Difference | None = None) -> SetupError:
        game = self.game
        message = (
            f"The match must be of {game.title}, for {self.players} players, with the adapter's options."
        )
        details = {"game": game.name, "players": self.players}
        if difference:
            details["option"], given, own = difference
            values = f"is {given} in the match, but {own} in the adapter" if given != own else "differs"
            message += f" The option {quote(details['option'])} {values}."
        return SetupError("wrong_match", message, details)

    def __reduce__(self) -> tuple[Any, ...]:
        return EncodedGame, (self.game, self.players, self.rules, self.max_steps)


def _different_option(given: object, own: object) -> _Difference | None:
    given_data, own_data = to_data(given), to_data(own)
    if isinstance(given_data, dict) and isinstance(own_data, dict):
        for name, value in own_data.items():
            if given_data.get(name) != value:
                return name, quote(given_data.get(name)), quote(value)
    return None


def whole_number(name: str, value: Any) -> int:
    """The value as an `int`. NumPy's integers are accepted too."""
    if not isinstance(value, bool):
        try:
            value = operator.index(value)
            if abs(value) <= MAX_INTEGER:
                return int(value)
        except TypeError:  # `parse_field` will raise the right error.
            pass
    return int(parse_field(name, value, int))


def check_function(name: str, value: object) -> None:
    if not callable(value):
        raise wrong_type(name, "a function", value)


def unsupported(game: Game, reason: str) -> SetupError:
    return SetupError("unsupported", f"{game.title} {reason}.", {"game": game.name})


def events_of(game: Game, state: Any, action: Any) -> tuple[Any, ...] | None:
    """What an action would cause, or `None` if it cannot be played."""
    try:
        return game.decide(state, action)
    except (IllegalAction, SetupError):  # A SetupError means that a reshuffle does not fit the `deal`.
        return None


def race_stamp(action: Any, view: Any) -> dict[str, Any]:
    """The fields that say which race an action is for, such as `hunt` or `window`, with the view's values.

    They are the action's optional fields that the view also has. An action that does not race has none.
    """
    kind: Any = type(action)
    return {name: getattr(view, name) for name in _optional_fields(kind) if hasattr(view, name)}


@cache
def _optional_fields(kind: Any) -> list[str]:
    return [field.name for field in attrs.fields(kind) if field.default is None]


class _FullHistoryEncoder(PackingEncoder):
    """Makes any `Encoder` a `PackingEncoder`, by remembering all of the seat's events."""

    blank = ()

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def remember(self, memory: tuple[Any, ...], events: Sequence[Any]) -> tuple[Any, ...]:
        return (*memory, *events)

    def pack(self, view: Any, memory: tuple[Any, ...]) -> bytes:
        return packed(*self._encoder.observe(view, memory))
