"""Text laid out in terminal cells. A line is a list of (text, style) spans."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ..core import Line
from ..core._arguments import blame_argument, names_wrong_arguments

# Control characters, line breaks, bidirectional marks, surrogates, and the characters that XML forbids.
_UNSAFE = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    r"""The text made safe to print: each control character is replaced by an escape such as `\x1b`."""
    try:
        if text.isprintable():  # A fast path: none of the unsafe characters is printable.
            return text
        return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
    except Exception as error:
        blame_argument(error, visible, text)
        raise


def width(text: str) -> int:
    """How many terminal cells the text fills."""
    try:
        if text.isascii():
            return len(text)
        from rich.cells import cell_len  # Imported here, so that importing a game does not load rich.

        return cell_len(text)
    except Exception as error:
        blame_argument(error, width, text)
        raise


@names_wrong_arguments
def clip(text: str, cells: int) -> str:
    """The text, escaped by `visible`, and cut with an ellipsis if it is wider than `cells`."""
    text = visible(text)
    if width(text) <= cells:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, cells - 1).rstrip(" ") + "…"


@names_wrong_arguments
def plain(lines: Iterable[Line]) -> str:
    """The lines as one string, without their styles."""
    return "\n".join("".join(visible(text) for text, _ in line).rstrip() for line in lines)


@names_wrong_arguments
def table(rows: Iterable[Sequence[str | Line]], gap: int = 2) -> list[Line]:
    """Lay out rows of cells in left-aligned columns."""
    grid = [
        [
            [(visible(text), style) for text, style in ([(cell, "")] if isinstance(cell, str) else cell)]
            for cell in row
        ]
        for row in rows
    ]
    sizes = [[sum(width(text) for text, _ in cell) for cell in row] for row in grid]
    columns = [max(column) for column in zip_longest(*sizes, fillvalue=0)]
    lines = []
    for row, row_sizes in zip(grid, sizes, strict=True):
        line: Line = []
        for cell, size, column in zip(row, row_sizes, columns, strict=False):
            line += [*cell, (" " * (column - size + gap), "")]
        lines.append(line[:-1])
    return lines


@names_wrong_arguments
def beside(blocks: Sequence[Sequence[Line]], per_row: int, gap: int = 3) -> list[Line]:
    """Blocks of lines set side by side, `per_row` at a time, with an empty line between the rows."""
    rows: list[Sequence[Line]] = []
    for start in range(0, len(blocks), per_row):
        if rows:
            rows.append([])
        rows += zip_longest(*blocks[start : start + per_row], fillvalue=Line())
    return table(rows, gap)
