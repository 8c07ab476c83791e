"""Wrapping and shortening users' text. A `measure` is a function that returns the width of a text."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from ..core import Line
from ._cells import visible, width

Measure: TypeAlias = Callable[[str], float]

# A line may break at a space, or after a Chinese character unless closing punctuation follows it.
_WORD = re.compile(" *(?:[^ \u3000-\u9fff\uff01-\uff5e]+|[「（]?[^ ])[、。，：；！？）」]*")


def wrap(text: str, room: float, max_lines: int = 24, measure: Measure = width) -> list[str]:
    """Escape the text, and wrap it to the width `room`, in at most `max_lines` lines.

    `textwrap` cannot do this, because it assumes that all characters have the same width.
    """
    text = visible(text)
    if measure(text) <= room:
        return [text]
    lines = [""]
    for word in _WORD.findall(text):
        for piece in [word] if measure(word) <= room else word:
            if lines[-1] and measure(lines[-1] + piece) > room:
                if len(lines) == max_lines:
                    return [*lines[:-1], lines[-1][:-1] + "…"]
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip(" ")
    return lines


def short_names(names: Sequence[str], room: float, measure: Measure = width) -> list[str]:
    """Shorten names to the width `room`, keeping the start and the end of each.

    A name that would then equal another gets a number at its end: 1 for the first seat, and so on.
    """
    short = [_shortened(visible(name), room, measure) for name in names]
    clashing = [seat for seat, cut in enumerate(short) if cut != names[seat] and short.count(cut) > 1]
    for seat in clashing:
        short[seat] = _shortened(f"{visible(names[seat])} {seat + 1}", room, measure)
    return short


def _shortened(name: str, room: float, measure: Measure) -> str:
    if measure(name) <= room:
        return name
    end = "…" + name[-2:].lstrip(" ")
    kept = next(count for count in range(len(name)) if measure(name[: count + 1] + end) > room)
    return name[:kept].rstrip(" ") + end


def prose(texts: Iterable[str], columns: int, style: str = "") -> list[Line]:
    """Wrap texts for a terminal. Each starts on a new line, and empty texts are left out."""
    return [[(line, style)] for text in texts if text for line in wrap(text, columns)]
