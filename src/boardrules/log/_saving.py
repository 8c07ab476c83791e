"""Saving without losing data: outputs that never overwrite a log, and a log that grows move by move."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from ..core import BoardRulesError, FormatError, Game, Match, read_lines
from ..core._codec.files import (
    GZIP_ERRORS,
    MAX_FILE_BYTES,
    MAX_LINE_CHARS,
    append_lines,
    file_too_large,
    is_gzip_name,
    open_bytes,
    write_lines,
)
from ..core._codec.json_text import json_document
from ._log_file import read_log, to_lines

Path = str | os.PathLike[str]

_FORMAT = re.compile(rb'"format"\s*:\s*"boardrules(-[a-z]+)?"')
_KINDS = {None: "log", b"-record": "record"}


def write_output(
    path: Path, lines: Iterable[str], *, may_replace: Callable[[Path], bool] | None = None
) -> None:
    """Write a page, a picture or any other output, after `check_output`."""
    check_output(path, may_replace)
    write_lines(path, lines)


def check_output(path: Path, may_replace: Callable[[Path], bool] | None = None) -> None:
    """Refuse a path that holds a log or a record, even a damaged one, unless `may_replace` allows it."""
    if os.path.isfile(path) and (kind := _kind_of(path)) and not (may_replace and may_replace(path)):
        raise _would_replace(path, f"holds a game's {kind}")


def _would_replace(path: Path, why: str) -> FormatError:
    message = f"{os.fspath(path)} {why}, and is left as it is. Choose another name, or move it."
    return FormatError("would_replace", message, {"file": os.fspath(path)})


def _kind_of(path: Path) -> str | None:
    """`"log"`, `"record"` or `None`. It searches the raw bytes, so that a damaged log is protected too."""
    data = bytearray()
    with open_bytes(path) as file, suppress(*GZIP_ERRORS):
        while len(data) < MAX_LINE_CHARS and (block := file.read1(2**16)):
            data += block
    text = bytes(data).replace(b"\0", b"")  # So that UTF-16 looks like UTF-8.
    found = None if text.startswith(b"<") else _FORMAT.search(text)
    return _KINDS.get(found[1]) if found else None


class SimulationLogs:
    """The log files of a simulation. Before any game is played, it checks that it may overwrite them."""

    def __init__(self, folder: Path, game: Game, games: int) -> None:
        self._stem, self._digits = os.path.join(folder, f"{game.name}-"), len(str(games))
        os.makedirs(folder, exist_ok=True)
        for name in sorted(os.listdir(folder)):
            if (found := re.search(r"-([0-9]+)\.jsonl$", name)) and 1 <= int(found[1]) <= games:
                self._free_path(int(found[1]))

    def write(self, number: int, lines: list[str]) -> None:
        write_lines(self._free_path(number), lines)

    def _free_path(self, number: int) -> str:
        path = f"{self._stem}{number:0{self._digits}}.jsonl"
        if os.path.isfile(path) and os.path.getsize(path) and not _is_simulated(path, number):
            raise _would_replace(path, "was not written by a simulation")
        return path


def _is_simulated(path: str, number: int) -> bool:
    """Whether a log has a simulation's header, and no move with `meta`. A person's moves have `meta`."""
    lines = enumerate(read_lines(path), 1)
    with suppress(FormatError, StopIteration):
        match json_document(next(lines)[1], 1, lines):
            case {"format": "boardrules", "seed": str(seed), "meta": {"bots": list()}}:
                return seed.endswith(f"-{number}") and not any('"meta":' in line for _, line in lines)
    return False


class GrowingLog:
    """A log to which moves are appended, and which other programs may change in the meantime.

    `match` is what the file held when it was last read or saved, or `None`. `torn_at` is the number of the
    line that a crash left incomplete, or `None`.
    """

    match: Match | None
    torn_at: int | None
    _size: int
    _fingerprint: tuple[int, ...] | None
    _prefix: list[str] | None
    """The lines to write before any new ones. `None` means that the file must first be rewritten as UTF-8."""

    def __init__(self, path: str, game: Game) -> None:
        self.path, self._game = path, game
        self._read()

    def save(self, match: Match) -> None:
        """Add the moves that the file lacks. If it has any that the match lacks, raise `log_changed`."""
        if match is self.match and self.torn_at is None:
            return
        with _locked(self.path):
            if _fingerprint(self.path) != self._fingerprint:
                self._catch_up(match)
            lines = to_lines(match, since=0 if self.match is None else len(self.match.moves) + 1)
            if self._prefix is None:  # Copy the good lines as text, which keeps fields that we do not know.
                good = list(islice(read_lines(self.path), self.torn_at and self.torn_at - 1))
                write_lines(self.path, good)
                self._size, self._prefix = sum(len(line.encode()) + 1 for line in good), []
            lines = self._prefix + lines
            if (size := self._size + sum(len(line.encode()) + 1 for line in lines)) > MAX_FILE_BYTES:
                raise file_too_large(MAX_FILE_BYTES).within(self.path)
            append_lines(self.path, lines)
            self.match, self.torn_at, self._prefix, self._size = match, None, [], size
            self._fingerprint = _fingerprint(self.path)  # Set last, so that Ctrl-C forces a new read.

    def _catch_up(self, match: Match) -> None:
        with suppress(BoardRulesError):
            self._read()
            if self.match is None or self.match == match.after(min(len(self.match.moves), len(match.moves))):
                return
        self._fingerprint = ()
        raise FormatError("log_changed", f"Another program has changed {self.path}, so it is left as it is.")

    def _read(self) -> None:
        self._fingerprint = _fingerprint(self.path)
        self.match, self.torn_at, self._prefix, self._size = None, None, [], 0
        if not (os.path.isfile(self.path) and os.path.getsize(self.path)):
            return
        try:
            self.match = read_log(self.path, game=self._game)
        except BoardRulesError as error:
            if error.match is None or not (error.code == "torn" or _ends_in_zeros(error, self.path)):
                raise error.within(self.path) from None
            self.match, self.torn_at = error.match, error.line
        with open(self.path, "rb") as file:
            is_utf8 = json.detect_encoding(file.read(4)).startswith("utf-8")
            self._size = file.seek(-1, os.SEEK_END) + 1
            is_plain = is_utf8 and not (self.torn_at or is_gzip_name(self.path))
            if not is_plain:
                self._prefix = None
            elif file.read() != b"\n":
                self._prefix = [""]  # This ends the last line.


def _ends_in_zeros(error: BoardRulesError, path: str) -> bool:
    """A power cut can leave zeros where the last bytes should be."""
    if error.code != "binary":
        return False
    with open(path, "rb") as file:
        return 0 not in file.read().rstrip(b"\0")


def _fingerprint(path: str) -> tuple[int, ...] | None:
    if not os.path.isfile(path):
        return None
    found = os.stat(path)
    return found.st_ino, found.st_size, found.st_mtime_ns


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Lock the file, so that no other writer can change it between our check and our write."""
    if sys.platform == "win32":  # Windows has no `flock`, and cannot replace a file that is open.
        yield
        return
    import fcntl

    with open(path, "ab") as file:
        with suppress(OSError):  # Some file systems have no locks.
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
