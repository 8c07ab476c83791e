import contextlib
import enum
import itertools
import json
from decimal import Decimal
from fractions import Fraction
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import (
    BoardRulesError,
    FormatError,
    IllegalAction,
    Match,
    SetupError,
    game_names,
    get_game,
    to_data,
)
from boardrules.bots import random_action, random_match
from boardrules.core import parse_data
from boardrules.games import motley_west, pix
from boardrules.games import paper_safari as safari
from boardrules.maze import Maze
from tests.support import bot_game, damaged, error_of

GAME = safari.GAME


@pytest.mark.parametrize(
    "action",
    [
        safari.Flip(seat=True, slot=0),
        safari.Flip(seat="0", slot=0),
        safari.Flip(seat=0, slot=1.5),
        safari.Flip(seat=0, slot=float("nan")),
        safari.Flip(seat=0, slot=10**5000),
        safari.Draw(seat=0, source="pile"),
        motley_west.Flip(seat=0),
        safari.Flipped(seat=0, slot=0, card=1),
        safari.Flip,
        '{"type": "flip", "seat": 0, "slot": 0}',
        {"type": "flip", "seat": 0, "slot": 0, 7: 7},
        {"type": ["flip"]},
        None,
    ],
    ids=range(13),
)
def test_typed_actions_are_checked_like_json(action):
    match = Match.start(GAME, 2)
    error_of(FormatError, match.play, action)
    error_of(FormatError, match.check, action)


def test_whole_numbers_of_other_types_become_plain_integers():
    class Slot(enum.IntEnum):
        MIDDLE = 1

    class Index:
        def __index__(self):
            return 0

    action = GAME.parse_action(safari.Flip(seat=Index(), slot=Slot.MIDDLE))
    assert (action, type(action.seat), type(action.slot)) == (safari.Flip(0, 1), int, int)


def test_a_string_is_not_a_list_of_its_letters():
    error_of(FormatError, pix.GAME.parse_action, pix.Build(seat=0, picture="###"))
    error_of(FormatError, Match.start, GAME, "Ana")


def test_an_error_names_its_place_counting_from_one():
    error = error_of(FormatError, GAME.setup, 2, seed=1, rules={"deck": [1, 2, "tarzen"]})
    assert error.message == 'rules, deck, item 3: "tarzen" is not a known word. Did you mean "tarzan"?'
    assert error.details == {"word": "tarzen", "path": ["rules", "deck", 3]}


def test_unset_fields_are_left_out_of_an_action_but_not_of_a_view():
    assert to_data(motley_west.Slap(seat=1)) == {"type": "slap", "seat": 1}
    assert to_data(motley_west.Slap(seat=1, window=0)) == {"type": "slap", "seat": 1, "window": 0}
    assert to_data(Match.start(GAME, 2).view(None))["held"] is None


def test_events_and_views_may_gain_fields_but_options_may_not():
    match = Match.start(GAME, 2)
    setup, dealt = match.events
    assert GAME.parse_event({**to_data(dealt), "new": 1}) == dealt
    assert GAME.parse_event({**to_data(setup), "new": 1}) == setup
    assert GAME.parse_view({**to_data(match.view(0)), "new": 1}) == match.view(0)
    assert (
        error_of(FormatError, GAME.parse_event, {**to_data(setup), "rules": {"new": 1}}).code
        == "unknown_field"
    )


def test_a_newer_set_up_is_refused_by_name_whatever_its_shape():
    error = error_of(
        FormatError, GAME.parse_event, {"type": "setup", "game": "paper-safari", "rules_version": 2}
    )
    assert error.code == "newer_version"
    assert "rules_version 2" in error.message


def test_a_history_starts_with_the_whole_set_up_of_its_own_game():
    setup, dealt = safari.setup(2, seed=1)
    redacted = [safari.redact(event, 0) for event in (setup, dealt)]
    newer = attrs.evolve(setup, rules_version=2)
    for history in ([], [dealt], redacted, motley_west.setup(3, seed=1), [to_data(setup)], [newer, dealt]):
        error_of(FormatError, safari.from_events, history)
    for rest in ([redacted[1]], [setup], [to_data(dealt)], [safari.Flipped(0, 0, 1)]):
        assert error_of(FormatError, safari.from_events, [setup, *rest]).details == {"event": 2}
    assert safari.from_events(iter([setup, dealt])).players == 2


def test_a_lost_or_repeated_event_of_paper_safari_is_noticed():
    events = list(bot_game("paper-safari", 3, max_actions=30).events)
    for index in range(1, len(events) - 1):
        error_of(FormatError, safari.from_events, events[:index] + events[index + 1 :])
        error_of(FormatError, safari.from_events, events[: index + 1] + events[index:])


def test_any_ordered_collection_will_do_for_a_list():
    assert Match.start(GAME, {"Ana": 1, "Bo": 2}.keys()).players == ("Ana", "Bo")
    assert Match.start("labyrinth", 2, rules={"deck": [Maze.parse("ET")] * 9}).rules.deck == (("ET",),) * 9
    error_of(FormatError, Match.start, GAME, {"Ana", "Bo"})
    assert error_of(FormatError, Match.start, GAME, itertools.repeat("Ana")).code == "too_large"


@pytest.mark.parametrize(
    ("players", "kind"),
    [
        (True, FormatError),
        (2**53, FormatError),
        (10**15, SetupError),
        (-1, SetupError),
        ([], SetupError),
        (["Ana", 7], FormatError),
        (["a" * 1001, "b"], FormatError),
        (["\ud800", "b"], FormatError),
    ],
    ids=range(8),
)
def test_bad_players(players, kind):
    error_of(kind, Match.start, GAME, players)


def test_an_unknown_game_gets_a_suggestion():
    assert 'Did you mean "paper-safari"?' in error_of(SetupError, get_game, "paper_safari").message


def test_an_error_has_a_json_form():
    refusal = Match.start(GAME, ["Ana", "Bo"]).check(safari.Discard(1))
    assert isinstance(refusal, IllegalAction)
    assert to_data(refusal) == {
        "type": "illegal_action",
        "code": "opening_not_over",
        "rule": "PS-3.2",
        "message": "Bo must wait until everyone has flipped a card.",
        "details": {"seat": 1},
    }


@pytest.mark.parametrize("name", game_names())
def test_damaged_json_gives_a_value_or_one_of_our_errors(name):
    game, match = get_game(name), bot_game(name, max_actions=40)

    def setup_with(rules):
        return game.setup(game.min_players, seed=1, rules=rules)

    forms = [(match.after(number).check, action) for number, action in enumerate(match.actions)]
    forms += [(game.parse_event, event) for event in match.events]
    forms += [(game.parse_view, match.view(0)), (setup_with, match.rules)] * 20

    @settings(max_examples=200)
    @given(st.sampled_from(forms), st.data())
    def check(form, data):
        parse, value = form
        with contextlib.suppress(BoardRulesError):
            parse(data.draw(damaged(to_data(value))))

    check()


@pytest.mark.parametrize("number", [Decimal("2"), Decimal("2.00"), Decimal("0.2E+1"), Fraction(4, 2), 2.0])
def test_a_whole_number_is_one_in_any_numeric_type(number):
    for shape in (int, int | None, int | str, int | tuple[str, ...]):
        assert repr(parse_data(number, shape)) == "2"


@pytest.mark.parametrize(
    "value",
    [
        True,
        "2",
        2j,
        Fraction(1, 2),
        *map(Decimal, ["2.5", "NaN", "sNaN", "Inf", "1E+999999999", "1E-999999999"]),
    ],
    ids=repr,
)
def test_nothing_else_is_a_whole_number(value):
    with pytest.raises(ValueError, match="Expected a whole number"):
        parse_data(value, int | None)


@pytest.mark.parametrize("name", game_names())
def test_events_survive_a_store_that_drops_nulls_sorts_keys_and_gives_decimals(name):
    def without_nulls(pairs):
        return {key: value for key, value in pairs if value is not None}

    game, rng = get_game(name), Random(0)
    match = random_match(game, rng)
    while len(match.actions) < 80 and (action := random_action(match, rng)) is not None:
        match = match.play(action)
    for events in (match.events, match.events_for(0), match.events_for(None)):
        text = json.dumps(to_data(events), sort_keys=True)
        stored = json.loads(text, parse_int=Decimal, object_pairs_hook=without_nulls)
        assert json.dumps(to_data([game.parse_event(each) for each in stored]), sort_keys=True) == text
