"""The table as text and as SVG."""

from collections.abc import Sequence
from functools import cache, lru_cache

from ...core import Draws, Line
from ...render import beside, clip, counted, svg
from ._rules import Referee
from ._values import Card, Event, RoundEnded, RoundResult, View, value

_SHORT = {"elephant": "El", "tarzan": "Tz", "wild": "W"}
_WIDTH, _PANEL, _MOST_RINGS = 420, (194, 192), 5


class Pictures(Referee, Draws[Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, RoundEnded)

    def draw_text(self, view: View, names: Sequence[str]) -> list[Line]:
        result = _just_scored(view)
        lines: list[Line] = [[(_heading(view, names), "bold")]]
        lines += beside([_text_place(view, names, seat, result) for seat in range(len(names))], 3)
        if result:
            return lines
        discard = "none" if view.discard is None else view.discard
        piles = f"Deck: {counted(view.deck_size, 'card')}   Discard: {discard}"
        held = f"   In hand: {'?' if view.held is None else view.held}" if view.source else ""
        return [*lines, [(piles, ""), (held, "bold")]]

    def draw_svg(self, view: View, names: Sequence[str]) -> str:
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
        return svg.document(
            _WIDTH, top + len(places) // 2 * down + 4, parts, title=f"Paper Safari. {heading}"
        )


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


def _piles(view: View) -> list[str]:
    piles = [
        (f"Deck {view.deck_size}", _back() if view.deck_size else _gap()),
        ("Discard", _gap() if view.discard is None else _face(view.discard)),
        (
            "In hand",
            _gap() if view.source is None else _back() if view.held is None else _face(view.held),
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
        _token(middle, 18, 16),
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
            picture = _face(card)
        elif slot in view.peeked_slots[seat]:
            picture = _peeked_back(_peeked(view, seat, slot))
        else:
            picture = _back()
        parts.append(svg.group(11 + slot % 3 * 60, 32 + slot // 3 * 68, [picture]))
    return parts


def _tokens(held: int, goal: int) -> list[str]:
    """A ring for each token that is needed, filled once it is won."""
    y = _PANEL[1] - 15
    if goal > _MOST_RINGS:
        return [_token(19, y, 8), svg.text(32, y + 4, f"{held} of {goal}", size=12)]
    return [
        _token(19 + 19 * place, y, 8)
        if place < held
        else svg.element("circle", cx=19 + 19 * place, cy=y, r=7, fill="none", stroke="#a39c88")
        for place in range(goal)
    ]


# The cards and tokens. A card's tint only repeats what its number or its word says.


_CARD_WIDTH, _CARD_HEIGHT = 52, 62
_MIDDLE = _CARD_WIDTH // 2
_JUNGLE, _LEAF, _HIDE = "#35624a", "#8fb996", "#8d96a3"
_PAW = (
    "M26 30q5 0 9 8q1 6-5 5q-4-1-8 0q-6 1-5-5q4-8 9-8z"
    "M15 26a3 4 0 1 0 .1 0zM22 18a3 4.5 0 1 0 .1 0zM30 18a3 4.5 0 1 0 .1 0zM37 26a3 4 0 1 0 .1 0z"
)
_GRASS = "M.5 53l5-1 1-6 3 6 3-4 1 4q12-2 24 1l2-5 2 4 4-7 1 8 5 1v2q0 5.5-5.5 5.5h-40q-5.5 0-5.5-5.5z"


@cache
def _gap() -> str:
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, "none", rx=6, stroke="#a39c88", stroke_dasharray="4 4")


@cache
def _back() -> str:
    return _blank_back() + svg.element("path", d=_PAW, fill=_LEAF)


def _peeked_back(card: Card | None) -> str:
    """A face-down card that its owner has looked at: an eye, and the card if the viewer is that owner."""
    y = 31 if card is None else 18
    eye = svg.element("path", d=f"M13 {y}q13-15 26 0q-13 15-26 0z", fill="#fff")
    pupil = svg.element("circle", cx=_MIDDLE, cy=y, r=4, fill=svg.INK)
    return _blank_back() + eye + pupil + ("" if card is None else _label(card, 47, 20, "#fff"))


@lru_cache(maxsize=256)
def _face(card: Card) -> str:
    if isinstance(card, int):
        paper, grass = (
            ("#eef7e4", "#a9d18e")
            if card <= 2
            else ("#fffaf0", "#ecd9a0")
            if card <= 6
            else ("#ffeadb", "#f0b183")
        )
        return _blank(paper) + svg.element("path", d=_GRASS, fill=grass) + _label(card, 37, 27, svg.INK)
    figure = {"elephant": _elephant, "tarzan": _tarzan, "wild": _wild}[card]()
    worth = "" if card == "wild" else svg.text(49, 44, value(card), size=12, anchor="end", bold=True)
    return _blank("#fbe3b0") + figure + worth + _label(card, 57, 10, svg.INK)


def _token(x: int, y: int, radius: int) -> str:
    star = "M0-6l1.8 3.8 4 .5-3 2.8 .8 4.1-3.6-2-3.6 2 .8-4.1-3-2.8 4-.5z"
    parts = [svg.element("circle", r=8, fill=svg.GOLD), svg.element("path", d=star, fill=svg.INK)]
    return svg.element("g", parts, transform=f"translate({x} {y}) scale({radius / 8:g})")


def _blank(paper: str) -> str:
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, paper, rx=6, stroke=svg.MUTED)


def _blank_back() -> str:
    frame = svg.rect(3.5, 3.5, _CARD_WIDTH - 7, _CARD_HEIGHT - 7, "none", rx=3, stroke=_LEAF)
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, _JUNGLE, rx=6) + frame


def _label(card: Card, y: int, size: float, ink: str) -> str:
    words = str(card).capitalize()
    size = min(size, 74 / len(words))
    return svg.text(_MIDDLE, y, words, size=size, fill=ink, anchor="middle", bold=isinstance(card, int))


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
