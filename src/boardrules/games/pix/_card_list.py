"""People's own cards, from JSON or from CSV as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ...core import MAX_ITEMS, FormatError, Source, not_text, parse_data, parse_json, quote, read_lines
from ._folding import MAX_GUESS, fold, why_unguessable
from ._values import Card, Side

MAX_CARDS = MAX_ITEMS
MAX_ALIASES = 20
MAX_BYTES = 16 * 2**20
MAX_COLUMNS = 16_384
HEADER_WITHIN = 100_000  # characters

_SEP_LINE = re.compile(r' *"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE)


class _Row(NamedTuple):
    """A row, numbered as a spreadsheet shows it. A quoted cell can make it span several lines."""

    number: int
    line: int
    last_line: int = 0
    cells: tuple[str, ...] = ()
    delimiter: str = ","

    def blame(self, error: FormatError) -> FormatError:
        """Name this row in an error, and return the error."""
        line = error.line or self.line
        if error.code == "torn" and (name := error.details.pop("encoding", None)) == "utf-8":
            error = not_text(name)  # A legacy character at the very end looks like a torn one.
        error.line, error.details["row"] = line, self.number
        error.message = error.message.removeprefix(f"line {line}: ")
        return error.within(f"row {self.number}")


class _Sheet:
    """A file that is read once. Only its header can tell the delimiter, so its first lines are kept."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.head: list[str] = []
        self._rest = read_lines(source, encoding=encoding, max_bytes=MAX_BYTES)
        self._fault: FormatError | None = None
        size = 0
        try:
            for line in self._rest:
                self.head.append(line)
                if (size := size + len(line) + 1) > HEADER_WITHIN:
                    break
        except FormatError as error:
            if error.line is None or error.code == "too_large":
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
            raise _Row(line, line).blame(self._fault)

    def possible_headers(self) -> Iterator[_Row]:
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
                        yield _Row(number, first, last, tuple(cells), delimiter)

    def rows_under(self, header: _Row) -> Iterator[_Row]:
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
                    yield _Row(number, first, last, tuple(cells), delimiter)
        except FormatError as error:
            raise _Row(number + 1, last + 1).blame(error) from None
        except csv.Error as error:
            if "field limit" in str(error) and skip + reader.line_num == last + 1:
                limit = csv.field_size_limit()
                message = f"A cell is larger than the limit of {limit:,} characters."
                fault = FormatError("too_large", message, {"limit": limit})
            else:
                message = (
                    'A quote is unclosed, or text follows the closing one. Inside quotes, write " as "".'
                )
                fault = FormatError("bad_quote", message)
            raise _Row(number + 1, last + 1).blame(fault) from None


_SIDE = "(upper|top|lower|bottom)?"
_FIELD = "(?:(subject|word)s?|(hint|clue)s?|(alias|aliases|synonyms?|othernames?)[0-9]*(?:optional)?)?"
_HEADING = re.compile(_SIDE + _FIELD + _SIDE)
_BETWEEN_ALIASES = re.compile(r"[|;\n，；、｜／]|(?<!\d)[,/]|[,/](?!\d)")  # 1,000 and 1/2 stay whole.
_NO_ALIASES = ("-", "–", "—", "n/a")
_DAMAGED = re.compile(
    "[\ud800-\udfff\ufffd]|\x1b\\$[@B()]"
)  # The last is ISO 2022, read as if it were ASCII.
_LAYOUTS = (
    "The headings are subject, hint, aliases for a subject in each row, or upper_subject, upper_hint, "
    "upper_aliases and the same for lower for a card in each row."
)


def read_cards(source: Source, *, encoding: str | None = None) -> tuple[Card, ...]:
    """Read a deck from a path or a binary file: CSV with a card or a subject in each row, or a JSON list.

    UTF-8 and UTF-16 are recognised; any other `encoding` must be named. A broken list is a `FormatError`.
    """
    sheet = _Sheet(source, encoding)
    start = "".join(sheet.head).lstrip()
    # A title may begin with a bracket too, as in "[Draft] Animals".
    header = None if re.match(r"\[\s*\{", start) else _find_header(sheet)
    if header and not header.missing:
        cards = _from_csv(sheet, header)
    elif start.startswith("["):
        cards = _from_json(sheet)
    else:
        sheet.check_head()
        raise _unusable(header, start)
    if not cards:
        raise FormatError("empty", "The card list is empty: it has no cards.")
    return cards


class _Header:
    """What a row would mean as the header. With one subject a row, there is one side, called ""."""

    def __init__(self, row: _Row) -> None:
        self.row = row
        known = [(at, key) for at, cell in enumerate(row.cells) if (key := _heading(cell))]
        self.sides = ("upper", "lower") if any(side for _, (side, _) in known) else ("",)
        self.used = {at: key for at, key in known if key[0] in self.sides}
        self.columns: dict[tuple[str, str], list[int]] = {}
        for at, key in self.used.items():
            self.columns.setdefault(key, []).append(at)
        needed = [(side, field) for side in self.sides for field in ("subject", "hint")]
        self.missing = [_column(*key) for key in needed if key not in self.columns]

    def texts(self, row: _Row, side: str, field: str) -> list[str]:
        present = takewhile(lambda at: at < len(row.cells), self.columns.get((side, field), ()))
        return [row.cells[at].replace("\xa0", " ").strip() for at in present]


def _heading(cell: str) -> tuple[str, str] | None:
    """The side and the field that a cell names, if it is a heading."""
    found = _HEADING.fullmatch(fold(cell)) if 0 < len(cell) <= MAX_GUESS else None
    if not found or not found[0] or (found[1] and found[5]):
        return None
    side = found[1] or found[5] or ""
    field = "hint" if found[3] else "aliases" if found[4] else "subject"
    return {"top": "upper", "bottom": "lower"}.get(side, side), field


def _column(side: str, field: str) -> str:
    return f"{side}_{field}" if side else field


def _find_header(sheet: _Sheet) -> _Header | None:
    """The first row with all the headings needed, or else the one that comes nearest."""
    best = None
    for header in map(_Header, sheet.possible_headers()):
        if not header.missing:
            return header
        if len(header.columns) > (len(best.columns) if best else 0):
            best = header
    return best


def _unusable(header: _Header | None, start: str) -> FormatError:
    if not start.strip(' \t,;"'):
        return FormatError("empty", "The file is empty.")
    if header is None:
        return _Row(1, 1).blame(FormatError("no_header", f"There is no header above the cards. {_LAYOUTS}"))
    message = f"The header has no column {header.missing[0]}. {_LAYOUTS}"
    return header.row.blame(FormatError("missing_column", message, {"column": header.missing[0]}))


def _from_csv(sheet: _Sheet, header: _Header) -> tuple[Card, ...]:
    _check_headings(header)
    most_rows = 2 * MAX_CARDS // len(header.sides)
    rows = list(islice(_card_rows(sheet, header), most_rows + 1))
    if len(rows) > most_rows:
        raise rows[-1].blame(_too_many_cards())
    sides = [_read_side(row, side, header) for row in rows for side in header.sides]
    if len(sides) % 2:
        message = f"Two subjects make a card, but their number is odd ({len(sides):,}). Add or remove one."
        raise rows[-1].blame(FormatError("odd_subjects", message, {"count": len(sides)}))
    return tuple(map(Card, sides[::2], sides[1::2]))


def _check_headings(header: _Header) -> None:
    for (side, field), positions in header.columns.items():
        if field != "aliases" and len(positions) > 1:
            column = _column(side, field)
            message = f"The header has the column {column} twice. {_LAYOUTS}"
            raise header.row.blame(FormatError("duplicate_column", message, {"column": column}))
    # Aliases are optional, so under a wrong heading they would be lost without a word.
    if lacking := [side for side in header.sides if (side, "aliases") not in header.columns]:
        for at, cell in enumerate(header.row.cells):
            word = re.sub(_SIDE, "", fold(cell[:MAX_GUESS]))
            like_aliases = word.startswith("alias") or get_close_matches(word, ["aliases"], cutoff=0.75)
            if like_aliases and at not in header.used:
                wanted = " or ".join(_column(side, "aliases") for side in lacking)
                message = f"The heading {quote(cell)} is not understood. Did you mean {wanted}?"
                raise header.row.blame(FormatError("bad_heading", message, {"heading": cell}))


def _card_rows(sheet: _Sheet, header: _Header) -> Iterator[_Row]:
    """The rows that say something about a card."""
    width = max(count for count, cell in enumerate(header.row.cells, 1) if cell.strip())
    for row in sheet.rows_under(header.row):
        if extra := next(filter(str.strip, row.cells[width:]), None):
            message = (
                f"There are more cells than headings: {quote(extra)} has none. Give its column a heading, "
                f"or put quotes round a text that holds {quote(row.delimiter)}."
            )
            raise row.blame(FormatError("extra_cell", message, {"text": extra[:MAX_GUESS]}))
        cells = {at: cell for at, cell in enumerate(row.cells[:width]) if at in header.used}
        # Files that were joined repeat the header, and one copied from Markdown ends with its fence.
        repeats = len(cells) == len(header.used) and all(
            cell.strip().lower() == header.row.cells[at].strip().lower() for at, cell in cells.items()
        )
        if any(map(str.strip, cells.values())) and not repeats and row.cells != ("```",):
            yield row


def _read_side(row: _Row, name: str, header: _Header) -> Side:
    subject, hint = ("".join(header.texts(row, name, field)) for field in ("subject", "hint"))
    lists = (text for text in header.texts(row, name, "aliases") if text.lower() not in _NO_ALIASES)
    aliases = (alias.strip() for text in lists for alias in _BETWEEN_ALIASES.split(text))
    side = Side(subject, hint, tuple(islice(filter(None, aliases), MAX_ALIASES + 1)))
    try:
        _check_side(side, name)
    except FormatError as error:
        raise row.blame(error) from None
    return side


def _from_json(sheet: _Sheet) -> tuple[Card, ...]:
    text = "\n".join(sheet.lines())
    # Counting keys refuses a huge deck without parsing it. Counting items catches one with escaped keys.
    if len(re.findall(r'"upper"\s*:', text)) > MAX_CARDS or len(data := parse_json(text)) > MAX_CARDS:
        raise _too_many_cards()
    cards: tuple[Card, ...] = parse_data(data, tuple[Card, ...])
    for number, card in enumerate(cards, 1):
        try:
            _check_side(card.upper, "upper")
            _check_side(card.lower, "lower")
        except FormatError as error:
            error.details["card"] = number
            raise error.within(f"card {number}") from None
    return cards


def _check_side(side: Side, name: str) -> None:
    def fault(code: str, field: str, problem: str, **details: object) -> FormatError:
        column = _column(name, "aliases" if field == "alias" else field)
        message = f"The {f'{name} {field}'.lstrip()} {problem}."
        return FormatError(code, message, {"column": column, **details})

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


def _too_many_cards() -> FormatError:
    return FormatError("too_many_cards", f"There are more than {MAX_CARDS:,} cards.", {"limit": MAX_CARDS})
