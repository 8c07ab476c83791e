"""Who may act, what they may do, and how the game stands."""

from itertools import combinations

from ...core import Host, shared
from ._actions import Accuse, Action, Flip, Pass, Slap
from ._cards import total
from ._state import Seats, State


def active_seats(state: State) -> Seats:
    """The seats that may act now, ascending."""
    if state.badge is not None:
        return (state.badge,)
    if state.table.winners:
        return ()
    piles = state.piles
    return _shared_active(state.table.players, piles.turn, state.out, len(piles.stocked))


def legal_actions(state: State, seat: int | Host) -> tuple[Action, ...]:
    """What a seat may do now, in the order of MW-9.1."""
    piles = state.piles
    if state.badge is not None:
        return _shared_accusations(seat, piles.stocked) if seat == state.badge else ()
    if state.table.winners:
        return ()
    return _shared_moves(state.table.players, piles.turn, state.out, len(piles.stocked), seat)


def _moves(players: int, turn: int | None, out: Seats, stocked: int, seat: int | Host) -> tuple[Action, ...]:
    """What a seat may do while nobody has the badge, and `stocked` piles have cards."""
    if seat is Host.HOST or seat not in range(players):
        return ()
    moves: list[Action] = [Flip(seat)] if seat == turn else []  # MW-6.5
    if seat not in out:
        if stocked >= 2:  # MW-4.2
            moves.append(Slap(seat))
        if turn is None:  # MW-7.3
            moves.append(Pass(seat))
    return tuple(moves)


def _active(players: int, turn: int | None, out: Seats, stocked: int) -> Seats:
    return tuple(seat for seat in range(players) if _moves(players, turn, out, stocked, seat))


def _accusations(seat: int, stocked: Seats) -> tuple[Action, ...]:
    return tuple(Accuse(seat, pair) for pair in combinations(stocked, 2))


_shared_moves, _shared_active, _shared_accusations = shared(_moves), shared(_active), shared(_accusations)


def scores(state: State) -> tuple[int, ...]:
    """Each seat's points so far."""
    return tuple(map(total, state.winnings.card_points, state.winnings.fame))


def winners(state: State) -> Seats:
    """The winning seats, ascending; empty until the end."""
    return state.table.winners
