"""A bot that counts like a person: slowly, and not always right."""

from random import Random

from ...core import Decision, SetupError, Sight, quote
from ...maze import Maze
from ._actions import Action, Call, Draw
from ._events import Event
from ._view import View

_DRAW_MS = 2_000  # Time for the others to see how the last hunt ended.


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


def bots() -> dict[str, type[Heuristic]]:
    return {"heuristic": Heuristic}
