"""Loading a table, opening one on a match that is under way, and the stateless host in the docs."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings

import high_card
from boardrules import HOST, FormatError, Match, ReplayError, read_log, to_data
from boardrules.bots import last_time
from boardrules.hosting import Table
from boardrules.log import from_lines, to_lines
from tests.games.motley_west import table as west
from tests.hosting.tables import (
    count,
    docs_host,
    new_match,
    new_table,
    pix_guessing,
    play_to_the_end,
    reloaded,
    send,
)
from tests.support import ROOT, damaged, error_of

START = new_table("paper-safari", [None, "heuristic"], seed="a secret seed")
TABLE = send(START, 0, "flip", slot=0, now=2_000, id="a")
LINES, SEATING = to_lines(TABLE.match), json.loads(TABLE.seating)


def misfit(lines, seating):
    error = error_of(FormatError, Table.load, lines, seating)
    assert error.code == "wrong_seating"
    return error.message.removeprefix("seating: It does not fit the log. ")


def test_the_seating_is_one_line_that_no_move_changes():
    assert (SEATING["version"], TABLE.seating, "\n" in TABLE.seating) == (1, START.seating, False)
    assert "secret" not in TABLE.seating + repr(TABLE)


def test_the_log_is_an_ordinary_one_that_only_grows():
    later = TABLE.seat(0, "random", now=3_000).advance(20_000)
    assert count(later) > count(TABLE)
    assert to_lines(later.match)[: len(LINES)] == LINES
    assert from_lines(to_lines(later.match)) == later.match


@pytest.mark.parametrize(
    "seating",
    [
        f"\ufeff{TABLE.seating}\r\n",
        json.dumps(SEATING, indent=2, sort_keys=True),
        SEATING,
        SEATING | {"at": 0.0},
    ],
)
def test_a_store_may_reformat_the_seating(seating):
    assert Table.load(LINES, seating).seating == TABLE.seating


def test_a_store_may_reorder_keys_drop_nulls_and_change_the_type_of_numbers():
    table = send(TABLE, 0, "draw", source="deck", now=2_500)
    header, *moves = to_lines(table.match)
    moves = [json.loads(line, parse_int=float) for line in moves]
    for move in moves:
        move["meta"] = {key: value for key, value in move["meta"].items() if value is not None}
    loaded = Table.load([header, *(json.dumps(move, sort_keys=True) for move in moves)], table.seating)
    assert (repr(loaded.time), loaded.played(0, "a")) == ("2500", 2)


@pytest.mark.parametrize(
    ("seating", "message"),
    [
        ("", "seating: It is empty."),
        (None, "seating: Expected text, not null."),
        ("[]", "seating: Expected an object, not a list."),
        (SEATING | {"at": -1}, "seating: at: Expected 0 or more, not -1."),
        (SEATING | {"moves": -1}, "seating: moves: Expected 0 or more, not -1."),
        (SEATING | {"bots": [None, 5]}, "seating: bots, item 2: Expected text, not 5."),
        ({"version": 2}, "seating: version 2 is newer than this release knows (1). Upgrade boardrules."),
    ],
)
def test_a_damaged_seating_is_refused_with_the_cause(seating, message):
    assert error_of(FormatError, Table.load, LINES, seating).message == message


def test_a_seating_that_is_cut_short_or_lacks_a_field_is_refused():
    cut = [TABLE.seating[:length] for length in range(len(TABLE.seating))]
    lacking = [{key: value for key, value in SEATING.items() if key != lost} for lost in SEATING]
    for seating in (*cut, *lacking):
        error = error_of(FormatError, Table.load, LINES, seating)
        assert (error.message[:9], error.line, "line 1" in error.message) == ("seating: ", None, False)


@settings(max_examples=60)
@given(damaged(SEATING))
def test_any_other_damage_is_a_format_error_or_leaves_a_table_that_works(seating):
    with suppress(FormatError):
        Table.load(LINES, json.dumps(seating)).advance(5_000)


def test_the_seating_of_another_match_does_not_fit():
    for other in (new_match("paper-safari", 2), new_match("labyrinth", 2, seed="a secret seed")):
        assert misfit(to_lines(other), TABLE.seating) == "It belongs to another match."


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"bots": [None]}, "Give one bot for each seat"),
        ({"bots": [None, "clever"]}, 'Paper Safari has no bot "clever".'),
        ({"bots": ["search:samples=1001", None]}, "At a table, the setting samples is at most 1,000."),
        ({"moves": 3}, "It was made after move 3, and the log ends at move 2."),
        ({"moves": 2}, "It was made at the time 0, but after a move at 2000."),
        ({"at": 1_001}, 'The "meta" of move 1 must have an "at" of 1001 or more.'),
        ({"bots": [None, None]}, 'It has a person in seat 1, but the bot "heuristic" made move 1.'),
        ({"bots": ["random", "heuristic"]}, 'It has the bot "random" in seat 0, but a person made move 2.'),
    ],
)
def test_a_seating_that_contradicts_the_log_does_not_fit(change, reason):
    assert misfit(LINES, json.dumps(SEATING | change)).startswith(reason)


@pytest.mark.parametrize("meta", [None, "note", {"at": 1_999}, {"at": "now"}, {"at": 2**53}])
def test_a_move_that_the_table_did_not_make_needs_a_new_table(meta):
    match = TABLE.match.play({"type": "draw", "seat": 0, "source": "deck"}, meta=meta)
    assert misfit(to_lines(match), TABLE.seating) == 'The "meta" of move 3 must have an "at" of 2000 or more.'
    table = reloaded(Table.open(match, TABLE.bots, now=0))
    assert (table.time, table.played(0, "a")) == (2_000, 2)


def test_a_damaged_log_is_refused_with_its_line():
    assert error_of(ReplayError, Table.load, [*LINES, LINES[-1]], TABLE.seating).line == 4


def test_a_game_that_is_not_installed_is_given_to_load():
    table = new_table(high_card.GAME, ["random", None]).advance(9_000)
    assert Table.load(to_lines(table.match), table.seating, game=high_card.GAME) == table
    assert error_of(FormatError, Table.load, LINES, TABLE.seating, game="pix").code == "wrong_game"


# A match that is under way


def test_a_table_opens_no_earlier_than_the_latest_move():
    timed = pix_guessing().match.play({"type": "guess", "seat": 1, "text": "dog"}, at=9_000)
    assert [Table.open(match, now=5).time for match in (timed, TABLE.match, START.match)] == [9_000, 2_000, 5]


def test_the_ids_that_an_earlier_host_stored_are_known():
    match = pix_guessing().match.play({"type": "guess", "seat": 1, "text": "dog"}, meta={"by": 1, "id": "a"})
    match = match.play({"type": "accept", "guesser": 1}, meta={"by": "owner", "id": "b"})
    table = reloaded(Table.open(match, now=0))
    assert (table.played(1, "a"), table.played(HOST, "b")) == (6, 7)


@pytest.mark.parametrize(
    "meta", [[1], 5, {"by": True, "id": "a"}, {"by": [1], "id": {}}, {"id": "a"}, {"at": -5, "bot": []}]
)
def test_any_other_meta_is_ignored(meta):
    match = START.match.play({"type": "flip", "seat": 1, "slot": 0}, meta=meta)
    table = reloaded(Table.open(match, now=0))
    assert (table.time, table.played(1, "a"), table.played(None, "a")) == (0, None, None)


@pytest.mark.parametrize(
    "path",
    sorted([*(ROOT / "tests/stored").glob("v*/*.jsonl"), *(ROOT / "tests/stored").glob("v1/custom/*.jsonl")]),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_bots_go_on_from_the_middle_of_a_log_that_a_release_stored(path):
    whole = read_log(path)
    match = whole.after(len(whole.moves) // 2)
    table = Table.open(match, ["heuristic"] * len(match.players), now=0)
    assert table.time == last_time(match)
    later = table.advance(2**51, limit=10)
    assert count(later) > count(table)
    assert reloaded(later).advance(2**51, limit=3) == later.advance(2**51, limit=3)


# The host in the docs


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(docs_host(), names := {})
    return names


def stored_match():
    with closing(sqlite3.connect("tables.db")) as db:
        return from_lines(db.execute("SELECT log FROM tables").fetchone()[0])


@pytest.mark.parametrize(
    ("name", "rules"),
    [  # Short games. The heavy tests play games of the usual length.
        ("labyrinth", {}),
        ("motley-west", {"deck": to_data([west.HAT, west.BANDIT, west.NOBODY] * 4)}),
        ("paper-safari", {"tokens_to_win": 1}),
        ("pix", {"rounds": 1}),
    ],
)
def test_the_docs_host_plays_each_game_to_its_end(host, name, rules):
    match = new_match(name, **rules)
    host["create"]("room", match, [None, *["heuristic"] * (len(match.players) - 1)], now=0)
    moves = play_to_the_end(host["handle"], "room", 0)
    stored = stored_match()
    assert stored.is_over
    assert sum("by" in move.meta for move in stored.moves) == moves > 0


def test_the_docs_host_loses_no_move_when_requests_come_at_once(host):
    host["create"]("room", Match.start("paper-safari", 5), None, now=0)

    def flip(seat):
        return host["handle"]("room", seat, 0, {"type": "flip", "seat": seat, "slot": 0}, "a", 0)["error"]

    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(flip, [*range(5)] * 2)) == [None] * 10
    assert sorted(action.seat for action in stored_match().actions) == [0, 1, 2, 3, 4]
