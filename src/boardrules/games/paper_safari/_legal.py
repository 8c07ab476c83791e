"""Who may act, what they may do, and how the game stands."""

from ...core import Host
from ._actions import Action, Discard, Draw, Flip, Peek, Swap
from ._cards import SLOTS
from ._state import MAX_PLAYERS, Drawing, Finished, Opening, Placing, State, face_up_slots

_SEATS = range(MAX_PLAYERS)
_FLIPS = [tuple(Flip(seat, slot) for slot in SLOTS) for seat in _SEATS]
_DRAWS = [(Draw(seat, "deck"), Draw(seat, "discard")) for seat in _SEATS]
_SWAPS: list[tuple[Action, ...]] = [tuple(Swap(seat, slot) for slot in SLOTS) for seat in _SEATS]
_SWAPS_AND_DISCARD: list[tuple[Action, ...]] = [(*_SWAPS[seat], Discard(seat)) for seat in _SEATS]


def active_seats(state: State) -> tuple[int, ...]:
    """The seats that may act now, ascending."""
    phase = state.phase
    if type(phase) is Drawing or type(phase) is Placing:
        return (phase.seat,)
    return phase.waiting if type(phase) is Opening else ()


def legal_actions(state: State, seat: int | Host) -> tuple[Action, ...]:
    """What a seat may do now, in the order of PS-10.1."""
    phase = state.phase
    if type(phase) is Drawing:
        return _DRAWS[seat] if seat == phase.seat else ()
    if type(phase) is Placing and seat == phase.seat:
        if state.table.rules.edition == "basic":
            return _SWAPS_AND_DISCARD[seat]
        must_swap = phase.source == "discard" or phase.card == "tarzan"  # PS-9.1, PS-9.5
        placings = _SWAPS[seat] if must_swap else _SWAPS_AND_DISCARD[seat]
        if phase.card != "elephant" or phase.has_peeked:  # PS-9.3, PS-9.4
            return placings
        return _peeks(seat, face_up_slots(state, seat)) + placings
    if type(phase) is Opening and seat in phase.waiting:
        return _FLIPS[seat]
    return ()


def _peeks(seat: int, face_up: int) -> tuple[Action, ...]:
    return tuple([Peek(seat, slot) for slot in SLOTS if not face_up >> slot & 1])


def scores(state: State) -> tuple[int, ...]:
    """Each seat's tokens."""
    return state.table.tokens


def winners(state: State) -> tuple[int, ...]:
    """The winning seats, ascending; empty until the end."""
    return state.phase.winners if type(state.phase) is Finished else ()
