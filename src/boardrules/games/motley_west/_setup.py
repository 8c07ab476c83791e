"""Judging a set-up, and dealing."""

from ...core import Chance, check_deal, check_deck_size, check_range
from ._events import Dealt, Setup
from ._options import deck_of
from ._state import Piles, State, Table, Winnings


def first_state(setup: Setup) -> State:
    assert setup.seed is not None
    rules, players, deck = setup.rules, setup.players, deck_of(setup.rules)
    check_range("first", rules.first, 0, players - 1)  # MW-1.5
    check_deck_size(len(deck), players)
    check_deal(setup.deal, ["deck"], deck)  # MW-2.2
    table = Table(rules, Chance(setup.seed, setup.deal), players)
    piles = Piles(((),) * players, (), 0, rules.first)  # MW-3.2
    winnings = Winnings((3,) * players, 0, (0,) * players, (0,) * players)  # MW-2.3
    return State(table, piles, winnings, 0, 0, None, ())


def first_events(state: State) -> tuple[Dealt]:
    """MW-2.1, MW-2.2."""
    table = state.table
    cards = table.chance.shuffle("deck", deck_of(table.rules))
    size = len(cards) // table.players
    decks = tuple(cards[seat * size : (seat + 1) * size] for seat in range(table.players))
    return (Dealt(decks, size, cards[table.players * size :]),)
