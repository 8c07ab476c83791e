"""The cards and tokens as SVG. A card's tint only repeats what its number or its word says."""

from functools import cache, lru_cache

from ...core._language import N_, Translator
from ...render import svg
from ._values import Card, value

_NAMES = {"elephant": N_("Elephant"), "tarzan": N_("Tarzan"), "wild": N_("Wild")}
_CARD_WIDTH, _CARD_HEIGHT = 52, 62
_MIDDLE = _CARD_WIDTH // 2
_JUNGLE, _LEAF, _HIDE = "#35624a", "#8fb996", "#8d96a3"
_PAW = (
    "M26 30q5 0 9 8q1 6-5 5q-4-1-8 0q-6 1-5-5q4-8 9-8z"
    "M15 26a3 4 0 1 0 .1 0zM22 18a3 4.5 0 1 0 .1 0zM30 18a3 4.5 0 1 0 .1 0zM37 26a3 4 0 1 0 .1 0z"
)
_GRASS = "M.5 53l5-1 1-6 3 6 3-4 1 4q12-2 24 1l2-5 2 4 4-7 1 8 5 1v2q0 5.5-5.5 5.5h-40q-5.5 0-5.5-5.5z"


@cache
def gap() -> str:
    return svg.rect(
        0, 0, _CARD_WIDTH, _CARD_HEIGHT, "transparent", rx=6, stroke="#a39c88", stroke_dasharray="4 4"
    )


@cache
def back() -> str:
    return _blank_back() + svg.element("path", d=_PAW, fill=_LEAF)


def peeked_back(card: Card | None, _: Translator) -> str:
    """A face-down card that its owner has looked at: an eye, and the card if the viewer is that owner."""
    y = 31 if card is None else 18
    eye = svg.element("path", d=f"M13 {y}q13-15 26 0q-13 15-26 0z", fill="#fff")
    pupil = svg.element("circle", cx=_MIDDLE, cy=y, r=4, fill=svg.INK)
    return _blank_back() + eye + pupil + ("" if card is None else _label(card, 47, 20, "#fff", _))


@lru_cache(maxsize=256)
def face(card: Card, _: Translator, worth: int | None = None) -> str:
    """A card face up. A wild shows the `worth` that it took, once the round is scored."""
    if isinstance(card, int):
        paper, grass = (
            ("#eef7e4", "#a9d18e")
            if card <= 2
            else ("#fffaf0", "#ecd9a0")
            if card <= 6
            else ("#ffeadb", "#f0b183")
        )
        return _blank(paper) + svg.element("path", d=_GRASS, fill=grass) + _label(card, 37, 27, svg.INK, _)
    if card != "wild":
        figure = _elephant() if card == "elephant" else _tarzan()
        figure += svg.text(50, 43, value(card), anchor="end", bold=True)
    elif worth is None:
        figure = _wild()
    else:
        figure = svg.text(
            _MIDDLE, 35, f"={worth}", size=22, fill=svg.ACCENT, anchor="middle", bold=True, squeeze=46
        )
    return _blank("#fbe3b0") + figure + _label(card, 57, 14, svg.INK, _)


def token(x: int, y: int, radius: int) -> str:
    star = "M0-6l1.8 3.8 4 .5-3 2.8 .8 4.1-3.6-2-3.6 2 .8-4.1-3-2.8 4-.5z"
    parts = [svg.element("circle", r=8, fill=svg.GOLD), svg.element("path", d=star, fill=svg.INK)]
    return svg.element("g", parts, transform=f"translate({x} {y}) scale({radius / 8:g})")


def _blank(paper: str) -> str:
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, paper, rx=6, stroke=svg.MUTED)


def _blank_back() -> str:
    frame = svg.rect(3.5, 3.5, _CARD_WIDTH - 7, _CARD_HEIGHT - 7, "none", rx=3, stroke=_LEAF)
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, _JUNGLE, rx=6) + frame


def _label(card: Card, y: int, size: float, ink: str, _: Translator) -> str:
    words, is_number = name_of(card, _), isinstance(card, int)
    size = max(svg.SMALLEST, min(size, 66 // len(words))) if is_number else svg.SMALLEST
    return svg.text(_MIDDLE, y, words, size=size, fill=ink, anchor="middle", bold=is_number, squeeze=49)


def name_of(card: Card, _: Translator) -> str:
    return str(card) if isinstance(card, int) else _(_NAMES[card])


def _line(outline: str, colour: str, width: float) -> str:
    return svg.element(
        "path", d=outline, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
    )


def _elephant() -> str:
    ears = "M20 11q-15-8-15 7q1 13 13 11zM32 11q15-8 15 7q-1 13-13 11z"
    return "".join(
        [
            svg.element("path", d=ears, fill="#6f7886"),
            svg.element("circle", cx=_MIDDLE, cy=19, r=10, fill=_HIDE),
            _line("M26 24v12q0 7-7 5", _HIDE, 6),
            _line("M20 27l-2 5M32 27l2 5", "#fff", 2),
            _line("M22 18h.1M30 18h.1", svg.INK, 2.5),
        ]
    )


def _tarzan() -> str:
    return "".join(
        [
            _line("M38 2q-4 14-16 24", svg.GREEN, 2),
            svg.element("circle", cx=19, cy=12, r=4.5, fill="#6b4a32"),
            _line("M32 15l-11 5-3 11-9 5M18 31l5 6-6 6M21 20l6 1", "#6b4a32", 3.5),
        ]
    )


def _wild() -> str:
    return _line("M10 26h32M18 17l-9 9 9 9M34 17l9 9-9 9", svg.ACCENT, 4)
