"""The example host's address, its words, and a database from the first release."""

import importlib
import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from boardrules import LANGUAGES, Match, game_names
from high_card import HighCard
from tests.heavy.host.support import HOST, Table, news, refusal, until

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize(
    ("flags", "bound", "admitted"),
    [
        ([], "127.0.0.1", []),
        (["--host", "0.0.0.0"], "0.0.0.0", ["192.0.2.7"]),
        (["--host", "Den.local"], "Den.local", ["den.local"]),
    ],
)
def test_it_leaves_this_machine_only_when_asked_and_then_warns(monkeypatch, capsys, flags, bound, admitted):
    """Nothing listens here: the server and the machine's addresses are stand-ins."""
    ips = [ifaddr.IP(address, 24, "lan") for address in ("127.0.0.1", "192.0.2.7", ("::1", 0, 0))]
    runs = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(uvicorn, "run", lambda app, **options: runs.append((app, options)))
    monkeypatch.setattr(sys, "argv", ["host.py", "--db", ":memory:", *flags])
    monkeypatch.syspath_prepend(HOST.parent)
    importlib.import_module("host").main()
    [(app, options)], warning = runs, capsys.readouterr().err
    assert options["host"] == bound
    assert app.user_middleware[0].kwargs["allowed_hosts"] == ["127.0.0.1", "localhost", *admitted]
    assert warning.startswith("Warning") == bool(admitted)
    assert re.findall(r"http://(\S+):8000", warning) == admitted


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_translation_is_missing_or_stale_or_has_other_places(language):
    used = {
        found[1] for file in HOST.parent.glob("page/*.js") for found in extract_from_file("javascript", file)
    }
    assert "Play again" in used
    with (HOST.parent / "words" / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {message.id for message in messages if message.string and not message.fuzzy} == used
    for message in messages:
        assert sorted(re.findall(r"{\w+}", message.string)) == sorted(re.findall(r"{\w+}", message.id))


def test_it_names_no_game_and_no_private_module():
    for file in [*HOST.parent.glob("*.py"), *HOST.parent.glob("page/*")]:
        text = file.read_text(encoding="utf-8")
        assert not re.findall(
            rf"(?i)\b({'|'.join(game_names())})\b|boardrules\.games|boardrules[.\w]*\._", text
        ), file


def test_a_game_from_another_package_gets_buttons_though_it_has_no_picture(monkeypatch):
    monkeypatch.syspath_prepend(HOST.parent)
    table = SimpleNamespace(match=Match.start(HighCard(), 2), is_judge=lambda who: False)
    shown = importlib.import_module("screen").screen(table, 0, 0, "ko")
    assert shown["svg"] is None
    assert [offer["fixed"] for offer in shown["offers"]] == [
        {"type": each, "seat": 0} for each in ("keep", "redraw")
    ]
    assert all(len(offer["labels"]) == 1 for offer in shown["offers"])


def test_a_database_from_the_first_release_opens_and_plays_on(doomed):
    """That release wrote released.sql, and gave the answers in released.json. Neither is ever made again."""
    folder = Path(__file__).parent
    doomed.kill()
    doomed.db = doomed.db.with_name("released.db")
    with closing(sqlite3.connect(doomed.db)) as db:
        db.executescript((folder / "released.sql").read_text(encoding="utf-8"))
    doomed.start()
    tables = {}
    for game, stored in json.loads((folder / "released.json").read_text(encoding="utf-8")).items():
        tables[game] = table = Table.at(doomed, stored["links"])
        for who, answer in zip(table.links, stored["states"], strict=True):
            state = table.state(who)
            state["offers"] = [
                {key: offer[key] for key in ("fixed", "fields", "choices")}
                for offer in state["offers"]
                if offer["fixed"]["type"] != "accept" or who == "owner"
            ]
            assert {key: state[key] for key in answer} == answer
        with table.live(0) as socket:
            assert news(socket)["moves"] == stored["moves"]
    assert tables["pix"].play(1, "guess", id="last", text="qqq") == 6
    assert tables["pix"].play("owner", "accept", guesser=1) == 7
    assert tables["motley-west"].play(2, "flip") == 3
    assert refusal(tables["paper-safari"].send(1, "discard")) == (409, "bot_in_seat")
    tables["paper-safari"].play(0, "discard")
    until(lambda: tables["paper-safari"].moves() == 6)
    assert tables["labyrinth"].post(0, "again").json()["link"] != tables["labyrinth"].links[0]
