"""Reading and writing text files."""

import codecs
import errno
import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, BinaryIO, TypeAlias

from .._errors import FormatError, quote

MAX_FILE_BYTES = 256 * 2**20
MAX_LINE_CHARS = 16 * 2**20

Source: TypeAlias = str | os.PathLike[str] | IO[bytes]
"""A path, or a file that is open for reading bytes."""

_BLOCK = 2**18
# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNMARKED_LE = re.compile(rb"(?:[\t-~]\0){2}")
_UNMARKED_BE = re.compile(rb"(?:\0[\t-~]){2}")


def read_lines(
    source: Source, *, encoding: str | None = None, max_bytes: int = MAX_FILE_BYTES
) -> Iterator[str]:
    """Yield a text file's lines without their endings, and raise `FormatError` at the first unreadable one.

    UTF-8, UTF-16 and UTF-32 are recognised. Any other `encoding` must be named, and a byte-order mark
    overrules it. Lines end at LF, CRLF or CR, and nowhere else. A missing file is an `OSError`.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            if os.fstat(file.fileno()).st_size > max_bytes:
                raise file_too_large(max_bytes)
            yield from _split(_decode(file, encoding, max_bytes))
    else:
        yield from _split(_decode(source, encoding, max_bytes))


def read_text(source: Source, *, encoding: str | None = None, max_bytes: int = MAX_LINE_CHARS) -> str:
    """Read a whole file as `read_lines` does, and join its lines with LF."""
    return "\n".join(read_lines(source, encoding=encoding, max_bytes=max_bytes))


def file_too_large(limit: int) -> FormatError:
    return FormatError(
        "too_large", f"The file is larger than the limit of {limit:,} bytes.", {"limit": limit}
    )


def _choose_encoding(head: bytes, named: str | None) -> str:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    if named is not None:
        try:
            "a".encode(named)  # Unlike codecs.lookup, this also refuses codecs that are not for text.
        except (LookupError, ValueError):
            message = f"There is no text encoding called {quote(named)}."
            raise FormatError("bad_encoding", message, {"encoding": named}) from None
        return named
    if _UNMARKED_LE.match(head):
        return "utf-16-le"
    return "utf-16-be" if _UNMARKED_BE.match(head) else "utf-8"


def _decode(file: IO[bytes], named: str | None, max_bytes: int) -> Iterator[str]:
    """Yield the text in blocks. All that precedes a fault is yielded first, so that none of it is lost."""
    head = file.read(_BLOCK)
    if isinstance(head, str):
        raise TypeError("The file must be open for reading bytes, with mode 'rb'.")
    encoding = _choose_encoding(head, named)
    decoder = codecs.getincrementaldecoder(encoding)()
    size = 0
    for block in chain([head], iter(lambda: file.read(_BLOCK), b""), [b""]):
        size += len(block)
        if size > max_bytes:
            raise file_too_large(max_bytes)
        before = decoder.getstate()
        fault = None
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError:
            decoder.setstate(before)
            text = _good_start(decoder, block)
            fault = _undecodable(encoding, torn=not block)
        text, nul, _ = text.partition("\0")
        yield text
        if nul:
            raise FormatError("binary", "This is binary data, not text: it holds a zero byte.")
        if fault:
            raise fault


def _good_start(decoder: codecs.IncrementalDecoder, block: bytes) -> str:
    parts = []
    try:
        for index in range(len(block)):
            parts.append(decoder.decode(block[index : index + 1]))
    except UnicodeError:
        pass
    return "".join(parts)


def _undecodable(encoding: str, *, torn: bool) -> FormatError:
    if torn:
        return FormatError("torn", "The file is cut off in the middle of a character.")
    message = (
        f"This is not {encoding.upper()} text, but binary data or another encoding. Save the file as UTF-8."
    )
    return FormatError("bad_encoding", message, {"encoding": encoding})


def _split(blocks: Iterator[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    pieces: list[str] = []
    number, length = 1, 0
    try:
        for block in blocks:
            *ended, rest = newlines.decode(block).split("\n")
            if length + len(ended[0] if ended else rest) > MAX_LINE_CHARS:
                raise line_too_long()
            if ended:
                ended[0] = "".join([*pieces, ended[0]])
                pieces, length = [], 0
                number += len(ended)
                # A mark may start any line: files that were joined, or appended to, have several.
                yield from (line.lstrip("\ufeff") for line in ended)
            pieces.append(rest)
            length += len(rest)
    except FormatError as error:
        if newlines.decode("", final=True):  # A CR was waiting to see whether an LF would follow.
            yield "".join(pieces).lstrip("\ufeff")
            number += 1
        raise error.at_line(number) from None
    if last := "".join(pieces).lstrip("\ufeff"):
        yield last


def line_too_long() -> FormatError:
    """The error for a line, or one JSON value, past `MAX_LINE_CHARS`."""
    message = f"The line is longer than the limit of {MAX_LINE_CHARS:,} characters."
    return FormatError("too_large", message, {"limit": MAX_LINE_CHARS})


def write_lines(path: str | os.PathLike[str], lines: Iterable[str], *, max_bytes: int | None = None) -> None:
    """Write lines as UTF-8. A file that is already there keeps its mode, and stays whole if this fails."""
    if not os.path.basename(path):
        raise IsADirectoryError(errno.EISDIR, "This names a folder, not a file", os.fspath(path))
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):  # A pipe or a device must not be replaced by a file.
        with open(path, "wb") as file:
            return _write(file, lines, max_bytes)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".boardrules-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            _write(file, lines, max_bytes)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.filename == draft:
            error.filename = os.fspath(path)
        raise


def _write(file: BinaryIO, lines: Iterable[str], max_bytes: int | None) -> None:
    size = 0
    for line in lines:
        size += file.write(f"{line}\n".encode())
        if max_bytes is not None and size > max_bytes:
            raise file_too_large(max_bytes)
