"""People's own cards, from a spreadsheet's CSV or from JSON."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice, takewhile

from ...core import MAX_ITEMS, FormatError, Source, parse_data, parse_json, quote
from ._cards import Card, Side
from ._folding import MAX_GUESS, fold, why_unguessable
from ._sheet import Row, Sheet

MAX_CARDS = MAX_ITEMS
MAX_ALIASES = 20

_SIDE = "(upper|top|lower|bottom)?"
_FIELD = "(?:(subject|word)s?|(hint|clue)s?|(alias|aliases|synonyms?|othernames?)[0-9]*(?:optional)?)?"
_HEADING = re.compile(_SIDE + _FIELD + _SIDE)
_BETWEEN_ALIASES = re.compile(r"[|;\n，；、｜／]|(?<!\d)[,/]|[,/](?!\d)")  # 1,000 and 1/2 stay whole.
_NO_ALIASES = ("-", "–", "—", "n/a")
_DAMAGED = re.compile("[\ud800-\udfff\ufffd]")
_LAYOUTS = (
    "The headings are subject, hint, aliases for a subject in each row, or upper_subject, upper_hint, "
    "upper_aliases and the same for lower for a card in each row."
)


def read_cards(source: Source, *, encoding: str | None = None) -> tuple[Card, ...]:
    """Read a deck from a path or a binary file: CSV with a card or a subject in each row, or a JSON list.

    UTF-8 and UTF-16 are recognised; any other `encoding` must be named. A broken list is a `FormatError`.
    """
    sheet = Sheet(source, encoding)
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

    def __init__(self, row: Row) -> None:
        self.row = row
        known = [(at, key) for at, cell in enumerate(row.cells) if (key := _heading(cell))]
        self.sides = ("upper", "lower") if any(side for _, (side, _) in known) else ("",)
        self.used = {at: key for at, key in known if key[0] in self.sides}
        self.columns: dict[tuple[str, str], list[int]] = {}
        for at, key in self.used.items():
            self.columns.setdefault(key, []).append(at)
        needed = [(side, field) for side in self.sides for field in ("subject", "hint")]
        self.missing = [_column(*key) for key in needed if key not in self.columns]

    def texts(self, row: Row, side: str, field: str) -> list[str]:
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


def _find_header(sheet: Sheet) -> _Header | None:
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
        return Row(1, 1).blame(FormatError("no_header", f"There is no header above the cards. {_LAYOUTS}"))
    message = f"The header has no column {header.missing[0]}. {_LAYOUTS}"
    return header.row.blame(FormatError("missing_column", message, {"column": header.missing[0]}))


def _from_csv(sheet: Sheet, header: _Header) -> tuple[Card, ...]:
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


def _card_rows(sheet: Sheet, header: _Header) -> Iterator[Row]:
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


def _read_side(row: Row, name: str, header: _Header) -> Side:
    subject, hint = ("".join(header.texts(row, name, field)) for field in ("subject", "hint"))
    lists = (text for text in header.texts(row, name, "aliases") if text.lower() not in _NO_ALIASES)
    aliases = (alias.strip() for text in lists for alias in _BETWEEN_ALIASES.split(text))
    side = Side(subject, hint, tuple(islice(filter(None, aliases), MAX_ALIASES + 1)))
    try:
        _check_side(side, name)
    except FormatError as error:
        raise row.blame(error) from None
    return side


def _from_json(sheet: Sheet) -> tuple[Card, ...]:
    try:
        text = "\n".join(sheet.lines())
    except FormatError as error:
        raise error.within(f"line {error.line}") from None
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
