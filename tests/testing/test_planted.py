"""Each law catches faults in the four real games. tests/heavy has all of them, on five seeds."""

from typing import get_args

import attrs
import pytest

from boardrules import game_names, get_game
from boardrules.games import labyrinth
from boardrules.maze import Maze
from boardrules.testing import LawBroken, check_laws
from tests.support import error_of
from tests.testing.faults import FAULTS
from tests.testing.leaks import LEAKS, SECRET_VIEW_FIELDS, SLIPS, all_views, positions, secret_event_fields

QUICK = [*SLIPS, *(leak for leak in LEAKS if leak.name.endswith(("to spectators", "length")))]


@pytest.mark.parametrize("leak", QUICK, ids=str)
def test_a_leak_is_reported_with_its_viewer_and_its_field(leak):
    leak.assert_caught(seed=0)


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault.law != "any_hash_seed"], ids=str)
def test_a_fault_breaks_its_law(fault):
    fault.assert_caught(seed=0)


@pytest.mark.parametrize("name", game_names())
def test_every_law_has_a_fault_in_every_game_that_it_applies_to(name):
    laws = set(check_laws(name, games=0).verdicts) - {"no_leaks"}
    exempt = {"encoding_fits", "samples_agree"} if name == "pix" else set()
    assert {fault.law for fault in FAULTS if fault.game.name == name} == laws - exempt


def fields_that_differ(values):
    """The fields in which some attrs values of one class differ."""
    names = attrs.fields_dict(type(values[0]))
    return {name for name in names if len({getattr(value, name) for value in values}) > 1}


@pytest.mark.parametrize("name", game_names())
def test_a_leak_is_planted_in_every_field_that_an_event_hides(name):
    game, hidden, kinds = get_game(name), set(), set()
    for match in positions(name):
        for event in match.moves[-1].events if match.moves else match.events:
            seen = game.redact(event, None)
            fields = attrs.fields_dict(type(event)) if seen is None else fields_that_differ([event, seen])
            hidden |= {(event.type, field) for field in fields}
            kinds.add(type(event))
    assert kinds == set(get_args(game.event_type))
    assert hidden | {("setup", "deal")} == set(secret_event_fields(name))  # These matches have no `deal`.


@pytest.mark.parametrize("name", game_names())
def test_a_leak_is_planted_in_every_field_that_a_view_hides(name):
    game = get_game(name)
    hidden = set().union(*(fields_that_differ(all_views(game, match.state)) for match in positions(name)))
    assert hidden - {"seat"} == set(SECRET_VIEW_FIELDS[name])


def test_a_law_makes_the_same_checks_alone_as_among_the_others():
    game = SLIPS[1].planted()
    alone, among_others = (
        error_of(LawBroken, check_laws, game, games=2, **keywords).report.verdicts["no_leaks"]
        for keywords in ({"laws": ["no_leaks"]}, {})
    )
    assert alone == among_others
    assert alone.match.actions


def test_a_variant_with_its_own_twins_may_keep_fewer_secrets():
    class OpenBacks(labyrinth.Labyrinth):
        def view(self, state, seat):
            view = super().view(state, seat)
            return attrs.evolve(view, solution=view.maze and Maze(view.maze).solutions())

    class WithTwins(OpenBacks):
        def twin(self, match, seat, rng):
            return super().twin(match, seat, rng)

    error_of(LawBroken, check_laws, OpenBacks(), games=1, laws=["no_leaks"])
    assert check_laws(WithTwins(), games=1, laws=["no_leaks"]).verdicts["no_leaks"].status == "held"
