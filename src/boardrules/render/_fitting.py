"""Users' text made to fit: broken into lines, or shortened. `measure` says how wide a text is."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from ..core import Line
from ._cells import visible, width

Measure: TypeAlias = Callable[[str], float]

# A line may break at a space, and after any Chinese character that no closing mark follows.
_WORD = re.compile(" *(?:[^ \u3000-\u9fff\uff01-\uff5e]+|[「（]?[^ ])[、。，：；！？）」]*")


def wrap(text: str, room: float, most: int = 24, measure: Measure = width) -> list[str]:
    """The text, made `visible`, in at most so many lines. To `textwrap`, all characters are as wide."""
    text = visible(text)
    if measure(text) <= room:
        return [text]
    lines = [""]
    for word in _WORD.findall(text):
        for piece in [word] if measure(word) <= room else word:
            if lines[-1] and measure(lines[-1] + piece) > room:
                if len(lines) == most:
                    return [*lines[:-1], lines[-1][:-1] + "…"]
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip(" ")
    return lines


def short_names(names: Sequence[str], room: float, measure: Measure = width) -> list[str]:
    """Names that fit, and still differ: each keeps both its ends, or else gets its place at the table."""
    short = [_shortened(visible(name), room, measure) for name in names]
    return [
        _shortened(f"{visible(name)} {seat + 1}", room, measure)
        if cut != name and short.count(cut) > 1
        else cut
        for seat, (name, cut) in enumerate(zip(names, short, strict=True))
    ]


def _shortened(name: str, room: float, measure: Measure) -> str:
    if measure(name) <= room:
        return name
    end = "…" + name[-2:].lstrip(" ")
    kept = next(count for count in range(len(name)) if measure(name[: count + 1] + end) > room)
    return name[:kept].rstrip(" ") + end


def prose(texts: Iterable[str], columns: int, style: str = "") -> list[Line]:
    """Texts for a terminal, each starting a line. Empty ones are left out."""
    return [[(line, style)] for text in texts if text for line in wrap(text, columns)]
