"""Applying events. Nothing here refuses or shuffles."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import attrs

from ...core import replaced
from ._cards import Cards
from ._events import (
    Dealt,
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
from ._state import MAX_PLAYERS, Drawing, Finished, Opening, Placing, State, Table

_state, _table, _opening, _placing = State, Table, Opening, Placing
_DRAWING = tuple(Drawing(seat) for seat in range(MAX_PLAYERS))
_BETWEEN_ROUNDS = Finished(())


def evolve(state: State, event: Event) -> State:
    """The state after an event."""
    return APPLY[type(event)](state, event)


def _dealt(state: State, event: Dealt) -> State:
    assert event.grids is not None
    assert event.deck is not None
    old = state.table
    table = _table(old.rules, old.chance, old.players, old.tokens, event.round, 0, 0, old.last_round)
    phase = _opening(tuple(range(table.players)), event.starter)
    return _state(table, phase, tuple(chain(*event.grids)), 0, event.deck, (event.discard,), 0)


def _flipped(state: State, event: Flipped) -> State:
    opening, seat = state.phase, event.seat
    assert type(opening) is Opening
    index = opening.waiting.index(seat)
    waiting = opening.waiting[:index] + opening.waiting[index + 1 :]
    phase = _opening(waiting, opening.starter) if waiting else _DRAWING[opening.starter]  # PS-3.2
    face_up = state.face_up | 1 << 6 * seat + event.slot
    return _state(state.table, phase, state.cards, face_up, state.deck, state.discards, state.turns)


def _reshuffled(state: State, event: Reshuffled) -> State:
    assert event.deck is not None
    table = attrs.evolve(state.table, reshuffles=state.table.reshuffles + 1)
    return attrs.evolve(state, table=table, deck=event.deck, discards=state.discards[-1:])


def _drew(state: State, event: Drew) -> State:
    assert event.card is not None
    phase = _placing(event.seat, event.card, event.source, False)
    if event.source == "deck":
        return _state(
            state.table, phase, state.cards, state.face_up, state.deck[1:], state.discards, state.turns
        )
    return _state(
        state.table, phase, state.cards, state.face_up, state.deck, state.discards[:-1], state.turns
    )


def _peeked(state: State, event: Peeked) -> State:
    assert type(state.phase) is Placing
    table = attrs.evolve(state.table, peeked=state.table.peeked | 1 << 6 * event.seat + event.slot)
    return attrs.evolve(state, table=table, phase=attrs.evolve(state.phase, has_peeked=True))


def _swapped(state: State, event: Swapped) -> State:
    place, cards = 6 * event.seat + event.slot, list(state.cards)
    cards[place] = event.card
    face_up = state.face_up | 1 << place  # PS-4.3
    return _end_turn(state, event.seat, tuple(cards), face_up, state.discards + (event.discarded,))


def _swung(state: State, event: Swung) -> State:
    cards, face_up = state.cards, state.face_up
    for step, card in enumerate(("tarzan", *event.moved[:-1])):  # PS-9.6, PS-9.7
        place = 6 * ((event.seat + step) % state.table.players) + event.slot
        cards, face_up = replaced(cards, place, card), face_up | 1 << place
    return _end_turn(state, event.seat, cards, face_up, (event.moved[-1], *state.discards))


def _discarded(state: State, event: Discarded) -> State:
    return _end_turn(state, event.seat, state.cards, state.face_up, state.discards + (event.card,))


def _end_turn(state: State, seat: int, cards: Cards, face_up: int, discards: Cards) -> State:
    table = state.table
    return _state(
        table, _DRAWING[(seat + 1) % table.players], cards, face_up, state.deck, discards, state.turns + 1
    )


def _round_ended(state: State, event: RoundEnded) -> State:
    old = state.table
    tokens = tuple([count + (seat in event.winners) for seat, count in enumerate(old.tokens)])
    table = _table(old.rules, old.chance, old.players, tokens, old.round, old.reshuffles, old.peeked, event)
    everything = (1 << len(state.cards)) - 1  # PS-6.1
    return _state(table, _BETWEEN_ROUNDS, state.cards, everything, state.deck, state.discards, state.turns)


def _game_ended(state: State, event: GameEnded) -> State:
    return attrs.evolve(state, phase=Finished(event.winners))


APPLY: dict[type, Callable[[State, Any], State]] = {
    Dealt: _dealt,
    Flipped: _flipped,
    Reshuffled: _reshuffled,
    Drew: _drew,
    Peeked: _peeked,
    Swapped: _swapped,
    Swung: _swung,
    Discarded: _discarded,
    RoundEnded: _round_ended,
    GameEnded: _game_ended,
}
