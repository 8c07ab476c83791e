"""One board, as text and as SVG. Each kind of magnet has a shape of its own, so colour is never needed."""

from itertools import groupby

from ...core import Line
from ...render import svg
from ._pictures import SIZE, Picture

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


def svg_board(picture: Picture, square_size: int) -> str:
    squares = [(10 * x, 10 * y, square) for y, row in enumerate(picture) for x, square in enumerate(row)]
    grid = "".join(f"M{at} 0v90M0 {at}h90" for at in range(10, 90, 10))
    parts = [
        svg.rect(0, 0, 90, 90, "#fffdf7", stroke=svg.MUTED, stroke_width=0.6),
        svg.element("path", d=grid, stroke="#ddd7c6", stroke_width=0.4),
    ]
    if black := "".join(f"M{x}.5 {y}.5h9v9h-9z" for x, y, square in squares if square == "#"):
        parts.append(svg.element("path", d=black, fill=svg.INK))
    for x, y, square in squares:
        if square == "R":
            parts.append(svg.rect(x + 0.5, y + 0.5, 9, 9, svg.RED))
            parts.append(svg.element("circle", cx=x + 5, cy=y + 5, r=2.2, fill="#fff"))
        elif square in _ARMS:
            path = f"M{x} {y}{_ARMS[square]}"
            parts.append(svg.element("path", d=path, fill="none", stroke=svg.BLUE, stroke_width=2.4))
    return svg.element("g", parts, transform=f"scale({square_size / 10})")
