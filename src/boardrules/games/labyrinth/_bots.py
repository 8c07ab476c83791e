"""A bot that counts like a person, and the action ids and observations for bots that learn."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TypeAlias

from ...core import Bot, Decision, Encoder, Encodes, HasBots, SetupError, Sight, bad_option, one_hot, quote
from ...core._game.encoding import PackingEncoder, from_latest, packed
from ...core._game.frozen import round_from
from ...maze import Maze
from ._rules import Referee
from ._values import (
    KEYS,
    Action,
    Call,
    Called,
    Draw,
    Drew,
    Event,
    Handicap,
    Key,
    Rows,
    Rules,
    Solution,
    View,
    deck_of,
)

_DRAW_MS = 2_000  # The bot waits before it draws, so that the others can see how the last hunt ended.


class Bots(Referee, HasBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        return {"heuristic": Heuristic}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(players, rules, self.cards_to_win)


class Heuristic:
    """Counts a card in `reaction_ms`, plus or minus 25%. `error_rate` is its chance to be wrong by one."""

    def __init__(self, rng: Random, *, reaction_ms: int = 20_000, error_rate: float = 0.15) -> None:
        _check_setting("reaction_ms", reaction_ms, 2**53, "a number of milliseconds, 0 or more")
        _check_setting("error_rate", error_rate, 1, "a number from 0 to 1")
        self._rng, self._reaction_ms, self._error_rate = rng, reaction_ms, error_rate
        self._hunt = self._count = self._ready_at = 0

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action]:
        view = sight.view
        if view.phase == "draw":
            return Decision(Draw(sight.seat), round(min(self._reaction_ms, _DRAW_MS)))
        if view.hunt != self._hunt:  # It counts each card once, even if another player calls wrong meanwhile.
            self._hunt, self._count = view.hunt, self._count_chests(view, sight.seat)
            self._ready_at = sight.now + round(self._reaction_ms * self._rng.uniform(0.75, 1.25))
        return Decision(Call(sight.seat, self._count), max(self._ready_at - sight.now, 0))

    def _count_chests(self, view: View, seat: int) -> int:
        assert view.maze is not None
        maze = Maze(view.maze)
        answer = maze.count_chests(view.keys[seat])
        near_misses = [count for count in (answer - 1, answer + 1) if 0 <= count <= maze.chests]
        return (
            self._rng.choice(near_misses) if near_misses and self._rng.random() < self._error_rate else answer
        )


def _check_setting(setting: str, value: object, maximum: float, requirement: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= maximum:
        message = f'The setting "{setting}" must be {requirement}, not {quote(value)}.'
        raise SetupError("bad_setting", message, {"setting": setting})


_STANDARD_SIDE, _STANDARD_CHESTS = 15, 10  # The side of a standard card, and the most chests on one.
_MAX_SIDE = 120
_TILE_KINDS = "#ETXGRB"
_ENCODED_TILES = {tile: packed(*one_hot(tile, _TILE_KINDS)) for tile in f".{_TILE_KINDS}"}
_PHASES = ("draw", "hunt", "over")
_SEAT_SIZE = 5 + len(KEYS)  # The cards, the handicap, the turn, whether it is out, its call, and its keys.
_BACK_SIZE = 5  # Whether the viewer has seen the back, and its four answers.
_Calls: TypeAlias = tuple[tuple[int, int], ...]


class _Encoder(PackingEncoder[Event, View]):
    """Seats are listed from the viewer to the left, so that one policy fits every seat.

    The observation must have room for every card in the deck, but its size should reveal little about a
    secret deck. So we start with the sizes of a standard card, and double them until every card fits.
    """

    blank = ()  # The encoder's memory is the calls on the latest card, as pairs of a seat and a count.

    def __init__(self, players: int, rules: Rules, cards_to_win: int) -> None:
        deck = deck_of(rules)
        self._players, self._cards_to_win = players, cards_to_win
        self._side = _doubled_to_fit(
            _STANDARD_SIDE, [max(len(card.rows), len(card.rows[0])) for card in deck]
        )
        self._chests = _doubled_to_fit(_STANDARD_CHESTS, [card.chests for card in deck])
        if self._side > _MAX_SIDE:
            raise bad_option("deck", f"have no card beyond {_MAX_SIDE} by {_MAX_SIDE} tiles to be encoded")
        self.size = self._side**2 * len(_TILE_KINDS) + players * _SEAT_SIZE + len(_PHASES) + _BACK_SIZE

    def actions(self, seat: int) -> Sequence[Action]:
        return (Draw(seat), *(Call(seat, count) for count in range(self._chests + 1)))

    def remember(self, calls: _Calls, events: Sequence[Event]) -> _Calls:
        for event in from_latest(Drew, events):
            if type(event) is Drew:
                calls = ()
            elif type(event) is Called:
                calls += ((event.seat, event.count),)
        return calls

    def pack(self, view: View, calls: _Calls) -> bytes:
        return b"".join(self.pack_in_parts(view, calls))

    def pack_in_parts(self, view: View, calls: _Calls) -> tuple[bytes, bytes]:
        counts = dict(calls)
        parts = []
        for seat in round_from(view.seat or 0, self._players):
            progress = view.cards[seat] / self._cards_to_win
            call = counts.get(seat, 0) / self._chests
            has_turn, is_out = seat == view.turn, seat in view.out
            parts.append(
                _encode_seat(progress, view.keys[seat], view.handicaps[seat], has_turn, is_out, call)
            )
        parts.append(_encode_hunt(view.phase, view.solution, self._chests))
        return _encode_maze(view.maze or (), self._side), b"".join(parts)


# Most parts of an observation are the same as at the previous move, so they are cached.


@lru_cache(maxsize=1024)
def _encode_seat(
    progress: float, keys: tuple[Key, ...], handicap: Handicap, has_turn: bool, is_out: bool, call: float
) -> bytes:
    has_keys = [key in keys for key in KEYS]
    return packed(progress, *has_keys, handicap == "no_keys", has_turn, is_out, min(call, 1.0))


@lru_cache(maxsize=256)
def _encode_hunt(phase: str, solution: Solution | None, max_chests: int) -> bytes:
    answers = [answer / max_chests for answer in solution or (0, 0, 0, 0)]
    return packed(*one_hot(phase, _PHASES), solution is not None, *answers)


@lru_cache(maxsize=64)
def _encode_maze(rows: Rows, side: int) -> bytes:
    """The tiles, row by row. A smaller maze is padded with walls to the right and below (LAB-3.3)."""
    tiles = "".join([row.ljust(side, "#") for row in rows]).ljust(side**2, "#")
    return b"".join(map(_ENCODED_TILES.__getitem__, tiles))


def _doubled_to_fit(size: int, needs: list[int]) -> int:
    largest = max(needs, default=0)
    while size < largest:
        size *= 2
    return size
