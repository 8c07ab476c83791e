"""Mazes of chests, doors and skulls: read them, solve them, draw them, and make new ones."""

from ._draw import draw_svg, draw_text, svg_fragment
from ._format import MAX_SIDE
from ._generate import DIFFICULTIES, generate, generate_deck
from ._maze import KEYS, Maze
from ._print import print_page

__all__ = [
    "DIFFICULTIES",
    "KEYS",
    "MAX_SIDE",
    "Maze",
    "draw_svg",
    "draw_text",
    "generate",
    "generate_deck",
    "print_page",
    "svg_fragment",
]
