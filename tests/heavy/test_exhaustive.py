"""Every reachable state of small set-ups, as docs/verification.md describes them."""

import re
from functools import cache
from pathlib import Path

import pytest

from boardrules import conformance
from tests.models.machine import event_types, rule_ids
from tests.models.search import search
from tests.models.small import SETUPS, safari, without_safari_counters

pytestmark = pytest.mark.heavy

PAGE = Path(__file__).parents[2] / "docs" / "verification.md"
MODEL_TYPES = list(dict.fromkeys(small.model_type for small in SETUPS.values()))


@cache
def found(name):
    return search(SETUPS[name])


def stated_counts():
    rows = re.findall(
        r"^\| `([a-z-]+)` \|.*\| ([\d,]+) \| ([\d,]+) \|$", PAGE.read_text("utf-8"), re.MULTILINE
    )
    return {name: tuple(int(count.replace(",", "")) for count in counts) for name, *counts in rows}


@pytest.mark.parametrize("name", SETUPS)
def test_every_state_is_sound_and_the_page_counts_them(name):
    assert (found(name).states, found(name).ends) == stated_counts()[name]


def test_the_page_lists_exactly_these_set_ups():
    assert list(stated_counts()) == list(SETUPS)


@pytest.mark.parametrize("model_type", MODEL_TYPES, ids=lambda each: each.name)
def test_together_the_set_ups_fire_every_rule_event_and_refusal(model_type):
    names = [name for name, small in SETUPS.items() if small.model_type is model_type]
    goals = {
        *rule_ids(model_type),
        *(f"event {kind}" for kind in event_types(model_type)),
        *(each.code for each in conformance.refusals(model_type.name)),
        *("game_over", "no_such_seat"),
    }
    assert goals.difference(*(found(name).fired for name in names)) == set()


def test_a_set_up_that_cannot_end_is_reported():
    one_slot_each = safari(2, ["0", "0"], [1] * 14, without_safari_counters)
    with pytest.raises(AssertionError, match="No end can be reached"):
        search(one_slot_each)
