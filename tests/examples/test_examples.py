import sqlite3
import subprocess
import sys
from contextlib import closing

from boardrules.games import paper_safari as safari
from examples import event_store
from tests.support import ROOT


def python(*words):
    return subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, text=True, check=True, cwd=ROOT
    ).stdout


def stored(path):
    with closing(sqlite3.connect(path)) as db:
        return event_store.load(db)


def test_a_game_resumed_from_its_events_in_a_new_process_ends_as_one_that_never_stopped(tmp_path):
    python("examples/event_store.py", tmp_path / "game.db", "--moves", 12)
    first = stored(tmp_path / "game.db")
    assert "phase over" in python("examples/event_store.py", tmp_path / "game.db")
    whole = stored(tmp_path / "game.db")
    assert {safari.Reshuffled, safari.Dealt} <= {type(event) for event in whole[len(first) :]}
    with closing(sqlite3.connect(":memory:")) as db:
        assert safari.from_events(whole) == event_store.play(db, 10_000).state


def test_the_pytest_suite_of_an_outside_engine_passes():
    assert " passed in " in python(
        "-m", "pytest", "-q", "-p", "no:cacheprovider", "examples/test_my_engine.py"
    )


def test_the_first_seat_study_prints_a_row_for_each_table():
    rows = python("examples/first_seat.py", 4).splitlines()[1:]
    assert [row.split()[:2] for row in rows] == [["2", "1"], ["2", "3"], ["4", "1"], ["4", "3"]]
