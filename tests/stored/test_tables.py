"""A table that a release stored must load, whole, and play on."""

import json
from pathlib import Path

import pytest

from boardrules import HOST, game_names
from boardrules.hosting import Table
from boardrules.log import to_lines

TABLES = Path(__file__).parent / "0.3.0/tables"


@pytest.mark.parametrize("name", game_names())
def test_a_stored_table_knows_its_bots_its_time_and_its_requests_and_plays_on(name):
    lines = (TABLES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    seating = (TABLES / f"{name}.seating.json").read_text(encoding="utf-8")
    table = Table.load(lines, seating)
    metas = [json.loads(line)["meta"] for line in lines[1:]]

    assert json.loads(seating)["version"] == 1
    assert table.bots == (None, "heuristic", "random:reaction_ms=9000", "heuristic")
    assert (to_lines(table.match), table.time) == (lines, metas[-1]["at"])
    requests = {number: meta for number, meta in enumerate(metas, 1) if meta.get("id")}
    assert len(requests) > 1
    for number, meta in requests.items():
        assert table.played(HOST if meta["by"] == "owner" else meta["by"], meta["id"]) == number
    later = table.seat(0, "heuristic", now=0).advance(2**51, limit=5)
    assert len(later.match.moves) == len(metas) + 5
