"""Reading a custom deck from a list of words, from JSON, or from CSV. See specs/pix/CARD-LISTS.md."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

from ...core import FormatError, Source, parse_data, parse_json, quote, read_lines
from ...core._arguments import names_wrong_arguments
from ...core._codec.files import not_text
from ...core._codec.typed import MAX_ITEMS
from ._delimiters import DELIMITERS, WIDE_BULLET, as_csv, likely_delimiter, other_marks
from ._folding import MAX_GUESS, fold, why_unguessable
from ._values import Card, Side

MAX_CARDS = MAX_ITEMS
MAX_ALIASES = 20
MAX_BYTES = 16 * 2**20
MAX_COLUMNS = 16_384
HEADER_WITHIN = 100_000  # The header must be within this many characters of the start.

# Excel's first line that names the delimiter, such as "sep=;".
_SEP_LINE = re.compile(r' *"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE)
_FILLER = f' \xa0\u3000"{DELIMITERS}'  # A line that has only these characters counts as empty.


class _Row(NamedTuple):
    """A row, numbered as a spreadsheet shows it. A quoted cell can make it span several lines."""

    number: int
    line: int
    last_line: int = 0
    cells: tuple[str, ...] = ()
    delimiter: str = ","

    def locate(self, error: FormatError) -> FormatError:
        """Add this row's number and line to an error, and return the error."""
        line = error.line or self.line
        if error.code == "torn" and (name := error.details.pop("encoding", None)) == "utf-8":
            # A last character in a legacy encoding looks like a UTF-8 character that was cut short.
            error = not_text(name)
        error.line, error.details["row"] = line, self.number
        error.message = error.message.removeprefix(f"line {line}: ")
        return error.within(f"row {self.number}")


class _Sheet:
    """A file that is read only once. Its first lines are kept in `head`, to find the header and delimiter."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.head: list[str] = []
        self.mixed_marks: str | None = None  # A warning about the first row that has another delimiter.
        self._rest = read_lines(source, encoding=encoding, max_bytes=MAX_BYTES)
        self._read_error: FormatError | None = None
        size = 0
        try:
            for line in self._rest:
                self.head.append(line)
                if (size := size + len(line) + 1) > HEADER_WITHIN:
                    break
        except FormatError as error:
            if error.line is None or error.code == "too_large":
                raise
            self._read_error = error  # It is raised later, when its row number is known.

    def lines(self, skip: int = 0) -> Iterator[str]:
        """The lines of the file, except the first `skip`."""
        yield from chain(self.head[skip:], self._rest)
        if self._read_error:
            raise self._read_error

    def top(self) -> _Row:
        """An imaginary empty row above the first one, which carries the likely delimiter.

        If a "sep=" line names a delimiter, we use it. Otherwise we use the one that is first in most lines.
        """
        if self.head and (named := _SEP_LINE.fullmatch(self.head[0])):
            return _Row(0, 1, 1, (), named[1])  # A spreadsheet does not show that line as a row.
        return _Row(0, 0, 0, (), likely_delimiter(self._filled()))

    def _filled(self) -> list[str]:
        return [line for line in self.head if line.strip(_FILLER)]

    def possible_headers(self) -> Iterator[_Row]:
        """The first rows, as each delimiter in turn would split them."""
        top = self.top()
        skip = top.last_line
        named = top.delimiter if skip else ""  # The delimiter that a "sep=" line names is tried first.
        text = "".join(self.head)
        for delimiter in named + "".join(mark for mark in DELIMITERS if mark.isascii() or mark in text):
            lines = (f"{line}\n" for line in self.head[skip:])
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            last = skip
            with suppress(csv.Error):
                for number, cells in enumerate(reader, 1):
                    first, last = last + 1, skip + reader.line_num
                    if any(cells) and len(cells) <= MAX_COLUMNS:
                        yield _Row(number, first, last, tuple(cells), delimiter)

    def rows_under(self, header: _Row) -> Iterator[_Row]:
        """The rows after the header, except empty ones."""
        delimiter, skip = header.delimiter, header.last_line
        # The reader must be strict, or an unclosed quote would silently run on to a quote in a later cell.
        # But a strict reader also refuses spaces after a closing quote, so we remove those first.
        padding = re.compile(f'(?<!")("(?:"")*+) ++(?={re.escape(delimiter)}|$)')
        number, last = header.number, skip
        # Under a single heading there is nothing to separate, so a Chinese comma is part of the subject.
        has_columns, is_only_line = len(header.cells) != 1, len(self._filled()) == 1

        def lines() -> Iterator[str]:
            for line_number, line in enumerate(self.lines(skip), skip + 1):
                if line and has_columns and line_number == last + 1:  # Other lines continue a quoted cell.
                    line = self._with_delimiter(line, number + 1, delimiter, is_only_line)
                yield (padding.sub(r"\1", line) if '" ' in line else line) + "\n"

        reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for number, cells in enumerate(reader, header.number + 1):
                first, last = last + 1, skip + reader.line_num
                if any(cells):
                    yield _Row(number, first, last, tuple(cells), delimiter)
        except FormatError as error:
            raise _Row(number + 1, last + 1).locate(error) from None
        except csv.Error as error:
            # An unclosed quote can reach the field limit too, but then the row has run over several lines.
            is_one_line = skip + reader.line_num == last + 1
            if "field limit" in str(error) and is_one_line:
                limit = csv.field_size_limit()
                message = f"A cell is larger than the limit of {limit:,} characters."
                fault = FormatError("too_large", message, {"limit": limit})
            else:
                message = (
                    'A quote is unclosed, or text follows the closing one. Inside quotes, write " as "".'
                )
                fault = FormatError("bad_quote", message)
            raise _Row(number + 1, last + 1).locate(fault) from None

    def _with_delimiter(self, line: str, number: int, delimiter: str, is_only_line: bool) -> str:
        """A row's first line, changed so that a CSV reader understands its Chinese punctuation."""
        marks = other_marks(line, delimiter, is_only_line)
        # In a file with ASCII delimiters, a Chinese mark may be meant as text, so we warn about it.
        if marks and delimiter.isascii() and line.strip(_FILLER) and not self.mixed_marks:
            self.mixed_marks = (
                f"Row {number} is split at {quote(min(marks))}, as if it were {quote(delimiter)}. "
                "To keep that mark in a text, put quotes round the text."
            )
        return as_csv(line, delimiter, marks) if marks or not delimiter.isascii() else line


_FIELDS = ("subject", "hint", "aliases")
_SIDE = "(upper|top|lower|bottom)?"
_FIELD = "(?:(subject|word)s?|(hint|clue)s?|(alias|aliases|synonyms?|othernames?)[0-9]*(?:optional)?)?"
_HEADING = re.compile(_SIDE + _FIELD + _SIDE)  # It is matched against a folded cell, such as "upperhint".
# The separators between aliases. Numbers such as 1,000 and 1/2 are not split.
_BETWEEN_ALIASES = re.compile(r"[|;\n，﹐、﹑､；﹔｜／]|(?<!\d)[,/]|[,/](?!\d)")
_NO_ALIASES = ("-", "–", "—", "n/a", "－", "——", "n／a", "ｎ／ａ")
# What spreadsheets save for a formula that failed, in English and the commonest other languages.
_ERROR_VALUE = re.compile(
    r"#(?:N/[ADB]\b|NV\b|GETTING_DATA|¿?(?:NAME|NOM|NOME|NOMBRE|NAAM)\?|¡?(?:REF|VALUE|DIV/0|NUM|NULL|SPILL"
    r"|CALC|ERROR|FIELD|BLOCKED|BUSY|CONNECT|UNKNOWN|BEZUG|WERT|ZAHL|VALEUR|VALORE?|RIF|VERW|WAARDE)!)"
    r"|\bErr:\d{3}\b"
)
_NUMBER = re.compile(r"\d[\d.,．，]*[)%）％]?")
_BULLET = rf"(?:\d+[.)]|[-*•])\s+|{WIDE_BULLET}\s*(?=\S)"  # This is slow to compile, so not at import.
# A separator inside a cell, as in "cat: it purrs". It suggests that the cell has a hint after the subject.
_LIKE_A_HINT = re.compile(r"\S(?:[;\t|﹐、﹑､；﹔｜：﹕＝－]|[,，](?!\d{3})|: |——| [-–—=] )\s?\S")
# Signs of a wrong encoding: a surrogate, the replacement character, or an ISO 2022 escape sequence.
_DAMAGED = re.compile("[\ud800-\udfff\ufffd]|\x1b\\$[@B()]")
_LAYOUTS = (
    "The headings are subject, hint, aliases for a subject in each row, or upper_subject, upper_hint, "
    "upper_aliases and the same for lower for a card in each row."
)


@names_wrong_arguments
def read_cards(source: Source, *, encoding: str | None = None) -> tuple[Card, ...]:
    """Read a deck from a path or a binary file.

    The file may have one word on each line, or be CSV with one subject or one card in each row, or be JSON.

    UTF-8 and UTF-16 are recognised; any other `encoding` must be named. A broken list is a `FormatError`.
    A column that is skipped, or a row that could mean something else, is a `UserWarning`.

    >>> from io import BytesIO
    >>> read_cards(BytesIO(b"cat\\nice cream"))[0].lower
    Side(subject='ice cream', hint='_ _ _ / _ _ _ _ _', aliases=())
    """
    sheet = _Sheet(source, encoding)
    start = "".join(sheet.head).lstrip()
    # A bracket alone does not prove that the file is JSON: a title such as "[Draft] Animals" has one too.
    header = None if re.match(r'\[\s*(\{|"[^"]*"\s*,)', start) else _find_header(sheet)
    notes: list[str] = []
    if header:
        _check_headings(header)
        cards = _from_rows(_card_rows(sheet, header), header, notes)
    elif start.startswith("["):
        cards = _from_json(sheet)
    elif start.startswith(("{", "<")):  # A JSON object, HTML or XML, which is not a list of words.
        raise _Row(1, 1).locate(_no_header())
    else:
        cards = _from_words(sheet, notes)
    if not cards:
        raise FormatError("empty", "The card list is empty: it has no cards.")
    for note in filter(None, [*notes, sheet.mixed_marks]):
        warnings.warn(note, stacklevel=3)  # The caller is above this function and its decorator.
    return cards


class _Header:
    """A row, read as the header. If each row has one subject, there is only one side, whose name is ""."""

    def __init__(self, row: _Row) -> None:
        self.row = row
        known = [(at, key) for at, cell in enumerate(row.cells) if (key := _heading(cell))]
        self.sides = ("upper", "lower") if any(side for _, (side, _) in known) else ("",)
        # `used` maps a column's index to its (side, field). `columns` maps a (side, field) to its indexes.
        self.used = {at: (side, field) for at, (side, field) in known if side in self.sides}
        self.columns: dict[tuple[str, str], list[int]] = {}
        for at, key in self.used.items():
            self.columns.setdefault(key, []).append(at)

    def lacking(self, field: str) -> list[str]:
        """The names of the columns for this field that the header does not have."""
        return [_column(side, field) for side in self.sides if (side, field) not in self.columns]

    def texts(self, row: _Row, side: str, field: str) -> list[str]:
        """A row's text in each column for this side and field. Aliases may have several columns."""
        present = takewhile(lambda at: at < len(row.cells), self.columns.get((side, field), ()))
        return [row.cells[at].replace("\xa0", " ").strip() for at in present]


def _heading(cell: str) -> tuple[str, str] | None:
    """The side and the field that a cell names, if it is a heading."""
    found = _HEADING.fullmatch(fold(cell)) if 0 < len(cell) <= MAX_GUESS else None
    if not found or not found[0]:
        return None
    side_before, _, hint, aliases, side_after = found.groups("")
    if side_before and side_after:
        return None
    side = side_before or side_after
    side = {"top": "upper", "bottom": "lower"}.get(side, side)
    if hint:
        return side, "hint"
    return side, "aliases" if aliases else "subject"


def _column(side: str, field: str) -> str:
    return f"{side}_{field}" if side else field


def _find_header(sheet: _Sheet) -> _Header | None:
    """The first row with headings for subjects and hints, or else the best candidate near the top."""
    filled = [number for number, line in enumerate(sheet.head, 1) if line.strip(_FILLER)]
    filled = filled[sheet.top().last_line :][:5]
    likely = []
    for header in map(_Header, sheet.possible_headers()):
        if not header.lacking("subject") and not header.lacking("hint"):
            return header
        if header.columns and header.row.line in filled and _could_be_header(header, sheet, filled):
            likely.append(header)
    return max(likely, key=lambda header: (len(header.columns), len(header.row.cells)), default=None)


def _could_be_header(header: _Header, sheet: _Sheet, filled: list[int]) -> bool:
    """Whether a row with only some headings is a header. `filled` has the first non-empty lines' numbers."""
    row = header.row
    if len(filled) == 1 and 2 * len(header.used) < len(row.cells):
        return False  # It is a list of words, all on one line.
    if len(header.columns) > 1:
        return True
    # "Word" and "bottom" may be subjects too, so a single heading counts only at the top, or under a title.
    is_wide = sum(map(bool, row.cells)) > 1
    first_line = sheet.head[filled[0] - 1].strip(_FILLER)
    has_title = row.delimiter not in first_line if is_wide else _looks_like_title(filled)
    is_at_top = row.line in (filled[:2] if has_title else filled[:1])
    return is_at_top and (is_wide or not header.lacking("subject"))


def _looks_like_title(numbers: list[int]) -> bool:
    """Whether the first row stands apart: the gap below it is larger than the next two gaps.

    `numbers` has the numbers of the rows that are not empty.
    """
    gaps = [below - above for above, below in pairwise(numbers[:4])]
    return len(gaps) > 1 and gaps[0] > max(gaps[1:])


def _check_headings(header: _Header) -> None:
    def missing(column: str) -> FormatError:
        message = f"The header has no column {column}. {_LAYOUTS}"
        return header.row.locate(FormatError("missing_column", message, {"column": column}))

    if lacking := header.lacking("subject"):
        raise missing(lacking[0])
    for (side, field), positions in header.columns.items():
        if field != "aliases" and len(positions) > 1:
            column = _column(side, field)
            message = f"The header has the column {column} twice. {_LAYOUTS}"
            raise header.row.locate(FormatError("duplicate_column", message, {"column": column}))
    # Hints and aliases are optional, but a misspelt heading is an error, or its column would be lost.
    for at, cell in enumerate(header.row.cells):
        word = "" if at in header.used else re.sub(_SIDE, "", fold(cell[:MAX_GUESS]))
        if (lacking := header.lacking("hint")) and get_close_matches(word, ["hint"], cutoff=0.75):
            raise missing(lacking[0])
        like_aliases = word.startswith("alias") or get_close_matches(word, ["aliases"], cutoff=0.75)
        if (lacking := header.lacking("aliases")) and like_aliases:
            message = f"The heading {quote(cell)} is not understood. Did you mean {' or '.join(lacking)}?"
            raise header.row.locate(FormatError("bad_heading", message, {"heading": cell}))


def _from_words(sheet: _Sheet, notes: list[str]) -> tuple[Card, ...]:
    """Read a list that has no header. Its columns of text are the subject, the hint and the aliases."""
    top = sheet.top()
    rows = _word_rows(sheet.rows_under(top), notes)
    columns: dict[int, list[str]] = {}  # The texts in each column that is not empty, by its index.
    for row in rows:
        for at, cell in enumerate(row.cells[:MAX_COLUMNS]):
            if cell.strip():
                columns.setdefault(at, []).append(cell.strip())
    # A column that has only numbers is taken to number the rows, unless there is no other kind of column.
    with_words = [at for at, cells in columns.items() if not all(map(_NUMBER.fullmatch, cells))]
    used = sorted(with_words or columns)
    if not used:
        return ()
    if len(used) > len(_FIELDS):
        raise rows[0].locate(_no_header())
    may_have_bullets = len(columns) == 1 or not top.delimiter.isascii()
    if may_have_bullets and all(re.match(_BULLET, cell) for cell in columns[used[0]]):
        rows = [_without_bullet(row, used[0]) for row in rows]
    headings = dict(zip(used, _FIELDS, strict=False))
    if len(used) > 1:
        order = ", ".join(headings.values())
        notes.append(f"There is no header, so row {rows[0].number} and the rest are read as: {order}.")
    elif unclear := next((row for row in rows if _LIKE_A_HINT.search("".join(row.cells))), None):
        text = quote("".join(unclear.cells))
        notes.append(f"Row {unclear.number}, {text}, is read as one subject. To give hints, add a header.")
    header = _Header(top._replace(cells=tuple(headings.get(at, "") for at in range(max(columns) + 1))))
    return _from_rows(iter(rows), header, notes)


def _without_bullet(row: _Row, column: int) -> _Row:
    cells = (
        re.sub(_BULLET, "", cell, count=1) if at == column else cell for at, cell in enumerate(row.cells)
    )
    return row._replace(cells=tuple(cells))


def _word_rows(all_rows: Iterator[_Row], notes: list[str]) -> list[_Row]:
    """One row for each subject of a list that has no header. Comments and a title are left out."""
    one_too_many = 2 * MAX_CARDS + 1  # Reading this many subjects is enough to refuse the list.
    non_empty = (row for row in all_rows if "".join(row.cells).strip(_FILLER))
    without_comments = (row for row in non_empty if not _is_comment(row))
    rows = list(islice(without_comments, one_too_many + 1))  # The first row may be a title.
    if len(rows) == 1:  # All the words are on one line.
        return [rows[0]._replace(cells=(cell,)) for cell in rows[0].cells[:one_too_many] if cell.strip()]
    if _looks_like_title([row.number for row in rows]):
        title = rows.pop(0)
        notes.append(
            f"Row {title.number}, {quote(title.cells[0])}, is skipped: it stands apart, like a title."
        )
    return rows


def _is_comment(row: _Row) -> bool:
    """Whether a row is a comment, a Markdown fence, or the name of a group, as in "Animals:"."""
    first, *rest = (cell.strip() for cell in row.cells if cell.strip())
    return first.startswith(("# ", "#\u3000", "＃ ", "＃\u3000", "```")) or (
        first.endswith((":", "：", "﹕")) and not rest
    )


def _from_rows(all_rows: Iterator[_Row], header: _Header, notes: list[str]) -> tuple[Card, ...]:
    most_rows = 2 * MAX_CARDS // len(header.sides)
    rows = list(islice(all_rows, most_rows + 1))
    if len(rows) > most_rows:
        raise rows[-1].locate(_too_many_cards())
    headings = header.row.cells
    filled = {at for row in rows for at, cell in enumerate(row.cells[: len(headings)]) if cell.strip()}
    for at, cell in enumerate(headings):
        if at not in header.used and (cell.strip() or at in filled):
            name = f", {quote(cell.strip())}," if cell.strip() else ""
            notes.append(f"Column {at + 1}{name} is skipped: it is not headed subject, hint or aliases.")
    return _paired([_read_side(row, side, header) for row in rows for side in header.sides])


def _paired(sides: list[Side]) -> tuple[Card, ...]:
    """Make a card from every two sides. If one side is left over, the last card has it twice."""
    return tuple(map(Card, sides[::2], sides[1::2] + sides[-1:]))


def _blanks_hint(subject: str) -> str:
    """The hint for a subject that has none: a blank for each character, and a slash between words."""
    words = unicodedata.normalize("NFC", subject).split()
    uncounted = ("Mn", "Mc", "Me", "Cf")  # Combining marks and invisible format characters get no blank.
    lengths = [sum(unicodedata.category(char) not in uncounted for char in word) for word in words]
    spaced = " / ".join(" ".join("_" * length) for length in lengths)
    return spaced if 0 < len(spaced) <= MAX_GUESS else "_" * min(len(subject), MAX_GUESS)


def _card_rows(sheet: _Sheet, header: _Header) -> Iterator[_Row]:
    """The rows under the header that have text for a card."""
    width = max(count for count, cell in enumerate(header.row.cells, 1) if cell.strip())
    for row in sheet.rows_under(header.row):
        if extra := next(filter(str.strip, row.cells[width:]), None):
            message = (
                f"There are more cells than headings: {quote(extra)} has none. Give its column a heading, "
                f"or put quotes round a text that holds {quote(row.delimiter)}."
            )
            raise row.locate(FormatError("extra_cell", message, {"text": extra[:MAX_GUESS]}))
        cells = {at: cell for at, cell in enumerate(row.cells[:width]) if at in header.used}
        # A file that was joined from several repeats its header, and text copied from Markdown may end with
        # a code fence. Both are skipped.
        repeats = len(cells) == len(header.used) > 1 and all(
            cell.strip().lower() == header.row.cells[at].strip().lower() for at, cell in cells.items()
        )
        if any(map(str.strip, cells.values())) and not repeats and row.cells != ("```",):
            yield row


def _read_side(row: _Row, name: str, header: _Header) -> Side:
    subject, hint = ("".join(header.texts(row, name, field)) for field in ("subject", "hint"))
    texts = (_ERROR_VALUE.sub("", text) for text in header.texts(row, name, "aliases"))
    lists = (text for text in texts if text.lower() not in _NO_ALIASES)
    aliases = (alias.strip() for text in lists for alias in _BETWEEN_ALIASES.split(text))
    side = Side(subject, hint or _blanks_hint(subject), tuple(islice(filter(None, aliases), MAX_ALIASES + 1)))
    try:
        for field, text in (("subject", subject), ("hint", hint)):
            if _ERROR_VALUE.fullmatch(text):
                raise _side_error(
                    name, "spreadsheet_error", field, f"is {text}, a formula's error", text=text
                )
        _check_side(side, name)
    except FormatError as error:
        raise row.locate(error) from None
    return side


def _from_json(sheet: _Sheet) -> tuple[Card, ...]:
    text = "\n".join(sheet.lines())
    # Counting the keys refuses a huge deck before it is parsed. Keys can be written with escapes, so the
    # items are counted again afterwards.
    if len(re.findall(r'"upper"\s*:', text)) > MAX_CARDS:
        raise _too_many_cards()
    data = parse_json(text)
    are_words = all(isinstance(item, str) for item in data)
    if len(data) > (2 * MAX_CARDS if are_words else MAX_CARDS):
        raise _too_many_cards()
    cards: tuple[Card, ...] = (
        _paired([Side(word, _blanks_hint(word)) for word in data])
        if are_words
        else parse_data(data, tuple[Card, ...])
    )
    for number, card in enumerate(cards, 1):
        try:
            _check_side(card.upper, "upper")
            _check_side(card.lower, "lower")
        except FormatError as error:
            error.details["card"] = number
            raise error.within(f"card {number}") from None
    return cards


def _side_error(side: str, code: str, field: str, problem: str, **details: object) -> FormatError:
    column = _column(side, "aliases" if field == "alias" else field)
    return FormatError(code, f"The {f'{side} {field}'.lstrip()} {problem}.", {"column": column, **details})


def _check_side(side: Side, name: str) -> None:
    fault = partial(_side_error, name)
    if len(side.aliases) > MAX_ALIASES:
        raise fault("too_many_aliases", "aliases", f"are more than {MAX_ALIASES}", limit=MAX_ALIASES)
    texts = [("subject", side.subject), ("hint", side.hint), *(("alias", alias) for alias in side.aliases)]
    for field, text in texts:
        if not text.strip():
            raise fault("missing_text", field, "is missing")
        if len(text) > MAX_GUESS:
            problem = f"{quote(text)} is longer than {MAX_GUESS} characters"
            raise fault("too_long", field, problem, limit=MAX_GUESS)
        if _DAMAGED.search(text):
            raise fault("damaged_text", field, f"{quote(text)} has lost a character to a wrong encoding")
        if field != "hint" and (reason := why_unguessable(text)):
            if "?" in text:
                reason += ". A spreadsheet writes ? for what its encoding lacks, so save as CSV UTF-8"
            raise fault("unguessable", field, reason, text=text)


def _no_header() -> FormatError:
    return FormatError("no_header", f"There is no header above the cards. {_LAYOUTS}")


def _too_many_cards() -> FormatError:
    return FormatError("too_many_cards", f"There are more than {MAX_CARDS:,} cards.", {"limit": MAX_CARDS})
