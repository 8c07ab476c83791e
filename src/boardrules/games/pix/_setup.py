"""Judging a set-up, and dealing the cards."""

from ...core import MAX_ITEMS, Chance, SetupError, check_deal, check_deck_size, check_range
from ._actions import SideName
from ._cards import Card, Side
from ._events import Setup, Shuffled
from ._folding import why_unguessable
from ._options import deck_of, rounds_of
from ._pictures import EMPTY
from ._state import TIME_LIMIT, Ready, Round, State, Table
from ._teams import teams_in

MAX_ROUNDS = MAX_ITEMS  # No list of cards is longer.


def first_state(setup: Setup) -> State:
    assert setup.seed is not None
    rules, players, deck = setup.rules, setup.players, deck_of(setup.rules)
    check_range("rounds", rules.rounds, 1, MAX_ROUNDS)  # PIX-1.5
    check_range("timer_ms", rules.timer_ms, 1, TIME_LIMIT - 1)
    rounds, teams = rounds_of(rules, players), teams_in(1, players)
    check_deck_size(len(deck), rounds * len(teams))
    if not isinstance(rules.deck, str):
        _check_cards(deck)
    check_deal(setup.deal, ["deck"], range(len(deck)))
    table = Table(rules, players, rounds, (0,) * players, Chance(setup.seed, setup.deal))
    return State(table, Round(0, teams, (EMPTY,) * players), Ready(), 0, 0)


def _check_cards(deck: tuple[Card, ...]) -> None:
    for number, card in enumerate(deck, 1):  # PIX-1.6
        for name, side in (("upper", card.upper), ("lower", card.lower)):
            for text in (side.subject, *side.aliases):
                if reason := why_unguessable(text):
                    message = f"Card {number} of the deck, {name} side: {reason}."
                    raise SetupError("unguessable", message, {"card": number, "side": name})


def first_events(state: State) -> tuple[Shuffled]:
    table = state.table
    positions = table.chance.shuffle("deck", range(len(deck_of(table.rules))))  # PIX-4.3
    return (Shuffled(positions[: table.rounds * len(state.round.teams)]),)


def tasks_in(number: int, table: Table, side: SideName) -> tuple[Side, ...]:
    """What each team must picture in the round with this number (PIX-4.1, PIX-4.3)."""
    deck, teams = deck_of(table.rules), table.players // 2
    cards = [deck[table.cards[(number - 1) * teams + team]] for team in range(teams)]
    return tuple(card.upper if side == "upper" else card.lower for card in cards)
