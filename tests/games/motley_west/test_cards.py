"""Cards, scoring a real table, and the edges of the state."""

import json

import attrs
import pytest

from boardrules import FormatError, IllegalAction, Match, to_data
from boardrules.games import motley_west as west
from tests.games.motley_west.table import ARMED, BANDIT, GUN, HAT, NOBODY, arrest, table
from tests.support import error_of


def test_the_json_form_of_a_card():
    assert to_data([BANDIT, HAT, GUN]) == [
        {"type": "outlaw", "hat": "red", "scarf": "blue", "armed": False},
        {"type": "bounty", "shows": "hat", "color": "red", "reward": 3000},
        {"type": "bounty", "shows": "gun", "color": None, "reward": 5000},
    ]


def test_score_takes_typed_cards_or_json():
    assert west.score([HAT, BANDIT, to_data(GUN), to_data(ARMED)], 2) == 3 + 1 + 5 + 1 + 4
    assert west.score([], 0) == 0


@pytest.mark.parametrize(
    ("cards", "fame", "words"),
    [
        ([BANDIT, west.Bounty("hat", "red", 2500)], 0, "item 2, reward.*multiple of 1,000"),
        ([west.Bounty("gun", "red", 5000)], 0, "item 1, color.*gun bounty has no color"),
        ([west.Bounty("hat", None, 5000)], 0, "item 1, color.*hat bounty has a color"),
        ([west.Outlaw("gren", "red", False)], 0, 'Did you mean "green"'),
        ("outlaw", 0, "cards.*a list"),
        ([], -1, "fame.*0 or more"),
        ([], True, "fame.*whole number"),
        ([], 2**52, "fame.*too large"),
    ],
)
def test_score_names_what_is_wrong(cards, fame, words):
    with pytest.raises(FormatError, match=words):
        west.score(cards, fame)


@pytest.mark.parametrize(
    ("cards", "fame", "field"),
    [("outlaw", 0, "cards"), ([], -1, "fame"), ([], True, "fame")],
)
def test_score_gives_the_code_and_the_path(cards, fame, field):
    error = error_of(FormatError, west.score, cards, fame)
    assert (error.code, error.details["path"]) == ("wrong_type", [field])


def test_a_score_too_large_for_json_is_laid_to_the_fame():
    assert error_of(FormatError, west.score, [], 2**52).details["path"] == ["fame"]


def test_counts_are_written_as_whole_numbers():
    view = arrest(table([HAT, GUN], [BANDIT, GUN], [NOBODY, GUN], flips=2), 2, 0, 1).view(None)
    assert json.dumps([view.deck_sizes, view.scores]) == "[[1, 1, 2], [6, 6, 10]]"


def test_the_richest_possible_hand_is_exact_in_json():
    assert west.score([west.Bounty("gun", None, 10**14)] * 10_000, 18) == 10**15 + 36 < 2**53


def test_every_state_on_the_way_has_a_view():
    match = arrest(table([HAT], [BANDIT], [NOBODY], flips=2), 2, 0, 1).play(west.Flip(2))
    events = list(match.events)
    views = [west.view(west.from_events(events[:count]), 0) for count in range(1, len(events) + 1)]
    assert [view.window for view in views] == [0, 0, 1, 2, 2, 3, 4, 4]
    assert [view.winners for view in views] == [()] * 7 + [(2,)]


def test_a_history_with_a_lost_or_redacted_event_is_refused():
    events = list(arrest(table([HAT], [BANDIT], [NOBODY], flips=2), 2, 0, 1).events)
    redacted = [events[0], west.redact(events[1], 0)]
    for history in (redacted, *(events[:lost] + events[lost + 1 :] for lost in range(1, len(events) - 1))):
        with pytest.raises(FormatError, match="does not follow"):
            west.from_events(history)


def test_a_history_with_uneven_decks_is_refused():
    setup, dealt = table([HAT], [BANDIT], [NOBODY]).events
    with pytest.raises(FormatError, match="does not follow"):
        west.from_events([setup, attrs.evolve(dealt, decks=((HAT, GUN), (BANDIT,), (NOBODY,)))])


def test_the_state_hides_the_seed_and_cannot_be_changed():
    state = Match.start(west.GAME, 4, seed="hush").state
    assert "hush" not in repr(state)
    assert (state.players, state.rules) == (4, west.Rules())
    with pytest.raises(AttributeError):
        state.window = 1


@pytest.mark.parametrize("seat", [-1, 3])
def test_only_a_seat_at_the_table_has_a_view(seat):
    with pytest.raises(IllegalAction, match="no seat"):
        west.view(Match.start(west.GAME, 3).state, seat)
