"""Wrapping and shortening users' text. A `measure` is a function that returns the width of a text."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import TypeAlias

from ..core import Line, default_names
from ..core._language import names_in
from ._cells import visible, width
from ._words import announce_winners

Measure: TypeAlias = Callable[[str], float]

# A line may break at a space, or after a Chinese character unless closing punctuation follows it.
# The pattern is slow to compile, so that is left until it is used.
_WORD = " *(?:[^ \u3000-\u9fff\uff01-\uff5e]+|[「（]?[^ ])[、。，：；！？）」]*"


def wrap(text: str, room: float, max_lines: int = 24, measure: Measure = width) -> list[str]:
    """Escape the text, and wrap it to the width `room`, in at most `max_lines` lines.

    `textwrap` cannot do this, because it assumes that all characters have the same width.
    """
    text = visible(text)
    if measure(text) <= room:
        return [text]
    lines = [""]
    for word in re.findall(_WORD, text):
        for piece in [word] if measure(word) <= room else word:
            if lines[-1] and measure(lines[-1] + piece) > room:
                if len(lines) == max_lines:
                    return [*lines[:-1], lines[-1][:-1] + "…"]
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip(" ")
    return lines


def short_names(names: Sequence[str], room: float, language: str, measure: Measure = width) -> list[str]:
    """Shorten names to the width `room`, keeping the start and the end of each.

    Names that would then be equal keep the part in which they differ, instead of their end. If even that is
    not enough, they are replaced by their default names, such as `Player 3`.
    """
    whole = [visible(name) for name in names]
    short = [_shortened(name, name[-2:], room, measure) for name in whole]
    for seat, rivals in _clashes(whole, short).items():
        short[seat] = _shortened(whole[seat], _difference(whole[seat], rivals), room, measure)
    for seat in _clashes(whole, short):
        short[seat] = names_in(language, default_names(len(names)))[seat]
    return short


def _clashes(whole: Sequence[str], short: Sequence[str]) -> dict[int, list[str]]:
    """For each seat whose shortened name is also another seat's, the whole names of those other seats."""
    return {
        seat: [whole[other] for other in range(len(short)) if other != seat and short[other] == cut]
        for seat, cut in enumerate(short)
        if cut != whole[seat] and short.count(cut) > 1
    }


def _difference(name: str, rivals: Iterable[str]) -> str:
    """Up to three characters around the place where a name first differs from the most similar rival."""
    at = max(sum(takewhile(bool, map(eq, name, rival))) for rival in rivals)
    word_start = name.rfind(" ", 0, at) + 1
    start = word_start if at - word_start < 3 else at
    return name[start : start + 3].strip(" ") or name[-2:]


def _shortened(name: str, end: str, room: float, measure: Measure) -> str:
    if measure(name) <= room:
        return name
    end = "…" + end.lstrip(" ")
    kept = next(count for count in range(len(name)) if measure(name[: count + 1] + end) > room)
    return name[:kept].rstrip(" ") + end


def winner_lines(names: Sequence[str], winners: Sequence[int], language: str, columns: int) -> list[Line]:
    """Who won the game, for the top of a table in a terminal. It is empty until the game is won."""
    return (
        prose([f"★ {announce_winners(names, winners, language=language)}"], columns, "bold")
        if winners
        else []
    )


def prose(texts: Iterable[str], columns: int, style: str = "") -> list[Line]:
    """Wrap texts for a terminal. Each starts on a new line, and empty texts are left out."""
    return [[(line, style)] for text in texts if text for line in wrap(text, columns)]
