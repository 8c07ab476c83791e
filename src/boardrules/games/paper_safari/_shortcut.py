"""A quicker `reduce`, for searches on bare states. It holds no rule."""

from collections.abc import Callable
from typing import Any

from ...core import Game
from ._rules import Referee
from ._state import State
from ._values import Action, Discard, Discarded, Draw, Drew, Flip, Flipped, Swap, Swapped

# Where `decide` and `evolve` would send the usual moves. Their `match` is a tenth of a step.
_METHODS: dict[type, Callable[..., Any]] = {
    Draw: Referee._draw,
    Swap: Referee._swap,
    Discard: Referee._discard,
    Flip: Referee._flip,
    Drew: Referee._drew,
    Swapped: Referee._swapped,
    Discarded: Referee._discarded,
    Flipped: Referee._flipped,
}


class Shortcut(Referee):
    def reduce(self, state: State, action: Action) -> State:
        """The state after an action: `decide`, then `evolve`."""
        for event in _METHODS.get(type(action), _decide)(self, state, action):
            state = _METHODS.get(type(event), _evolve)(self, state, event)
        return state

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.reduce is Shortcut.reduce and (cls.decide, cls.evolve) != (_decide, _evolve):
            cls.reduce = Game.reduce  # type: ignore[method-assign]  # A variant's own must not be passed by.


_decide, _evolve = Referee.decide, Referee.evolve
