"""pydantic takes every game's types as they are. tests/heavy/test_drop_in.py has a real FastAPI app."""

import json
import subprocess
import sys
from functools import cache
from random import Random
from types import UnionType
from typing import Annotated, get_args

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

import high_card
from boardrules import game_names, get_game, to_data
from boardrules.bots import random_action, random_match
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.games import pix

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
