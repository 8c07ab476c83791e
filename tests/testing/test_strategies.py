import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from boardrules import HOST, BoardRulesError, Match, game_names, get_game
from boardrules.bots import make_bot, play_out
from boardrules.core import parse_json
from boardrules.log import from_lines
from boardrules.testing import actions, matches, requests, setups
from tests.support import error_of, for_every_move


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


def printed_log(test):
    """The match in the report of a test that fails."""
    (log,) = (note for note in error_of(AssertionError, test).__notes__ if note.startswith("{"))
    return from_lines(log.split("\n"))


# None of these can happen in under four moves.
@pytest.mark.parametrize(
    ("name", "happened"),
    [
        ("labyrinth", lambda match: max(match.scores) == 2),
        ("motley-west", lambda match: match.events[-1].type == "arrest_failed"),
        ("paper-safari", lambda match: match.events[-1].type == "swapped"),
        ("pix", lambda match: any(match.scores)),
    ],
)
def test_a_false_property_comes_out_as_a_log_of_a_few_moves(name, happened):
    @settings(phases=[Phase.generate, Phase.shrink])
    @given(matches(name, max_actions=40))
    def never(match):
        assert not any(happened(match.after(n)) for n in range(len(match.actions) + 1))

    match = printed_log(never)
    assert happened(match)
    assert len(match.actions) <= 6
    assert len(match.players) == match.game.min_players


def test_a_false_property_of_every_move_shrinks_too():
    @for_every_move("motley-west", length=40)
    def nobody_slaps(turn):
        assert turn.action.type != "slap"

    types = [action.type for action in printed_log(nobody_slaps).actions]
    assert types[-1] == "slap"
    assert len(types) <= 5  # Three are needed.


def test_a_match_may_be_longer_than_hypothesis_could_draw_move_by_move():
    endless = st.just({"players": 2, "seed": "long", "rules": {"tokens_to_win": 1000}})

    @settings(max_examples=1)
    @given(matches("paper-safari", setup=endless, min_actions=5000))
    def check(match):
        assert len(match.actions) == 5000

    check()


def outcomes(match, examples):
    """The sender and the outcome of each request. Any error that is not the library's own fails the test."""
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
