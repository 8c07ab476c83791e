"""Every built-in game obeys every law."""

from functools import reduce
from random import Random

import attrs
import pytest

import high_card
from boardrules import game_names, get_game
from boardrules.core import SamplesActions
from boardrules.games.motley_west import MotleyWest
from boardrules.testing import LAWS, LawBroken, check_laws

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


class Trusting(MotleyWest):
    def from_events(self, events):
        return reduce(self.evolve, list(events)[:2], None)


class Forgetful(MotleyWest):
    def follower(self, seat):
        follower = super().follower(seat)
        follower.learn = lambda state, told, entry: state
        return follower


@pytest.mark.parametrize(("game", "law"), [(Trusting(), OPTIONAL[0]), (Forgetful(), OPTIONAL[1])])
def test_an_optional_law_can_be_broken(game, law):
    with pytest.raises(LawBroken, match=f"{law}: broken"):
        check_laws(game, games=2, laws=[law])


def test_the_optional_laws_are_in_the_reports_of_the_games_that_opt_in_alone():
    assert tuple(check_laws(high_card.GAME, games=0).verdicts) == LAWS
    assert tuple(check_laws("pix", games=0).verdicts) == (*LAWS, *OPTIONAL)
