"""With its default settings, `check_laws` catches every planted leak on five seeds, and every other fault."""

import pytest

from tests.support import ROOT
from tests.testing.faults import FAULTS
from tests.testing.leaks import LEAKS

pytestmark = pytest.mark.heavy

SEEDS = range(5, 10)  # The law was tuned on the seeds 0 to 4.


@pytest.mark.parametrize("leak", LEAKS, ids=str)
def test_a_leak_is_caught_on_five_seeds(leak):
    for seed in SEEDS:
        leak.assert_caught(seed)


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault.law == "any_hash_seed"], ids=str)
def test_a_game_that_depends_on_the_hash_seed_is_caught(fault):
    """This law starts other processes, so it is too slow for the quick tests."""
    fault.assert_caught(seed=0)


def test_the_manual_gives_the_numbers_of_planted_faults():
    page = (ROOT / "docs/verification.md").read_text("utf-8")
    assert f"all {len(LEAKS)} planted leaks" in page
    assert f"all {len(FAULTS)} other faults" in page
