"""The referee: judges an action, and says what follows from it."""

from ...core import game_over, no_such_seat, seats_with
from ._actions import Accuse, Action, Flip, Pass, Slap
from ._cards import is_arrest, worth
from ._events import Arrested, ArrestFailed, Event, Flipped, GameEnded, Passed, Slapped
from ._evolve import APPLY
from ._legal import scores
from ._refusals import refuse
from ._state import State

_flipped, _slapped, _arrested, _failed = Flipped, Slapped, Arrested, ArrestFailed


def reduce(state: State, action: Action) -> State:
    """The state after an action: `decide`, then `evolve`."""
    for event in decide(state, action):
        state = APPLY[type(event)](state, event)
    return state


def decide(state: State, action: Action) -> tuple[Event, ...]:
    """The events that an action causes, or an `IllegalAction`."""
    seat, badge = action.seat, state.badge
    if state.table.winners:
        raise game_over()
    if not 0 <= seat < state.table.players:
        raise no_such_seat(seat)
    if (type(action) is Slap or type(action) is Pass) and action.window not in (None, state.window):
        raise refuse("stale_window", "MW-4.6", seat=seat, window=action.window, current=state.window)
    if badge is not None:
        if seat != badge:
            raise refuse("badge_taken", "MW-4.3", seat=seat, badge=badge)
        if type(action) is not Accuse:
            raise refuse("must_accuse", "MW-4.3", seat=seat)
        return _accuse(state, action)
    if type(action) is Accuse:
        raise refuse("not_slapped", "MW-4.1", seat=seat)
    if type(action) is Flip:
        return _flip(state, seat)
    if type(action) is Pass and state.piles.turn is not None:
        raise refuse("not_last_call", "MW-7.3", seat=seat)
    if state.out >> seat & 1:
        raise refuse("seat_out", "MW-6.4", seat=seat)
    if type(action) is Pass:
        return _put_out(state, Passed(seat))
    if len(state.piles.stocked) < 2:
        raise refuse("too_few_piles", "MW-4.2", seat=seat)
    return (_slapped(seat),)


def _flip(state: State, seat: int) -> tuple[Event, ...]:
    table, piles = state.table, state.piles
    if piles.turn is None:
        raise refuse("no_cards_left", "MW-7.2", seat=seat)
    if seat != piles.turn:
        raise refuse("not_your_turn", "MW-3.1", seat=seat, turn=piles.turn)
    event = _flipped(seat, table.order[piles.flips])
    if piles.flips + 1 == len(table.order) and not table.rules.last_call:  # MW-7.1, MW-7.2
        return event, _end(state)
    return (event,)


def _accuse(state: State, action: Accuse) -> tuple[Event, ...]:
    seat, piles = action.seat, state.piles.cards
    low, high = action.suspects
    if low > high:  # MW-4.5
        low, high = high, low
    if low < 0 or high >= len(piles):
        raise refuse("no_such_suspect", "MW-4.4", suspect=high if 0 <= low < len(piles) else low)
    if low == high:
        raise refuse("same_suspect", "MW-4.4", suspect=low)
    if not (piles[low] and piles[high]):
        raise refuse("empty_pile", "MW-4.4", suspect=high if piles[low] else low)
    one, other = piles[low][-1], piles[high][-1]  # MW-3.3
    if is_arrest(one, other):  # MW-5.4
        return (_arrested(seat, (low, high), (one, other), worth(one) + worth(other), state.winnings.pool),)
    if state.winnings.fame[seat]:  # MW-6.1, MW-6.2
        return (_failed(seat, (low, high), (one, other), state.table.rules.lost_fame),)
    return _put_out(state, _failed(seat, (low, high), (one, other), "out"))  # MW-6.4


def _put_out(state: State, event: Event) -> tuple[Event, ...]:
    """An event that puts a seat out, and the end of the game if that was the last at the last call."""
    if state.piles.turn is None and state.out.bit_count() + 1 == state.table.players:  # MW-7.4
        return event, _end(state)
    return (event,)


def _end(state: State) -> GameEnded:
    """No move that ends the game changes a score, so the state before that move will do."""
    points = scores(state)
    return GameEnded(points, seats_with(points, max(points)))  # MW-8.2, MW-8.3
