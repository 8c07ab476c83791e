"""The referee: judges an action, and says what follows from it."""

from collections.abc import Callable
from typing import Any

from ...core import IllegalAction, game_over, no_such_seat, seats_with
from ._actions import Action, Discard, Draw, Flip, Peek, Swap
from ._cards import total
from ._events import (
    Discarded,
    Drew,
    Event,
    Flipped,
    GameEnded,
    Peeked,
    Reshuffled,
    RoundEnded,
    Swapped,
    Swung,
)
from ._evolve import APPLY, evolve
from ._refusals import refuse
from ._setup import deal_round
from ._state import ALL_SLOTS, Drawing, Finished, Opening, Placing, State, face_up_slots, grids_of

_flipped, _drew, _swapped, _discarded = Flipped, Drew, Swapped, Discarded


def reduce(state: State, action: Action) -> State:
    """The state after an action: `decide`, then `evolve`."""
    for event in _JUDGE[type(action)](state, action):
        state = APPLY[type(event)](state, event)
    return state


def decide(state: State, action: Action) -> tuple[Event, ...]:
    """The events that an action causes, or an `IllegalAction`."""
    return _JUDGE[type(action)](state, action)


def _wrong_moment(state: State, action: Action) -> IllegalAction:
    """Why this seat cannot send this type of action now."""
    phase, seat = state.phase, action.seat
    if type(phase) is Finished:
        return game_over()
    if not 0 <= seat < state.players:
        return no_such_seat(seat)
    if type(action) is Flip:
        if type(phase) is Opening:
            return refuse("already_flipped", "PS-3.1", seat=seat)
        return refuse("opening_over", "PS-3.1", seat=seat)
    if type(phase) is Opening:
        return refuse("opening_not_over", "PS-3.2", seat=seat)
    if seat != phase.seat:
        return refuse("not_your_turn", "PS-4.1", seat=seat, turn=phase.seat)
    if type(phase) is Placing:
        return refuse("already_drawn", "PS-4.2", seat=seat)
    return refuse("nothing_drawn", "PS-4.1", seat=seat)


def _flip(state: State, action: Flip) -> tuple[Event, ...]:
    phase, seat, slot = state.phase, action.seat, action.slot
    if type(phase) is not Opening or seat not in phase.waiting:  # PS-3.1
        raise _wrong_moment(state, action)
    if not 0 <= slot < 6:
        raise refuse("no_such_slot", "PS-2.4", slot=slot)
    return (_flipped(seat, slot, state.cards[6 * seat + slot]),)


def _draw(state: State, action: Draw) -> tuple[Event, ...]:
    phase, seat = state.phase, action.seat
    if type(phase) is not Drawing or seat != phase.seat:  # PS-4.1
        raise _wrong_moment(state, action)
    if action.source == "discard":
        return (_drew(seat, "discard", state.discards[-1]),)
    if state.deck:
        return (_drew(seat, "deck", state.deck[0]),)
    table = state.table  # PS-5.1, PS-5.2
    deck = table.chance.shuffle(f"round-{table.round}-reshuffle-{table.reshuffles + 1}", state.discards[:-1])
    return Reshuffled(deck, len(deck)), Drew(seat, "deck", deck[0])


def _peek(state: State, action: Peek) -> tuple[Event, ...]:
    held, seat, slot = state.phase, action.seat, action.slot
    if type(held) is not Placing or seat != held.seat:  # PS-9.4
        raise _wrong_moment(state, action)
    if not 0 <= slot < 6:
        raise refuse("no_such_slot", "PS-2.4", slot=slot)
    if held.card != "elephant":
        raise refuse("no_elephant", "PS-9.3", seat=seat)
    if held.has_peeked:
        raise refuse("already_peeked", "PS-9.4", seat=seat)
    if face_up_slots(state, seat) >> slot & 1:
        raise refuse("slot_face_up", "PS-9.3", seat=seat, slot=slot)
    return (Peeked(seat, slot, state.cards[6 * seat + slot]),)


def _discard(state: State, action: Discard) -> tuple[Event, ...]:
    held, seat, rules = state.phase, action.seat, state.table.rules
    if type(held) is not Placing or seat != held.seat:  # PS-4.2
        raise _wrong_moment(state, action)
    if held.source == "discard" and rules.edition == "full":
        raise refuse("must_swap", "PS-9.1", seat=seat)
    if held.card == "tarzan":
        raise refuse("must_swap_tarzan", "PS-9.5", seat=seat)
    event = _discarded(seat, held.card)
    return _end_round(state, event) if state.turns + 1 == rules.turn_limit else (event,)  # PS-6.4


def _swap(state: State, action: Swap) -> tuple[Event, ...]:
    held, seat, slot = state.phase, action.seat, action.slot
    if type(held) is not Placing or seat != held.seat:  # PS-4.2
        raise _wrong_moment(state, action)
    if not 0 <= slot < 6:
        raise refuse("no_such_slot", "PS-2.4", slot=slot)
    if held.card == "tarzan":
        event, shows_six = _swing(state, seat, slot)
    else:
        event = _swapped(seat, slot, held.card, state.cards[6 * seat + slot])
        shows_six = face_up_slots(state, seat) | 1 << slot == ALL_SLOTS
    if shows_six or state.turns + 1 == state.table.rules.turn_limit:  # PS-6.1, PS-6.4
        return _end_round(state, event)
    return (event,)


def _swing(state: State, seat: int, slot: int) -> tuple[Event, bool]:
    """Tarzan's way round the table, and whether it turns up anyone's sixth card (PS-9.6, PS-9.7)."""
    moved = state.cards[slot::6]
    shows_six = any(face_up_slots(state, each) | 1 << slot == ALL_SLOTS for each in range(state.players))
    return Swung(seat, slot, moved[seat:] + moved[:seat]), shows_six


def _end_round(state: State, last: Event) -> tuple[Event, ...]:
    """The round's last move, its score, and then the end of the game or the next deal."""
    state = evolve(state, last)
    table, grids = state.table, grids_of(state)
    sums = tuple([total(cards, table.rules.edition) for cards in grids])
    ended = RoundEnded(table.round, grids, sums, seats_with(sums, min(sums)))  # PS-6.2, PS-6.3
    goal = table.rules.tokens_to_win
    winners = tuple([seat for seat in ended.winners if table.tokens[seat] + 1 == goal])  # PS-7.1, PS-7.2
    return last, ended, GameEnded(winners) if winners else deal_round(table)


_JUDGE: dict[type, Callable[[State, Any], tuple[Event, ...]]] = {
    Flip: _flip,
    Draw: _draw,
    Peek: _peek,
    Swap: _swap,
    Discard: _discard,
}
