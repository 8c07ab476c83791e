"""The table as text and as SVG."""

from collections.abc import Sequence

from ...core import Line
from ...render import beside, clip, counted, svg
from . import _art
from ._cards import Card
from ._events import Event, RoundEnded
from ._view import RoundResult, View

_SHORT = {"elephant": "El", "tarzan": "Tz", "wild": "W"}
_WIDTH, _PANEL, _MOST_RINGS = 420, (194, 192), 5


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
    left = (
        "" if view.turns_left is None or view.turns_left > 5 else f", {counted(view.turns_left, 'turn')} left"
    )
    return f"Round {view.round}: {clip(names[view.turn], 14 if left else 20)} to {view.phase}{left}"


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
    result, heading = _just_scored(view), _heading(view, names)
    middle = _verdict(view, names, result) if result else _piles(view)
    places = [_svg_place(view, name, seat, result) for seat, name in enumerate(names)]
    parts = [svg.text(12, 26, heading, size=16, bold=True, fit=_WIDTH)]
    across, down, top = _PANEL[0] + 8, _PANEL[1] + 8, 38
    # The piles fill the gap that an odd number of players would leave, which keeps the picture short.
    if len(names) % 2:
        places.insert(0, [svg.group(0, 48, middle)])
    else:
        parts.append(svg.group((_WIDTH - _PANEL[0]) // 2, top, middle))
        top += 90
    for index, place in enumerate(places):
        parts.append(svg.group(12 + index % 2 * across, top + index // 2 * down, place))
    return svg.document(_WIDTH, top + len(places) // 2 * down + 4, parts, title=f"Paper Safari. {heading}")


def _piles(view: View) -> list[str]:
    piles = [
        (f"Deck {view.deck_size}", _art.back() if view.deck_size else _art.gap()),
        ("Discard", _art.gap() if view.discard is None else _art.face(view.discard)),
        (
            "In hand",
            _art.gap() if view.source is None else _art.back() if view.held is None else _art.face(view.held),
        ),
    ]
    return [
        svg.group(
            5 + index * 66, 0, [card, svg.text(26, 78, label, size=12, fill=svg.MUTED, anchor="middle")]
        )
        for index, (label, card) in enumerate(piles)
    ]


def _verdict(view: View, names: Sequence[str], result: RoundResult) -> list[str]:
    """In place of the piles: who has won the round, or the game."""
    winners = view.winners or result.winners
    who = names[winners[0]] if len(winners) == 1 else counted(len(winners), "player")
    deeds = ("wins the game", "share the win") if view.winners else ("takes a token", "each take a token")
    middle = _PANEL[0] // 2
    return [
        _art.token(middle, 18, 16),
        svg.text(middle, 56, who, size=17, anchor="middle", bold=True, fit=_PANEL[0] - 20),
        svg.text(middle, 75, deeds[len(winners) > 1], anchor="middle"),
    ]


def _svg_place(view: View, name: str, seat: int, result: RoundResult | None) -> list[str]:
    is_marked = seat in (view.winners or result.winners) if result else seat == view.turn
    parts = [
        svg.panel(*_PANEL, active=is_marked),
        svg.text(11, 23, name, bold=True, fit=150),
        *_tokens(view.tokens[seat], view.tokens_to_win),
    ]
    if result:
        parts.append(svg.text(183, 182, f"sum {result.sums[seat]}", size=15, anchor="end", bold=True))
    for slot, card in enumerate(result.grids[seat] if result else view.grids[seat]):
        if card is not None:
            picture = _art.face(card)
        elif slot in view.peeked_slots[seat]:
            picture = _art.peeked_back(_peeked(view, seat, slot))
        else:
            picture = _art.back()
        parts.append(svg.group(11 + slot % 3 * 60, 32 + slot // 3 * 68, [picture]))
    return parts


def _tokens(held: int, goal: int) -> list[str]:
    """A ring for each token that is needed, filled once it is won."""
    y = _PANEL[1] - 15
    if goal > _MOST_RINGS:
        return [_art.token(19, y, 8), svg.text(32, y + 4, f"{held} of {goal}", size=12)]
    return [
        _art.token(19 + 19 * place, y, 8)
        if place < held
        else svg.element("circle", cx=19 + 19 * place, cy=y, r=7, fill="none", stroke="#a39c88")
        for place in range(goal)
    ]
