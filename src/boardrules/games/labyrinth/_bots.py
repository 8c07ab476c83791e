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
from ._values import KEYS, Action, Call, Called, Draw, Drew, Event, Rows, Rules, View, deck_of

_DRAW_MS = 2_000  # Time for the others to see how the last hunt ended.


class Bots(Referee, HasBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        return {"heuristic": Heuristic}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(players, rules, self.cards_to_win)


class Heuristic:
    """Takes `reaction_ms` over a card, give or take a quarter, and is one off on `error_rate` of them."""

    def __init__(self, rng: Random, *, reaction_ms: int = 20_000, error_rate: float = 0.15) -> None:
        _check("reaction_ms", reaction_ms, 2**53, "a number of milliseconds, 0 or more")
        _check("error_rate", error_rate, 1, "a number from 0 to 1")
        self._rng, self._reaction_ms, self._error_rate = rng, reaction_ms, error_rate
        self._hunt = self._count = self._ready_at = 0

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action]:
        view = sight.view
        if view.phase == "draw":
            return Decision(Draw(sight.seat), round(min(self._reaction_ms, _DRAW_MS)))
        if view.hunt != self._hunt:  # Another player's wrong call does not make it start again.
            self._hunt, self._count = view.hunt, self._count_chests(view, sight.seat)
            self._ready_at = sight.now + round(self._reaction_ms * self._rng.uniform(0.75, 1.25))
        return Decision(Call(sight.seat, self._count), max(self._ready_at - sight.now, 0))

    def _count_chests(self, view: View, seat: int) -> int:
        assert view.maze is not None
        maze = Maze(view.maze)
        answer = maze.count_chests(view.keys[seat])
        slips = [count for count in (answer - 1, answer + 1) if 0 <= count <= maze.chests]
        return self._rng.choice(slips) if slips and self._rng.random() < self._error_rate else answer


def _check(setting: str, value: object, most: float, demand: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        message = f'The setting "{setting}" must be {demand}, not {quote(value)}.'
        raise SetupError("bad_setting", message, {"setting": setting})


_SIDE, _CHESTS = 15, 10  # Of a standard card.
_MAX_SIDE = 120
_MARKS = "#ETXGRB"
_TILES = {tile: packed(*one_hot(tile, _MARKS)) for tile in f".{_MARKS}"}
_PHASES = ("draw", "hunt", "over")
_SEAT_SIZE = 5 + len(KEYS)
_Calls: TypeAlias = tuple[tuple[int, int], ...]


class _Encoder(PackingEncoder[Event, View]):
    """Seats are listed from the viewer round to the left, so that one policy fits every seat.

    The sizes must suit every card, drawn or not. So that they tell little of a secret deck, they are those
    of a standard card, doubled until the whole deck fits.
    """

    blank = ()  # Each seat that has called on the latest card, and its number, which everyone heard.

    def __init__(self, players: int, rules: Rules, cards_to_win: int) -> None:
        deck = deck_of(rules)
        self._players, self._goal = players, cards_to_win
        self._side = _doubled(_SIDE, [max(len(card.rows), len(card.rows[0])) for card in deck])
        self._chests = _doubled(_CHESTS, [card.chests for card in deck])
        if self._side > _MAX_SIDE:
            raise bad_option("deck", f"have no card beyond {_MAX_SIDE} by {_MAX_SIDE} tiles to be encoded")
        self.size = self._side**2 * len(_MARKS) + players * _SEAT_SIZE + len(_PHASES) + 5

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
        numbers: list[float] = []
        called = dict(calls)
        for seat in round_from(view.seat or 0, self._players):
            keys = view.keys[seat]
            numbers += (view.cards[seat] / self._goal, "green" in keys, "red" in keys, "blue" in keys)
            numbers += (view.handicaps[seat] == "no_keys", seat == view.turn, seat in view.out)
            numbers.append(min(called[seat] / self._chests, 1.0) if seat in called else 0.0)
        numbers += [*one_hot(view.phase, _PHASES), view.solution is not None]
        numbers += [answer / self._chests for answer in view.solution or (0, 0, 0, 0)]
        return _maze(view.maze or (), self._side), packed(*numbers)


@lru_cache(maxsize=64)
def _maze(rows: Rows, side: int) -> bytes:
    """Row by row from the top left corner of a square of wall (LAB-3.3)."""
    tiles = "".join([row.ljust(side, "#") for row in rows]).ljust(side**2, "#")
    return b"".join(map(_TILES.__getitem__, tiles))


def _doubled(size: int, needs: list[int]) -> int:
    most = max(needs, default=0)
    while size < most:
        size *= 2
    return size
