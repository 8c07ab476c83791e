"""The library in other people's programs: a FastAPI app and a TypeScript client."""

import json
import os
import re
import runpy
import subprocess
import sys
from typing import Annotated

import pytest
from fastapi import Body
from fastapi.testclient import TestClient
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from boardrules import HOST, Match, game_names, get_game, to_data
from boardrules.games import motley_west as west
from boardrules.games import pix
from boardrules.testing import requests
from tests.heavy.support import docs_app
from tests.support import ROOT

pytestmark = [pytest.mark.heavy, pytest.mark.filterwarnings("ignore:Using `httpx`")]


@pytest.fixture
def app(tmp_path):
    """The app in the docs, with a login that believes a header."""
    app = runpy.run_path(docs_app(tmp_path))["app"]

    @app.middleware("http")
    async def log_in(request, call_next):
        request.state.seat = json.loads(request.headers.get("seat", "null"))
        return await call_next(request)

    return app


def test_the_app_in_the_docs_plays_and_refuses(app):
    def post(by, **action):
        return TestClient(app).post("/move", json=action, headers={"seat": str(by)})

    played = post(0, type="flip", seat=0, slot=2)
    assert played.status_code == 200
    assert [card is not None for card in played.json()["grids"][0]] == [
        False,
        False,
        True,
        False,
        False,
        False,
    ]
    refused = post(0, type="flip", seat=1, slot=2)
    assert (refused.status_code, refused.json()["code"]) == (409, "wrong_sender")
    malformed = post(1, type="swap", seat=1, slot="2")
    assert malformed.status_code == 422
    assert [(each["type"], each["loc"]) for each in malformed.json()["detail"]] == [
        ("wrong_type", ["body", "action", "slot"])
    ]


def test_nothing_that_a_client_sends_is_a_server_error(app):
    statuses = set()
    with TestClient(app) as client:

        @settings(max_examples=300)
        @given(requests(Match.start("paper-safari", 2)).filter(lambda request: request[0] is not HOST))
        def check(request):
            headers = {"seat": json.dumps(request[0]), "content-type": "application/json"}
            reply = client.post("/move", content=request[1], headers=headers)
            statuses.add(reply.status_code)
            assert reply.status_code != 422 or len(reply.json()["detail"]) == 1

        check()
    assert statuses - {400} == {200, 409, 422}


def test_a_route_can_leave_out_the_secret_deck(app):
    rules = pix.Rules(deck=[pix.Card(pix.Side("cat", "pet"), pix.Side("moon", "sky"))], rounds=1)
    for option, value, expected in [
        ("exclude", {"deck"}, {"rounds": 1, "timer_ms": 30_000}),
        ("include", {"rounds"}, {"rounds": 1}),
        ("include", {"deck": {0: {"upper": {"hint"}}}}, {"deck": [{"upper": {"hint": "pet"}}]}),
    ]:
        path = f"/rules/{len(app.routes)}"
        app.get(path, response_model=pix.Rules, **{f"response_model_{option}": value})(lambda: rules)
        assert TestClient(app).get(path).json() == expected


@pytest.mark.parametrize("option", ["none", "defaults", "unset"])
def test_a_route_can_leave_out_nulls_and_defaults(app, option):
    options = {"response_model": list[pix.Rules], f"response_model_exclude_{option}": True}
    app.get("/rules", **options)(lambda: [pix.Rules(deck="ko")])
    expected = {"deck": "ko", "timer_ms": 30_000} if option == "none" else {"deck": "ko"}
    assert TestClient(app).get("/rules").json() == [expected]


def test_fastapi_takes_the_last_of_two_equal_keys_as_the_docs_warn(app):
    body = '{"type": "flip", "seat": 0, "slot": 1, "slot": 2}'
    headers = {"seat": "0", "content-type": "application/json"}
    grid = TestClient(app).post("/move", content=body, headers=headers).json()["grids"][0]
    assert [slot for slot, card in enumerate(grid) if card is not None] == [2]


def test_the_least_version_of_pydantic_in_the_docs_passes_its_tests(tmp_path):
    least = re.search(r"pydantic ([\d.]+) or later", (ROOT / "docs/hosting.md").read_text("utf-8"))[1]
    install = ["pip", "install", "-q", "--no-compile", "--target", tmp_path, f"pydantic=={least}.0"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    program = f"import pydantic, pytest; assert pydantic.VERSION == '{least}.0'; exit(pytest.main())"
    for words in (
        ["-m", *install],
        ["-c", program, "-q", "-p", "no:cacheprovider", "tests/test_pydantic.py"],
    ):
        subprocess.run([sys.executable, *words], cwd=ROOT, env=environment, check=True)


def test_two_games_share_an_openapi_document_that_fits_what_is_sent(app):
    @app.post("/west")
    def deal(rules: Annotated[west.Rules, Body()]) -> tuple[west.Event, ...]:
        match = Match.start(west.GAME, 3, rules=rules)
        return match.play(west.Flip(0)).events_for(None)

    @app.post("/west/echo")
    def echo(action: Annotated[west.Action, Body()]) -> west.Action:
        return action

    document = app.openapi()
    names = set(document["components"]["schemas"]) - {"HTTPValidationError", "ValidationError"}
    assert {"PaperSafariFlip", "PaperSafariView", "MotleyWestFlip", "MotleyWestBounty"} < names
    assert all(re.fullmatch("(PaperSafari|MotleyWest)[A-Za-z]+", name) for name in names)

    def fits(part, data):
        schema = part["content"]["application/json"]["schema"]
        return Draft202012Validator({**schema, "components": document["components"]}).is_valid(data)

    gun = {"type": "bounty", "shows": "gun", "reward": 1000}
    for path, good, bad in [
        ("/move", {"type": "flip", "seat": 0, "slot": 0}, {"type": "flip", "seat": 0}),
        ("/west/echo", {"type": "flip", "seat": 0}, {"type": "flip", "seat": 0, "slot": 0}),
        ("/west", {"deck": [gun] * 6}, {"deck": [gun | {"color": "red"}] * 6}),
    ]:
        operation, client = document["paths"][path]["post"], TestClient(app, headers={"seat": "0"})
        assert fits(operation["requestBody"], good)
        assert fits(operation["responses"]["200"], client.post(path, json=good).raise_for_status().json())
        assert not fits(operation["requestBody"], bad)
        assert client.post(path, json=bad).status_code == 422


def test_each_games_schema_compiles_to_typescript_with_one_name_a_type(tmp_path):
    def run(*words, **options):
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("npm", "install", "--prefix", ".", "json-schema-to-typescript@16.0.0", "typescript@7.1.2")
    for name in game_names():
        schema, match = get_game(name).schema(), Match.start(name, 4)
        types = run("node_modules/.bin/json2ts", input=json.dumps(schema))
        assert sorted(re.findall(r"^export \w+ (\w+)", types, re.MULTILINE)[1:]) == sorted(schema["$defs"])
        action = match.legal_actions(match.active_seats[0])[0]
        values = {"Action": action, "Event[]": match.events, "View": match.view(0), "Rules": match.rules}
        uses = [f"{json.dumps(to_data(value))} satisfies {kind}" for kind, value in values.items()]
        lines = [f"({use});" for use in uses]
        lines += ["// @ts-expect-error", f"({json.dumps(to_data(action) | {'seat': '0'})} satisfies Action);"]
        (tmp_path / f"{name}.ts").write_text(types + "\n".join(lines), encoding="utf-8")
    run("node_modules/.bin/tsc", "--strict", "--noEmit", *(f"{name}.ts" for name in game_names()))
