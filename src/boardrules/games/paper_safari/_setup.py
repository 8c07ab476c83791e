"""Judging a set-up, and dealing a round."""

import re

from ...core import Chance, bad_option, check_deal, check_deck_size, check_range
from ._cards import all_numbers, value
from ._events import Dealt, Setup
from ._options import deck_of
from ._state import Finished, State, Table

MAX_CARD = 10**15  # Six of them still add up to a number that JSON can carry.

_ROUND = re.compile("round-[1-9][0-9]*")
_RESHUFFLE = re.compile("round-[1-9][0-9]*-reshuffle-[1-9][0-9]*")


def first_state(setup: Setup) -> State:
    assert setup.seed is not None
    rules, deck = setup.rules, deck_of(setup.rules)
    check_range("first", rules.first, 0, setup.players - 1)  # PS-1.4
    check_range("tokens_to_win", rules.tokens_to_win, 1)
    check_range("turn_limit", rules.turn_limit, 1)
    if rules.deck != "standard":
        check_deck_size(len(deck), 6 * setup.players + 2)
        if rules.edition == "basic" and not all_numbers(deck):  # PS-1.2
            raise bad_option("deck", "hold only numbers in the basic edition")
        if max(abs(value(card)) for card in deck) > MAX_CARD:
            raise bad_option("deck", f"hold no number beyond {MAX_CARD:,} either way")
    if setup.deal:  # PS-5.2: what a reshuffle holds is not known until it happens.
        rounds = {label: top for label, top in setup.deal.items() if not _RESHUFFLE.fullmatch(label)}
        check_deal(rounds, filter(_ROUND.fullmatch, rounds), deck)
    table = Table(rules, Chance(setup.seed, setup.deal), setup.players, (0,) * setup.players)
    return State(table, Finished(()), (), 0, (), (), 0)


def first_events(state: State) -> tuple[Dealt]:
    return (deal_round(state.table),)


def deal_round(table: Table) -> Dealt:
    """The deal of the round after the table's current one (PS-2.2, PS-2.3, PS-7.3)."""
    cards = table.chance.shuffle(f"round-{table.round + 1}", deck_of(table.rules))
    dealt = 6 * table.players
    grids = tuple([cards[start : start + 6] for start in range(0, dealt, 6)])
    starter = (table.rules.first + table.round) % table.players
    deck = cards[dealt + 1 :]
    return Dealt(table.round + 1, starter, grids, cards[dealt], deck, len(deck))
