"""The referee: judges an action, and says what follows from it."""

from ...core import game_over, no_such_seat, quick, seats_with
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

_flipped, _drew, _swapped, _discarded = quick(Flipped), quick(Drew), quick(Swapped), quick(Discarded)


def reduce(state: State, action: Action) -> State:
    """The state after an action: `decide`, then `evolve`."""
    for event in decide(state, action):
        state = APPLY[type(event)](state, event)
    return state


def decide(state: State, action: Action) -> tuple[Event, ...]:
    """The events that an action causes, or an `IllegalAction`."""
    phase, seat = state.phase, action.seat
    if type(phase) is Finished:
        raise game_over()
    if not 0 <= seat < state.table.players:
        raise no_such_seat(seat)
    if type(action) is Flip:
        return _flip(state, action)
    if type(phase) is Opening:
        raise refuse("opening_not_over", "PS-3.2", seat=seat)
    if seat != phase.seat:
        raise refuse("not_your_turn", "PS-4.1", seat=seat, turn=phase.seat)
    if type(action) is Draw:
        if type(phase) is Placing:
            raise refuse("already_drawn", "PS-4.2", seat=seat)
        return _draw(state, action)
    if type(phase) is Drawing:
        raise refuse("nothing_drawn", "PS-4.1", seat=seat)
    if type(action) is Discard:
        return _discard(state, phase)
    if not 0 <= action.slot < 6:
        raise refuse("no_such_slot", "PS-2.4", slot=action.slot)
    return _swap(state, phase, action) if type(action) is Swap else _peek(state, phase, action)


def _flip(state: State, action: Flip) -> tuple[Event, ...]:
    seat, slot = action.seat, action.slot
    if type(state.phase) is not Opening:
        raise refuse("opening_over", "PS-3.1", seat=seat)
    if seat not in state.phase.waiting:
        raise refuse("already_flipped", "PS-3.1", seat=seat)
    if not 0 <= slot < 6:
        raise refuse("no_such_slot", "PS-2.4", slot=slot)
    return (_flipped(seat, slot, state.cards[6 * seat + slot]),)


def _draw(state: State, action: Draw) -> tuple[Event, ...]:
    if action.source == "discard":
        return (_drew(action.seat, "discard", state.discards[-1]),)
    if state.deck:
        return (_drew(action.seat, "deck", state.deck[0]),)
    table = state.table  # PS-5.1, PS-5.2
    deck = table.chance.shuffle(f"round-{table.round}-reshuffle-{table.reshuffles + 1}", state.discards[:-1])
    return Reshuffled(deck, len(deck)), _drew(action.seat, "deck", deck[0])


def _peek(state: State, held: Placing, action: Peek) -> tuple[Event, ...]:
    seat, slot = action.seat, action.slot
    if held.card != "elephant":
        raise refuse("no_elephant", "PS-9.3", seat=seat)
    if held.has_peeked:
        raise refuse("already_peeked", "PS-9.4", seat=seat)
    if face_up_slots(state, seat) >> slot & 1:
        raise refuse("slot_face_up", "PS-9.3", seat=seat, slot=slot)
    return (Peeked(seat, slot, state.cards[6 * seat + slot]),)


def _discard(state: State, held: Placing) -> tuple[Event, ...]:
    rules = state.table.rules
    if held.source == "discard" and rules.edition == "full":
        raise refuse("must_swap", "PS-9.1", seat=held.seat)
    if held.card == "tarzan":
        raise refuse("must_swap_tarzan", "PS-9.5", seat=held.seat)
    event = _discarded(held.seat, held.card)
    return _end_round(state, event) if state.turns + 1 == rules.turn_limit else (event,)  # PS-6.4


def _swap(state: State, held: Placing, action: Swap) -> tuple[Event, ...]:
    seat, slot = action.seat, action.slot
    event: Event
    if held.card == "tarzan":  # PS-9.6, PS-9.7
        moved = state.cards[slot::6]
        event = Swung(seat, slot, moved[seat:] + moved[:seat])
        shows_six = any(face_up_slots(state, each) | 1 << slot == ALL_SLOTS for each in range(len(moved)))
    else:
        event = _swapped(seat, slot, held.card, state.cards[6 * seat + slot])
        shows_six = face_up_slots(state, seat) | 1 << slot == ALL_SLOTS
    if shows_six or state.turns + 1 == state.table.rules.turn_limit:  # PS-6.1, PS-6.4
        return _end_round(state, event)
    return (event,)


def _end_round(state: State, last: Event) -> tuple[Event, ...]:
    """The round's last move, its score, and then the end of the game or the next deal."""
    state = evolve(state, last)
    table, grids = state.table, grids_of(state)
    sums = tuple([total(cards, table.rules.edition) for cards in grids])
    ended = RoundEnded(table.round, grids, sums, seats_with(sums, min(sums)))  # PS-6.2, PS-6.3
    goal = table.rules.tokens_to_win
    winners = tuple([seat for seat in ended.winners if table.tokens[seat] + 1 == goal])  # PS-7.1, PS-7.2
    return last, ended, GameEnded(winners) if winners else deal_round(table)
