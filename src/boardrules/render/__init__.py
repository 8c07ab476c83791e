"""Helpers for drawing any game: terminal text, SVG and phrases. All of them escape users' text."""

from . import svg
from ._cells import beside, clip, plain, table, visible, width
from ._words import announce_winners, by_player, counted, listed

__all__ = [
    "announce_winners",
    "beside",
    "by_player",
    "clip",
    "counted",
    "listed",
    "plain",
    "svg",
    "table",
    "visible",
    "width",
]
