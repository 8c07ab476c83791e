"""Every built-in game obeys every law."""

from random import Random

import attrs
import pytest

import high_card
from boardrules import HOST, Match, game_names, get_game
from boardrules.core import SamplesActions
from boardrules.core._game.capabilities import HasLookAlikes
from boardrules.testing import LAWS, check_laws
from tests.testing.leaks import positions

OPTIONAL = ("damage_is_refused", "records_are_good")


@pytest.mark.rules("CORE-3.2", "CORE-3.3", "CORE-3.4", "CORE-4.5", "CORE-6.2", "CORE-6.3")
@pytest.mark.parametrize("name", game_names())
def test_the_laws_hold(name):
    report = check_laws(name, laws=[law for law in (*LAWS, *OPTIONAL) if law != "any_hash_seed"])
    # A game whose actions cannot be listed has neither action ids nor search.
    exempt = {"encoding_fits", "samples_agree"} if isinstance(get_game(name), SamplesActions) else set()
    assert set(report.not_checked) == exempt


@pytest.mark.rules("CORE-4.5")
@pytest.mark.parametrize("name", game_names())
def test_the_hash_seed_makes_no_difference(name):
    assert check_laws(name, games=6, laws=["any_hash_seed"]).verdicts["any_hash_seed"].status == "held"


@pytest.mark.parametrize("name", game_names())
def test_the_sample_setups_vary_the_player_count_and_every_option(name):
    game, rng = get_game(name), Random(0)
    setups = [game.sample_setup(rng) for _ in range(60)]
    assert {players for players, _ in setups} == set(range(game.min_players, game.max_players + 1))
    for option in attrs.fields(game.rules_type):
        values = {getattr(rules, option.name) for _, rules in setups}
        assert option.default in values, option.name
        assert len(values) > 1, option.name


@pytest.mark.parametrize("name", game_names())
def test_the_candidates_include_every_listed_action_in_its_listed_form(name):
    """Otherwise `accepted_are_listed` could hold because it has nothing to compare."""
    game, rng = get_game(name), Random(0)
    for match in positions(name)[::7]:
        candidates = set(game.candidate_actions(match.state, rng))
        for actor in (*range(len(match.players)), HOST):
            for action in match.legal_actions(actor):
                assert action in candidates
                assert game.listed_form(match.state, action) == action


@pytest.mark.parametrize("name", game_names())
def test_twins_and_candidates_are_made_without_the_methods_that_they_test(name):
    tested = ("view", "redact", "legal_actions", "action_types", "follower")
    game, rng = type("Blind", (type(get_game(name)),), dict.fromkeys(tested))(), Random(0)
    for real in positions(name)[::60]:
        match = Match.from_events(game, real.events)
        assert list(game.candidate_actions(match.state, rng))
        for seat in (0, None):
            twin = game.twin(match, seat, rng)
            assert Match.from_events(real.game, twin.events).events_for(seat) == real.events_for(seat)
            if isinstance(game, HasLookAlikes):
                assert game._look_alike(twin, seat, rng).scores == real.scores


def test_the_optional_laws_are_in_the_reports_of_the_games_that_opt_in_alone():
    class WithoutRecords(high_card.HighCard):
        action_of = is_shuffle_of = follower = None

    assert tuple(check_laws(WithoutRecords(), games=0).verdicts) == LAWS
    assert tuple(check_laws("pix", games=0).verdicts) == (*LAWS, *OPTIONAL)
