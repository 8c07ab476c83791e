"""SVG elements as strings. Every text and attribute is escaped here, and only here."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ..core._arguments import blame_argument, names_wrong_arguments
from ._cells import visible
from ._fitting import short_names, wrap
from ._words import announce_winners

__all__ = [
    "ACCENT", "BLUE", "GOLD", "GREEN", "INK", "MUTED", "PANEL", "PAPER", "RED",
    "document", "element", "group", "panel", "rect", "text",
]  # fmt: skip

INK = "#22272e"
"""The colour of text."""
MUTED = "#5c6470"
"""The colour of secondary text."""
PAPER = "#f6f2e8"
"""A picture's background."""
PANEL = "#ffffff"
"""The background of a player's place."""
ACCENT = "#5b3fa8"
"""The colour that marks the active player."""
RED = "#d55e00"
"""An orange red. It and the next three are from the Okabe-Ito palette, which suits colour-blind readers."""
GREEN = "#009e73"
"""A bluish green."""
BLUE = "#0072b2"
"""A deep blue."""
GOLD = "#e69f00"
"""The colour of tokens and chests."""

# The games' pictures are this wide. On a phone 360 px wide, the smallest text is still over 11 px high.
WIDTH, MARGIN, SMALLEST = 420, 12, 14
INNER = WIDTH - 2 * MARGIN
ALERT = "#a83a00"  # The colour of text that reports a player's mistake or penalty.
SECRET = "#ffe9a8"  # The background of something that the viewer did not see.

STAR = "M0-6l1.8 3.8 4 .5-3 2.8 .8 4.1-3.6-2-3.6 2 .8-4.1-3-2.8 4-.5z"  # Its centre is at (0, 0).

# Fonts for Linux, macOS and Windows. Each Noto font has the characters of both languages.
_CJK_FONTS: dict[str | None, str] = {
    "ko": "Noto Sans CJK KR, Apple SD Gothic Neo, Malgun Gothic, ",
    "zh-Hant": "Noto Sans CJK TC, PingFang TC, Microsoft JhengHei, ",
}
_ASCII = bytes(range(128))
_HANGUL = "[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]"
_HAN_OR_KANA = "[\u3000-\u9fff\uf900-\ufaff\uff00-\uffef]"

# The same escapes as `html.escape`. Importing `html` would load its large table of entities with every game.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;"})


def element(tag: str, children: Iterable[str] = (), /, **attributes: object) -> str:
    """An element with its children. `stroke_width=2` becomes `stroke-width="2"`, and `None` is left out."""
    try:
        written = "".join(
            f' {name.replace("_", "-")}="{_value(value)}"'
            for name, value in attributes.items()
            if value is not None
        )
        inner = "".join(children)
        return f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>"
    except Exception as error:
        blame_argument(error, element, tag, children)
        raise


def _value(value: object) -> str:
    if type(value) is int:
        return str(value)
    return f"{round(value, 3):.10g}" if isinstance(value, float) else _escaped(str(value))


@lru_cache(maxsize=512)
def _escaped(words: str) -> str:
    return visible(words).translate(_ESCAPES)


def rect(x: float, y: float, width: float, height: float, fill: str, **attributes: object) -> str:
    """A rectangle."""
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def text(
    x: float,
    y: float,
    content: object,
    *,
    size: float = 14,
    fill: str = INK,
    anchor: str | None = None,
    bold: bool = False,
    fit: float | None = None,
    squeeze: float | None = None,
) -> str:
    """One line of text, with its baseline at `y`.

    Text that is wider than `fit` is cut with an ellipsis. Text that is wider than `squeeze` is compressed to
    that width. The widths are estimates.
    """
    try:
        words = str(content) if fit is None else _clipped(str(content), fit / size, bold)
        return _text(x, y, words, size, fill, anchor, bold, squeeze)
    except Exception as error:
        blame_argument(
            error,
            text,
            x,
            y,
            content,
            size=size,
            fill=fill,
            anchor=anchor,
            bold=bold,
            fit=fit,
            squeeze=squeeze,
        )
        raise


# This is cached, because nearly every text stays the same from one move to the next.
@lru_cache(maxsize=1024)
def _text(
    x: float,
    y: float,
    words: str,
    size: float,
    fill: str,
    anchor: str | None,
    bold: bool,
    squeeze: float | None,
) -> str:
    words = visible(words)
    more: dict[str, object] = {"text_anchor": anchor, "font_weight": "bold" if bold else None}
    if squeeze is not None and ems(words, bold) * size > squeeze:
        more |= {"textLength": squeeze, "lengthAdjust": "spacingAndGlyphs"}
    return element("text", [_escaped(words)], x=x, y=y, font_size=size, fill=fill, **more)


def ems(words: str, bold: bool = False) -> float:
    """An estimate of the text's width in ems. It is based on DejaVu Sans, which is wider than most fonts."""
    return sum(map(_letter_width, words)) * (1.13 if bold else 1)


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    if letter in " iljI.,:;'!|·":
        return 0.32
    if letter in 'frt()-"/':
        return 0.41
    if letter in "mwMW@%…★☆" or letter > "\u10ff":
        return 1
    return 0.72 if letter.isupper() else 0.63


@lru_cache(maxsize=1024)
def _clipped(words: str, room: float, bold: bool) -> str:
    words = visible(words)
    if ems(words, bold) <= room:
        return words
    kept = next(count for count in range(len(words)) if ems(words[: count + 1] + "…", bold) > room)
    return words[:kept].rstrip(" ") + "…"


@lru_cache(maxsize=1024)
def lines(words: str, room: float, size: float = SMALLEST, bold: bool = False) -> Sequence[str]:
    """A text broken into lines that are at most about `room` wide."""
    return wrap(words, room / size, measure=lambda line: ems(line, bold))


@lru_cache(maxsize=64)
def fitted_names(names: tuple[str, ...], room: float, language: str) -> Sequence[str]:
    """The names, shortened to fit in bold text of the smallest size, and still different."""
    return short_names(names, room / SMALLEST, language, lambda name: ems(name, bold=True))


class Column:
    """Stacks the parts of a picture from top to bottom. `height` is the height used so far."""

    def __init__(self, left: float = MARGIN, width: float = INNER, top: float = 8) -> None:
        self.left, self.width, self.height = left, width, top
        self.parts: list[str] = []
        self._fold: float | None = None

    def add(self, children: Iterable[str], height: float) -> None:
        """Add elements that are drawn from (0, 0). `height` includes the gap below them."""
        self.parts.append(group(self.left, self.height, children))
        self.height += height

    def say(
        self, words: str, *, size: float = SMALLEST, fill: str = INK, bold: bool = False, paper: str = ""
    ) -> None:
        """Add wrapped text, or nothing if it is empty. `paper` is its background colour."""
        if words:
            rows, step = lines(words, self.width, size, bold), size + 5
            behind = rect(-3, 0, self.width + 6, len(rows) * step, paper, rx=3) if paper else ""
            said = [
                text(0, size + step * n, row, size=size, fill=fill, bold=bold) for n, row in enumerate(rows)
            ]
            self.add([behind, *said], len(rows) * step)

    def heading(self, words: str) -> None:
        """Add one bold line. A long one is compressed, not wrapped, so that later parts do not move."""
        self.add([text(0, 17, words, size=16, bold=True, squeeze=self.width)], 27)

    def winners(self, names: Sequence[str], winners: Sequence[int], language: str) -> None:
        """Add a banner that says who won the game, or nothing if it is not won yet."""
        if not winners:
            return
        words = announce_winners(fitted_names(tuple(names), 240, language), winners, language=language)
        rows = lines(words, self.width - 66, 20, True)
        height = 25 * len(rows) + 23
        star = element("path", d=STAR, fill=GOLD, transform=f"translate(28 {height / 2}) scale(3)")
        said = [text(56, 31 + 25 * n, row, size=20, fill="#fff", bold=True) for n, row in enumerate(rows)]
        self.height += 4
        self.add([rect(0, 0, self.width, height, ACCENT, rx=8), star, *said], height + 4)

    def ranking(self, rows: Sequence[tuple[str, str, int]], winners: int) -> None:
        """Add a row for each player: a name, how the score is made up, and the score. Winners come first."""
        parts = [panel(self.width, 22 * len(rows) + 10)]
        for place, (name, details, score) in enumerate(rows):
            y, ink = 21 + 22 * place, ACCENT if place < winners else INK
            parts += [
                rect(9, y - 16, self.width - 18, 1, PAPER) if place else "",
                text(9, y, name, fill=ink, bold=True),
                text(self.width - 54, y, details, fill=MUTED, anchor="end", squeeze=206) if details else "",
                text(self.width - 9, y, score, size=16, fill=ink, anchor="end", bold=True, squeeze=40),
            ]
        self.add(parts, 22 * len(rows) + 16)

    def fold_here(self) -> None:
        """Mark this as the place where a wide page may start a second column."""
        self._fold = self.height - 2  # The frame of the next part reaches a little above its top.

    def down_to(self, height: float) -> None:
        """Skip down to `height`, so that the next part stays in the same place from move to move."""
        self.height = max(self.height, height)

    def grid(self, cells: Sequence[Iterable[str]], per_row: int, across: float, down: float) -> None:
        """Add cells in rows. `across` is the distance between columns, and `down` between rows."""
        for start in range(0, len(cells), per_row):
            row = cells[start : start + per_row]
            self.add([group(across * place, 0, cell) for place, cell in enumerate(row)], down)

    def document(self, title: str, language: str) -> str:
        """The whole picture."""
        return _document(WIDTH, self.height + 6, self.parts, title, language, data_fold=self._fold)


@lru_cache(maxsize=16)
def secret_frame(width: float, height: float) -> str:
    """A dashed frame to draw over a card that the viewer did not see."""
    return rect(
        0,
        0,
        width,
        height,
        SECRET,
        fill_opacity=0.3,
        rx=5,
        stroke=ALERT,
        stroke_width=3,
        stroke_dasharray="6 4",
    )


def tappable(action: Mapping[str, object] | None, children: Iterable[str]) -> str:
    """Group elements under a `data-action` attribute, which tells a host what action a tap on them means.

    `action` may hold only some of the action's fields.
    """
    if action is None:
        return "".join(children)
    return element("g", children, data_action=json.dumps(action, separators=(",", ":")))


def group(x: float, y: float, children: Iterable[str]) -> str:
    """Elements moved together to (x, y)."""
    try:
        return f'<g transform="translate({_value(x)} {_value(y)})">{"".join(children)}</g>'
    except Exception as error:
        blame_argument(error, group, x, y, children)
        raise


@names_wrong_arguments
@lru_cache(maxsize=64)
def panel(width: float, height: float, *, active: bool = False) -> str:
    """A player's place at the table. The active one has a heavy frame."""
    stroke = ACCENT if active else "#d5cfbf"
    return rect(0, 0, width, height, PANEL, rx=8, stroke=stroke, stroke_width=3 if active else 1)


@names_wrong_arguments
def document(
    width: float, height: float, children: Iterable[str], *, title: str, language: str | None = None
) -> str:
    """A whole picture on its own background, so that it is readable on a light or a dark page."""
    return _document(width, height, children, title, language)


def _document(
    width: float, height: float, children: Iterable[str], title: str, language: str | None, **more: object
) -> str:
    content = "".join(children)
    return element(
        "svg",
        [element("title", [_escaped(title)]), rect(0, 0, width, height, PAPER, rx=10), content],
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_value(width)} {_value(height)}",
        width=width,
        height=height,
        role="img",
        lang=language,  # The language selects the regional forms of Chinese characters.
        font_family=_fonts(content, language),
        **more,
    )


def _fonts(content: str, language: str | None) -> str:
    """The fonts for a picture. CairoSVG uses only the first, so that one must have all the characters."""
    if language not in _CJK_FONTS and not content.isascii():  # A name or a guess may be in any script.
        rest = content.encode(errors="ignore").translate(None, _ASCII).decode()  # This is faster to search.
        language = "ko" if re.search(_HANGUL, rest) else "zh-Hant" if re.search(_HAN_OR_KANA, rest) else None
    return _CJK_FONTS.get(language, "") + "system-ui, sans-serif"
