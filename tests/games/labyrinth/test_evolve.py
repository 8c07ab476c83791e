"""States that are rebuilt from valid and from broken lists of events."""

import pytest

from boardrules import FormatError, IllegalAction
from boardrules.games.labyrinth import GAME
from tests.games.labyrinth.tables import hunt, start

MATCH = hunt(hunt(start(), (0, 3), (1, 1)), (0, 0), (2, 0))
EVENTS = tuple(MATCH.events)


def test_a_state_knows_its_players_and_its_rules():
    assert (MATCH.state.players, MATCH.state.rules) == (3, MATCH.rules)


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_bare_state_has_no_view_for_a_seat_that_it_lacks(seat):
    with pytest.raises(IllegalAction, match="no seat"):
        GAME.view(MATCH.state, seat)


def test_a_view_works_between_the_events_of_a_move_and_never_shows_the_back_early():
    views = [GAME.view(GAME.from_events(EVENTS[:end]), None) for end in range(1, len(EVENTS) + 1)]
    assert [view.hunt for view in views] == [0, 0, 1, 1, 1, 1, 2, 2, 2, 2]
    assert [view.solution for view in views if view.solution] == [(1, 2, 4, 7)]


@pytest.mark.parametrize(
    ("events", "place"),
    [
        pytest.param((EVENTS[0], *EVENTS[2:]), 2, id="no shuffle"),
        pytest.param((*EVENTS[:2], *EVENTS[1:]), 3, id="two shuffles"),
        pytest.param((*EVENTS[:2], *EVENTS[3:]), 3, id="no draw"),
        pytest.param((*EVENTS[:2], *EVENTS[6:]), 3, id="a lost hunt"),
        pytest.param((*EVENTS[:4], *EVENTS[3:]), 5, id="a repeated wrong call"),
        pytest.param((*EVENTS[:6], *EVENTS[5:]), 7, id="a card taken twice"),
        pytest.param((EVENTS[0], *MATCH.events_for(1)[1:]), 2, id="a redacted shuffle"),
        pytest.param((*EVENTS[:2], *MATCH.events_for(1)[2:]), 4, id="a redacted call"),
    ],
)
def test_a_broken_history_is_refused_at_its_place(events, place):
    with pytest.raises(FormatError) as caught:
        GAME.from_events(events)
    assert caught.value.details == {"event": place}


def test_a_seat_that_only_equals_an_int_does_not_change_the_calls_listed_later():
    state = hunt(start(["E" + "T" * 97])).state  # No other test has a card with this many chests.
    GAME.legal_actions(state, True)
    assert {type(call.seat) for call in GAME.legal_actions(state, 1)} == {int}
