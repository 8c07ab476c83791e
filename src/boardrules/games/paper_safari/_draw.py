"""The table as text and as SVG."""

from collections.abc import Sequence

from ...core import Line
from ...render import beside, clip, counted, svg
from ._cards import Card
from ._events import Event, RoundEnded
from ._view import RoundResult, View

_SHORT = {"elephant": "El", "tarzan": "Tz", "wild": "W"}
_WIDTH, _PANEL, _CARD = 420, (194, 178), (52, 62)


def is_milestone(event: Event) -> bool:
    return isinstance(event, RoundEnded)


def _just_scored(view: View) -> RoundResult | None:
    """The last round's result, for as long as there is nothing newer to look at."""
    untouched = all(card is None for grid in view.grids for card in grid)
    return view.last_round if view.phase == "over" or untouched else None


def _heading(view: View, names: Sequence[str]) -> str:
    if view.phase == "over":
        return f"End of round {view.round}, and of the game"
    if _just_scored(view):
        return f"End of round {view.round - 1}. Round {view.round} is dealt"
    if view.turn is None:
        return f"Round {view.round}: everyone flips one card"
    return f"Round {view.round}: {clip(names[view.turn], 20)} to {view.phase}"


def _peeked(view: View, seat: int, slot: int) -> Card | None:
    return view.peeked[slot] if seat == view.seat else None


def draw_text(view: View, names: Sequence[str]) -> list[Line]:
    result = _just_scored(view)
    lines: list[Line] = [[(_heading(view, names), "bold")]]
    lines += beside([_text_place(view, names, seat, result) for seat in range(len(names))], 3)
    if result:
        return lines
    discard = "none" if view.discard is None else view.discard
    piles = f"Deck: {counted(view.deck_size, 'card')}   Discard: {discard}"
    held = f"   In hand: {'?' if view.held is None else view.held}" if view.source else ""
    return [*lines, [(piles, ""), (held, "bold")]]


def _text_place(view: View, names: Sequence[str], seat: int, result: RoundResult | None) -> list[Line]:
    cells: Line = []
    for slot, card in enumerate(result.grids[seat] if result else view.grids[seat]):
        peeked = _peeked(view, seat, slot)
        if card is not None:
            cells.append((f"[{_short(card):>3}]", "bold"))
        else:
            cells.append(("[ ? ]" if peeked is None else f"({_short(peeked):>3})", "dim"))
    footer = counted(view.tokens[seat], "token")
    if result:
        footer = f"sum {result.sums[seat]}, {footer}{' (+1)' * (seat in result.winners)}"
    name = (clip(names[seat], 20), "bold underline" if seat == view.turn else "bold")
    return [[name], cells[:3], cells[3:], [(footer, "")]]


def _short(card: Card) -> str:
    return _SHORT[card] if isinstance(card, str) else str(card)


def draw_svg(view: View, names: Sequence[str]) -> str:
    result = _just_scored(view)
    heading = _heading(view, names)
    parts = [svg.text(12, 26, heading, size=16, bold=True, fit=_WIDTH - 24)]
    top = 38
    if not result:
        parts.append(svg.group(12, top, _piles(view)))
        top += 88
    for seat in range(len(names)):
        row, column = divmod(seat, 2)
        place = _svg_place(view, names[seat], seat, result)
        parts.append(svg.group(12 + column * (_PANEL[0] + 8), top + row * (_PANEL[1] + 8), place))
    height = top + (len(names) + 1) // 2 * (_PANEL[1] + 8) + 4
    return svg.document(_WIDTH, height, parts, title=f"Paper Safari. {heading}")


def _piles(view: View) -> list[str]:
    gap = svg.rect(0, 0, *_CARD, "none", rx=6, stroke=svg.MUTED, stroke_dasharray="4 4")
    piles = [
        (f"Deck: {view.deck_size}", _card(None) if view.deck_size else [gap]),
        ("Discard", [gap] if view.discard is None else _card(view.discard)),
        ("In hand", _card(view.held) if view.source else [gap]),
    ]
    return [
        svg.group(
            80 + index * 92, 0, [*card, svg.text(26, 78, label, size=13, fill=svg.MUTED, anchor="middle")]
        )
        for index, (label, card) in enumerate(piles)
    ]


def _svg_place(view: View, name: str, seat: int, result: RoundResult | None) -> list[str]:
    won = result is not None and seat in result.winners
    status = f"{view.tokens[seat]}/{view.tokens_to_win} ★"
    parts = [
        svg.panel(*_PANEL, active=won or seat == view.turn),
        svg.text(11, 24, name, bold=True, fit=75 if result else 125),
        svg.text(183, 24, f"sum {result.sums[seat]} · {status}" if result else status, size=13, anchor="end"),
    ]
    for slot, card in enumerate(result.grids[seat] if result else view.grids[seat]):
        picture = _card(card)
        if not result and slot in view.peeked_slots[seat]:
            peeked = _peeked(view, seat, slot)
            note = "seen" if peeked is None else f"({_short(peeked)})"
            picture.append(svg.text(26, 36, note, size=15, fill="#fff", anchor="middle", bold=True))
        parts.append(svg.group(11 + slot % 3 * 60, 36 + slot // 3 * 69, picture))
    return parts


def _card(card: Card | None) -> list[str]:
    if card is None:
        frame = svg.rect(5, 5, _CARD[0] - 10, _CARD[1] - 10, "none", rx=3, stroke="#a9c4a0")
        return [svg.rect(0, 0, *_CARD, "#3f6b4b", rx=6), frame]
    face = svg.rect(0, 0, *_CARD, "#fffaf0" if isinstance(card, int) else "#fbe3b0", rx=6, stroke=svg.MUTED)
    if isinstance(card, int):
        size = min(26, 76 / len(str(card)))
        return [face, svg.text(26, 31 + size / 3, card, size=size, anchor="middle", bold=True)]
    worth = svg.text(26, 32, "↔" if card == "wild" else 10, size=22, anchor="middle", bold=True)
    return [face, worth, svg.text(26, 51, card.capitalize(), size=10, anchor="middle")]
