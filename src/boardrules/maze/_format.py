"""Parsing the text format of a maze, with errors that name the row and the column.

The result, called the tiles, is the text as bytes, with one canonical character for each kind of tile. The
newlines stay in and act as walls, so a step left or right needs no bounds check.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from ..core import FormatError, Source, quote, read_lines, suggest

KEYS = ("green", "red", "blue")
"""The keys' names, in the order in which `Maze.solutions` adds them."""
MAX_SIDE = 2048
"""The most rows, and the most columns, that a maze may have."""

# These limits allow the largest maze with blank lines and trailing spaces, and keep a refusal quick.
_MAX_LINES = 4 * MAX_SIDE
_MAX_CHARS = 2 * MAX_SIDE**2

_SPELLINGS = dict(zip(b"#. EeTtXxGgRrBb\n", b"#..EETTXXGGRRBB\n", strict=True))
FIRST_SPELLING = bytes(_SPELLINGS.get(byte, 0) for byte in range(256))
"""A table for `bytes.translate`. It maps each tile to its canonical character, and unknown bytes to zero."""

_UNKNOWN = re.compile("[^#. EeTtXxGgRrBb]")


def tiles_of_rows(rows: object) -> tuple[bytes, int]:
    """The tiles and the width of a list of rows. Unlike in a text, extra white space is not removed."""
    if not isinstance(rows, list | tuple):
        raise FormatError("bad_maze", f"A maze must be a list of rows, not {quote(rows)}.")
    if len(rows) > MAX_SIDE:
        raise _too_large(MAX_SIDE + 1, 1)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str):
            raise _fault("bad_row", number, 1, f"a row must be a string, not {quote(row)}.")
        if len(row) > MAX_SIDE:
            raise _too_large(number, MAX_SIDE + 1)
    if not any(rows):
        raise _fault("empty", 1, 1, "the maze is empty.")
    for number, row in enumerate(rows, 1):
        if found := _UNKNOWN.search(row):
            why = f"{quote(found[0])} is not a tile. Use # . E T X G R B, or a space."
            tile = found[0].encode(errors="backslashreplace").decode()  # A lone surrogate is not JSON.
            raise _fault("unknown_tile", number, found.end(), why, tile=tile)
    width = _commonest([len(row) for row in rows if row])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            why = f"the rows must be equally long, but this one has length {len(row)}, not {width}."
            raise _fault("ragged_row", number, min(len(row), width) + 1, why, length=len(row), width=width)
    tiles = "\n".join(rows).encode().translate(FIRST_SPELLING)
    first = tiles.find(b"E")
    if first < 0:
        raise _fault("no_entrance", 1, 1, "the maze that starts here has no entrance. Mark one tile E.")
    second = tiles.find(b"E", first + 1)
    if second >= 0:
        row_index, column_index = divmod(second, width + 1)
        raise _fault(
            "two_entrances", row_index + 1, column_index + 1, "this is a second entrance. Keep one E."
        )
    return tiles, width


def tiles_of_text(text: str) -> tuple[bytes, int]:
    """The tiles and the width of a text. Any line ending, a BOM and extra white space are accepted."""
    if not isinstance(text, str):
        raise FormatError("bad_maze", f"A maze must be text, not {quote(text)}.")
    if len(text) > _MAX_CHARS:
        raise _too_much_text()
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", _MAX_LINES)
    if len(lines) > _MAX_LINES:
        raise _too_much_text()
    skipped, rows = _trim([line.lstrip("\ufeff") for line in lines])
    try:
        return tiles_of_rows(rows)
    except FormatError as error:
        error.line = error.details["row"] + skipped
        if skipped:  # Name the line only if its number differs from the row's.
            error.within(f"line {error.line}")
        raise


def text_of_file(source: Source) -> str:
    """A file's text. Reading stops one line past the limit, since such a file is refused anyway."""
    return "\n".join(islice(read_lines(source, max_bytes=4 * _MAX_CHARS), _MAX_LINES + 1))


def _trim(lines: list[str]) -> tuple[int, list[str]]:
    """Remove the white space around a maze. Return the number of leading blank lines, and the rows."""
    filled = [index for index, line in enumerate(lines) if line.strip(" \t")]
    if not filled:
        return 0, []
    top, bottom = filled[0], filled[-1] + 1
    width = _width(lines[top:bottom])
    # A line of spaces that fits the maze exactly is a row of corridor.
    while top > 0 and lines[top - 1] == " " * width:
        top -= 1
    while bottom < len(lines) and lines[bottom] == " " * width:
        bottom += 1
    return top, [line[:width] + line[width:].rstrip(" \t") for line in lines[top:bottom]]


def _width(lines: list[str]) -> int:
    """How wide the maze is meant to be, given that a trailing space may or may not be a corridor."""
    # A row's width is at least its length without trailing spaces, and at most its length up to a tab.
    least = [len(line.rstrip(" \t")) for line in lines]
    most = [len(line.partition("\t")[0]) for line in lines]
    if max(least) <= min(most):
        # If the right edge is straight but the numbers of spaces after it differ, those spaces are not part
        # of the maze. Otherwise, keep as many spaces as fit in every row.
        stray = min(least) == max(least) and len(set(map(len, lines))) > 1
        return max(least) if stray else min(most)
    # No width fits every row. Choose the one that fits the most rows, so that the error names the odd one.
    return max(
        _commonest([length for length in least if length]),
        _commonest([len(line) for line in lines if line]),
        key=lambda width: sum(low <= width <= high for low, high in zip(least, most, strict=True)),
    )


def _commonest(lengths: Sequence[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def _fault(code: str, row: int, column: int, why: str, **details: object) -> FormatError:
    return FormatError(
        code, f"At row {row}, column {column}: {why}", {"row": row, "column": column, **details}
    )


def _too_large(row: int, column: int) -> FormatError:
    why = f"the maze is larger than the limit of {MAX_SIDE:,} by {MAX_SIDE:,} tiles."
    return _fault("too_large", row, column, why, limit=MAX_SIDE)


def _too_much_text() -> FormatError:
    message = f"The text is far too long for a maze: the limit is {MAX_SIDE:,} by {MAX_SIDE:,} tiles."
    return FormatError("too_large", message, {"limit": MAX_SIDE})


def key_names(keys: Iterable[str]) -> tuple[str, ...]:
    """The keys, checked, in the order of `KEYS`. A bare string is one key."""
    if not isinstance(keys, Iterable):
        raise FormatError("bad_keys", f"The keys must be a list of names, not {quote(keys)}.")
    held = [keys] if isinstance(keys, str) else list(keys)
    for key in held:
        if key not in KEYS:
            message = f"There is no key called {quote(key)}. {suggest(key, KEYS)}"
            raise FormatError("unknown_key", message, {"key": quote(key)})
    return tuple(key for key in KEYS if key in held)
