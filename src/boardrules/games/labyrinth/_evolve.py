"""Applying events. Nothing here refuses or shuffles."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

from ...core import replaced
from ._events import Called, Drew, Event, GameEnded, Shuffled, Took
from ._state import Drawing, Finished, Hunting, State, Table, everyone_hunting

_state, _table, _drawing = State, Table, Drawing


def evolve(state: State, event: Event) -> State:
    """The state after an event."""
    return APPLY[type(event)](state, event)


def _shuffled(state: State, event: Shuffled) -> State:
    assert event.deck is not None
    old = state.table
    assert not old.order
    table = _table(old.rules, old.chance, old.handicaps, event.deck, itemgetter(*event.deck)(old.pile))
    return _state(table, state.phase, state.hunt, state.cards)


def _drew(state: State, event: Drew) -> State:
    assert type(state.phase) is Drawing
    assert state.table.order
    assert event.hunt == state.hunt + 1
    return _state(state.table, everyone_hunting(len(state.cards)), event.hunt, state.cards)  # LAB-2.4


def _called(state: State, event: Called) -> State:
    assert type(state.phase) is Hunting
    assert event.solution is not None
    if event.right:
        return state
    return _state(state.table, _shared_without(state.phase.hunters, event.seat), state.hunt, state.cards)


def _without(hunters: tuple[int, ...], seat: int) -> Hunting:
    """LAB-4.4."""
    place = hunters.index(seat)
    return Hunting(hunters[:place] + hunters[place + 1 :])


_shared_without = cache(_without)


def _took(state: State, event: Took) -> State:
    assert type(state.phase) is Hunting
    phase = _drawing(state.phase.hunters, event.seat)  # LAB-2.3
    return _state(state.table, phase, state.hunt, replaced(state.cards, event.seat, event.cards))


def _game_ended(state: State, event: GameEnded) -> State:
    assert type(state.phase) is Drawing
    return _state(state.table, Finished(state.phase.hunters, event.winners[0]), state.hunt, state.cards)


APPLY: dict[type, Callable[[State, Any], State]] = {
    Shuffled: _shuffled,
    Drew: _drew,
    Called: _called,
    Took: _took,
    GameEnded: _game_ended,
}
