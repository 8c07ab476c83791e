"""The records that 0.2.0 wrote open in every later release. Each was made from a stored log."""

from pathlib import Path

import pytest

from boardrules import game_names, read_log
from boardrules.log import read_record

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", game_names())
def test_a_stored_record_is_what_its_seat_saw_in_the_stored_log(name):
    record, match = read_record(HERE / f"v1/records/{name}.jsonl"), read_log(HERE / f"v1/custom/{name}.jsonl")
    assert (record.events, record.view, record.players) == (match.events_for(1), match.view(1), match.players)


@pytest.mark.parametrize(
    ("name", "log", "moves"),
    [
        ("labyrinth", "v1", 21),
        ("motley-west", "v1", 60),
        ("paper-safari", "v1", 90),
        ("pix", "v2", 6),
    ],
)
def test_a_spectators_record_of_an_unfinished_game_opens(name, log, moves):
    record = read_record(HERE / f"0.2.0/records/{name}.jsonl")
    match = read_log(HERE / f"{log}/{name}.jsonl").after(moves)
    assert not match.is_over
    assert (record.events, record.view) == (match.events_for(None), match.view(None))
