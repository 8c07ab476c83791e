"""The referee: judges an action, and says what follows from it."""

from typing import Literal

from ...core import game_over, no_such_seat, shared
from ._actions import Action, Draw
from ._cards import CARDS_TO_WIN, KEYS, Handicap, key_count
from ._events import Called, Drew, Event, GameEnded, Took
from ._evolve import APPLY
from ._refusals import refuse
from ._state import Drawing, Finished, Hunting, State

_drew, _called = Drew, Called


def reduce(state: State, action: Action) -> State:
    """The state after an action: `decide`, then `evolve`."""
    for event in decide(state, action):
        state = APPLY[type(event)](state, event)
    return state


def decide(state: State, action: Action) -> tuple[Event, ...]:
    """The events that an action causes, or an `IllegalAction`."""
    table, phase, hunt, cards, seat = state.table, state.phase, state.hunt, state.cards, action.seat
    if type(phase) is Finished:
        raise game_over()
    if not 0 <= seat < len(cards):
        raise no_such_seat(seat)

    if type(action) is Draw:
        if type(phase) is Hunting:
            raise refuse("hunt_not_over", "LAB-2.4", seat=seat)
        if seat != phase.seat:
            raise refuse("not_your_turn", "LAB-2.3", seat=seat, turn=phase.seat)
        return (_drew(seat, hunt + 1, table.pile[hunt].rows),)  # LAB-2.1

    count, hunters = action.count, phase.hunters
    if action.hunt is not None and action.hunt != hunt:
        raise refuse("stale_hunt", "LAB-4.7", seat=seat, hunt=action.hunt, current=hunt)
    if type(phase) is Drawing:
        raise refuse("no_hunt", "LAB-4.1", seat=seat, turn=phase.seat)
    if seat not in hunters:
        raise refuse("already_out", "LAB-4.4", seat=seat)
    if count < 0:
        raise refuse("negative_count", "LAB-4.8", seat=seat, count=count)

    solution, handicaps = table.pile[hunt - 1].solution, table.handicaps
    is_right = count == solution[key_count(handicaps[seat], cards[seat])]  # LAB-4.2
    called = _called(seat, count, is_right, solution)
    if is_right:  # LAB-4.3
        return called, *_shared_taking(seat, "right_call", handicaps[seat], cards[seat])
    if len(hunters) > 2:  # LAB-4.4
        return (called,)
    last = hunters[1] if seat == hunters[0] else hunters[0]  # LAB-4.5, LAB-4.6
    return called, *_shared_taking(last, "last_left", handicaps[last], cards[last])


def _taking(
    seat: int, reason: Literal["right_call", "last_left"], handicap: Handicap, had: int
) -> tuple[Event, ...]:
    """A seat that `had` some cards takes one more, and perhaps a key or the game."""
    keys = key_count(handicap, had)
    took = Took(seat, reason, had + 1, KEYS[keys] if key_count(handicap, had + 1) > keys else None)  # LAB-5.1
    return (took, GameEnded((seat,))) if took.cards == CARDS_TO_WIN else (took,)  # LAB-6.1


_shared_taking = shared(_taking)
