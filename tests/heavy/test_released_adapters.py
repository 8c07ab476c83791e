"""A policy that was trained on a release gets the same ids and observations today."""

import pytest

from tests.stored import results, results_0_2_0

pytestmark = pytest.mark.heavy
HEAVY = results.HEAVY | results_0_2_0.HEAVY


@pytest.mark.parametrize("key", HEAVY)
def test_the_episode_is_as_released(key):
    assert HEAVY[key]() == results.released()[key]
