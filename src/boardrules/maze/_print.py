"""A page of cards to print on both sides and cut out."""

from collections.abc import Iterable

from ..core import FormatError
from ..render import svg
from ._draw import key_badge, svg_fragment
from ._maze import KEYS, Maze

_ACROSS, _DOWN = 2, 3
_SIDE = 300  # Of a card, in its picture's own units.

# Three 82 mm cards fit down both A4 and Letter. Centred across, a sheet's back lies exactly behind its front.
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
@media screen { p, section { margin: 8mm auto; } }
@media print { p { display: none; } }
</style>
<p>Print on both sides of A4 or Letter paper, flipped on the long edge. Cut along the lines on the front.</p>
"""


def print_page(mazes: Iterable[Maze]) -> str:
    """A self-contained HTML page of numbered cards, six a sheet, each with its answers on its back."""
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
    parts.append(svg.text(_SIDE / 2, _SIDE - 6, number, size=9, fill=svg.MUTED, anchor="middle"))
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
        # Grey rather than black, so as not to show through the paper.
        parts.append(svg.text(244, y + 11, answer, size=32, fill=svg.MUTED, anchor="end"))
    return _card(f"Answers to card {number}: {', '.join(map(str, answers))}", number, parts)
