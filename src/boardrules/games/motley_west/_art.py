"""The cards as SVG. Each colour comes with its letter and its word, so that none rests on colour vision."""

from ...render import svg
from ._cards import Bounty, Card, Color, Outlaw

WIDTH, HEIGHT = 108, 136
_MIDDLE = WIDTH // 2
_PAINT = {"red": svg.RED, "green": svg.GREEN, "blue": svg.BLUE}
_LEATHER, _SAND = "#6b4a32", "#d9bd8f"


def face(card: Card) -> list[str]:
    return _poster(card) if isinstance(card, Bounty) else _outlaw(card)


def covered() -> list[str]:
    return [
        svg.rect(0, 0, WIDTH, HEIGHT, _LEATHER, rx=7),
        svg.rect(7, 7, WIDTH - 14, HEIGHT - 14, "none", rx=4, stroke=_SAND),
        svg.text(_MIDDLE, 82, "?", size=40, fill=_SAND, anchor="middle", bold=True),
    ]


def gap() -> list[str]:
    return [svg.rect(0, 0, WIDTH, HEIGHT, "none", rx=7, stroke=svg.MUTED, stroke_dasharray="4 4")]


def badge(x: int, y: int) -> str:
    """The sheriff's star, round (x, y)."""
    return _shape(f"M{x} {y - 20}l6 10h12l-6 10 6 10h-12l-6 10-6-10h-12l6-10-6-10h12z", svg.GOLD)


def _outlaw(card: Outlaw) -> list[str]:
    x = 39 if card.armed else _MIDDLE
    parts = [
        svg.rect(0, 0, WIDTH, HEIGHT, "#fffaf0", rx=7, stroke=svg.MUTED),
        svg.element("circle", cx=x, cy=51, r=19, fill="#f0cfa5", stroke=svg.INK),
        _shape(f"M{x - 12} 47l8 3v3h-7zM{x + 12} 47l-8 3v3h7z", svg.INK),
        _scarf(x, 59, card.scarf),
        _hat(x, 7, card.hat),
        _words(114, f"{card.hat} hat"),
        _words(129, f"{card.scarf} scarf"),
    ]
    if card.armed:
        parts += [
            svg.element("g", [_gun(0, 0)], transform="translate(73 50) rotate(-90) scale(.75)"),
            svg.text(83, 96, "gun", size=13, anchor="middle", bold=True),
        ]
    return parts


def _poster(card: Bounty) -> list[str]:
    if card.color is None:
        picture, wanted = _gun(_MIDDLE, 42), "any gun"
    else:
        picture = (_hat if card.shows == "hat" else _scarf)(_MIDDLE, 42, card.color)
        wanted = f"{card.color} {card.shows}"
    reward = f"${card.reward:,}"
    return [
        svg.rect(0, 0, WIDTH, HEIGHT, "#f3dfae", stroke=_LEATHER, stroke_width=3),
        svg.text(_MIDDLE, 26, "WANTED", size=18, fill=_LEATHER, anchor="middle", bold=True),
        picture,
        _words(100, wanted),
        svg.text(_MIDDLE, 124, reward, size=min(19, 150 / len(reward)), anchor="middle", bold=True),
    ]


def _hat(x: int, y: int, color: Color) -> str:
    outline = f"M{x - 16} {y + 25}l4-24q6-3 12 2q6-5 12-2l4 24q10 0 17-8q0 19-33 19t-33-19q7 8 17 8z"
    return _shape(outline, _PAINT[color]) + _letter(x, y + 27, color)


def _scarf(x: int, y: int, color: Color) -> str:
    outline = f"M{x - 22} {y}q22 6 44 0q-2 22-22 38q-20-16-22-38l-9 5 3 9z"
    return _shape(outline, _PAINT[color]) + _letter(x, y + 24, color)


def _gun(x: int, y: int) -> str:
    return _shape(f"M{x - 26} {y + 6}l-4-5 9 2h50v-3h4v11h-30v7h-6v7h-12l-3 12h-15q0-18 7-31z", "#464c55")


def _shape(outline: str, fill: str) -> str:
    return svg.element("path", d=outline, fill=fill, stroke=svg.INK)


def _letter(x: int, y: int, color: Color) -> str:
    return svg.text(x, y, color[0].upper(), size=19, fill="#fff", anchor="middle", bold=True)


def _words(y: int, words: str) -> str:
    return svg.text(_MIDDLE, y, words, size=13, anchor="middle")
