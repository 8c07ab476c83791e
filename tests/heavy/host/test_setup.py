"""The example host's address, its words, its near misses, and the databases of its releases."""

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
from boardrules.hosting import Table
from high_card import HighCard
from tests.heavy.host.support import HOST, TableClient, news, refusal, until

pytestmark = pytest.mark.heavy

LOWERED = "samples=1000000000:reaction_ms=0", "reaction_ms=0:samples=1000"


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


@pytest.mark.parametrize("seconds", ["-1", "nan", "soon"])
def test_the_hold_is_a_number_of_seconds(monkeypatch, capsys, seconds):
    monkeypatch.setattr(uvicorn, "run", lambda app, **options: None)
    monkeypatch.setattr(sys, "argv", ["host.py", "--db", ":memory:", f"--hold={seconds}"])
    monkeypatch.syspath_prepend(HOST.parent)
    with pytest.raises(SystemExit):
        importlib.import_module("host").main()
    assert "--hold" in capsys.readouterr().err.splitlines()[-1]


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


def test_it_names_no_private_module_and_no_game_except_for_near_misses():
    for file in [*HOST.parent.glob("*.py"), *HOST.parent.glob("page/*")]:
        text = file.read_text(encoding="utf-8")
        if file.name == "near_misses.py":
            text = text.replace("from boardrules.games.pix import", "")
        assert not re.findall(
            rf"(?i)\b({'|'.join(game_names())})\b|boardrules\.games|boardrules[.\w]*\._", text
        ), file


def test_a_game_from_another_package_gets_buttons_though_it_has_no_picture(monkeypatch):
    monkeypatch.syspath_prepend(HOST.parent)
    table = Table.open(Match.start(HighCard(), 2), now=0)
    shown = importlib.import_module("screen").screen(table, 0, 0, "ko")
    assert shown["svg"] is None
    assert [offer["fixed"] for offer in shown["offers"]] == [
        {"type": each, "seat": 0} for each in ("keep", "redraw")
    ]
    assert all(len(offer["labels"]) == 1 for offer in shown["offers"])


@pytest.mark.parametrize(
    ("subject", "near", "far"),
    [
        (
            "key",
            ["a key", "The KEYS!", " ａ　ｋｅｙ"],
            ["a monkey", "akey", "a", "key ring", "keyes", "keyss"],
        ),
        ("banana", ["bananas", "some bananas"], ["banan"]),
        ("owl", ["an owl"], ["bowl"]),
        ("box", ["boxes"], []),
        ("car", ["cars", "automobiles"], ["cares"]),
        ("butterfly", ["butterflies"], []),
        ("knife", ["knives"], []),
        ("leaf", ["leaves"], []),
        ("mouse", ["mice"], []),
        ("snowman", ["snowmen"], []),
        ("cherries", ["a cherry"], []),
        ("scissors", ["scissor", "a pair of scissors"], []),
        ("glasses", [], ["a glass"]),
        ("crème brûlée", ["a creme brulee"], []),
        ("열쇠", ["열쇠들", "열쇠 한 개"], ["자물쇠"]),
        ("鑰匙", ["一把鑰匙"], ["一把湯匙"]),
    ],
)
def test_a_near_miss_differs_only_by_an_article_or_by_number(monkeypatch, subject, near, far):
    monkeypatch.syspath_prepend(HOST.parent)
    accept_near_miss = importlib.import_module("near_misses").accept_near_miss
    side = {"subject": subject, "hint": "hint", "aliases": ["automobile"]}
    match = Match.start("pix", 4, rules={"deck": [{"upper": side, "lower": side}] * 2, "rounds": 1})
    match = match.play({"type": "start_round", "seat": 0, "side": "upper"})
    for seat in range(4):
        match = match.play({"type": "build", "seat": seat, "picture": ["#"]})
    table = Table.open(match, ["random", None, None, "random"], now=0)
    for text in [subject, *near, *far]:
        guessed = table.receive(
            1, {"type": "guess", "seat": 1, "text": text}, now=0, id=None, moves_seen=None
        )
        assert accept_near_miss(guessed).match.scores[1] == (text not in far), text


def open_database(server, name):
    """Start the host on a database that a release wrote, and check it against that release's own answers.

    `released` is from version 0.1.0. None of these files may ever be made again.
    """
    folder = Path(__file__).parent
    server.kill()
    server.db = server.db.with_name("released.db")
    with closing(sqlite3.connect(server.db)) as db:
        db.executescript((folder / f"{name}.sql").read_text(encoding="utf-8"))
    server.start()
    tables = {}
    for game, stored in json.loads((folder / f"{name}.json").read_text(encoding="utf-8")).items():
        tables[game] = table = TableClient.at(server, stored["links"])
        for who, answer in zip(table.links, stored["states"], strict=True):
            state = table.state(who)
            # Version 0.1.0 had no labels or blanks, and offered `accept` to the owner alone.
            is_first = name != "released-0.2.0"
            keys = ("fixed", "fields", "choices") if is_first else ("fixed", "fields", "choices", "blank")
            for each in (state, answer):
                each["offers"] = [
                    {key: offer.get(key) for key in keys}
                    for offer in each["offers"]
                    if not (is_first and offer["fixed"]["type"] == "accept" and who != "owner")
                ]
            answer["bots"] = [bot and bot.replace(*LOWERED) for bot in answer["bots"]]
            assert {key: state[key] for key in answer} == answer
        with table.live("spectator") as socket:
            assert news(socket)["moves"] == stored["moves"]
    return tables


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_a_released_database_with_bots_at_every_table_opens_and_plays_on(doomed, version):
    tables = open_database(doomed, f"released-{version}")
    safari, pix, west = tables["paper-safari"], tables["pix"], tables["motley-west"]
    moves = pix.moves()
    assert pix.play(1, "guess", id="last", text="qqq") == moves - 1
    assert pix.play("owner", "accept", id="last", guesser=1) == moves
    assert pix.play(pix.state()["active"][0], "guess", text="qqq") == moves + 1
    assert west.play(0, "slap", id="last", window=west.stored().actions[2].window) == 3
    assert west.play(0, "accuse", suspects=[0, 1]) == 4
    assert safari.play(0, "draw", id="last", source="deck") == 10
    safari.play(0, "discard")
    until(lambda: safari.moves() == 15)  # In 0.2.0 the first of these bots would have searched for days.
    if version == "0.2.0":
        again = tables["labyrinth again"]
        assert tables["labyrinth"].post(0, "again").json()["link"] == again.links[0]
        assert doomed.http.get(f"{again.links[0]}/about").json()["language"] == "ko"
        again.play(0, "draw")
        until(lambda: again.moves() == 2)
    doomed.restart()  # The logs now have both the old form of `meta` and the new.
    assert safari.play(0, "draw", source="deck") == 16


def test_every_stored_setting_that_is_too_high_is_lowered(doomed):
    table = TableClient(doomed, "paper-safari", ["Ana", "Bo", "Cy"], {"wait": True})
    for seat, bot in [
        (1, f"search: samples = 5000:reaction_ms={10**18}"),
        (2, f"random:reaction_ms={10**300}"),
    ]:
        doomed.sql("UPDATE bots SET bot = ? WHERE seat = ?", bot, seat)
    doomed.restart()
    _, search, random = table.state()["bots"]
    assert (sorted(search.split(":")), random) == (
        [f"reaction_ms={10**15}", "samples=1000", "search"],
        "random",
    )


def test_a_database_from_the_first_release_opens_and_plays_on(doomed):
    tables = open_database(doomed, "released")
    assert tables["pix"].play(1, "guess", id="last", text="qqq") == 6
    assert tables["pix"].play("owner", "accept", guesser=1) == 7
    assert tables["motley-west"].play(2, "flip") == 3
    assert refusal(tables["paper-safari"].send(1, "discard")) == (409, "bot_in_seat")
    tables["paper-safari"].play(0, "discard")
    until(lambda: tables["paper-safari"].moves() == 6)
    assert tables["labyrinth"].post(0, "again").json()["link"] != tables["labyrinth"].links[0]
