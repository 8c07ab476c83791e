"""A log that grows move by move, and loses nothing to a crash or to another writer."""

import json
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BytesIO
from itertools import count, islice

from ..core import BoardRulesError, FormatError, Game, Match, read_lines
from ..core._codec.files import (
    GZIP_MAGIC,
    MAX_FILE_BYTES,
    append_lines,
    file_too_large,
    gzip_fault,
    is_gzip_name,
    write_lines,
)
from ._log_file import read_log, to_lines

_BLOCK_BYTES = 4096


class GrowingLog:
    """A log to which moves are appended, and which other programs may change in the meantime.

    `match` is what the file held when it was last read or saved, or `None`. `torn_at` is the number of the
    line that a crash left incomplete, or `None`.
    """

    match: Match | None
    torn_at: int | None
    _size: int
    _is_compressed: bool
    _lacks_last_ending: bool
    _fingerprint: tuple[int, ...] | None
    _good_lines: list[str] | None
    """If nothing can be appended to the file as it is, the lines with which it must first be rewritten."""

    def __init__(self, path: str, game: Game) -> None:
        self.path, self._game = path, game
        self._read()

    def save(self, match: Match) -> str | None:
        """Add the moves that the file lacks. If it has any that the match lacks, raise `log_changed`.

        If the file had to be rewritten, return the name of the copy that keeps its original bytes.
        """
        if match is self.match and self.torn_at is None:
            return None
        copies: list[str] = []
        while True:
            with _locked(self.path):
                if _fingerprint(self.path) != self._fingerprint:
                    self._catch_up(match)
                if self._good_lines is None:
                    self._append(match)
                    return copies[0] if copies else None
                # This replaces the file that we have locked. So we must lock the new one, and read it.
                copies.append(_copy_beside(self.path))
                write_lines(self.path, self._good_lines)
                self._fingerprint = ()

    def _append(self, match: Match) -> None:
        if lines := to_lines(match, since=0 if self.match is None else len(self.match.moves) + 1):
            if self._lacks_last_ending:
                lines.insert(0, "")
            if (size := self._size + sum(len(line.encode()) + 1 for line in lines)) > MAX_FILE_BYTES:
                raise file_too_large(MAX_FILE_BYTES).within(self.path)
            append_lines(self.path, lines, compress=self._is_compressed)
            self._size, self._lacks_last_ending = size, False
        self.match = match
        self._fingerprint = _fingerprint(self.path)  # Set last, so that Ctrl-C forces a new read.

    def _catch_up(self, match: Match) -> None:
        with suppress(BoardRulesError):
            self._read()
            if self.match is None or self.match == match.after(min(len(self.match.moves), len(match.moves))):
                return
        self._fingerprint = ()
        raise FormatError("log_changed", f"Another program has changed {self.path}, so it is left as it is.")

    def _read(self) -> None:
        fingerprint, self._fingerprint = _fingerprint(self.path), ()
        self.match = self.torn_at = self._good_lines = None
        self._size, self._is_compressed, self._lacks_last_ending = 0, is_gzip_name(self.path), False
        if os.path.isfile(self.path) and os.path.getsize(self.path):
            try:
                with open(self.path, "rb") as file:
                    self._load(file.read(MAX_FILE_BYTES + 1))
            except BoardRulesError as error:
                raise error.within(self.path) from None
        self._fingerprint = fingerprint  # Set last, so that Ctrl-C forces a new read.

    def _load(self, data: bytes) -> None:
        self._is_compressed = data.startswith(GZIP_MAGIC)
        text, is_whole = _decompress(data) if self._is_compressed else (data, True)
        if max(len(data), len(text)) > MAX_FILE_BYTES:
            raise file_too_large(MAX_FILE_BYTES)
        try:
            self.match = read_log(BytesIO(text), game=self._game)
            self.torn_at = None if is_whole else sum(1 for _ in read_lines(BytesIO(text))) + 1
        except BoardRulesError as error:
            if error.code == "empty" and not is_whole:
                raise gzip_fault(EOFError()) from None
            # A power cut can leave zeros where the last bytes should be.
            ends_in_zeros = error.code == "binary" and 0 not in text.rstrip(b"\0")
            if error.match is None or not (error.code == "torn" or ends_in_zeros):
                raise
            self.match, self.torn_at = error.match, error.line
        self._size, self._lacks_last_ending = len(text), not text.endswith(b"\n")
        is_utf8 = json.detect_encoding(text).startswith("utf-8")
        if self.torn_at or not is_utf8 or (is_gzip_name(self.path) and not self._is_compressed):
            # The lines are copied as text, which keeps fields that we do not know.
            self._good_lines = list(islice(read_lines(BytesIO(text)), self.torn_at and self.torn_at - 1))


def _decompress(data: bytes) -> tuple[bytes, bool]:
    """The text in gzip data that may be cut off or end in zeros, and whether the data is whole.

    Zeros that a power cut left would decompress to nonsense, so they are set aside. But a member's last field
    ends in zeros too. We use `zlib`, because it tests the checksum even without them, and `gzip` does not.
    """
    text, end = bytearray(), len(data.rstrip(b"\0"))
    member = zlib.decompressobj(wbits=31)  # 31 means that the data has gzip's header and trailer.
    for start in range(0, end, _BLOCK_BYTES):
        block = data[start : min(start + _BLOCK_BYTES, end)]
        while block and len(text) <= MAX_FILE_BYTES:
            if not member.eof:
                try:
                    text += member.decompress(block)
                except zlib.error as error:
                    raise gzip_fault(error) from None
                block = member.unused_data
            elif block := block.lstrip(b"\0"):  # There may be zeros between members.
                member = zlib.decompressobj(wbits=31)
    with suppress(zlib.error):
        member.decompress(data[end : end + _BLOCK_BYTES])
        return bytes(text), member.eof and not member.unused_data
    return bytes(text), False


def create_numbered(start: str, end: str = "", mode: int = 0o666) -> str:
    """Create an empty file under the first free name, such as `{start}1{end}`, and return that name."""
    for number in count(1):
        with suppress(FileExistsError):
            os.close(os.open(name := f"{start}{number}{end}", os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
            break
    return name


def _copy_beside(path: str) -> str:
    """Copy a file to a new name in its folder, and return that name. `verify` skips such a name."""
    path = os.path.realpath(path) if os.path.islink(path) else path
    # A log holds secrets, so the copy must not be easier to read than the original.
    name = create_numbered(f"{path}.original-", mode=os.stat(path).st_mode & 0o666 | 0o600)
    with open(path, "rb") as original, open(name, "wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    return name


def _fingerprint(path: str) -> tuple[int, ...] | None:
    if not os.path.isfile(path):
        return None
    found = os.stat(path)
    return found.st_ino, found.st_size, found.st_mtime_ns


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Lock the file, so that no other writer can change it between our check and our write."""
    if sys.platform == "win32":
        # Windows cannot replace a file that is open, so a second file is locked. filelock removes that file
        # afterwards. On other systems it would leave one beside every log.
        from filelock import FileLock

        open(path, "ab").close()
        with FileLock(f"{os.path.realpath(path)}.lock") if os.path.isfile(path) else nullcontext():
            yield
        return
    import fcntl

    while True:
        with open(path, "ab") as file:
            with suppress(OSError):  # Some file systems have no locks.
                fcntl.flock(file, fcntl.LOCK_EX)
            # While we waited, the lock's holder may have replaced the file.
            if os.path.exists(path) and os.path.samestat(os.fstat(file.fileno()), os.stat(path)):
                yield
                return
