"""Applying events. Nothing here refuses or shuffles."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import attrs

from ...core import replaced
from ._events import Arrested, ArrestFailed, Dealt, Event, Flipped, GameEnded, Passed, Slapped
from ._state import Piles, State, Winnings

_state, _piles, _winnings = State, Piles, Winnings


def evolve(state: State, event: Event) -> State:
    """The state after an event."""
    return APPLY[type(event)](state, event)


def _dealt(state: State, event: Dealt) -> State:
    assert event.decks is not None
    first = state.table.rules.first  # MW-3.1, MW-3.2, MW-3.4: nothing can change the order of the flips.
    order = tuple(chain.from_iterable(zip(*event.decks[first:], *event.decks[:first], strict=True)))
    return attrs.evolve(state, table=attrs.evolve(state.table, order=order))


def _flipped(state: State, event: Flipped) -> State:
    seat, table, piles = event.seat, state.table, state.piles
    assert seat == piles.turn
    pile, flips = piles.cards[seat], piles.flips + 1
    piles = _piles(
        replaced(piles.cards, seat, pile + (event.card,)),
        piles.stocked if pile else tuple(sorted((*piles.stocked, seat))),
        flips,
        (seat + 1) % table.players if flips < len(table.order) else None,
    )
    return _state(table, piles, state.winnings, state.window + 1, 0, None, ((seat, event.card),))


def _slapped(state: State, event: Slapped) -> State:
    return _state(state.table, state.piles, state.winnings, state.window, state.out, event.seat, ())


def _arrested(state: State, event: Arrested) -> State:
    seat, piles, won = event.seat, state.piles, state.winnings
    assert seat == state.badge
    cards = list(piles.cards)
    for suspect in event.suspects:  # MW-5.5
        assert cards[suspect]
        cards[suspect] = cards[suspect][:-1]
    stocked = tuple([each for each in piles.stocked if cards[each]])
    won = _winnings(  # MW-5.4
        _added(won.fame, seat, event.fame),
        0,
        _added(won.arrests, seat, 1),
        _added(won.card_points, seat, event.points),
    )
    return _accused(state, event, _piles(tuple(cards), stocked, piles.flips, piles.turn), won, 0)


def _arrest_failed(state: State, event: ArrestFailed) -> State:
    won = state.winnings
    assert event.seat == state.badge
    if event.penalty == "out":  # MW-6.4
        return _accused(state, event, state.piles, won, state.out | 1 << event.seat)
    pool = won.pool + (event.penalty == "pool")  # MW-6.1, MW-6.2
    won = _winnings(_added(won.fame, event.seat, -1), pool, won.arrests, won.card_points)
    return _accused(state, event, state.piles, won, state.out)


def _accused(state: State, event: Arrested | ArrestFailed, piles: Piles, won: Winnings, out: int) -> State:
    (low, high), (one, other) = event.suspects, event.cards
    return _state(state.table, piles, won, state.window + 1, out, None, ((low, one), (high, other)))


def _passed(state: State, event: Passed) -> State:
    out = state.out | 1 << event.seat
    return _state(state.table, state.piles, state.winnings, state.window, out, None, ())


def _game_ended(state: State, event: GameEnded) -> State:
    return attrs.evolve(state, table=attrs.evolve(state.table, winners=event.winners))


def _added(counts: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return replaced(counts, seat, counts[seat] + more)


APPLY: dict[type, Callable[[State, Any], State]] = {
    Dealt: _dealt,
    Flipped: _flipped,
    Slapped: _slapped,
    Arrested: _arrested,
    ArrestFailed: _arrest_failed,
    Passed: _passed,
    GameEnded: _game_ended,
}
