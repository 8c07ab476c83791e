"""The table as text and as SVG."""

from collections.abc import Sequence

from ...core import Draws, Line
from ...render import clip, counted, svg, table
from ._rules import Referee
from ._values import Arrested, Bounty, Card, Color, Event, GameEnded, Outlaw, View

_WIDTH, _PANEL, _GAP = 420, (128, 228), 6
_NAME_CELLS = 20


class Pictures(Referee, Draws[Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, Arrested | GameEnded)

    def draw_text(self, view: View, names: Sequence[str]) -> list[Line]:
        rows: list[list[str | Line]] = [["Seat", "Player", "Deck", "Pile", "Fame", "Score"]]
        for seat, name in enumerate(names):
            counts = (view.deck_sizes, view.pile_sizes, view.fame, view.scores)
            player: Line = [(clip(name, _NAME_CELLS), "bold")]
            rows.append([str(seat), player, *(str(count[seat]) for count in counts), _status(view, seat)])
        lines: list[Line] = [[(_heading(view, names), "bold")], *table(rows)]
        lines += [[(note, "")] for note in (_pool(view), _verdict(self, view)) if note]
        return lines + table(
            [f"{clip(names[shown.seat], _NAME_CELLS)} shows", _text_card(shown.card)]
            for shown in view.showing
        )

    def draw_svg(self, view: View, names: Sequence[str]) -> str:
        heading = _heading(view, names)
        parts = [
            svg.text(12, 26, heading, size=16, bold=True),
            svg.text(12, 47, _verdict(self, view)),
            svg.text(_WIDTH - 12, 47, _pool(view), fill=svg.MUTED, anchor="end"),
        ]
        per_row = 2 if len(names) == 4 else 3
        across, down = _PANEL[0] + _GAP, _PANEL[1] + _GAP
        for seat, name in enumerate(names):
            row, column = divmod(seat, per_row)
            left = (_WIDTH + _GAP - across * min(per_row, len(names) - row * per_row)) // 2
            parts.append(svg.group(left + column * across, 58 + row * down, _svg_place(view, name, seat)))
        height = 64 + down * (1 if len(names) == per_row else 2)
        return svg.document(_WIDTH, height, parts, title=f"Motley West. {heading}")


def _heading(view: View, names: Sequence[str]) -> str:
    if view.phase == "over":
        return "The game is over"
    if view.badge is not None:
        return f"{clip(names[view.badge], _NAME_CELLS)} must accuse"
    if view.turn is None:
        return "Last call: slap or pass"
    return f"{clip(names[view.turn], _NAME_CELLS)} to flip"


def _verdict(game: Referee, view: View) -> str:
    if len(view.showing) < 2:
        return ""
    one, other = view.showing
    return "Good arrest: both cards are taken" if game.is_arrest(one.card, other.card) else "False arrest"


def _pool(view: View) -> str:
    return f"Pool: {view.pool} fame" if view.lost_fame == "pool" else ""


def _status(view: View, seat: int) -> str:
    if view.phase == "over":
        return "wins" if seat in view.winners else ""
    marks = {"badge": seat == view.badge, "flips next": seat == view.turn, "out": seat in view.out}
    return ", ".join(word for word, holds in marks.items() if holds)


def _text_card(card: Card) -> Line:
    if isinstance(card, Bounty):
        wanted = (f"{card.color} {card.shows}", f"bold {card.color}") if card.color else ("any gun", "bold")
        return [("[WANTED: ", ""), wanted, (f", ${card.reward:,}]", "")]
    return [
        ("[outlaw: ", ""),
        (f"{card.hat} hat", f"bold {card.hat}"),
        (", ", ""),
        (f"{card.scarf} scarf", f"bold {card.scarf}"),
        (", GUN]" if card.armed else "]", ""),
    ]


def _svg_place(view: View, name: str, seat: int) -> list[str]:
    shown = [each.card for each in view.showing if each.seat == seat]
    card = _face(shown[0]) if shown else _covered() if view.pile_sizes[seat] else _gap()
    middle, points = _PANEL[0] // 2, counted(view.scores[seat], "pt")
    sizes = f"deck {view.deck_sizes[seat]} · pile {view.pile_sizes[seat]}"
    standing = f"{view.fame[seat]} fame · {points}"
    is_next = seat == (view.turn if view.badge is None else view.badge)
    return [
        svg.panel(*_PANEL, active=is_next or seat in view.winners),
        svg.text(middle, 20, name, bold=True, anchor="middle", fit=_PANEL[0] - 28),
        svg.group(10, 28, card),
        _badge(100, 50) if seat == view.badge else "",
        svg.text(middle, 182, sizes, size=min(13, 210 / len(sizes)), fill=svg.MUTED, anchor="middle"),
        svg.text(middle, 200, standing, size=min(13, 210 / len(standing)), anchor="middle"),
        svg.text(middle, 218, _status(view, seat), size=12, fill=svg.ACCENT, anchor="middle", bold=True),
    ]


# The cards. Each colour comes with its letter and its word, so that none rests on colour vision.


_CARD_WIDTH, _CARD_HEIGHT = 108, 136
_MIDDLE = _CARD_WIDTH // 2
_PAINT = {"red": svg.RED, "green": svg.GREEN, "blue": svg.BLUE}
_LEATHER, _SAND = "#6b4a32", "#d9bd8f"


def _face(card: Card) -> list[str]:
    return _poster(card) if isinstance(card, Bounty) else _outlaw(card)


def _covered() -> list[str]:
    return [
        svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, _LEATHER, rx=7),
        svg.rect(7, 7, _CARD_WIDTH - 14, _CARD_HEIGHT - 14, "none", rx=4, stroke=_SAND),
        svg.text(_MIDDLE, 82, "?", size=40, fill=_SAND, anchor="middle", bold=True),
    ]


def _gap() -> list[str]:
    return [svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, "none", rx=7, stroke=svg.MUTED, stroke_dasharray="4 4")]


def _badge(x: int, y: int) -> str:
    """The sheriff's star, round (x, y)."""
    return _shape(f"M{x} {y - 20}l6 10h12l-6 10 6 10h-12l-6 10-6-10h-12l6-10-6-10h12z", svg.GOLD)


def _outlaw(card: Outlaw) -> list[str]:
    x = 39 if card.armed else _MIDDLE
    parts = [
        svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, "#fffaf0", rx=7, stroke=svg.MUTED),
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
        svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, "#f3dfae", stroke=_LEATHER, stroke_width=3),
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
