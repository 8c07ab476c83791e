"""Mazes of chests, doors and skulls: read them, solve them, draw them, and make new ones."""

from ._format import KEYS, MAX_SIDE
from ._generate import DIFFICULTIES, generate, generate_deck
from ._maze import Maze
from ._pictures import draw_svg, draw_text, print_page, svg_fragment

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
