"""Who may act, what they may do, and how the game stands."""

from functools import cache

from ...core import Host
from ._actions import Action, Call, Draw
from ._cards import MAX_PLAYERS
from ._state import Drawing, Finished, Hunting, State

_SEATS = range(MAX_PLAYERS)
_DRAWS = [(Draw(seat),) for seat in _SEATS]
_MOST_SHARED = 100  # Longer lists of calls are rare, and too large to keep.


def active_seats(state: State) -> tuple[int, ...]:
    """The seats that may act now, ascending."""
    phase = state.phase
    if type(phase) is Hunting:
        return phase.hunters
    return (phase.seat,) if type(phase) is Drawing else ()


def legal_actions(state: State, seat: int | Host) -> tuple[Action, ...]:
    """What a seat may do now, in the order of LAB-8.1."""
    phase = state.phase
    if type(phase) is Hunting and seat in phase.hunters:
        chests = state.table.pile[state.hunt - 1].chests
        return _shared_calls(chests)[seat] if chests <= _MOST_SHARED else _calls(seat, chests)
    return _DRAWS[seat] if type(phase) is Drawing and seat == phase.seat else ()


def action_types(state: State, seat: int | Host) -> tuple[str, ...]:
    """The `type` names that a seat may send now."""
    if seat not in active_seats(state):
        return ()
    return (Call.type if type(state.phase) is Hunting else Draw.type,)


def _calls(seat: int, chests: int) -> tuple[Action, ...]:
    return tuple([Call(seat, count) for count in range(chests + 1)])


def _calls_by_seat(chests: int) -> list[tuple[Action, ...]]:
    return [_calls(seat, chests) for seat in _SEATS]


_shared_calls = cache(_calls_by_seat)


def scores(state: State) -> tuple[int, ...]:
    """The cards that each seat has taken."""
    return state.cards


def winners(state: State) -> tuple[int, ...]:
    """The winning seat, alone; empty until the end."""
    return (state.phase.seat,) if type(state.phase) is Finished else ()
