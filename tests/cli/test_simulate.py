"""`simulate` with a user's own bots, rotated seats and a spreadsheet, and when things go wrong."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from boardrules import SetupError, read_log
from boardrules.bots import make_bot, simulate
from boardrules.cli._workers import Workers


@pytest.fixture(autouse=True)
def _mybots(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[1] / "bots" / "own_bots.py", tmp_path / "mybots.py")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("mybots", None)


def rows_of(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("jobs", [1, 2])
def test_own_bots_play_and_are_logged_by_name(run, jobs):
    bots = "mybots:First:delay=7,mybots:nameless,random"
    ran = run("simulate", "labyrinth", "--bots", bots, "--games", 1, "--jobs", jobs, "--logs", "logs")
    assert (ran.status, ran.err) == (0, "")
    match = read_log("logs/labyrinth-1.jsonl")
    assert match.players == ("First 0", "nameless 1", "random 2")
    assert match.meta == {"bots": ["First:delay=7", "nameless", "random"]}


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("nobots:First", "No module named 'nobots'"),
        ("mybots:Last", "has no attribute 'Last'"),
        ("mybots:not_a_bot", "not a class or a function"),
        ("mybots.First", "needs a colon"),
        ("mybots.py:First", "write mybots:Thrifty"),
        ("./mybots:First", "write mybots:Thrifty"),
        ("broken:First", "SyntaxError"),
        ("mybots:First:dealy=1", 'Did you mean "delay"?'),
        ("heuristic:reaction_ms", "needs a whole number"),
        ("heurstic:reaction_ms=1", 'Did you mean "heuristic"?'),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_one_line(run, bot, words):
    Path("broken.py").write_text("class First(", encoding="utf-8")
    ran = run("simulate", "labyrinth", "--bots", f"{bot},random")
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert words in ran.err


def test_only_a_bot_named_in_the_flag_is_imported(tmp_path):
    sys.path.insert(0, str(tmp_path))
    with pytest.raises(SetupError, match="has no bot"):
        make_bot("labyrinth", "mybots:First")
    with pytest.raises(SetupError, match="has no bot"):
        simulate("labyrinth", ["mybots:First", "random"], games=1)
    assert "mybots" not in sys.modules


def test_play_takes_an_own_bot_but_never_from_the_log(run):
    ran = run("play", "labyrinth", "--bots", "mybots:First", "--log", "a.jsonl", stdin="quit\n")
    assert ran.out.splitlines()[-1].endswith("play labyrinth --log a.jsonl --bots mybots:First")
    del sys.modules["mybots"]
    for flag in [], ["--bots", "random"]:
        ran = run("play", "labyrinth", "--log", "a.jsonl", *flag)
        assert (ran.status, "name it in --bots" in ran.err, "mybots" in sys.modules) == (2, True, False)
    assert (
        run("play", "labyrinth", "--log", "a.jsonl", "--bots", "mybots:First", stdin="draw\n\n").status == 0
    )
    assert [action.seat for action in read_log("a.jsonl").actions[:2]] == [0, 1]
    assert run("play", "labyrinth", "--bots", "mybots:exits_when_made").status == 1


def test_rotated_games_agree_in_the_totals_the_rows_and_the_logs(run):
    bots = ["heuristic", "random", "mybots:First"]
    words = ("simulate", "labyrinth", "--bots", ",".join(bots), "--games", 6, "--seed", "s", "--rotate")
    totals = json.loads(run(*words, "--json", "--csv", "games.csv", "--logs", "logs").out)
    rows = rows_of("games.csv")
    assert [row["seed"] for row in rows] == [f"s-{number}" for number in range(1, 7)]
    assert [row["seat_0"] + row["seat_1"] + row["seat_2"] for row in rows] == ["012", "120", "201"] * 2
    for row in rows:
        match = read_log(f"logs/labyrinth-{row['game']}.jsonl")
        assert (int(row["length"]), row["capped"]) == (len(match.actions), "0")
        for at, bot in enumerate(bots):
            seat = int(row[f"seat_{at}"])
            assert (row[f"bot_{at}"], match.meta["bots"][seat]) == (bot, bot.removeprefix("mybots:"))
            assert int(row[f"score_{at}"]) == match.scores[seat]
            assert int(row[f"won_{at}"]) == (seat in match.winners)
    assert totals["wins"] == [sum(int(row[f"won_{at}"]) for row in rows) for at in range(3)]
    report = run(*words, "--jobs", 2, "--csv", "again.csv").out.splitlines()
    assert report[2].split()[:2] == ["heuristic", str(totals["wins"][0])]
    assert rows_of("again.csv") == rows


def test_a_seed_stays_text_in_a_spreadsheet(run):
    run("simulate", "labyrinth", "--games", 1, "--max-actions", 1, "--seed", '=1,"é', "--csv", "games.csv")
    assert [(row["seed"], row["capped"]) for row in rows_of("games.csv")] == [("'=1,\"é-1", "1")]


def test_a_mistake_in_the_command_leaves_the_last_rows_alone(run):
    run("simulate", "labyrinth", "--games", 2, "--csv", "games.csv")
    assert run("simulate", "labyrinth", "--bots", "random,clever", "--csv", "games.csv").status == 2
    assert len(rows_of("games.csv")) == 2


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("bot", ["stops", "exits_when_made", "ExitsInPlay"])
def test_a_failing_bot_is_one_line_with_its_seed_and_its_place(run, bot, jobs):
    ran = run("simulate", "labyrinth", "--bots", f"mybots:{bot},random", "--games", 99, "--jobs", jobs)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert 'with the seed "0-' in ran.err
    assert "(mybots.py, line " in ran.err


def test_a_worker_that_dies_is_one_line(run):
    ran = run("simulate", "labyrinth", "--bots", "mybots:KillsItsProcess,random", "--jobs", 2)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(("platform", "count"), [("win32", 61), ("linux", 200)])
def test_windows_gets_at_most_61_workers(monkeypatch, platform, count):
    monkeypatch.setattr(sys, "platform", platform)
    assert Workers(200).count == count


@pytest.mark.parametrize(
    ("bot", "jobs", "signals", "statuses"),
    [
        ("Thinks", 2, [signal.SIGINT] * 2, (130, -signal.SIGINT)),  # A shell shows both as 130.
        ("Thinks", 2, [signal.SIGTERM], (143,)),
        ("Thinks", 2, [signal.SIGKILL], (-signal.SIGKILL,)),
        ("Thinks", 1, [signal.SIGTERM], (143,)),
        ("Deaf", 1, [signal.SIGINT], (130,)),
    ],
)
def test_a_signal_ends_the_run_and_every_worker(tmp_path, bot, jobs, signals, statuses):
    words = ["simulate", "labyrinth", "--bots", f"mybots:{bot},random", "--jobs", str(jobs)]
    with subprocess.Popen(
        [sys.executable, "-m", "boardrules", *words],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A background job would inherit a setting that ignores SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while len(list(tmp_path.glob("*.pid"))) < jobs:
                assert process.poll() is None
                time.sleep(0.02)
            for number in signals:  # A terminal sends Ctrl-C to the workers too.
                (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
                time.sleep(0.001)
            # The workers also hold this pipe, so it closes only when they have all ended. A bot that was not
            # stopped would think for 60 s.
            _, err = process.communicate(timeout=20)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode in statuses, err) == (True, b"")
