"""Applying events. Nothing here refuses or shuffles."""

from collections.abc import Callable
from typing import Any

from ...core import replaced, shared
from ._events import Called, Drew, Event, GameEnded, Shuffled, Took
from ._state import Drawing, Finished, Hunting, State, Table, nth_card

_drawing = shared(Drawing)


def evolve(state: State, event: Event) -> State:
    """The state after an event."""
    return _APPLY[type(event)](state, event)


def _shuffled(state: State, event: Shuffled) -> State:
    assert event.deck is not None
    old = state.table
    table = Table(old.rules, old.chance, old.seats, old.handicaps, old.deck, event.deck)
    return State(table, state.phase, state.hunt, state.cards, state.hunters, state.is_shown)


def _drew(state: State, event: Drew) -> State:
    assert type(state.phase) is Drawing
    table, card = state.table, nth_card(state.table, state.hunt + 1)
    assert card.rows == event.maze
    return State(table, Hunting(card), event.hunt, state.cards, table.seats, False)  # LAB-2.4


def _called(state: State, event: Called) -> State:
    assert type(state.phase) is Hunting
    assert event.solution is not None
    hunters = state.hunters if event.right else _shared_without(state.hunters, event.seat)  # LAB-4.4
    return State(state.table, state.phase, state.hunt, state.cards, hunters, event.right)  # LAB-4.3


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


_shared_without = shared(_without)


def _took(state: State, event: Took) -> State:
    assert type(state.phase) is Hunting
    cards = replaced(state.cards, event.seat, event.cards)
    return State(
        state.table, _drawing(event.seat), state.hunt, cards, state.hunters, state.is_shown
    )  # LAB-2.3


def _game_ended(state: State, event: GameEnded) -> State:
    assert type(state.phase) is Drawing
    phase = Finished(event.winners[0])
    return State(state.table, phase, state.hunt, state.cards, state.hunters, state.is_shown)


_APPLY: dict[type, Callable[[State, Any], State]] = {
    Shuffled: _shuffled,
    Drew: _drew,
    Called: _called,
    Took: _took,
    GameEnded: _game_ended,
}
