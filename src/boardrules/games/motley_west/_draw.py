"""The table as text and as SVG."""

from collections.abc import Sequence

from ...core import Line
from ...render import clip, counted, svg, table
from . import _art
from ._cards import Bounty, Card, is_arrest
from ._events import Arrested, Event, GameEnded
from ._view import View

_WIDTH, _PANEL, _GAP = 420, (128, 228), 6
_NAME_CELLS = 20


def is_milestone(event: Event) -> bool:
    return isinstance(event, Arrested | GameEnded)


def _heading(view: View, names: Sequence[str]) -> str:
    if view.phase == "over":
        return "The game is over"
    if view.badge is not None:
        return f"{clip(names[view.badge], _NAME_CELLS)} must accuse"
    if view.turn is None:
        return "Last call: slap or pass"
    return f"{clip(names[view.turn], _NAME_CELLS)} to flip"


def _verdict(view: View) -> str:
    if len(view.showing) < 2:
        return ""
    one, other = view.showing
    return "Good arrest: both cards are taken" if is_arrest(one.card, other.card) else "False arrest"


def _pool(view: View) -> str:
    return f"Pool: {view.pool} fame" if view.lost_fame == "pool" else ""


def _status(view: View, seat: int) -> str:
    if view.phase == "over":
        return "wins" if seat in view.winners else ""
    marks = {"badge": seat == view.badge, "flips next": seat == view.turn, "out": seat in view.out}
    return ", ".join(word for word, holds in marks.items() if holds)


def draw_text(view: View, names: Sequence[str]) -> list[Line]:
    rows: list[list[str | Line]] = [["Seat", "Player", "Deck", "Pile", "Fame", "Score"]]
    for seat, name in enumerate(names):
        counts = (view.deck_sizes, view.pile_sizes, view.fame, view.scores)
        player: Line = [(clip(name, _NAME_CELLS), "bold")]
        rows.append([str(seat), player, *(str(count[seat]) for count in counts), _status(view, seat)])
    lines: list[Line] = [[(_heading(view, names), "bold")], *table(rows)]
    lines += [[(note, "")] for note in (_pool(view), _verdict(view)) if note]
    return lines + table(
        [f"{clip(names[shown.seat], _NAME_CELLS)} shows", _text_card(shown.card)] for shown in view.showing
    )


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


def draw_svg(view: View, names: Sequence[str]) -> str:
    heading = _heading(view, names)
    parts = [
        svg.text(12, 26, heading, size=16, bold=True),
        svg.text(12, 47, _verdict(view)),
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


def _svg_place(view: View, name: str, seat: int) -> list[str]:
    shown = [each.card for each in view.showing if each.seat == seat]
    card = _art.face(shown[0]) if shown else _art.covered() if view.pile_sizes[seat] else _art.gap()
    middle, points = _PANEL[0] // 2, counted(view.scores[seat], "pt")
    sizes = f"deck {view.deck_sizes[seat]} · pile {view.pile_sizes[seat]}"
    standing = f"{view.fame[seat]} fame · {points}"
    is_next = seat == (view.turn if view.badge is None else view.badge)
    return [
        svg.panel(*_PANEL, active=is_next or seat in view.winners),
        svg.text(middle, 20, name, bold=True, anchor="middle", fit=_PANEL[0] - 28),
        svg.group(10, 28, card),
        _art.badge(100, 50) if seat == view.badge else "",
        svg.text(middle, 182, sizes, size=min(13, 210 / len(sizes)), fill=svg.MUTED, anchor="middle"),
        svg.text(middle, 200, standing, size=min(13, 210 / len(standing)), anchor="middle"),
        svg.text(middle, 218, _status(view, seat), size=12, fill=svg.ACCENT, anchor="middle", bold=True),
    ]
