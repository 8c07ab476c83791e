"""`replay` and `verify`."""

import contextlib
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from boardrules import game_names, to_data, write_log
from boardrules.log import to_lines
from tests.support import bot_game

MATCH = bot_game("paper-safari", ["Ana", "민지"], seed="hush", rules={"tokens_to_win": 2})
LINES = to_lines(MATCH)
HOSTILE = ["[bold]A[/]", "\x1b[2J\x1b]0;x\x07", "</script>\r\n", ":smile:\u202e"]


def save(name, lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def test_json_is_the_result_as_one_viewer_sees_it(run):
    ran = run("replay", "-", "--json", "--seat", 1, "--to", 3, stdin="\n".join(LINES))
    view = to_data(MATCH.after(3).view(1))
    expected = {
        "game": "paper-safari",
        "actions": 3,
        "over": False,
        "scores": [0, 0],
        "winners": [],
        "view": view,
    }
    assert (ran.status, json.loads(ran.out), ran.err) == (0, expected, "")


def test_the_story_draws_the_end_of_each_round_and_hides_secrets_unless_asked(run):
    plain, revealed = (run("replay", save("a.jsonl", LINES), *flags).out for flags in ((), ("--reveal",)))
    assert plain.count("The three columns are added up.") == MATCH.view(None).round
    assert "hush" not in plain
    assert "[hidden]" not in plain
    assert [line for line in revealed.splitlines() if "[hidden]" not in line] == plain.splitlines()
    assert '[hidden] The seed is "hush".' in revealed


@pytest.mark.parametrize("name", game_names())
def test_every_game_is_told_and_names_stay_text(run, name):
    write_log(bot_game(name, HOSTILE), "game.jsonl")
    ran = run("replay", "game.jsonl", "--reveal")
    assert ran.status == 0
    assert "[bold]A[/]" in ran.out
    assert ran.out.replace("\n", "").isprintable()


def test_an_illegal_line_is_status_1_after_the_story_so_far(run):
    log = save("a.jsonl", [*LINES[:3], '{"type": "draw", "seat": 1, "source": "deck"}'])
    ran = run("replay", log)
    assert (ran.status, ran.err) == (
        1,
        "boardrules: a.jsonl: line 4: 민지 must wait: it is Ana's turn. (rule PS-4.1)\n",
    )
    assert "2. " in ran.out
    assert run("replay", log, "--json")[:2] == (1, "")


@pytest.mark.parametrize(
    "words",
    [
        ("replay", "missing.jsonl"),
        ("replay", "."),
        ("replay", "-"),
        ("replay", "a.jsonl", "--seat", 2),
        ("replay", "a.jsonl", "--seat", -1),
        ("replay", "a.jsonl", "--to", 9999),
        ("replay", "a.jsonl", "--html", "a.jsonl"),
        ("replay", "a.jsonl", "--html", "no/such/folder.html"),
        ("replay", "a.jsonl", "--html", "-"),
        ("replay", "a.jsonl", "--html", ""),
        ("replay", "a.jsonl", "--html", "new/"),
        ("conform", "--command", ""),
        ("conform", "--known-failures", "a.jsonl", "--junit", "a.jsonl"),
        ("play", "pix", "--players", "99999999999"),
        ("verify",),
        ("rules", "chess"),
        ("rules", "pix", "PS-1"),
        ("maze", "solve", "a.jsonl"),
        ("maze", "generate", "--size", 3),
        ("maze", "generate", "--count", 2, "--svg", "a.svg"),
        ("play", "pix", "--log", "a.jsonl"),
        ("play", "pix", "--players", "Ana,ana"),
        ("play", "pix", "--deck", "a.jsonl"),
        ("play", "paper-safari", "--rules", "{"),
        ("play", "paper-safari", "-o", "editon=full"),
        ("simulate", "paper-safari", "--bots", "random"),
        ("simulate", "paper-safari", "--bots", "random,clever"),
        ("simulate", "labyrinth", "--bots", "random,heuristic:error_rate=7"),
        ("simulate", "labyrinth", "--games", 0),
        ("conform", "--checks", "vibes"),
        ("conform", "--random", 3),
        ("conform", "--only", "nothing"),
        ("conform", "--command", "no-such-program-here"),
        ("dance\x1b",),
    ],
    ids=lambda words: ascii(" ".join(map(str, words))),
)
def test_unusable_input_is_status_2_and_one_line(run, words):
    save("a.jsonl", LINES)
    ran = run(*words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.strip().isprintable()
    assert Path("a.jsonl").read_text(encoding="utf-8") == "\n".join(LINES)


def test_verify_goes_on_past_bad_files_and_names_each(run):
    save("logs/a-illegal.jsonl", [*LINES, '{"type": "discard", "seat": 0}'])
    save("logs/b-good.JSONL", LINES)
    save("logs/notes.txt", ["not a log"])
    ran = run("verify", "logs")
    assert ran.status == 1
    assert ran.out.splitlines() == [
        f"logs/a-illegal.jsonl: line {len(LINES) + 1}: The game is over. (rule CORE-3.3)",
        "2 logs: 1 good, 1 bad.",
    ]
    save("logs/deeper/empty.jsonl", [])
    ran = run("verify", "logs", "missing", "--json")
    report = json.loads(ran.out)
    assert (ran.status, report["good"], report["bad"]) == (2, 1, 3)
    assert [log.get("error", {}).get("code") for log in report["logs"]] == [
        "game_over",
        None,
        "empty",
        "unreadable",
    ]


def test_verify_shows_progress_on_a_big_folder_and_fails_on_an_empty_one(run):
    assert run("verify", ".").status == 2
    for number in range(200):
        save(f"{number}.jsonl", LINES[:1])
    assert run("verify", ".") == (0, "200 logs: 200 good, 0 bad.\n", "Checking 100/200\nChecking 200/200\n")


def command(*words, env=None, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "boardrules", *words], env={**os.environ, **(env or {})}, **options
    )


def test_a_closed_pipe_is_quiet_and_keeps_the_status(run):
    reading, writing = os.pipe()
    os.close(reading)
    with command(
        "replay", save("a.jsonl", [*LINES, LINES[1]]), stdout=writing, stderr=subprocess.PIPE
    ) as process:
        os.close(writing)
        assert process.stderr.read().count(b"\n") == 1
    assert process.returncode == 1


def test_a_terminal_without_unicode(run):
    write_log(bot_game("labyrinth", ["Ana", "민지"]), "a.jsonl")
    for flags, expected in (((), b"######"), (("--json",), b'"over": true')):
        with command(
            "replay", "a.jsonl", *flags, env={"PYTHONIOENCODING": "ascii"}, stdout=subprocess.PIPE
        ) as process:
            assert expected in process.stdout.read()
        assert process.returncode == 0


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_real_terminal_gets_our_styles_but_none_from_users_text(run, no_color):
    write_log(bot_game("paper-safari", HOSTILE, max_actions=4), "a.jsonl")
    ours, theirs = pty.openpty()
    with command("replay", "a.jsonl", env={"NO_COLOR": no_color, "TERM": "xterm"}, stdout=theirs) as process:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    assert process.returncode == 0
    assert (b"\x1b[1m" in shown) != bool(no_color)
    assert b"[bold]A[/]" in shown
    assert b":smile:" in shown
    assert b"\x1b[2J" not in shown
