"""Reading and writing text files."""

import errno
import gzip
import io
import json
import os
import re
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import IO, Any, BinaryIO, TypeAlias

from .._arguments import names_wrong_arguments
from .._errors import FormatError, quote

MAX_FILE_BYTES = 256 * 2**20
MAX_LINE_CHARS = 16 * 2**20

Source: TypeAlias = str | os.PathLike[str] | IO[bytes]
"""A path, or a file that is open for reading bytes."""

GZIP_MAGIC = b"\x1f\x8b"
GZIP_ERRORS = (EOFError, gzip.BadGzipFile, zlib.error)
BAD_TEXT = re.compile("[\0\ud800-\udfff]")
# The first bytes of a UTF-8 or UTF-16 character, when the file ends in the middle of it.
_PARTIAL_CHARACTER = re.compile("[\udcc2-\udcf4][\udc80-\udcbf]{0,2}|[\ud800-\udbff]")


@names_wrong_arguments
def read_lines(
    source: Source, *, encoding: str | None = None, max_bytes: int = MAX_FILE_BYTES
) -> Iterator[str]:
    """Yield a text file's lines without their endings, and raise `FormatError` at the first unreadable one.

    UTF-8, UTF-16 and UTF-32 are recognised. Any other `encoding` must be named, and a byte-order mark
    overrules it. Lines end at LF, CRLF or CR, and nowhere else. A missing file is an `OSError`.
    A path to a gzip file is decompressed, and `max_bytes` limits the decompressed size.
    """
    if isinstance(source, str | os.PathLike) and _is_larger(source, max_bytes):
        raise file_too_large(max_bytes)
    with open_bytes(source) if isinstance(source, str | os.PathLike) else nullcontext(source) as file:
        counted = _LimitedReader(file, max_bytes)
        data = io.BufferedReader(counted)
        try:
            head = data.peek(4)
        except FormatError as error:
            raise error.at_line(1) from None
        name = _encoding(head, encoding)
        # Both handlers turn a bad byte into a lone surrogate, so that we can report the line that holds it.
        errors = "surrogatepass" if name.startswith(("utf-16", "utf-32")) else "surrogateescape"
        text, number = io.TextIOWrapper(data, name, errors), 1
        try:
            while line := text.readline(MAX_LINE_CHARS + 1):
                if len(line) > MAX_LINE_CHARS and line[-1] != "\n":
                    raise line_too_long()
                if "\0" in line:
                    raise _binary() if line.endswith("\n") else _binary({"last_line": True})
                if not line.isascii() and (bad := BAD_TEXT.search(line)):
                    raise not_text(name, torn=bool(_PARTIAL_CHARACTER.fullmatch(line, bad.start())))
                # Any line may start with a byte-order mark, if files were joined or appended to.
                if line := line.lstrip("\ufeff"):
                    yield line.removesuffix("\n")
                number += 1
        except UnicodeError:
            fault = _binary() if number == 1 and head[:1] == b"\0" else not_text(name, torn=counted.has_ended)
            raise fault.at_line(number) from None
        except FormatError as error:
            raise error.at_line(number) from None


@names_wrong_arguments
def read_text(source: Source, *, encoding: str | None = None, max_bytes: int = MAX_LINE_CHARS) -> str:
    """Read a whole file as `read_lines` does, and join its lines with LF."""
    return "\n".join(read_lines(source, encoding=encoding, max_bytes=max_bytes))


def file_too_large(limit: int) -> FormatError:
    return FormatError(
        "too_large", f"The file is larger than the limit of {limit:,} bytes.", {"limit": limit}
    )


def is_gzip_name(path: str | os.PathLike[str]) -> bool:
    """Whether a path ends in `.gz`, or is a symbolic link to a path that does."""
    return any(os.fsdecode(name).lower().endswith(".gz") for name in (path, os.path.realpath(path)))


@contextmanager
def open_bytes(path: str | os.PathLike[str]) -> Iterator[Any]:
    """Open a file for reading, and decompress it if it is gzip.

    The name does not matter: a link may have any name, and in 0.1.0 a `.gz` file could be plain text.
    """
    with open(path, "rb") as file:
        yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file


def _is_larger(path: str | os.PathLike[str], limit: int) -> bool:
    """Whether a file is over the limit. This runs first, because it is 100 times as fast as judging."""
    if not os.path.isfile(path):  # A pipe can be read only once.
        return False
    with open_bytes(path) as file, suppress(*GZIP_ERRORS):
        return bool(file.seek(limit) == limit and file.read(1))
    return False


class _LimitedReader(io.RawIOBase):
    """Reads a file, and raises an error after `limit` bytes. Closing the reader leaves the file open."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, limit: int) -> None:
        # If a block is damaged, gzip's `read` loses the good data before the damage. `read1` returns it.
        self._read = file.read1 if isinstance(file, gzip.GzipFile) else file.read
        self._limit, self._size, self.has_ended = limit, 0, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            block = self._read(len(buffer))
        except GZIP_ERRORS as error:
            raise gzip_fault(error) from None
        if isinstance(block, str):
            raise TypeError("The file must be open for reading bytes, with mode 'rb'.")
        self._size, self.has_ended = self._size + len(block), not block
        if self._size > self._limit:
            raise file_too_large(self._limit)
        buffer[: len(block)] = block
        return len(block)


def _encoding(head: bytes, named: str | None) -> str:
    found = json.detect_encoding(head)
    if named is None or found in ("utf-8-sig", "utf-16", "utf-32"):  # These three have a byte-order mark.
        return found.removesuffix("-sig")
    try:
        "a".encode(named)  # Unlike codecs.lookup, this also refuses codecs that are not for text.
    except (LookupError, ValueError):
        message = f"There is no text encoding called {quote(named)}."
        raise FormatError("bad_encoding", message, {"encoding": named}) from None
    return named


def gzip_fault(error: Exception) -> FormatError:
    """The error for one of `GZIP_ERRORS`."""
    # If the file ends between a member's two magic bytes, `gzip` reports the first one as a wrong magic.
    if isinstance(error, EOFError) or repr(GZIP_MAGIC[:1]) in str(error):
        return FormatError("torn", "The compressed file is cut off, or damaged so that it seems to be.")
    return FormatError("bad_gzip", f"The compressed file is damaged: {error}.")


def _binary(details: dict[str, Any] | None = None) -> FormatError:
    return FormatError("binary", "This is binary data, not text: it holds a zero byte.", details)


def not_text(encoding: str, *, torn: bool = False) -> FormatError:
    """The error for bytes that do not decode."""
    details = {"encoding": encoding}
    if torn:
        return FormatError("torn", "The file is cut off in the middle of a character.", details)
    message = (
        f"This is not {encoding.upper()} text, but binary data or another encoding. Save the file as UTF-8."
    )
    return FormatError("bad_encoding", message, details)


def line_too_long() -> FormatError:
    """The error for a line, or one JSON value, that is longer than `MAX_LINE_CHARS`."""
    message = f"The line is longer than the limit of {MAX_LINE_CHARS:,} characters."
    return FormatError("too_large", message, {"limit": MAX_LINE_CHARS})


def write_lines(path: str | os.PathLike[str], lines: Iterable[str], *, max_bytes: int | None = None) -> None:
    """Write lines as UTF-8. A file that is already there keeps its mode, and stays whole if this fails."""
    if not os.path.basename(path):
        raise IsADirectoryError(errno.EISDIR, "This names a folder, not a file", os.fspath(path))
    target, compress = os.path.realpath(path), is_gzip_name(path)
    temporary = os.path.join(os.path.dirname(target), f".boardrules-{os.urandom(8).hex()}.tmp")
    with _errors_naming(path, temporary):
        try:
            mode = os.stat(path).st_mode
        except FileNotFoundError:
            mode = None
        if mode is not None and not stat.S_ISREG(mode):  # A pipe or a device must not be replaced by a file.
            with open(path, "wb") as file:
                return _write(file, lines, compress, max_bytes)
        if mode is not None:
            # Fail if the file is read-only. `os.replace` needs write permission only on the folder.
            open(path, "ab").close()
        try:
            with open(temporary, "xb") as file:
                if mode is not None:
                    os.chmod(temporary, stat.S_IMODE(mode))
                _write(file, lines, compress, max_bytes)
            os.replace(temporary, target)
        except BaseException:
            with suppress(OSError):
                os.unlink(temporary)
            raise


def append_lines(path: str | os.PathLike[str], lines: Iterable[str], *, compress: bool) -> None:
    """Add lines to a UTF-8 file, or create it. A crash can damage only the lines that are being added."""
    with _errors_naming(path), open(path, "ab") as file:
        _write(file, lines, compress, None)


@contextmanager
def _errors_naming(path: str | os.PathLike[str], temporary: str | None = None) -> Iterator[None]:
    """Make errors name the path that the caller gave, and not the temporary file."""
    try:
        yield
    except OSError as error:
        if error.filename in (None, temporary):
            error.filename = os.fspath(path)
            del error.filename2
        raise
    except FormatError as error:
        raise error.within(os.fspath(path)) from None


def _write(file: BinaryIO, lines: Iterable[str], compress: bool, max_bytes: int | None) -> None:
    size = 0
    # The gzip header gets no file name and no time, so the same lines always give the same bytes.
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if compress else nullcontext(file) as out:
        for line in lines:
            size += len(data := f"{line}\n".encode())
            if max_bytes is not None and size > max_bytes:
                raise file_too_large(max_bytes)
            out.write(data)
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())
