"""The checks that the games share, in situations that no conformance case can express."""

from decimal import Decimal

import pytest

from boardrules import FormatError, IllegalAction, Match, SetupError
from boardrules.core import check_actor, check_deck_size, check_range, check_viewer, replaced, seats_with
from tests.support import bot_game, error_of


@pytest.mark.parametrize(
    ("rules", "demand"), [({"first": 2}, "from 0 to 1, not 2"), ({"turn_limit": 0}, "at least 1, not 0")]
)
def test_an_option_out_of_range_is_told_its_range(rules, demand):
    assert demand in error_of(SetupError, Match.start, "paper-safari", 2, rules=rules).message


def test_a_viewer_is_any_whole_number_and_nothing_else():
    match = Match.start("paper-safari", 2)
    assert repr(match.game.view(match.state, Decimal(1)).seat) == "1"
    error = error_of(FormatError, match.game.view, match.state, "1")
    assert (error.code, error.details["path"]) == ("wrong_type", ["seat"])
    assert error_of(IllegalAction, match.game.view, match.state, 2).details == {"seat": 2}


@pytest.mark.parametrize(
    ("helper", "arguments", "wrong"),
    [
        (check_actor, (None, object(), 2), "seat"),
        (check_actor, (None, 0, object()), "players"),
        (check_viewer, (0, object()), "players"),
        (check_range, ("first", object(), 0, 3), "value"),
        (check_range, ("first", 1, object(), 3), "lowest"),
        (check_range, ("first", 1, 0, object()), "highest"),
        (check_deck_size, (object(), 9), "size"),
        (check_deck_size, (9, object()), "needed"),
        (replaced, (object(), 0, 5), "items"),
        (replaced, ((4,), object(), 5), "index"),
        (seats_with, (object(), 5), "values"),
    ],
)
def test_a_helper_names_the_argument_that_has_the_wrong_type(helper, arguments, wrong):
    with pytest.raises(TypeError, match=f'"{wrong}" of {helper.__name__} must be .*, not object'):
        helper(*arguments)


def test_a_redacted_set_up_cannot_shuffle():
    error = error_of(FormatError, Match.start("paper-safari", 2).events_for(0)[0].chance)
    assert (error.code, error.details) == ("bad_history", {"event": 1})


def test_reduce_applies_every_event_of_a_move():
    match = bot_game("labyrinth")
    before = match.after(len(match.actions) - 1)
    assert len(match.moves[-1].events) == 3  # The call, the card taken and the end.
    assert match.game.reduce(before.state, match.actions[-1]) == match.state
