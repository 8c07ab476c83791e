"""Who may act, what they may do, and how the game stands."""

from ...core import Host, shared
from ._actions import Action, Discard, Draw, Flip, Peek, Swap
from ._cards import SLOTS
from ._state import ALL_SLOTS, Drawing, Finished, Opening, Placing, State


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
        return _shared_draws(seat) if seat == phase.seat else ()
    if type(phase) is Placing and seat == phase.seat:
        may_peek = phase.card == "elephant" and not phase.has_peeked  # PS-9.3, PS-9.4
        must_swap = phase.card == "tarzan" or (
            phase.source == "discard" and state.table.rules.edition == "full"
        )
        return _shared_placings(seat, state.grids[seat].face_up if may_peek else ALL_SLOTS, must_swap)
    if type(phase) is Opening and seat in phase.waiting:
        return _shared_flips(seat)
    return ()


def _flips(seat: int) -> tuple[Action, ...]:
    return tuple(Flip(seat, slot) for slot in SLOTS)


def _draws(seat: int) -> tuple[Action, ...]:
    return Draw(seat, "deck"), Draw(seat, "discard")


def _placings(seat: int, unpeekable: int, must_swap: bool) -> tuple[Action, ...]:
    peeks = [Peek(seat, slot) for slot in SLOTS if not unpeekable >> slot & 1]
    swaps = [Swap(seat, slot) for slot in SLOTS]
    return (*peeks, *swaps) if must_swap else (*peeks, *swaps, Discard(seat))


_shared_flips, _shared_draws, _shared_placings = shared(_flips), shared(_draws), shared(_placings)


def scores(state: State) -> tuple[int, ...]:
    """Each seat's tokens."""
    return state.table.tokens


def winners(state: State) -> tuple[int, ...]:
    """The winning seats, ascending; empty until the end."""
    return state.phase.winners if type(state.phase) is Finished else ()
