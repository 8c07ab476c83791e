"""A log that is resumed loses no byte to damage, and no move to a second writer."""

import gzip
import multiprocessing
import os
import stat
import time
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from boardrules import BoardRulesError, FormatError, Match, read_log
from boardrules.games import paper_safari as safari
from boardrules.log import _growing_log, to_lines
from boardrules.log._growing_log import GrowingLog
from tests.support import error_of

START = Match.start(safari.GAME, ["Ana", "민지"], seed="demo").play(safari.Flip(0, 0)).play(safari.Flip(1, 0))
DRAWN = START.play(safari.Draw(0, "deck"), meta="x" * 300)
TEXT = "".join(f"{line}\n" for line in to_lines(START)).encode()
FIRST = gzip.compress(TEXT, mtime=0)
LAST = gzip.compress(f"{to_lines(DRAWN)[-1]}\n".encode(), mtime=0)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # These tests save thousands of times.


def resume(data):
    """Resume a log with these bytes, and check that they are all kept. Return the match, or `None`."""
    Path("g.gz").write_bytes(data)
    try:
        log = GrowingLog("g.gz", safari.GAME)
    except BoardRulesError:
        assert Path("g.gz").read_bytes() == data
        return None
    match, is_torn = log.match, log.torn_at is not None
    original = log.save(match)
    assert (Path(original or "g.gz").read_bytes(), original is not None) == (data, is_torn)
    assert read_log("g.gz") == match
    if original:
        os.remove(original)
    return match


@pytest.mark.parametrize("zeros", [0, 1, 3, 600])
def test_a_compressed_log_resumes_wherever_its_last_member_is_cut(zeros):
    for length in range(len(LAST) + 1):
        part = LAST[:length].rstrip(b"\0")
        has_line = zlib.decompressobj(31).decompress(part).rstrip() == to_lines(DRAWN)[-1].encode()
        assert resume(FIRST + LAST[:length] + bytes(zeros)) == (DRAWN if has_line else START), length


def test_zeros_between_members_are_skipped():
    assert resume(FIRST + bytes(5000) + LAST) == DRAWN


def test_a_reader_calls_every_cut_of_the_last_member_a_tear():
    for length in range(1, len(LAST)):
        Path("g.gz").write_bytes(FIRST + LAST[:length])
        assert error_of(FormatError, read_log, "g.gz").code == "torn"


def test_no_flipped_bit_loses_a_byte_or_changes_a_move():
    data, shortened = FIRST + LAST, 0
    for bit in range(8 * len(data)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        if (match := resume(bytes(flipped))) is not None:
            assert match == DRAWN.after(len(match.moves)), bit
            shortened += match != DRAWN
    assert shortened  # Some damage looks like a tear, and only the copy keeps the moves after it.


def test_each_original_is_kept_beside_the_real_file_and_stays_private():
    os.mkdir("games")
    os.symlink("games/g.jsonl", "latest")
    for tail in (b'{"a', b'{"b'):
        Path("latest").write_bytes(TEXT + tail)
        os.chmod("latest", 0o600)
        GrowingLog("latest", safari.GAME).save(START)
    originals = sorted(Path("games").glob("g.jsonl.original-*"))
    assert [path.read_bytes()[-1:] for path in originals] == [b"a", b"b"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in originals} == {0o600}


def test_a_log_is_not_rewritten_unless_its_copy_was_made(monkeypatch):
    def fail(descriptor):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        raise OSError(28, "No space left on device")

    Path("g.jsonl").write_bytes(TEXT + b"{")
    monkeypatch.setattr(os, "fsync", fail)
    error_of(OSError, GrowingLog("g.jsonl", safari.GAME).save, START)
    assert Path("g.jsonl").read_bytes() == TEXT + b"{"


def test_the_limit_counts_decompressed_bytes(monkeypatch):
    monkeypatch.setattr(_growing_log, "MAX_FILE_BYTES", len(TEXT))
    Path("g.gz").write_bytes(FIRST + LAST)
    assert error_of(FormatError, GrowingLog, "g.gz", safari.GAME).code == "too_large"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("platform", ["linux", "win32"])
@pytest.mark.parametrize("moment", ["write_lines", "append_lines"])
@pytest.mark.parametrize("name", ["g.gz", "latest"])
def test_of_two_processes_only_one_saves_its_move(monkeypatch, platform, moment, name):
    """The second starts to save just as the first rewrites a torn log, or just as it appends."""
    import filelock  # noqa: F401  Loading it in the second process would make that one too late.

    fork = multiprocessing.get_context("fork")
    has_come = fork.Event()

    def slowed(step, function):
        def call(*arguments, **options):
            if step == moment:
                has_come.set()
            time.sleep(0.15)
            function(*arguments, **options)

        return call

    def save(log, match, waits):
        if waits:
            has_come.wait(30)
        try:
            log.save(match)
        except FormatError as error:
            os._exit(2 if error.code == "log_changed" else 1)

    monkeypatch.setattr(_growing_log, "sys", SimpleNamespace(platform=platform))
    for step in ("write_lines", "append_lines"):
        monkeypatch.setattr(_growing_log, step, slowed(step, getattr(_growing_log, step)))
    Path("g.gz").write_bytes(FIRST + LAST[:20])
    os.symlink("g.gz", "latest")
    matches = [DRAWN, START.play(safari.Draw(0, "discard"))]
    writers = [
        fork.Process(target=save, args=(GrowingLog(path, safari.GAME), match, match is not DRAWN))
        for path, match in zip(["g.gz", name], matches, strict=True)
    ]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    statuses = [writer.exitcode for writer in writers]
    assert sorted(statuses) == [0, 2]
    assert read_log("g.gz") == matches[statuses.index(0)]
