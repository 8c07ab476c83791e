import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import Match, SetupError
from boardrules.core import Chance, Deal
from boardrules.core._game.built_in import read_spec
from tests.support import error_of


def test_the_two_orders_that_the_design_gives():
    assert Chance("demo").shuffle("deck", range(8)) == (2, 5, 1, 4, 7, 3, 0, 6)
    assert Chance("demo", Deal({"deck": [5, 2]})).shuffle("deck", range(8)) == (5, 2, 3, 7, 1, 6, 4, 0)


@pytest.mark.parametrize("vector", read_spec("core/shuffle.json"))
def test_the_published_vectors(vector):
    chance = Chance(vector["seed"], Deal({vector["label"]: vector["top"]}))
    assert list(chance.shuffle(vector["label"], vector["items"])) == vector["shuffled"]


@pytest.mark.rules("CORE-4.3")
@given(st.lists(st.integers(0, 3)), st.lists(st.integers(0, 3)))
def test_a_deal_goes_on_top_and_no_card_is_lost(top, others):
    shuffled = Chance("x", Deal({"deck": top})).shuffle("deck", others + top)
    assert list(shuffled[: len(top)]) == top
    assert sorted(shuffled) == sorted(others + top)


def test_a_missing_card_is_not_named():
    error = error_of(SetupError, Chance("x", Deal({"deck": [777]})).shuffle, "deck", [1, 2])
    assert "777" not in f"{error} {error.details}"


def test_seeds_are_digits_of_any_length_and_keep_their_sign():
    def seed_of(seed):
        return Match.start("paper-safari", 2, seed=seed).events[0].seed

    assert (seed_of(5), seed_of(-5), seed_of(0), seed_of(5.0)) == ("5", "-5", "0", "5")
    assert seed_of(10**5000) == "1" + "0" * 5000


def test_without_a_seed_128_secret_bits_are_drawn():
    one, other = (Match.start("paper-safari", 2).events[0].seed for _ in range(2))
    assert one != other
    assert len(bytes.fromhex(one)) == 16


def test_a_deal_is_a_frozen_value_that_shows_no_card():
    cards = [41, 42]
    deal = Deal({"deck": cards})
    cards.clear()
    assert pickle.loads(pickle.dumps(deal)) == deal == {"deck": (41, 42)}
    assert hash(deal) == hash(Deal({"deck": (41, 42)}))
    assert "41" not in repr(deal)
