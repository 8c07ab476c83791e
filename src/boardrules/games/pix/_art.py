"""One board, as text and as SVG. Each kind of magnet has a shape of its own, so colour is never needed."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import groupby, product

from ...core import Line
from ...core._language import N_, Translator
from ...render import svg
from ._values import SIZE, Picture

_NAMES = {
    "#": N_("Black magnet"),
    "R": N_("Red magnet"),
    "^": N_("L magnet, pointing up"),
    ">": N_("L magnet, pointing right"),
    "v": N_("L magnet, pointing down"),
    "<": N_("L magnet, pointing left"),
}

# Two cells a square, since a terminal's cells are about twice as tall as they are wide.
_CELLS = {".": ("· ", "dim"), "#": ("██", ""), "R": ("RR", "bold red")} | {
    way: (way * 2, "bold cyan") for way in "^>v<"
}
_BORDER: Line = [("+" + "--" * SIZE + "+", "dim")]

# In a square of 10 units, the L is drawn as two arms whose corner points the way.
_ARMS = {
    "^": "m1.5 7.5 3.5-5 3.5 5",
    ">": "m2.5 1.5 5 3.5-5 3.5",
    "v": "m1.5 2.5 3.5 5 3.5-5",
    "<": "m7.5 1.5-5 3.5 5 3.5",
}


def text_board(picture: Picture) -> list[Line]:
    rows = [
        [(_CELLS[square][0] * len(list(run)), _CELLS[square][1]) for square, run in groupby(row)]
        for row in picture
    ]
    return [list(_BORDER), *[[("|", "dim"), *row, ("|", "dim")] for row in rows], list(_BORDER)]


@lru_cache(maxsize=64)
def svg_board(picture: Picture, square_size: int) -> str:
    squares = [(10 * x, 10 * y, square) for y, row in enumerate(picture) for x, square in enumerate(row)]
    grid = "".join(f"M{at} 0v90M0 {at}h90" for at in range(10, 90, 10))
    parts = [
        svg.rect(0, 0, 90, 90, "#fffdf7", stroke=svg.MUTED, stroke_width=0.6),
        svg.element("path", d=grid, stroke="#ddd7c6", stroke_width=0.4),
        *_magnets(squares),
    ]
    return svg.element("g", parts, transform=f"scale({square_size / 10})")


def _magnets(squares: Sequence[tuple[int, int, str]]) -> Iterator[str]:
    if black := "".join(f"M{x}.5 {y}.5h9v9h-9z" for x, y, square in squares if square == "#"):
        yield svg.element("path", d=black, fill=svg.INK)
    for x, y, square in squares:
        if square == "R":
            yield svg.rect(x + 0.5, y + 0.5, 9, 9, svg.RED)
            yield svg.element("circle", cx=x + 5, cy=y + 5, r=2.2, fill="#fff")
        elif square in _ARMS:
            yield svg.element(
                "path", d=f"M{x} {y}{_ARMS[square]}", fill="none", stroke=svg.BLUE, stroke_width=2.4
            )


@cache
def cells(side: int) -> str:
    """Clear squares to lay over a board. A host reads the row and the column from `data-cell`."""
    return "".join(
        svg.rect(side * column, side * row, side, side, "transparent", data_cell=f"{row} {column}")
        for row, column in product(range(SIZE), repeat=2)
    )


@cache
def tray(_: Translator) -> str:
    """The magnets to choose from, one below another. A host reads each one's letter from `data-mark`."""
    return "".join(
        svg.element(
            "g",
            [
                svg.element("title", [escape(_(name))]),
                svg.panel(48, 52),
                svg.element("g", _magnets([(0, 0, mark)]), transform="translate(8 10) scale(3.2)"),
            ],
            data_mark=mark,
            transform=f"translate(0 {58 * place})",
        )
        for place, (mark, name) in enumerate(_NAMES.items())
    )
