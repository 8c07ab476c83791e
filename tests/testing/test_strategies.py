import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import HOST, BoardRulesError, Match, game_names, get_game
from boardrules.bots import make_bot, play_out
from boardrules.core import parse_json
from boardrules.testing import actions, matches, requests, setups


@pytest.mark.parametrize("name", game_names())
def test_setups_can_be_started_either_way(name):
    @settings(max_examples=10)
    @given(setups(name))
    def check(keywords):
        assert Match.start(name, **keywords).events == get_game(name).setup(**keywords)

    check()


@pytest.mark.parametrize("name", game_names())
def test_actions_are_as_legal_as_asked(name):
    @settings(max_examples=15)
    @given(matches(name, min_actions=3, max_actions=9), st.booleans(), st.data())
    def check(match, legal, data):
        assert match.is_over or 3 <= len(match.actions) <= 9
        assert (match.check(data.draw(actions(match, legal=legal))) is None) == legal

    check()


def outcomes(match, examples):
    """Who sent each request, and what came of it. Any error but ours fails the test."""
    seen = set()

    @settings(max_examples=examples)
    @given(requests(match))
    def check(request):
        by, text = request
        try:
            match.play(parse_json(text.encode().decode()), by=by)
        except BoardRulesError as error:
            seen.update([by, error.code, error.type])
        else:
            seen.update([by, "played"])

    check()
    return seen


@pytest.mark.parametrize("name", game_names())
def test_requests_hold_every_sender_and_every_kind_of_fault(name):
    faults = {"bad_json", "duplicate_key", "missing_field", "unknown_field", "wrong_type", "wrong_sender"}
    seen = outcomes(Match.start(name, 4), 200)
    assert seen >= {0, 1, 2, 3, None, HOST, "played", "spectator", *faults}
    assert seen & {"not_your_turn", "wrong_phase", "no_such_seat"}


def test_requests_keep_coming_after_the_end():
    match = play_out(Match.start("labyrinth", 2), [make_bot("labyrinth", "random") for _ in range(2)])
    assert "game_over" in outcomes(match, 30)
