"""SVG elements as strings. Every text and attribute is escaped here, and only here."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape

from ._cells import visible
from ._fitting import short_names, wrap

__all__ = [
    "ACCENT", "BLUE", "GOLD", "GREEN", "INK", "MUTED", "PANEL", "PAPER", "RED",
    "document", "element", "group", "panel", "rect", "text",
]  # fmt: skip

INK = "#22272e"
"""The colour of text."""
MUTED = "#5c6470"
"""The colour of lesser text."""
PAPER = "#f6f2e8"
"""A picture's background."""
PANEL = "#ffffff"
"""The background of a player's place."""
ACCENT = "#5b3fa8"
"""What marks the active player."""
RED = "#d55e00"
"""Red, green, blue and gold are Okabe and Ito's, which stay apart for most colour-blind readers."""
GREEN = "#009e73"
"""A bluish green."""
BLUE = "#0072b2"
"""A deep blue."""
GOLD = "#e69f00"
"""The colour of tokens and chests."""

# The games' pictures are this wide. On a phone of 360 px, text of the smallest size is still over 11 px.
WIDTH, MARGIN, SMALLEST = 420, 12, 14
INNER = WIDTH - 2 * MARGIN
ALERT, SECRET = "#a83a00", "#ffe9a8"  # The ink of a verdict against a player, and the paper of a secret.


def element(tag: str, children: Iterable[str] = (), /, **attributes: object) -> str:
    """An element around others. `stroke_width=2` becomes `stroke-width="2"`; `None` is left out."""
    spelt = "".join(
        f' {name.replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    inner = "".join(children)
    return f"<{tag}{spelt}>{inner}</{tag}>" if inner else f"<{tag}{spelt}/>"


def _value(value: object) -> str:
    if type(value) is int:
        return str(value)
    return f"{round(value, 3):.10g}" if isinstance(value, float) else _escaped(str(value))


@lru_cache(maxsize=512)
def _escaped(words: str) -> str:
    return escape(visible(words))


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
    """One line of text on the baseline `y`, cut short to about the width `fit`, or narrowed to `squeeze`."""
    words = str(content) if fit is None else _clipped(str(content), fit / size, bold)
    return _text(x, y, words, size, fill, anchor, bold, squeeze)


# From one move to the next, nearly every text stays as it was.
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
    return element("text", [escape(words)], x=x, y=y, font_size=size, fill=fill, **more)


def ems(words: str, bold: bool = False) -> float:
    """About how wide a text is, in font sizes. It goes by DejaVu Sans, which is wider than most fonts."""
    return sum(map(_advance, words)) * (1.13 if bold else 1)


@lru_cache(maxsize=4096)
def _advance(letter: str) -> float:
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
def fitted_names(names: tuple[str, ...], room: float) -> Sequence[str]:
    """The names, shortened to fit in bold text of the smallest size, and still different."""
    return short_names(names, room / SMALLEST, lambda name: ems(name, bold=True))


class Column:
    """Parts of a picture, set one below another. `height` is how far down they have got."""

    def __init__(self, left: float = MARGIN, width: float = INNER, top: float = 8) -> None:
        self.left, self.width, self.height = left, width, top
        self.parts: list[str] = []

    def add(self, children: Iterable[str], height: float) -> None:
        """Elements that are drawn from (0, 0), and are this high with the gap below them."""
        self.parts.append(group(self.left, self.height, children))
        self.height += height

    def say(
        self, words: str, *, size: float = SMALLEST, fill: str = INK, bold: bool = False, paper: str = ""
    ) -> None:
        """A text in as many lines as it needs, and none if it is empty. `paper` is a colour behind it."""
        if words:
            rows, step = lines(words, self.width, size, bold), size + 5
            behind = rect(-3, 0, self.width + 6, len(rows) * step, paper, rx=3) if paper else ""
            said = [
                text(0, size + step * n, row, size=size, fill=fill, bold=bold) for n, row in enumerate(rows)
            ]
            self.add([behind, *said], len(rows) * step)

    def heading(self, words: str) -> None:
        """One bold line, squeezed if need be, so that it never moves what follows."""
        self.add([text(0, 17, words, size=16, bold=True, squeeze=self.width)], 27)

    def down_to(self, height: float) -> None:
        """Leave room, so that what follows stays in one place from move to move."""
        self.height = max(self.height, height)

    def grid(self, cells: Sequence[Iterable[str]], per_row: int, across: float, down: float) -> None:
        """Cells in rows, each this far `across` and `down` from the one before."""
        for start in range(0, len(cells), per_row):
            row = cells[start : start + per_row]
            self.add([group(across * place, 0, cell) for place, cell in enumerate(row)], down)

    def document(self, title: str, language: str) -> str:
        """The whole picture."""
        return document(WIDTH, self.height + 6, self.parts, title=title, language=language)


@lru_cache(maxsize=16)
def secret_frame(width: float, height: float) -> str:
    """To lay over a card that the viewer did not see."""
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
    """Elements that stand for some fields of an action, which a host finds in `data-action`."""
    if action is None:
        return "".join(children)
    return element("g", children, data_action=json.dumps(action, separators=(",", ":")))


def group(x: float, y: float, children: Iterable[str]) -> str:
    """Elements moved together to (x, y)."""
    return f'<g transform="translate({_value(x)} {_value(y)})">{"".join(children)}</g>'


def panel(width: float, height: float, *, active: bool = False) -> str:
    """A player's place at the table. The active one has a heavy frame."""
    stroke = ACCENT if active else "#d5cfbf"
    return rect(0, 0, width, height, PANEL, rx=8, stroke=stroke, stroke_width=3 if active else 1)


def document(
    width: float, height: float, children: Iterable[str], *, title: str, language: str | None = None
) -> str:
    """A whole picture on its own background, so that it reads on a light or a dark page."""
    return element(
        "svg",
        [element("title", [escape(visible(title))]), rect(0, 0, width, height, PAPER, rx=10), *children],
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_value(width)} {_value(height)}",
        width=width,
        height=height,
        role="img",
        lang=language,  # It chooses the forms of Chinese characters.
        font_family="system-ui, sans-serif",
    )
