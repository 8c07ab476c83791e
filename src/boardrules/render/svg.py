"""SVG elements as strings. Every text and attribute is escaped here, and only here."""

from collections.abc import Iterable
from html import escape

from ._cells import clip, visible

__all__ = [
    "ACCENT", "BLUE", "GOLD", "GREEN", "INK", "MUTED", "PANEL", "PAPER", "RED",
    "document", "element", "group", "panel", "rect", "text",
]  # fmt: skip

INK, MUTED, PAPER, PANEL, ACCENT = "#22272e", "#5c6470", "#f6f2e8", "#ffffff", "#5b3fa8"
# From the Okabe-Ito palette, whose colours stay apart for most colour-blind readers.
RED, GREEN, BLUE, GOLD = "#d55e00", "#009e73", "#0072b2", "#e69f00"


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
    return f"{round(value, 3):.10g}" if isinstance(value, float) else escape(visible(str(value)))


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
) -> str:
    """One line of text on the baseline `y`, cut short if it would be wider than about `fit`."""
    words = visible(str(content)) if fit is None else clip(str(content), int(fit / (size * 0.58)))
    weight = "bold" if bold else None
    return element(
        "text", [escape(words)], x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, font_weight=weight
    )


def group(x: float, y: float, children: Iterable[str]) -> str:
    """Elements moved together to (x, y)."""
    return element("g", children, transform=f"translate({_value(x)} {_value(y)})")


def panel(width: float, height: float, *, active: bool = False) -> str:
    """A player's place at the table. The active one has a heavy frame."""
    stroke = ACCENT if active else "#d5cfbf"
    return rect(0, 0, width, height, PANEL, rx=8, stroke=stroke, stroke_width=3 if active else 1)


def document(width: float, height: float, children: Iterable[str], *, title: str) -> str:
    """A whole picture on its own background, so that it reads on a light or a dark page."""
    return element(
        "svg",
        [element("title", [escape(visible(title))]), rect(0, 0, width, height, PAPER, rx=10), *children],
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_value(width)} {_value(height)}",
        width=width,
        height=height,
        role="img",
        font_family="system-ui, sans-serif",
    )
