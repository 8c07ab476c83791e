"""Our schemas in other people's tools: a generator of clients, and engines for regular expressions."""

import json
import os
import subprocess
import sys
from importlib import import_module
from random import Random
from typing import Annotated

import pcre2
import pytest
import re2
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient

from boardrules import game_names, get_game, to_data
from boardrules.bots import random_action, random_match
from boardrules.core._codec.schema import KINDS
from tests.support import ROOT, parts_of

pytestmark = [pytest.mark.heavy, pytest.mark.filterwarnings("ignore:Using `httpx`")]

GAMES = list(map(get_game, game_names()))


@pytest.fixture(scope="module")
def app():
    """An app that sends back any action, event, view or options that it is sent."""
    app = FastAPI()
    for game in GAMES:
        for kind in KINDS:

            def echo(value):
                return value

            shape, name = getattr(game, f"{kind}_type"), f"{game.name}_{kind}".replace("-", "_")
            echo.__annotations__ = {"value": Annotated[shape, Body()], "return": shape}
            app.post(f"/{name}", operation_id=name)(echo)
    return app


@pytest.fixture(scope="module")
def generated(app, tmp_path_factory):
    """The package that openapi-python-client generates for the app."""
    folder = tmp_path_factory.mktemp("client")
    (folder / "api.json").write_text(json.dumps(app.openapi()))
    (folder / "config.yml").write_text("post_hooks: []")
    # The generator gets a folder of its own, because it needs an older httpx than the other tests use.
    install = "pip install -q --no-compile --target tool openapi-python-client==0.29.1"
    generate = "openapi_python_client generate --path api.json --config config.yml --meta none"
    for words in (install, f"{generate} --output-path generated --fail-on-warning"):
        environment = os.environ | {"PYTHONPATH": "tool"}
        subprocess.run([sys.executable, "-m", *words.split()], cwd=folder, env=environment, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module("generated")


def samples(game):
    """For each kind, real values of every type that random play reaches."""
    rng, found = Random(0), {}
    for _ in range(8):
        match = random_match(game, rng)
        while len(match.actions) < 100 and (action := random_action(match, rng)) is not None:
            match = match.play(action)
        views = [match.after(rng.randint(0, len(match.actions))).view(seat) for seat in (0, None)]
        outputs = (match.actions, match.events + match.events_for(None), views, [match.rules])
        for kind, values in zip(KINDS, outputs, strict=True):
            for value in values:
                fields = tuple(map(type, to_data(value).values()))
                found[kind, type(value), fields] = value
    return [(kind, value) for (kind, *_), value in found.items()]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_generated_client_reads_and_writes_real_values(game, app, generated):
    client = generated.Client("").set_httpx_client(TestClient(app))
    for kind, value in samples(game):
        route = import_module(f"generated.api.default.{game.name.replace('-', '_')}_{kind}")
        model = getattr(
            import_module("generated.models"), game.name.title().replace("-", "") + type(value).__name__
        )
        answer = route.sync(client=client, body=model.from_dict(to_data(value)))
        assert type(answer) is model
        assert answer.to_dict() == to_data(value)


def test_a_generated_client_has_a_picture_as_a_list_and_a_reward_as_a_number(generated):
    models = import_module("generated.models")
    assert models.PixBuild.from_dict({"type": "build", "seat": 0, "picture": ["#."]}).picture == ["#."]
    bounty = models.MotleyWestBounty.from_dict({"type": "bounty", "shows": "gun", "reward": 2000})
    assert bounty.reward == 2000


@pytest.mark.parametrize("engine", [re2, pcre2], ids=["RE2", "PCRE2"])
def test_every_pattern_means_the_same_in_other_engines(engine, app):
    documents = [json.loads(path.read_bytes()) for path in ROOT.glob("specs/*/schemas/*.json")]
    documents += [app.openapi(), *(game.schema() for game in GAMES)]
    patterns = {part["pattern"] for part in parts_of(documents) if "pattern" in part}
    texts = ["", "#.", "E.T", "고양이", "two\nlines", "a\0b", "\0"]
    matches = {tuple(text for text in texts if engine.compile(each).search(text)) for each in patterns}
    assert matches == {
        ("", "#.", "E.T", "고양이", "two\nlines"),  # Text has no NUL.
        ("E.T", "고양이", "two\nlines", "a\0b", "\0"),  # These have a character that is not in a picture,
        ("고양이", "two\nlines", "a\0b", "\0"),  # and these have one that is not in a maze.
    }
