"""CSV as spreadsheets save it: encodings, delimiters, quotes, and row numbers for errors."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from ...core import FormatError, Source, quote, read_lines

MAX_BYTES = 16 * 2**20
MAX_COLUMNS = 16_384
HEADER_WITHIN = 100_000  # characters

_SEP_LINE = re.compile(r' *"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE)
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_WORKBOOK_MARKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    """A row, numbered as a spreadsheet shows it. A quoted cell can make it span several lines."""

    number: int
    line: int
    last_line: int = 0
    cells: tuple[str, ...] = ()
    delimiter: str = ","

    def blame(self, error: FormatError) -> FormatError:
        """Name this row in an error, and return the error."""
        error.details["row"] = self.number
        error.line = error.line or self.line
        return error.within(f"row {self.number}")


class Sheet:
    """A file that is read once. Only its header can tell the delimiter, so its first lines are kept."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        data = _read_bytes(source)
        _check_kind(data, encoding)
        self.head: list[str] = []
        self._rest = _lines(data, encoding)
        self._fault: FormatError | None = None
        size = 0
        try:
            for line in self._rest:
                self.head.append(line)
                if (size := size + len(line) + 1) > HEADER_WITHIN:
                    break
        except FormatError as error:
            self._fault = error  # It waits until its row can be told.

    def lines(self, skip: int = 0) -> Iterator[str]:
        """The lines of the file, but for the first `skip`."""
        yield from chain(self.head[skip:], self._rest)
        if self._fault:
            raise self._fault

    def check_head(self) -> None:
        """Raise the fault that cut `head` short, if one did."""
        if self._fault:
            line = len(self.head) + 1
            raise Row(line, line).blame(self._fault)

    def possible_headers(self) -> Iterator[Row]:
        """The first rows, as each delimiter in turn would split them."""
        named = _SEP_LINE.fullmatch(self.head[0]) if self.head else None
        skip = 1 if named else 0  # A spreadsheet does not show that line as a row.
        for delimiter in (named[1] if named else "") + ",;\t|":
            lines = (f"{line}\n" for line in self.head[skip:])
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            last = skip
            with suppress(csv.Error):
                for number, cells in enumerate(reader, 1):
                    first, last = last + 1, skip + reader.line_num
                    if any(cells) and len(cells) <= MAX_COLUMNS:
                        yield Row(number, first, last, tuple(cells), delimiter)

    def rows_under(self, header: Row) -> Iterator[Row]:
        """The rows after the header, but for empty ones."""
        delimiter, skip = header.delimiter, header.last_line
        # Only a strict reader notices a quote that a later cell's closes, but it minds spaces after one.
        padding = re.compile(f'(?<!")("(?:"")*+) ++(?={re.escape(delimiter)}|$)')
        lines = (
            padding.sub(r"\1", line) + "\n" if '" ' in line else line + "\n" for line in self.lines(skip)
        )
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        number, last = header.number, skip
        try:
            for number, cells in enumerate(reader, header.number + 1):
                first, last = last + 1, skip + reader.line_num
                if any(cells):
                    yield Row(number, first, last, tuple(cells), delimiter)
        except FormatError as error:
            raise Row(number + 1, last + 1).blame(error) from None
        except csv.Error as error:
            if "field limit" in str(error) and skip + reader.line_num == last + 1:
                fault = _too_large("A cell", csv.field_size_limit(), "characters")
            else:
                message = (
                    'A quote is unclosed, or text follows the closing one. Inside quotes, write " as "".'
                )
                fault = FormatError("bad_quote", message)
            raise Row(number + 1, last + 1).blame(fault) from None


def _read_bytes(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _read_bytes(file)
    data = bytearray()
    while block := source.read(2**20):
        if isinstance(block, str):
            raise TypeError("The file must be open for reading bytes, with mode 'rb'.")
        data += block
        if len(data) > MAX_BYTES:
            raise _too_large("The file", MAX_BYTES, "bytes")
    return bytes(data)


def _too_large(what: str, limit: int, unit: str) -> FormatError:
    return FormatError("too_large", f"{what} is larger than the limit of {limit:,} {unit}.", {"limit": limit})


def _check_kind(data: bytes, encoding: str | None) -> None:
    """Refuse what would decode without complaint, or with the wrong one, but is not what it is read as."""
    if data.startswith(_WORKBOOK_MARKS):
        raise FormatError("binary", "This is a workbook or other binary data, not text. Save it as CSV.")
    if encoding is None:
        if data.isascii() and re.search(rb"\x1b\$[@B()]", data):
            message = "This is ISO 2022 text. Save it as UTF-8, or name its encoding, such as iso2022_jp."
            raise FormatError("bad_encoding", message, {"encoding": "utf-8"})
        return
    try:
        reads_utf8 = "é".encode().decode(encoding, "replace") == "é"
    except (LookupError, ValueError):
        message = f"There is no text encoding called {quote(encoding)}."
        raise FormatError("bad_encoding", message, {"encoding": encoding}) from None
    if not reads_utf8 and _is_unmarked_utf8(data):
        message = f"This is UTF-8 text, which {quote(encoding)} would garble. Name no encoding."
        raise FormatError("bad_encoding", message, {"encoding": encoding})


def _is_unmarked_utf8(data: bytes) -> bool:
    """Whether this is UTF-8 beyond ASCII, as legacy text of several words all but never is by chance."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    return not (text.isascii() or text.startswith("\ufeff") or "\0" in text)


def _lines(data: bytes, encoding: str | None) -> Iterator[str]:
    """Core's decoder, with advice that suits spreadsheets. An error's place is left for the caller to say."""
    try:
        yield from read_lines(io.BytesIO(data), encoding=encoding)
    except FormatError as error:
        error.message = error.message.removeprefix(f"line {error.line}: ")
        # A legacy character at the very end looks like a torn one, so the two get the same advice.
        if error.code in ("bad_encoding", "torn") and not data.startswith(_MARKS):
            name = encoding or "utf-8"
            error.code, error.details = "bad_encoding", {"encoding": name}
            error.message = (
                f"The file is not {name.upper()} text. Save it as UTF-8, or name its encoding: "
                "cp949 for Korean, cp950 for Big5, cp1252 for Western Europe."
            )
        raise
