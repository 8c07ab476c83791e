"""Who may act, what they may do, and how the game stands."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from ...core import Host
from ._actions import Accuse, Action, Flip, Pass, Slap
from ._cards import total
from ._state import Seats, State


def active_seats(state: State) -> Seats:
    """The seats that may act now, ascending."""
    table, piles = state.table, state.piles
    if state.badge is not None:
        return (state.badge,)
    if table.winners:
        return ()
    return _cached_active(table.players, piles.turn, state.out, len(piles.stocked))


def legal_actions(state: State, seat: int | Host) -> tuple[Action, ...]:
    """What a seat may do now, in the order of MW-9.1."""
    table, piles = state.table, state.piles
    if state.badge is not None:
        return _cached_accusations(table.players, piles.stocked)[state.badge] if seat == state.badge else ()
    if table.winners:
        return ()
    return _cached_moves(table.players, piles.turn, state.out, len(piles.stocked)).get(seat, ())


def _moves(players: int, turn: int | None, out: int, stocked: int) -> dict[int | Host, tuple[Action, ...]]:
    """What each seat may do while nobody has the badge, and `stocked` piles have cards."""
    return {seat: tuple(_moves_of(seat, turn, out, stocked)) for seat in range(players)}


def _moves_of(seat: int, turn: int | None, out: int, stocked: int) -> Iterator[Action]:
    if seat == turn:  # MW-3.1, MW-6.5
        yield Flip(seat)
    if out >> seat & 1:  # MW-6.4
        return
    if stocked >= 2:  # MW-4.2
        yield Slap(seat)
    if turn is None:  # MW-7.3
        yield Pass(seat)


def _active(players: int, turn: int | None, out: int, stocked: int) -> Seats:
    return tuple(seat for seat in range(players) if any(_moves_of(seat, turn, out, stocked)))


def _accusations(players: int, stocked: Seats) -> list[tuple[Action, ...]]:
    """What each seat could do with the badge (MW-4.4, MW-4.7)."""
    return [tuple(Accuse(seat, pair) for pair in combinations(stocked, 2)) for seat in range(players)]


# There are only a few thousand such positions. The answers take their seats from `range`, never from a
# caller, so a plain cache is safe here, and it is quicker than `shared`.
_cached_moves, _cached_active, _cached_accusations = cache(_moves), cache(_active), cache(_accusations)


def scores(state: State) -> tuple[int, ...]:
    """Each seat's points so far."""
    return tuple(map(total, state.winnings.card_points, state.winnings.fame))


def winners(state: State) -> Seats:
    """The winning seats, ascending; empty until the end."""
    return state.table.winners
