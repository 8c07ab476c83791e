"""The published schemas are current, accept real output, and refuse what the library refuses."""

import inspect
import json
import re
from functools import cache
from random import Random
from typing import Annotated, Any, get_args

import pytest
from attrs import Factory, frozen, make_class
from jsonschema import Draft202012Validator

import high_card
from boardrules import FormatError, Game, Match, game_names, get_game, to_data
from boardrules.bots._random import random_action, random_match
from boardrules.conformance import cases
from boardrules.core import BaseAction, Form
from boardrules.core._codec.schema import KINDS, _docs, json_schema
from boardrules.core._game.built_in import read_spec
from boardrules.log import to_lines
from tests.support import ROOT, parts_of
from tools.schemas import schemas


@cache
def validator(folder, kind):
    schema = read_spec(f"{folder}/schemas/{kind}.json")
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@cache
def joint(game, kind):
    """A validator for one kind, from the one document."""
    return Draft202012Validator({"$ref": f"#/$defs/{kind.title()}", "$defs": game.schema()["$defs"]})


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
        joint(game, kind).validate(data)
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
            assert not joint(get_game(name), "action").is_valid(data), data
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


@pytest.mark.parametrize("name", game_names())
def test_the_one_document_defines_each_type_once(name):
    game = get_game(name)
    whole = game.schema()
    Draft202012Validator.check_schema(whole)
    classes = {each for kind in KINDS for each in game.schema(kind)["$defs"]} - {"integer", "text"}
    assert set(whole["$defs"]) == {"Action", "Event", *classes}
    # A reference with a keyword beside it becomes a second type in TypeScript, such as Bounty1.
    text = json.dumps(whole)
    assert len(re.findall(r'{"\$ref": "[^"]+"}', text)) == text.count("$ref")


def test_the_command_prints_the_same(run):
    game = get_game("pix")
    assert json.loads(run("schema", "pix").out) == game.schema()
    assert json.loads(run("schema", "pix", "view").out) == read_spec("pix/schemas/view.json")
    status, _, err = run("schema", "pix", "evnt")
    assert status == 2
    assert 'Did you mean "event"?' in err


def test_changing_a_schema_does_not_change_the_next():
    game = get_game("labyrinth")
    deck = game.schema("rules")["$defs"]["Rules"]["properties"]["deck"]
    deck["anyOf"][1]["items"]["items"]["not"].clear()
    assert game.schema("rules") == read_spec("labyrinth/schemas/rules.json")


def test_the_descriptions_need_no_source(monkeypatch):
    def no_source(_):
        raise OSError("could not get source code")

    expected = [get_game(name).schema() for name in game_names()]
    monkeypatch.setattr(inspect, "getsource", no_source)
    _docs.cache_clear()
    try:
        assert [get_game(name).schema() for name in game_names()] == expected
        assert high_card.GAME.schema()["$defs"]["Keep"]["description"] == "Keep your card."
    finally:
        _docs.cache_clear()


def test_a_game_in_another_package_has_schemas():
    game = high_card.GAME
    match = Match.start(game, 2).play(high_card.Keep(0)).play(high_card.Redraw(1))
    outputs = [match.actions, match.events + match.events_for(0), [match.view(0)], [match.rules]]
    for kind, values in zip(KINDS, outputs, strict=True):
        for check in (Draft202012Validator(game.schema(kind)), joint(game, kind)):
            assert all(map(check.is_valid, to_data(values)))
            assert not check.is_valid({"type": "keep", "seat": "0"})
    cards = game.schema()["$defs"]["Rules"]["properties"]["cards"]
    assert (cards["default"], cards["description"]) == (10, "The deck is the numbers from 1 to this.")


def test_types_that_our_games_do_not_use():
    first, second = make_class("Event", []), make_class("Event", ["anything"])

    @frozen
    class Only(BaseAction):
        odds: float
        counts: dict[str, int]
        pair: tuple[first, second]
        names: list[str] = Factory(list)

    class Odd(high_card.HighCard, Game):
        name, action_type, view_type = "odd", Only, Any

    good = {"type": "only", "odds": 0.5, "counts": {"a": 1}, "pair": [{}, {"anything": [1]}], "names": ["a"]}
    check = joint(Odd(), "action")
    assert check.is_valid(good)
    for bad in ({"odds": "1"}, {"counts": {"a": "1"}}, {"pair": [{}, {}]}, {"names": [1]}):
        assert not check.is_valid(good | bad)


@pytest.mark.parametrize("name", game_names())
def test_all_of_only_ever_wraps_a_class(name):
    """Code generators take it for an object. tests/heavy/test_generators.py runs one."""
    game = get_game(name)
    for document in (game.schema(), *map(game.schema, KINDS)):
        for (reference,) in (part["allOf"] for part in parts_of(document) if "allOf" in part):
            assert document["$defs"][reference["$ref"].split("/")[-1]]["type"] == "object"


def bounties(*rewards):
    return [{"deck": [{"type": "bounty", "shows": "gun", "reward": reward}]} for reward in rewards]


def builds(*pictures):
    return [{"type": "build", "seat": 0, "picture": picture} for picture in pictures]


def mazes(*decks):
    return [{"deck": deck} for deck in decks]


@pytest.mark.parametrize(
    ("name", "kind", "good", "bad"),
    [
        ("motley-west", "rules", bounties(1000, 10**14), bounties(0, -1000, 1500, 10**14 + 1000, "1000")),
        (
            "pix",
            "action",
            builds([], ["#" * 9] * 9),
            builds(["#"] * 10, ["#" * 10], ["x"], ["\0"], [1], "#"),
        ),
        (
            "labyrinth",
            "rules",
            mazes([["E.T"]], [["." * 2048] * 2048], [["e t"]] * 3),
            mazes([[]], [[""]], [["E?"]], [["E\0"]], [["E\n"]], [["." * 2049]], [["."] * 2049], [[1]], ["E"]),
        ),
    ],
)
def test_a_form_and_its_type_both_limit_a_value(name, kind, good, bad):
    for check in (validator(name, kind), joint(get_game(name), kind)):
        assert [check.is_valid(data) for data in good + bad] == [True] * len(good) + [False] * len(bad)


def test_forms_that_repeat_a_keyword_all_apply():
    even, triple = (Form(id, {"multipleOf": factor, "maximum": factor * 6}) for factor in (2, 3))
    check = Draft202012Validator(json_schema(Annotated[int, even, triple], "Sixes", closed=True))
    assert list(filter(check.is_valid, range(20))) == [0, 6, 12]
