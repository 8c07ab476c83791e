"""The cards and the badge as SVG. Each colour comes with its word, so that none rests on colour vision."""

from functools import cache, lru_cache

from ...core._language import N_, Translator
from ...render import svg
from ._values import Bounty, Card, Color, Outlaw

WIDTH, HEIGHT = 108, 116
_MIDDLE = WIDTH // 2
_PAINT = {"red": svg.RED, "green": svg.GREEN, "blue": svg.BLUE}
_LEATHER, _SAND = "#6b4a32", "#d9bd8f"
HATS = {"red": N_("red hat"), "green": N_("green hat"), "blue": N_("blue hat")}
SCARVES = {"red": N_("red scarf"), "green": N_("green scarf"), "blue": N_("blue scarf")}


def wanted(card: Bounty, _: Translator) -> str:
    if card.color is None:
        return _("any gun")
    return _((HATS if card.shows == "hat" else SCARVES)[card.color])


@lru_cache(maxsize=256)
def face(card: Card, _: Translator) -> str:
    return "".join(_poster(card, _) if isinstance(card, Bounty) else _outlaw(card, _))


@lru_cache(maxsize=32)
def back(width: int, height: int, words: str, size: int) -> str:
    frame = svg.rect(3, 3, width - 6, height - 6, "none", rx=4, stroke=_SAND)
    baseline = (height + size * 0.7) / 2
    label = svg.text(width / 2, baseline, words, size=size, fill="#fff", anchor="middle", squeeze=width - 8)
    return svg.rect(0, 0, width, height, _LEATHER, rx=7) + frame + label


@cache
def gap(width: int, height: int) -> str:
    return svg.rect(0, 0, width, height, "none", rx=7, stroke=svg.MUTED, stroke_dasharray="4 4")


def badge(x: int, y: int, fill: str = svg.GOLD) -> str:
    """The sheriff's star, round (x, y)."""
    return _shape(f"M{x} {y - 20}l6 10h12l-6 10 6 10h-12l-6 10-6-10h-12l6-10-6-10h12z", fill)


def _outlaw(card: Outlaw, _: Translator) -> list[str]:
    x = 39 if card.armed else _MIDDLE
    figure = [
        svg.element("circle", cx=0, cy=51, r=19, fill="#f0cfa5", stroke=svg.INK),
        _shape("M-12 47l8 3v3h-7zM12 47l-8 3v3h7z", svg.INK),
        _scarf(0, 59, card.scarf),
        _hat(0, 7, card.hat),
    ]
    parts = [
        svg.rect(0, 0, WIDTH, HEIGHT, "#fffaf0", rx=7, stroke=svg.MUTED),
        svg.element("g", figure, transform=f"translate({x} 0) scale(.82)"),
        _words(93, _(HATS[card.hat])),
        _words(109, _(SCARVES[card.scarf])),
    ]
    if card.armed:
        parts += [
            svg.element("g", [_gun(0, 0)], transform="translate(73 33) rotate(-90) scale(.75)"),
            svg.text(83, 72, _("gun"), anchor="middle", bold=True),
        ]
    return parts


def _poster(card: Bounty, _: Translator) -> list[str]:
    if card.color is None:
        picture = _gun(_MIDDLE, 31)
    else:
        picture = (_hat if card.shows == "hat" else _scarf)(_MIDDLE, 31, card.color)
    return [
        svg.rect(0, 0, WIDTH, HEIGHT, "#f3dfae", stroke=_LEATHER, stroke_width=3),
        svg.text(_MIDDLE, 22, _("WANTED"), size=18, fill=_LEATHER, anchor="middle", bold=True, squeeze=98),
        picture,
        _words(86, wanted(card, _)),
        svg.text(_MIDDLE, 107, f"${card.reward:,}", size=18, anchor="middle", bold=True, squeeze=100),
    ]


def _hat(x: int, y: int, color: Color) -> str:
    outline = f"M{x - 16} {y + 25}l4-24q6-3 12 2q6-5 12-2l4 24q10 0 17-8q0 19-33 19t-33-19q7 8 17 8z"
    return _shape(outline, _PAINT[color])


def _scarf(x: int, y: int, color: Color) -> str:
    outline = f"M{x - 22} {y}q22 6 44 0q-2 22-22 38q-20-16-22-38l-9 5 3 9z"
    return _shape(outline, _PAINT[color])


def _gun(x: int, y: int) -> str:
    return _shape(f"M{x - 26} {y + 6}l-4-5 9 2h50v-3h4v11h-30v7h-6v7h-12l-3 12h-15q0-18 7-31z", "#464c55")


def _shape(outline: str, fill: str) -> str:
    return svg.element("path", d=outline, fill=fill, stroke=svg.INK)


def _words(y: int, words: str) -> str:
    return svg.text(_MIDDLE, y, words, anchor="middle", squeeze=WIDTH - 6)
