"""A game's actions as ids, and what a seat sees as numbers."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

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
)
from ..core._codec.typed import MAX_INTEGER
from ..core._game.encoding import PackingEncoder, packed
from ..core._hidden.sampling import MatchSampler, has_sampling_follower

MAX_STEPS = 2_000
_HIGHEST_CAP = 1_000_000  # OpenSpiel keeps the length of a game, waits included, in 32 bits.
_MOST_LISTS = 2_000


class Table:
    """A game, checked and numbered for one player count and one set of options."""

    def __init__(self, game: Game | str, players: int, rules: object, max_steps: int) -> None:
        self.game = game = as_game(game)
        if isinstance(game, SamplesActions):
            raise unsupported(game, "has open-ended actions, which cannot be given fixed ids")
        if not isinstance(game, Encodes):
            raise unsupported(game, "has no encoder, and so no action ids or observations")
        self.players, self.max_steps = whole("players", players), whole("max_steps", max_steps)
        check_range("max_steps", self.max_steps, 1, _HIGHEST_CAP)
        self._setup = self.game.setup(self.players, seed="", rules=rules)[0]
        self.rules = self._setup.rules
        self.names = tuple(f"player_{seat}" for seat in range(self.players))
        self.encoder = game.encoder(self.players, self.rules)
        # The last id, with None for its action, is to wait.
        self.actions: tuple[tuple[Any, ...], ...] = tuple(
            (*self.encoder.actions(seat), None) for seat in range(self.players)
        )
        self.wait = len(self.actions[0]) - 1
        self.ids = {action: index for actions in self.actions for index, action in enumerate(actions)}
        encoder: Any = self.encoder
        is_packing = getattr(encoder.observe, "__func__", None) is PackingEncoder.observe  # Not overridden.
        self.packer: PackingEncoder = encoder if is_packing else _Rereading(encoder)
        self._lists: dict[int, tuple[object, tuple[int, ...]]] = {}
        self._redealers: dict[int, MatchSampler] = {}

    def deal(self, seed: str | int) -> Match:
        return Match.start(self.game, self.names, seed=seed, rules=self.rules)

    def imagine(self, events: tuple[Any, ...], seat: int, rng: Random) -> Match:
        """A match, made up from a seat's events alone, in which it sees the same."""
        game = self.game
        if not isinstance(game, SamplesHistories):
            raise unsupported(game, "cannot sample hidden cards")
        if has_sampling_follower(game, seat):
            # It is taken out while in use, since threads may share a game.
            redealer = self._redealers.pop(seat, None) or MatchSampler(game, seat, self.names)
            match = redealer.deal(events, rng)
            self._redealers[seat] = redealer
            return match
        history = game.sample_history(events, seat, rng)
        try:
            return Match.from_events(game, history, players=self.names)
        except FormatError as error:
            reason = f"sampled a history whose event {error.details.get('event')} no legal action causes"
            raise unsupported(game, reason) from error

    def ids_of(self, actions: Sequence[Any]) -> tuple[int, ...]:
        """The ids of listed actions, ascending."""
        # Games give the same few tuples again and again, and hashing their actions is dear. Holding on to
        # a tuple keeps its id() from going to another.
        if known := self._lists.get(id(actions)):
            return known[1]
        ids = tuple(sorted([self.ids[action] for action in actions]))
        if type(actions) is tuple and len(self._lists) < _MOST_LISTS:
            self._lists[id(actions)] = actions, ids
        return ids

    def id_of(self, action: Any, state: Any, seat: int) -> int | None:
        """The id of a seat's action, however it is spelt: that of the listed one that does the same."""
        game = self.game
        listed = game.legal_actions(state, seat)
        if action not in listed:
            events = game.decide(state, action)
            action = next((each for each in listed if events_of(game, state, each) == events), None)
        return None if action is None else self.ids[action]

    def check_id(self, action: object) -> int:
        """An action id as an `int`, if it is one of this table's."""
        index = action if type(action) is int else whole("action", action)
        if not 0 <= index <= self.wait:
            message = f"action: Expected an id from 0 to {self.wait}, not {index}."
            raise FormatError("out_of_range", message, {"path": ["action"]})
        return index

    def check_match(self, match: object) -> Match:
        """A match from elsewhere, if it can go on here. Its secrets, such as a deck, may differ."""
        if not isinstance(match, Match):
            raise FormatError(
                "wrong_type", f"match: Expected a Match, not {quote(match)}.", {"path": ["match"]}
            )
        game: Any = self.game
        if match.game.name == game.name and self.is_for(game.redact(match.events[0], None), None):
            needed = game.encoder(self.players, match.rules)
            if needed.size <= self.encoder.size and all(each in self.ids for each in needed.actions(0)):
                return match
        raise self.wrong_match()

    def is_for(self, setup: object, seat: int | None) -> bool:
        """Whether a set-up, as a seat saw it, is this table's."""
        return bool(setup == self.game.redact(self._setup, seat))

    def wrong_match(self) -> SetupError:
        game = self.game
        message = (
            f"The match must be of {game.title}, for {self.players} players, with the adapter's options."
        )
        return SetupError("wrong_match", message, {"game": game.name, "players": self.players})

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.game, self.players, self.rules, self.max_steps)


def whole(name: str, value: Any) -> int:
    """A whole number, which may be NumPy's."""
    if not isinstance(value, bool):
        try:
            value = operator.index(value)
            if abs(value) <= MAX_INTEGER:
                return int(value)
        except TypeError:  # parse_field words the error.
            pass
    return int(parse_field(name, value, int))


def unsupported(game: Game, reason: str) -> SetupError:
    return SetupError("unsupported", f"{game.title} {reason}.", {"game": game.name})


def events_of(game: Game, state: Any, action: Any) -> tuple[Any, ...] | None:
    """What an action would cause, or `None` if it cannot be played."""
    try:
        return game.decide(state, action)
    except (IllegalAction, SetupError):  # The second, if it would reshuffle other cards than a deal stacks.
        return None


def moment(action: Any, view: Any) -> dict[str, Any]:
    """A racing action may name the moment that its sender saw, in an optional field that the view has too."""
    kind: Any = type(action)
    return {name: getattr(view, name) for name in _optional(kind) if hasattr(view, name)}


@cache
def _optional(kind: Any) -> list[str]:
    return [field.name for field in attrs.fields(kind) if field.default is None]


class _Rereading(PackingEncoder):
    """For any encoder: the memory is every event."""

    blank = ()

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def remember(self, memory: tuple[Any, ...], events: Sequence[Any]) -> tuple[Any, ...]:
        return (*memory, *events)

    def pack(self, view: Any, memory: tuple[Any, ...]) -> bytes:
        return packed(*self._encoder.observe(view, memory))
