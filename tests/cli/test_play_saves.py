"""`play` appends to its log, and loses nothing to a crash or to another `play`."""

import gzip
import io
import json
import os
import sys
from pathlib import Path

import pytest

from boardrules import Match, read_log, write_log
from boardrules.cli import _keyboard, _output, _play
from boardrules.games import paper_safari as safari
from boardrules.log import to_lines

START = Match.start(safari.GAME, ["Ana", "민지"], seed="demo").play(safari.Flip(0, 0)).play(safari.Flip(1, 0))
DRAWN = START.play(safari.Draw(0, "discard"))
TEXT = "\n".join(to_lines(START)).replace("{", '{"venue": "café", ', 1) + "\n"
NEXT = to_lines(START.play(safari.Draw(0, "deck"), meta="민지"))[-1].encode()
INDENTED = "".join(json.dumps(json.loads(line), indent=1) + "\n" for line in TEXT.splitlines()).encode()


def play(run, path="g.jsonl", typed="draw discard\n"):
    return run("play", "paper-safari", f"--log={path}", stdin=typed)


@pytest.mark.parametrize("data", [TEXT.encode(), TEXT.rstrip().encode("utf-8-sig"), INDENTED], ids=range(3))
def test_a_move_is_appended_to_the_same_file(run, data):
    Path("g.jsonl").write_bytes(data)
    os.link("g.jsonl", "same")
    play(run)
    assert Path("same").read_bytes().startswith(data)
    assert read_log("same") == DRAWN


SAVED = {
    "utf-16.jsonl": TEXT.encode("utf-16"),
    "plain.gz": TEXT.encode(),
    "packed.gz": gzip.compress(TEXT.encode()),
    "torn.gz": gzip.compress(TEXT.encode()) + gzip.compress(NEXT + b"\n")[:30],
    "packed-without-last-ending.gz": gzip.compress(TEXT.rstrip().encode()),
    "packed-under-another-name": gzip.compress(TEXT.encode()),
    "torn-after-one-byte.gz": gzip.compress(TEXT.encode()) + b"\x1f",
    "torn-with-zeros.gz": gzip.compress(TEXT.encode()) + bytes(50),
    "torn.jsonl": TEXT.encode() + NEXT[:20],
    "torn-in-a-character.jsonl": TEXT.encode() + NEXT[: NEXT.index("민".encode()) + 1],
    "torn-over-lines.jsonl": INDENTED + b'{\n "meta": "\xeb',
    "torn-with-zeros.jsonl": TEXT.encode() + NEXT[:20] + bytes(50),
}


@pytest.mark.parametrize("name", SAVED)
def test_any_log_can_be_resumed_and_keeps_its_unknown_fields(run, name):
    Path(name).write_bytes(SAVED[name])
    ran = play(run, name, "draw discard\nswap 1\n")
    assert (ran.status, "was cut off" in ran.out) == (0, "torn" in name)
    assert read_log(name) == DRAWN.play(safari.Swap(0, 1))
    data = Path(name).read_bytes()
    assert b"venue" in (bytes if name.endswith(".jsonl") else gzip.decompress)(data)
    if name.startswith("packed"):
        assert (os.listdir(), data.startswith(SAVED[name])) == ([name], True)
    else:
        original = f"{name}.original-1"
        assert (sorted(os.listdir()), Path(original).read_bytes()) == ([name, original], SAVED[name])
        assert f"The original is kept as {original}." in ran.out


@pytest.mark.parametrize("damage", [b"\0\n", NEXT[:20] + b"\n"])
def test_a_log_damaged_before_its_last_line_is_refused_and_not_changed(run, damage):
    Path("g.jsonl").write_bytes(data := TEXT.encode() + damage + NEXT)
    assert (play(run).status, Path("g.jsonl").read_bytes()) == (2, data)


def meanwhile(monkeypatch, change):
    """Change the log while `play` waits for its first line."""
    read, changes = _keyboard.Keyboard.read, [change]

    def read_later(*arguments):
        while changes:
            changes.pop()()
        return read(*arguments)

    write_log(START, "g.jsonl")
    monkeypatch.setattr(_keyboard.Keyboard, "read", read_later)


@pytest.mark.parametrize(
    "theirs",
    [START.play(safari.Draw(0, "deck")), DRAWN.play(safari.Swap(0, 0)), Match.start("pix", 4, seed=1)],
)
def test_a_stale_game_stops_and_both_games_are_kept(run, monkeypatch, theirs):
    meanwhile(monkeypatch, lambda: write_log(theirs, "g.jsonl"))
    ran = play(run)
    assert (ran.status, "Saved" in ran.out) == (2, False)
    assert "Another program has changed g.jsonl" in ran.err
    assert "g-branch-1.jsonl" in ran.err
    assert (read_log("g.jsonl"), read_log("g-branch-1.jsonl")) == (theirs, DRAWN)


@pytest.mark.parametrize("change", [lambda: os.utime("g.jsonl", (0, 0)), lambda: os.remove("g.jsonl")])
def test_a_change_that_adds_no_move_does_not_stop_the_game(run, monkeypatch, change):
    meanwhile(monkeypatch, change)
    assert (play(run).status, read_log("g.jsonl")) == (0, DRAWN)


def test_ctrl_c_in_the_middle_of_a_save_saves_the_move_once(run, monkeypatch):
    def interrupt(descriptor):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        raise KeyboardInterrupt

    write_log(START, "g.jsonl")
    monkeypatch.setattr(os, "fsync", interrupt)
    assert "Saved" in play(run).out
    assert read_log("g.jsonl") == DRAWN


def test_a_game_need_not_be_kept(run):
    assert (play(run, os.devnull, "flip 0\n").status, os.listdir()) == (0, [])


def test_simulate_does_not_overwrite_a_game_that_a_person_continued(run):
    words = ("simulate", "paper-safari", "--games", 1, "--max-actions", 2, "--logs", ".")
    run(*words)
    play(run, "paper-safari-1.jsonl")
    assert (run(*words).status, len(read_log("paper-safari-1.jsonl").actions)) == (2, 3)


@pytest.mark.parametrize(
    ("path", "prompt", "typed"),
    [
        ("C:\\games\\민지.jsonl", None, "C:\\games\\민지.jsonl"),
        ("Ana's game.jsonl", None, '"Ana\'s game.jsonl"'),
        ("a&b.jsonl", "$P$G", '"a&b.jsonl"'),
        ("Bo's $5.jsonl", None, "'Bo''s $5.jsonl'"),
        ("$5.jsonl", "$P$G", '"$5.jsonl"'),
    ],
)
def test_on_windows_a_path_is_quoted_for_powershell_or_cmd(monkeypatch, path, prompt, typed):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "environ", {"PROMPT": prompt} if prompt else {})
    assert _play._quoted(path) == typed


def test_a_name_that_looks_like_a_flag_can_be_resumed(run):
    assert "--log ./-g" in play(run, "-g").out


@pytest.mark.parametrize(("platform", "commands"), [("win32", ["cls"]), ("linux", [])])
def test_on_windows_the_console_itself_wipes_the_screen(monkeypatch, platform, commands):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(os, "system", (called := []).append)
    _output.Output(Terminal()).clear()
    assert called == commands
