"""Applying events. Nothing here refuses or shuffles."""

from collections.abc import Callable
from typing import Any

import attrs

from ...core import replaced, shared
from ._cards import Card, Cards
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
from ._state import ALL_SLOTS, Drawing, Finished, Grid, Opening, Placing, State

_drawing, _placing = shared(Drawing), shared(Placing)


def evolve(state: State, event: Event) -> State:
    """The state after an event."""
    return _APPLY[type(event)](state, event)


def _dealt(state: State, event: Dealt) -> State:
    assert event.grids is not None
    assert event.deck is not None
    table = attrs.evolve(state.table, round=event.round, reshuffles=0)
    phase = Opening(tuple(range(table.players)), event.starter)
    return State(
        table, phase, tuple(Grid(cards, 0, 0) for cards in event.grids), event.deck, (event.discard,), 0
    )


def _flipped(state: State, event: Flipped) -> State:
    assert type(state.phase) is Opening
    waiting = tuple(seat for seat in state.phase.waiting if seat != event.seat)
    phase = Opening(waiting, state.phase.starter) if waiting else _drawing(state.phase.starter)  # PS-3.2
    grids = _lay(state.grids, event.seat, event.slot, event.card)
    return State(state.table, phase, grids, state.deck, state.discards, state.turns)


def _reshuffled(state: State, event: Reshuffled) -> State:
    assert event.deck is not None
    table = attrs.evolve(state.table, reshuffles=state.table.reshuffles + 1)
    return State(table, state.phase, state.grids, event.deck, state.discards[-1:], state.turns)


def _drew(state: State, event: Drew) -> State:
    assert event.card is not None
    phase = _placing(event.seat, event.card, event.source, False)
    if event.source == "deck":
        return State(state.table, phase, state.grids, state.deck[1:], state.discards, state.turns)
    return State(state.table, phase, state.grids, state.deck, state.discards[:-1], state.turns)


def _peeked(state: State, event: Peeked) -> State:
    assert type(state.phase) is Placing
    grid = state.grids[event.seat]
    grids = replaced(state.grids, event.seat, Grid(grid.cards, grid.face_up, grid.peeked | 1 << event.slot))
    return attrs.evolve(state, phase=attrs.evolve(state.phase, has_peeked=True), grids=grids)


def _swapped(state: State, event: Swapped) -> State:
    grids = _lay(state.grids, event.seat, event.slot, event.card)
    return _end_turn(state, event.seat, grids, (*state.discards, event.discarded))


def _swung(state: State, event: Swung) -> State:
    grids = _lay(state.grids, event.seat, event.slot, "tarzan")
    for step, card in enumerate(event.moved[:-1], 1):  # PS-9.6
        grids = _lay(grids, (event.seat + step) % len(grids), event.slot, card)
    return _end_turn(state, event.seat, grids, (event.moved[-1], *state.discards))


def _discarded(state: State, event: Discarded) -> State:
    return _end_turn(state, event.seat, state.grids, (*state.discards, event.card))


def _round_ended(state: State, event: RoundEnded) -> State:
    tokens = tuple(count + (seat in event.winners) for seat, count in enumerate(state.table.tokens))
    table = attrs.evolve(state.table, tokens=tokens, last_round=event)
    grids = tuple(Grid(cards, ALL_SLOTS, 0) for cards in event.grids)
    return State(table, Finished(()), grids, state.deck, state.discards, state.turns)


def _game_ended(state: State, event: GameEnded) -> State:
    return attrs.evolve(state, phase=Finished(event.winners))


def _lay(grids: tuple[Grid, ...], seat: int, slot: int, card: Card) -> tuple[Grid, ...]:
    """The grids with a card face up in a slot (PS-4.3)."""
    grid, bit = grids[seat], 1 << slot
    return replaced(
        grids, seat, Grid(replaced(grid.cards, slot, card), grid.face_up | bit, grid.peeked & ~bit)
    )


def _end_turn(state: State, seat: int, grids: tuple[Grid, ...], discards: Cards) -> State:
    return State(state.table, _drawing((seat + 1) % len(grids)), grids, state.deck, discards, state.turns + 1)


_APPLY: dict[type, Callable[[State, Any], State]] = {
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
