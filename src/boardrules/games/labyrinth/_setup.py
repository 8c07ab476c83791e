"""Judging a set-up, and shuffling."""

from ...core import Chance, bad_option, check_deal, check_deck_size, check_range
from ._cards import CARDS_TO_WIN, Handicap
from ._events import Setup, Shuffled
from ._options import deck_of
from ._state import Drawing, State, Table, everyone_hunting

LABEL = "deck"
_NO_HANDICAP: tuple[Handicap] = ("none",)
_state, _table, _drawing = State, Table, Drawing


def first_state(setup: Setup) -> State:
    assert setup.seed is not None
    rules, players, deck = setup.rules, setup.players, deck_of(setup.rules)
    handicaps = _NO_HANDICAP * players if rules.handicaps is None else rules.handicaps
    check_range("first", rules.first, 0, players - 1)  # LAB-1.5
    if len(handicaps) != players:
        raise bad_option("handicaps", f"have one entry for each of the {players} seats, not {len(handicaps)}")
    check_deck_size(len(deck), cards_needed(players))
    if setup.deal:
        check_deal(setup.deal, [LABEL], range(len(deck)))  # LAB-2.2
    table = _table(rules, Chance(setup.seed, setup.deal), handicaps, (), deck)
    phase = _drawing(everyone_hunting(players).hunters, rules.first)  # LAB-2.3
    return _state(table, phase, 0, (0,) * players)


def cards_needed(players: int) -> int:
    """Every card drawn is taken, so the longest game leaves all but the winner one short (LAB-6.2)."""
    return (CARDS_TO_WIN - 1) * players + 1


def first_events(state: State) -> tuple[Shuffled]:
    table = state.table
    return (Shuffled(table.chance.shuffle(LABEL, range(len(table.pile)))),)  # LAB-2.2
