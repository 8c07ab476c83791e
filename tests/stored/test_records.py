"""Stored records open for good. Each is seat 1's of the stored log of the same name."""

from pathlib import Path

import pytest

from boardrules import game_names, read_log
from boardrules.log import read_record

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", game_names())
def test_a_stored_record_is_what_its_seat_saw_in_the_stored_log(name):
    record, match = read_record(HERE / f"v1/records/{name}.jsonl"), read_log(HERE / f"v1/custom/{name}.jsonl")
    assert (record.events, record.view, record.players) == (match.events_for(1), match.view(1), match.players)
