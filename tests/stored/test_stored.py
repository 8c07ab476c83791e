"""What a release stored must open, whole, for good. A new format gets a folder; no file here changes."""

import json
from pathlib import Path
from typing import get_args

import pytest

from boardrules import game_names, get_game, read_log
from boardrules.conformance import cases, read_cases, rules, run_case

HERE = Path(__file__).parent
LOGS = sorted(HERE.glob("v*/*.jsonl"))


def test_there_is_a_log_of_each_game():
    assert {path.stem for path in LOGS} == set(game_names())


@pytest.mark.rules("CORE-6.2")
@pytest.mark.parametrize("path", LOGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_log_replays_to_its_recorded_end_and_its_events_rebuild_it(path):
    match, game = read_log(path), get_game(path.stem)
    stored = [event for line in path.read_bytes().splitlines() for event in json.loads(line)["events"]]
    assert list(match.winners) == stored[-1]["winners"]
    assert game.from_events(map(game.parse_event, stored)) == match.state
    assert (match.meta, match.moves[0].meta) == ({"room": 2**63}, "first")


@pytest.mark.parametrize("name", game_names())
def test_every_type_of_event_is_stored(name):
    stored = {event.type for path in LOGS if path.stem == name for event in read_log(path).events}
    assert stored == {cls.type for cls in get_args(get_game(name).event_type)}


@pytest.mark.parametrize(
    "case", [case for path in HERE.glob("*/cases.json") for case in read_cases(path)], ids=str
)
def test_a_stored_case_still_runs(case):
    assert run_case(case)


def test_no_released_id_has_gone():
    ids = {case.id for case in cases(rules_version=2)} | {
        rule.id for name in ("core", *game_names()) for rule in rules(name)
    }
    assert set((HERE / "ids.txt").read_text(encoding="utf-8").split()) <= ids
