"""The published schemas are current, accept real output, and refuse what the library refuses."""

import json
from functools import cache
from random import Random
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from boardrules import FormatError, game_names, get_game, to_data
from boardrules.bots._random import random_action, random_match
from boardrules.conformance import cases
from boardrules.core import read_spec
from boardrules.log import to_lines
from tests.support import ROOT
from tools.schemas import schemas


@cache
def validator(folder, kind):
    schema = read_spec(f"{folder}/schemas/{kind}.json")
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_the_files_are_current():
    stale = [path for path, text in schemas().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run: python -m tools.schemas"


@pytest.mark.parametrize("name", game_names())
def test_real_output_fits(name):
    game, rng, examples = get_game(name), Random(0), {}
    for _ in range(30):
        match = random_match(game, rng)
        while len(match.actions) < 150 and (action := random_action(match, rng)) is not None:
            match = match.play(action)
        seat = rng.randrange(len(match.players))
        outputs = {
            "action": match.actions,
            "event": match.events + match.events_for(seat),
            "view": [match.after(rng.randint(0, len(match.actions))).view(each) for each in (seat, None)],
            "rules": [match.rules],
        }
        for kind, values in outputs.items():
            for data in to_data(values):  # One of each shape is enough, and validating is slow.
                examples[kind, data.get("type"), *((key, type(value)) for key, value in data.items())] = data
    for (kind, *_), data in examples.items():
        validator(name, kind).validate(data)
    assert {tag for kind, tag, *_ in examples if kind == "event"} == {
        cls.type for cls in get_args(game.event_type)
    }
    for line in to_lines(match):
        validator("core", "log").validate(json.loads(line))


@pytest.mark.parametrize("name", game_names())
def test_the_action_schema_and_the_library_agree_on_every_action_in_the_cases(name):
    tried = {
        json.dumps(step.action) for case in cases(name) for step in case.steps if step.action is not None
    }
    verdicts = set()
    for data in map(json.loads, tried):
        try:
            get_game(name).parse_action(data)
        except FormatError:
            verdicts.add(False)
            assert not validator(name, "action").is_valid(data), data
        else:
            verdicts.add(True)
            validator(name, "action").validate(data)
    assert verdicts == {True, False}


def test_the_files_of_cases_fit():
    for path in (ROOT / "specs").glob("*/cases/*.json"):
        validator("core", "cases").validate(json.loads(path.read_bytes()))
    assert not validator("core", "cases").is_valid(
        {"format": "boardrules-cases", "version": 1, "cases": [{"id": "x"}]}
    )
