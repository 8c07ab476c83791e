"""Drawing mazes as terminal lines, as SVG and as printable cards. Reachable tiles can be marked."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from ..core import FormatError, Line
from ..core._arguments import names_wrong_arguments
from ..render import counted, listed, svg
from ._format import KEYS, key_names

if TYPE_CHECKING:
    from ._maze import Maze

# In marked rows, each reachable tile is in lower case, and a reachable corridor is `:`.
_MARK = bytes.maketrans(b".ETGRB", b":etgrb")
_ROUTE, _RINGED = "+", "!"

_CELLS = {
    "#": ("██", "dim"),
    ".": ("  ", ""),
    ":": ("· ", "yellow"),
    _ROUTE: ("+ ", "bold magenta"),
    "X": ("X ", "bold"),
    "T": ("T ", "yellow"),
    "t": ("T*", "bold reverse yellow"),
    _RINGED: ("T!", "bold reverse magenta"),
    **dict.fromkeys("Ee", ("E ", "bold reverse")),
    **dict.fromkeys("Gg", ("G ", "bold green")),
    **dict.fromkeys("Rr", ("R ", "bold red")),
    **dict.fromkeys("Bb", ("B ", "bold blue")),
}

_UNIT = 20  # The side of a tile in the paths below, which all start at its centre.
# The colour of reachable tiles is dark enough for a colour-blind reader to tell it from white.
_WALL, _REACHABLE = "#454d59", "#cbbff0"
_CHEST = "m-8 7v-9q0-5 5-5h6q5 0 5 5v9zm0-8h16m-9-1h2v4h-2z"
_SKULL = "m-4 8v-4a8 7 0 1 1 8 0v4zm0-11v3h3v-3zm5 0v3h3v-3z"
_DOORS = {
    "G": (svg.GREEN, "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0"),
    "R": (svg.RED, "m-9-9h18v18h-18z"),
    "B": (svg.BLUE, "m0-12l12 12-12 12-12-12z"),
    "E": (svg.ACCENT, "m-10-10h20v13l-10 8-10-8z"),
}
# The letters are paths and not text, so that they look the same with any font and at any size.
_LETTERS = {
    "G": "m3-3.2a4.2 4.5 0 1 0 .9 3.7h-3.4",
    "R": "m-2.5 5v-9.5h3a2.4 2.4 0 0 1 0 4.8h-3m3 0l2.8 4.4",
    "B": "m-2.5 0h3a2.2 2.2 0 0 1 0 4.4h-3v-8.8h2.5a2.2 2.2 0 0 1 0 4.4",
    "E": "m3-5h-5.5v9h5.5m-5.5-4.5h4.5",
}
_RING = "m-14 0a14 14 0 0 0 28 0a14 14 0 0 0-28 0"
_RING_STROKES = [("#fff", 6), ("#d0006f", 3)]  # The white outline makes a ring visible on a wall.


def _marked(maze: Maze, keys: Iterable[str] | None, routes: bool) -> tuple[list[str], list[list[int]]]:
    """The marked rows, and each route from its chest back to where it joins an earlier one."""
    if keys is None and not routes:
        return list(maze.rows), []
    search = maze._search(() if keys is None else keys)
    marks = bytearray(maze._tiles)
    for at in search.reached():
        marks[at] = _MARK[marks[at]]
    ways, visited = [], bytearray(len(marks))
    for chest in re.finditer(b"t", bytes(marks)) if routes else ():
        way = []
        for at in search.way_back(chest.start()):
            way.append(at)
            if visited[at]:
                break
            visited[at] = True
            if marks[at] == ord(":"):
                marks[at] = ord(_ROUTE)
        ways.append(way)
    return marks.decode().split("\n"), ways


@names_wrong_arguments
def draw_text(
    maze: Maze,
    *,
    keys: Iterable[str] | None = None,
    routes: bool = False,
    rings: Iterable[tuple[int, int]] = (),
) -> list[Line]:
    """The maze as lines of (text, style) spans, with two cells for each tile.

    If `keys` is given, even as an empty list, `·` marks a reachable corridor and `T*` a reachable chest.
    `routes` marks a shortest way to each of those chests with `+`. The chests at `rings` are `T!`.
    """
    rows, _ = _marked(maze, keys, routes)
    for row, column in rings:
        rows[row] = rows[row][:column] + _RINGED + rows[row][column + 1 :]
    return [[_span(tile, len(list(run))) for tile, run in groupby(row)] for row in rows]


def _span(tile: str, length: int) -> tuple[str, str]:
    cell = _CELLS[tile]
    return cell if length == 1 else (cell[0] * length, cell[1])


@names_wrong_arguments
def draw_svg(maze: Maze, *, keys: Iterable[str] | None = None, routes: bool = False) -> str:
    """A whole SVG picture. If `keys` is given, reachable tiles are coloured and other chests are hollow."""
    title = f"A maze with {counted(maze.chests, 'chest')}"
    if keys is not None or routes:
        keys = key_names(() if keys is None else keys)
        noun = "keys" if len(keys) > 1 else "key"
        held = f"the {listed(keys)} {noun}" if keys else "no key"
        title += f": {maze.count_chests(keys)} within reach with {held}"
    side = max(maze.width, maze.height)
    tile, margin = max(4, min(24, 1000 // side)), 10
    picture = _fragment(maze, margin, margin, tile, keys, routes)
    return svg.document(
        maze.width * tile + 2 * margin, maze.height * tile + 2 * margin, [picture], title=title
    )


@names_wrong_arguments
def svg_fragment(
    maze: Maze,
    x: float,
    y: float,
    size: float,
    *,
    keys: Iterable[str] | None = None,
    routes: bool = False,
    rings: Iterable[tuple[int, int]] = (),
) -> str:
    """One `<g>` element, without ids, that centres the maze in the square of side `size` at (x, y).

    A ring is drawn around each tile of `rings`.
    """
    tile = size / max(maze.width, maze.height)
    left, top = x + (size - maze.width * tile) / 2, y + (size - maze.height * tile) / 2
    return _fragment(maze, left, top, tile, keys, routes, rings)


def _fragment(
    maze: Maze,
    x: float,
    y: float,
    tile: float,
    keys: Iterable[str] | None,
    routes: bool,
    rings: Iterable[tuple[int, int]] = (),
) -> str:
    rows, ways = _marked(maze, keys, routes)
    is_marked = keys is not None or routes
    places: dict[str, list[tuple[int, int]]] = {letter: [] for letter in "tTXGRBE"}
    for down, row in enumerate(rows):
        for found in re.finditer("[A-Za-z]", row):
            # `t` is a filled chest and `T` is a hollow one. Without marks, every chest is filled.
            is_filled_chest = found[0] == "t" or (found[0] == "T" and not is_marked)
            letter = "t" if is_filled_chest else found[0].upper()
            places[letter].append((found.start() * _UNIT, down * _UNIT))
    parts = [
        svg.rect(-_UNIT // 2, -_UNIT // 2, maze.width * _UNIT, maze.height * _UNIT, svg.PANEL),
        _area(rows, "[a-z:+]", _REACHABLE),
        _area(rows, "#", _WALL),
        _path(_route_paths(ways, maze.width + 1), fill="none", stroke=svg.ACCENT, stroke_width=3),
        _shapes_at(places["t"], _CHEST, fill=svg.GOLD, stroke=svg.INK),
        _shapes_at(places["T"], _CHEST, fill="none", stroke=svg.MUTED),
        _shapes_at(places["X"], _SKULL, fill=svg.INK, fill_rule="evenodd"),
        *(_shapes_at(places[letter], shape, fill=colour) for letter, (colour, shape) in _DOORS.items()),
    ]
    parts.append(_letters(places))
    centres = [(column * _UNIT, row * _UNIT) for row, column in rings]
    parts += [
        _shapes_at(centres, _RING, fill="none", stroke=ink, stroke_width=pen) for ink, pen in _RING_STROKES
    ]
    transform = f"translate({x + tile / 2:g} {y + tile / 2:g}) scale({tile / _UNIT:g})"
    return svg.element("g", parts, transform=transform)


def _path(steps: Iterable[str], **attributes: object) -> str:
    outline = "".join(steps)
    return svg.element("path", d=outline, **attributes) if outline else ""


def _shapes_at(places: list[tuple[int, int]], shape: str, **attributes: object) -> str:
    return _path((f"M{x} {y}{shape}" for x, y in places), **attributes)


def _letters(places: dict[str, list[tuple[int, int]]]) -> str:
    strokes = [f"M{x} {y}{shape}" for letter, shape in _LETTERS.items() for x, y in places.get(letter, ())]
    return _path(strokes, fill="none", stroke="#fff", stroke_width=1.8)


def _area(rows: list[str], tiles: str, colour: str) -> str:
    """One path that covers all the tiles that match a pattern, with strokes that are one tile wide."""
    # To keep the path short, horizontal runs of two or more tiles are drawn first, and marked `=`. The other
    # tiles are drawn as vertical strokes, which may overlap those runs.
    across = [re.sub(f"{tiles}{{2,}}", lambda run: "=" * len(run[0]), row) for row in rows]
    down = ["".join(column) for column in zip(*across, strict=True)]
    strokes = [
        *_strokes(across, "=+", "M-.5 {}", "m{} 0h{}"),
        *_strokes(down, f"(?<!=)=*{tiles}(?:=|{tiles})*", "M{} -.5", "m0 {}v{}"),
    ]
    return _path(strokes, stroke=colour, stroke_width=1, transform=f"scale({_UNIT})")


def _strokes(lines: list[str], pattern: str, start: str, stroke: str) -> Iterable[str]:
    for index, line in enumerate(lines):
        steps, end = [], 0
        for run in re.finditer(pattern, line):
            steps.append(stroke.format(run.start() - end, len(run[0])))
            end = run.end()
        if steps:
            yield start.format(index) + "".join(steps)


def _route_paths(ways: list[list[int]], stride: int) -> Iterable[str]:
    for way in ways:
        down, across = divmod(way[0], stride)
        yield f"M{across * _UNIT} {down * _UNIT}"
        for step, run in groupby(after - before for before, after in pairwise(way)):
            length = len(list(run)) * _UNIT
            yield f"{'h' if abs(step) == 1 else 'v'}{length if step > 0 else -length}"


@lru_cache(maxsize=32)
def key_badge(key: str, x: float, y: float, scale: float = 1) -> str:
    """The sign on a key's doors, with its centre at (x, y)."""
    letter = key[0].upper()
    colour, shape = _DOORS[letter]
    parts = [_shapes_at([(0, 0)], shape, fill=colour), _letters({letter: [(0, 0)]})]
    return svg.element("g", parts, transform=f"translate({x:g} {y:g}) scale({scale:g})")


# A page of cards to print on both sides and cut out.

_ACROSS, _DOWN = 2, 3
_SIDE = 300  # The side of a card, in SVG units.

# Three rows of 82 mm cards fit on both A4 and Letter. The cards are centred horizontally, so that each back
# is printed exactly behind its front.
_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Maze cards</title>
<style>
@page { size: portrait; margin: 12mm; }
body { margin: 0; font-family: system-ui, sans-serif; }
p, section { width: 164mm; margin: 0 auto; }
section { display: grid; grid: repeat(3, 82mm) / repeat(2, 82mm); break-inside: avoid; }
section + section { break-before: page; }
svg { width: 82mm; height: 82mm; }
@media screen {
  p, section { width: min(164mm, 100% - 1rem); margin: 8mm auto; }
  section { grid: auto-flow / 1fr 1fr; }
  svg { width: 100%; height: auto; }
}
@media print { p { display: none; } }
</style>
<p>Print on both sides of A4 or Letter paper, flipped on the long edge. Cut along the lines on the front.</p>
"""


@names_wrong_arguments
def print_page(mazes: Iterable[Maze]) -> str:
    """A self-contained HTML page of numbered cards, six per sheet, each with its answers on its back.

    The cards are 82 mm wide. Print on both sides of A4 or Letter, flipped on the long edge.
    """
    cards = list(enumerate(mazes, 1))
    if not cards:
        raise FormatError("empty", "The list of mazes to print is empty.")
    pages = []
    for first in range(0, len(cards), _ACROSS * _DOWN):
        sheet = cards[first : first + _ACROSS * _DOWN]
        pages.append(svg.element("section", (_front(*card) for card in sheet)))
        # Turning the sheet over swaps left and right.
        pages.append(svg.element("section", (_back(*card) for card in sheet), dir="rtl"))
    return _HEAD + "\n".join(pages) + "\n</html>\n"


def _card(label: str, number: int, parts: list[str]) -> str:
    parts.append(svg.text(_SIDE / 2, _SIDE - 5, number, size=12, fill=svg.MUTED, anchor="middle"))
    box = f"0 0 {_SIDE} {_SIDE}"
    return svg.element("svg", parts, viewBox=box, role="img", aria_label=label, direction="ltr")


def _front(number: int, maze: Maze) -> str:
    outline = svg.rect(0, 0, _SIDE, _SIDE, "none", stroke="#bbb")
    return _card(f"Card {number}", number, [outline, svg_fragment(maze, 18, 18, _SIDE - 36)])


def _back(number: int, maze: Maze) -> str:
    answers = maze.solutions()
    parts = []
    for held, answer in enumerate(answers):
        y = 66 + 54 * held
        parts += [key_badge(key, 72 + 42 * index, y, 1.6) for index, key in enumerate(KEYS[:held])]
        if not held:
            parts.append(svg.text(56, y + 8, "No key", size=22))
        # The answers are grey, because black would show through the paper.
        parts.append(svg.text(244, y + 11, answer, size=32, fill=svg.MUTED, anchor="end"))
    return _card(f"Answers to card {number}: {', '.join(map(str, answers))}", number, parts)
