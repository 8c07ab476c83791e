"""A saved game, compressed or not, survives other outputs, failed writes and crashes."""

import errno
import gzip
import json
import os
import zlib
from pathlib import Path

import pytest

from boardrules import FormatError, Match, read_log, write_log
from boardrules.bots import simulate
from boardrules.conformance import cases, write_cases
from boardrules.core import read_lines
from boardrules.log import to_lines
from tests.support import ROOT, bot_game, error_of

MATCH = bot_game("paper-safari", ["Ana", "민지"], max_actions=40)
TEXT = "".join(f"{line}\n" for line in to_lines(MATCH))
KEPT = {
    "log": TEXT.encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "torn header": TEXT.encode()[:50],
    "indented": json.dumps(json.loads(to_lines(MATCH)[0]), indent=2, sort_keys=True).encode(),
    "newer": TEXT.replace('"version": 1', '"version": 9').encode(),
    "record": b'{"format":"boardrules-record","version":1}',
    # The gzip header has no time, because these bytes are in a test id, which must not vary.
    "packed": gzip.compress(TEXT.encode(), mtime=0),
    "packed and torn": gzip.compress(TEXT.encode(), mtime=0)[:-30],
    "packed and damaged at its start": gzip.compress(TEXT.encode(), mtime=0)[:10] + b"\xff" * 99,
}
OUTPUTS = [
    ("replay", ROOT / "examples/paper-safari.jsonl", "--html"),
    ("simulate", "labyrinth", "--games", 1, "--csv"),
    ("replay", ROOT / "examples/paper-safari.jsonl", "--record"),
    ("standings", ROOT / "examples/paper-safari.jsonl", "--csv"),
    ("maze", "generate", "--svg"),
    ("maze", "generate", "--html"),
    ("conform", "--game", "labyrinth", "--only", "LAB-1.*", "--junit"),
    ("replay", ROOT / "examples/paper-safari.jsonl", "--to", 2, "--case"),
]
# The output is checked before the port is started, so the port need not exist.
SAVE_DIFFERENCE = ("conform", "--game", "labyrinth", "--command", "no-port", "--random", 1, "--save")


@pytest.mark.parametrize("words", OUTPUTS, ids=lambda words: f"{words[0]} {words[-1]}")
def test_an_output_replaces_an_output_but_never_a_log(run, words):
    assert run(*words, "out").status == run(*words, "out").status == 0
    Path("out").write_text(TEXT, encoding="utf-8")
    ran = run(*words, "out")
    assert (ran.status, "out holds a game's log" in ran.err) == (2, True)
    assert read_log("out") == MATCH


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("kind", ["log", "record"])
@pytest.mark.parametrize("words", [*OUTPUTS, SAVE_DIFFERENCE], ids=lambda words: f"{words[0]} {words[-1]}")
def test_no_output_replaces_a_compressed_log_or_record_through_a_link(run, words, kind, link):
    Path("game.jsonl.gz").write_bytes(data := gzip.compress(KEPT[kind]))
    link("game.jsonl.gz", "latest")
    ran = run(*words, "latest")
    assert (ran.status, f"latest holds a game's {kind}" in ran.err) == (2, True)
    assert Path("latest").read_bytes() == Path("game.jsonl.gz").read_bytes() == data


def test_a_compressed_log_is_read_and_written_through_a_link(tmp_path):
    (tmp_path / "latest").symlink_to("game.jsonl.gz")
    write_log(MATCH, tmp_path / "latest")
    assert gzip.decompress((tmp_path / "game.jsonl.gz").read_bytes()).decode() == TEXT
    assert read_log(tmp_path / "latest") == MATCH


@pytest.mark.parametrize("kind", KEPT)
def test_a_log_or_record_is_spared_however_it_was_saved(tmp_path, kind):
    path, some = tmp_path / "game.jsonl.gz", cases("labyrinth")[:1]
    write_cases(some, path)
    write_cases(some, path)
    path.write_bytes(KEPT[kind])
    assert error_of(FormatError, write_cases, some, path).code == "would_replace"
    assert path.read_bytes() == KEPT[kind]


def simulated(folder, **options):
    simulate("paper-safari", ["random"] * 2, games=3, max_actions=4, logs=folder, **options)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_simulation_replaces_its_own_logs(tmp_path):
    assert simulated(tmp_path) != simulated(tmp_path, seed="other")
    assert read_log(tmp_path / "paper-safari-2.jsonl").events[0].seed == "other-2"


@pytest.mark.parametrize(
    "text",
    [TEXT, "my notes", "\n", to_lines(Match.start("paper-safari", 2, meta={"bots": ["random"]}))[0]],
    ids=["log", "notes", "blank", "a host's"],
)
def test_a_simulation_stops_before_it_writes_if_another_file_is_in_the_way(tmp_path, text):
    (tmp_path / "paper-safari-3.jsonl").write_text(text, encoding="utf-8")
    assert error_of(FormatError, simulated, tmp_path).code == "would_replace"
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [text]


def test_a_read_only_file_is_refused_as_open_refuses_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_log(MATCH.after(1), "game.jsonl")
    os.chmod("game.jsonl", 0o444)
    os.chmod(".", 0o777)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Nothing is read-only to root.
    try:
        error = error_of(PermissionError, write_log, MATCH, "game.jsonl")
    finally:
        os.seteuid(user)
    assert (error.filename, read_log("game.jsonl")) == ("game.jsonl", MATCH.after(1))
    assert os.listdir() == ["game.jsonl"]


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_names_its_path_and_no_other(tmp_path, monkeypatch, step):
    def fail(*names):
        raise OSError(errno.ENOSPC, "No space", *([names[0], None, names[1]] if step == "replace" else []))

    monkeypatch.setattr(os, step, fail)
    path = str(tmp_path / "game.jsonl")
    assert str(error_of(OSError, write_log, MATCH, path)).endswith(f"No space: {path!r}")


def test_a_gz_name_means_gzip(tmp_path):
    write_log(MATCH, path := tmp_path / "game.jsonl.GZ")
    assert gzip.decompress(path.read_bytes()).decode() == TEXT
    assert read_log(path) == MATCH


def test_so_it_does_for_a_spreadsheet(run):
    run(*OUTPUTS[1], "games.csv.gz")
    assert gzip.decompress(Path("games.csv.gz").read_bytes()).startswith(b"game,seed,")


def test_verify_finds_packed_logs_and_plain_ones_under_that_name(run):
    Path("a.jsonl.gz").write_bytes(gzip.compress(TEXT.encode("utf-16")))
    Path("b.jsonl.gz").write_bytes(TEXT.encode())
    Path("c.ndjson.gz").write_bytes(gzip.compress(b"{}"))
    assert "3 logs: 2 good, 1 bad" in run("verify", ".").out


def test_a_packed_log_that_is_cut_off_gives_back_every_whole_line(tmp_path):
    path = tmp_path / "game.jsonl.gz"
    for length in range(2, len(KEPT["packed"]), 23):
        path.write_bytes(part := KEPT["packed"][:length])
        whole = zlib.decompressobj(31).decompress(part).count(b"\n")
        error = error_of(FormatError, read_log, path)
        assert (error.code, error.line) == ("torn", whole + 1)
        assert error.match == (MATCH.after(whole - 1) if whole else None)


@pytest.mark.parametrize("data", [KEPT["packed"][:-8] + bytes(8), KEPT["packed"][:10] + b"\xff" * 9])
def test_damaged_gzip_is_a_format_error(tmp_path, data):
    (tmp_path / "game.gz").write_bytes(data)
    assert error_of(FormatError, read_log, tmp_path / "game.gz").code == "bad_gzip"


def test_the_limit_counts_unpacked_bytes_before_a_line_is_read(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a\n" * 5000))
    assert len(list(read_lines(tmp_path / "a.gz", max_bytes=10_000))) == 5000
    assert error_of(FormatError, next, read_lines(tmp_path / "a.gz", max_bytes=9_999)).code == "too_large"
