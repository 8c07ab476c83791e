"""pydantic takes every game's types as they are. tests/heavy/test_drop_in.py has a real FastAPI app."""

import inspect
import json
import subprocess
import sys
from functools import cache
from random import Random
from types import UnionType
from typing import Annotated, Any, get_args

import pydantic
import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, SerializeAsAny, TypeAdapter, ValidationError

import high_card
from boardrules import Match, game_names, get_game, to_data
from boardrules.bots import random_action, random_match
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.games import pix
from tests.support import parts_of

adapter = cache(TypeAdapter)


def faults(shape, data):
    with pytest.raises(ValidationError) as caught:
        adapter(shape).validate_python(data)
    return [(error["type"], *error["loc"]) for error in caught.value.errors()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", [*map(get_game, game_names()), high_card.GAME], ids=repr)
def test_values_go_in_and_out_in_our_json_form_and_fit_their_schema(game):
    rng = Random(0)
    match = random_match(game, rng)
    while len(match.actions) < 60 and (action := random_action(match, rng)) is not None:
        match = match.play(action)
    for shape, values in [
        (game.action_type, match.actions),
        (game.event_type, match.events + match.events_for(None)),
        (game.view_type, [match.view(0)]),
        (game.rules_type, [match.rules]),
    ]:
        many = TypeAdapter(list[shape])
        text = many.dump_json(list(values))
        assert json.loads(text) == many.dump_python(list(values)) == to_data(values)
        assert many.validate_json(text) == many.validate_python(values) == list(values)
        for mode in ("validation", "serialization"):
            check = Draft202012Validator(many.json_schema(mode=mode))
            check.validate(list({data.get("type"): data for data in to_data(values)}.values()))
            assert not check.is_valid([{"type": "nonsense"}])


@pytest.mark.parametrize("shape", [safari.Action, safari.Action | None, safari.Swap | safari.Draw])
@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ({"type": "swap", "seat": "0", "slot": 1}, ("wrong_type", "action", "seat")),
        ({"type": "swap", "seat": 0, "slot": True}, ("wrong_type", "action", "slot")),
        ({"type": "draw", "seat": 0, "source": "Deck"}, ("unknown_word", "action", "source")),
        ({"type": "draw", "seat": 0}, ("missing_field", "action")),
        ({"type": "swap", "seat": 0, "slot": 1, "x": 1}, ("unknown_field", "action")),
        ({"type": "slap", "seat": 0}, ("unknown_type", "action")),
        ({"type": [], "seat": 0}, ("wrong_type", "action", "type")),
        ({"seat": 0}, ("missing_field", "action")),
        ("swap", ("wrong_type", "action")),
        (safari.Swap(0, "1"), ("wrong_type", "action", "slot")),
        (west.Flip(0), ("wrong_type", "action")),
    ],
)
def test_one_fault_gives_one_error(shape, data, fault):
    assert faults(shape, data) == [fault]


def test_a_class_outside_a_union_always_answers_for_itself():
    draw = {"type": "draw", "seat": 0, "source": "deck"}
    assert faults(safari.Swap, draw) == [("unknown_type",)]
    assert faults(tuple[safari.Draw, safari.Swap], [draw, draw]) == [("unknown_type", 1)]
    assert len(faults(list[safari.Swap] | safari.Draw | safari.Swap, [draw])) == 2


def test_as_fields_of_a_model():
    class Table(BaseModel):
        rules: west.Rules
        card: pix.Card | None = None
        move: Annotated[safari.Action, Field(discriminator="type")]

    data = {"rules": {"last_call": True}, "move": {"type": "discard", "seat": 1}}
    table = Table(**data)
    assert (table.rules, table.move) == (west.Rules(last_call=True), safari.Discard(1))
    assert Table.model_validate_json(table.model_dump_json()) == table
    bad = {"rules": {"deck": [{"type": "outlaw"}]}, "move": {"type": "discard", "seat": None}}
    assert faults(Table, bad) == [
        ("missing_field", "rules", "deck", 0),
        ("wrong_type", "move", "discard", "seat"),
    ]


def test_an_event_may_have_a_field_from_a_later_release():
    event = {"type": "drew", "seat": 0, "source": "deck", "new": 1}
    assert adapter(safari.Event).validate_python(event) == safari.Drew(0, "deck", None)


def test_two_games_fit_in_one_schema_and_one_union():
    both = TypeAdapter(safari.Action | west.Action | high_card.Action)
    assert {"PaperSafariFlip", "MotleyWestFlip", "HighCardKeep"} < set(both.json_schema()["$defs"])
    flips = [safari.Flip(0, 1), west.Flip(0)]
    assert [both.validate_json(both.dump_json(flip)) for flip in flips] == flips


def test_the_unions_are_still_plain_unions():
    assert type(safari.Action) is UnionType
    assert get_args(safari.Action)[0] is safari.Flip
    assert isinstance(safari.Flip(0, 1), safari.Action)


def test_we_never_import_pydantic_first():
    code = "import boardrules, sys; boardrules.get_game('pix').schema(); sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


# The same types as ordinary models. What pydantic does with these is what it must do with ours.
class Side(BaseModel):
    subject: str
    hint: str
    aliases: list[str] = []


class Card(BaseModel):
    upper: Side
    lower: Side


class Rules(BaseModel):
    deck: SerializeAsAny[list[Card]] = "en"
    rounds: int | None = None
    timer_ms: int = 30_000


CARD = {
    "upper": {"subject": "cat", "hint": "pet"},
    "lower": {"subject": "a", "hint": "b", "aliases": ["c", "d"]},
}
SELECTIONS = [
    set(),
    {"deck"},
    {"rounds", "unknown"},
    {"deck": True, "timer_ms": ...},
    {"deck": {0}},
    {"deck": {-1: {"upper"}}},
    {"deck": {"__all__": {"upper": {"subject"}}, 1: {"lower": {"aliases": {0}}}}},
    {"__all__"},
]
FLAGS = ["by_alias", "exclude_none", "exclude_defaults", "exclude_unset", "round_trip"]
FLAGS += sorted({"serialize_as_any"} & set(inspect.signature(BaseModel.model_dump).parameters))


def dumps(shape, value, **options):
    python, as_json = (adapter(shape).dump_python(value, mode=mode, **options) for mode in ("python", "json"))
    return python, as_json, json.loads(adapter(shape).dump_json(value, **options))


@cache
def holder(shape):
    return pydantic.create_model("Holder", held=(shape, ...))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("flag", [None, *FLAGS])
@pytest.mark.parametrize(
    "data", [{"deck": [CARD] * 3}, {"rounds": 2, "timer_ms": 5}], ids=["deck", "default"]
)
@pytest.mark.parametrize(
    ("shape_of", "wrap", "select"),
    [
        pytest.param(lambda rules: rules, lambda data: data, lambda keys: keys, id="alone"),
        pytest.param(lambda rules: rules | None, lambda data: data, lambda keys: keys, id="optional"),
        pytest.param(lambda rules: list[rules], lambda data: [data] * 2, lambda keys: {1: keys}, id="list"),
        pytest.param(holder, lambda data: {"held": data}, lambda keys: {"held": keys}, id="field"),
    ],
)
def test_the_options_for_dumping_work_as_for_a_model(shape_of, wrap, select, data, flag):
    ours, model = shape_of(pix.Rules), shape_of(Rules)
    value, twin = (adapter(shape).validate_python(wrap(data)) for shape in (ours, model))
    choices = [{way: select(keys)} for way in ("include", "exclude") for keys in SELECTIONS]
    choices += [{}, {"include": select({"deck"}), "exclude": select(SELECTIONS[-2])}]
    for options in choices:
        options |= {flag: True} if flag else {}
        python, *as_json = dumps(ours, value, **options)
        if flag == "serialize_as_any":  # This hides the declared type, so a whole value may stay an object.
            python = to_data(python)
        assert (python, *as_json) == dumps(model, twin, **options), options


def test_options_reach_a_member_of_a_union_and_a_value_with_no_declared_type():
    for shape in (safari.Event, Any):
        drew = safari.Drew(0, "deck", None)
        expected = {"type": "drew", "source": "deck"}
        assert dumps(shape, drew, exclude={"seat"}, exclude_none=True) == (expected,) * 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("flag", [None, *FLAGS])
def test_in_python_mode_a_value_with_no_declared_type_stays_an_object_as_in_0_2_0(flag):
    drew, options = safari.Drew(0, "deck", None), {flag: True} if flag else {}
    for held in (drew, pix.Rules(), [drew], {"key": drew}, {drew}, {drew: 1}):
        assert holder(Any)(held=held).model_dump(**options) == {"held": held}
    for selection in ({"include": {"held"}}, {"exclude": {"held": {"unknown"}}}):
        assert holder(Any)(held=drew).model_dump(**options, **selection)["held"] is drew
    assert json.loads(holder(Any)(held=drew).model_dump_json()) == {"held": to_data(drew)}


def test_false_does_not_select_a_field():
    rules, keys = pix.Rules(rounds=2), {"deck": True, "rounds": False}
    assert dumps(pix.Rules, rules, include=keys)[0] == {"deck": "en"}
    assert dumps(pix.Rules, rules, exclude=keys)[0] == {"rounds": 2, "timer_ms": 30_000}


@pytest.mark.parametrize("name", game_names())
def test_a_value_without_its_nulls_and_defaults_reads_the_same(name):
    match = Match.start(name, 4, seed=0)
    for shape, value in [(match.game.view_type, match.view(0)), (type(match.events[0]), match.events[0])]:
        data = adapter(shape).dump_python(value, exclude_none=True, exclude_defaults=True)
        assert not [part for part in parts_of(data) if None in part.values()]
        assert adapter(shape).validate_python(data) == value
