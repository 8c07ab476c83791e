import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import Match, game_names, get_game
from boardrules.testing import actions, matches, setups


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
