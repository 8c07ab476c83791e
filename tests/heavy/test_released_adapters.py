"""A policy that was trained on the release gets the same ids and observations today."""

import pytest

from tests.stored.results import HEAVY, released

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("key", HEAVY)
def test_the_episode_is_as_released(key):
    assert HEAVY[key]() == released(key)
