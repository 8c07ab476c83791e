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
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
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
        self.head: list[str] = []
        self._rest = _lines(_read_bytes(source), encoding)
        self._fault: FormatError | None = None
        size = 0
        try:
            for line in self._rest:
                self.head.append(line)
                if (size := size + len(line) + 1) > HEADER_WITHIN:
                    break
        except FormatError as error:
            if error.line is None:
                raise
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


def _lines(data: bytes, encoding: str | None) -> Iterator[str]:
    """Core's decoder, guarded against the legacy encodings that spreadsheets still write."""
    if data.startswith(_WORKBOOK_MARKS):
        raise FormatError("binary", "This is a workbook or other binary data, not text. Save it as CSV.")
    if encoding is None and data.isascii() and re.search(rb"\x1b\$[@B()]", data):
        message = "This is ISO 2022 text. Save it as UTF-8, or name its encoding, such as iso2022_jp."
        raise FormatError("bad_encoding", message, {"encoding": "utf-8"})
    if encoding is not None and _would_garble_utf8(data, encoding):
        message = f"This is UTF-8 text, which {quote(encoding)} would garble. Name no encoding."
        raise FormatError("bad_encoding", message, {"encoding": encoding})
    count = 0
    try:
        for line in read_lines(io.BytesIO(data), encoding=encoding):
            count += 1
            yield line
    except FormatError as error:
        if error.code not in ("bad_encoding", "torn") or data.startswith((*_WIDE_MARKS, codecs.BOM_UTF8)):
            error.message = error.message.removeprefix(f"line {error.line}: ")
            raise
        if encoding is not None and not _is_encoding(encoding):
            raise FormatError("bad_encoding", error.message.removeprefix("line 1: "), error.details) from None
        # A legacy character at the very end looks like a torn one, so the two get the same advice.
        name = encoding or "utf-8"
        message = (
            f"The file is not {name.upper()} text. Save it as UTF-8, or name its encoding: "
            "cp949 for Korean, cp950 for Big5, cp1252 for Western Europe."
        )
        fault = FormatError("bad_encoding", message, {"encoding": name})
        fault.line = count + 1
        raise fault from None


def _is_encoding(name: str) -> bool:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def _would_garble_utf8(data: bytes, encoding: str) -> bool:
    """Whether this is UTF-8 beyond ASCII, as legacy text of several words all but never is by chance."""
    if data.isascii() or data.startswith(codecs.BOM_UTF8) or b"\0" in data:
        return False
    try:
        data.decode()
        return "é".encode().decode(encoding, "replace") != "é"
    except (LookupError, ValueError):
        return False
