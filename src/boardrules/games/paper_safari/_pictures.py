"""The table as text and as SVG."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

import attrs

from ...core import Illustrates, Line, Snapshot
from ...core._game.frozen import round_from
from ...core._language import N_, Translator, translator
from ...render import beside, svg, width
from ...render._fitting import prose, short_names, winner_lines
from ._rules import Referee, has_house_sums, possible_values, standard_sum
from ._state import Placing, State, grids_of
from ._values import SLOTS, Card, Cards, Edition, Event, RoundEnded, RoundResult, View, value

Shot: TypeAlias = Snapshot[Event, View]

_PANEL_WIDTH, _PANEL_HEIGHT = 194, 186
_MAX_RINGS = 3  # A panel has room for this many tokens. A higher goal is shown as a fraction.
# Translators: in a terminal, where a card has room for three letters or one wide character.
_SHORT_NAMES = {"elephant": N_("El"), "tarzan": N_("Tz"), "wild": N_("W")}
_NAMES = {"elephant": N_("Elephant"), "tarzan": N_("Tarzan"), "wild": N_("Wild")}
_CARD_WIDTH, _CARD_HEIGHT = 52, 62
_CARD_MIDDLE = _CARD_WIDTH // 2
_DARK_GREEN, _LIGHT_GREEN, _ELEPHANT_GREY = "#35624a", "#8fb996", "#8d96a3"
_PAW = (
    "M26 30q5 0 9 8q1 6-5 5q-4-1-8 0q-6 1-5-5q4-8 9-8z"
    "M15 26a3 4 0 1 0 .1 0zM22 18a3 4.5 0 1 0 .1 0zM30 18a3 4.5 0 1 0 .1 0zM37 26a3 4 0 1 0 .1 0z"
)
_GRASS = "M.5 53l5-1 1-6 3 6 3-4 1 4q12-2 24 1l2-5 2 4 4-7 1 8 5 1v2q0 5.5-5.5 5.5h-40q-5.5 0-5.5-5.5z"


class Pictures(Referee, Illustrates[State, Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, RoundEnded)

    def landmark(self, event: Event) -> str:
        _ = translator(self.language, "pictures")
        return _("Next sums") if isinstance(event, RoundEnded) else ""

    def uncover(self, state: State) -> View:
        held = state.phase.card if type(state.phase) is Placing else None
        return attrs.evolve(self.view(state, None), grids=grids_of(state), held=held)

    def illustrate_text(self, shot: Shot) -> list[Line]:
        _, view, names = shot.words, shot.view, short_names(shot.names, 19, shot.language)
        sums = _sums(self, view)
        panels = [
            _text_seat(shot, name, seat, sums[seat] if sums else None) for seat, name in enumerate(names)
        ]
        lines = winner_lines(names, view.winners, shot.language, shot.columns)
        lines += prose([_heading(shot, names)], shot.columns, "bold")
        lines += beside(panels, max(shot.columns // 22, 1))
        if sums:
            return lines + prose(_scoring_notes(shot, sums), shot.columns)
        discard = "-" if view.discard is None else _card_name(view.discard, _)
        notes = [_("Deck: {size}   Discard: {card}", size=view.deck_size, card=discard)]
        if view.source:
            held = (shot.secrets or view).held
            in_hand = _("In hand: {card}", card="?" if held is None else _card_name(held, _))
            notes.append(in_hand if held == view.held else shot.secret(in_hand))
        if shot.secrets:
            notes.append(shot.secret(_("The cards in {marks} lie face down.", marks="{ }")))
        return lines + prose(notes, shot.columns)

    def illustrate_svg(self, shot: Shot) -> str:
        _, view, names = shot.words, shot.view, svg.fitted_names(tuple(shot.names), 116, shot.language)
        page, heading, sums = svg.Column(), _heading(shot, names), _sums(self, view)
        page.winners(shot.names, view.winners, shot.language)
        page.heading(heading)
        # The viewer's own cards always come first, so that they stay in one place.
        seats = round_from(view.seat or 0, len(names))
        panels = [_svg_seat(shot, names[seat], seat, sums[seat] if sums else None) for seat in seats]
        middle = _lowest_sum(shot, sums) if sums else _piles(shot)
        across, down = _PANEL_WIDTH + 8, _PANEL_HEIGHT + 8
        # In live play, the viewer must now flip a card of the next round.
        if shot.controls and sums and view.phase == "opening" and view.seat is not None:
            panels.insert(0, _svg_seat(shot, _("Flip one card"), view.seat, None))
        # The panels stand in two columns. If that leaves a gap, the piles fill it, to keep the picture short.
        if len(panels) % 2 or len(panels) > len(names):
            page.grid([panels[0], [svg.group(0, 48, middle)]], 2, across, down)
            rest = panels[1:]
        else:
            page.grid(panels[:2], 2, across, down)
            page.add([svg.group(across // 2, 0, middle)], 90)
            rest = panels[2:]
        half = len(rest) // 4 * 2
        page.grid(rest[:half], 2, across, down)
        page.fold_here()
        page.grid(rest[half:], 2, across, down)
        if sums:
            for note in _scoring_notes(shot, sums):
                page.say(note, fill=svg.MUTED)
        return page.document(shot.title(self.title, heading), shot.language)


# How a round was scored


def _has_standard_sums(game: Referee, result: RoundResult | RoundEnded, edition: Edition) -> bool:
    """Whether the rulebook's arithmetic explains a round's sums.

    The sums themselves are checked too, because a notebook draws a variant's view with the standard game.
    """
    standard = tuple(standard_sum(cards, edition) for cards in result.grids)
    return not has_house_sums(game) and result.sums == standard


def _slot_values(cards: Cards, edition: Edition) -> tuple[int, ...]:
    """The value of each of six cards, with each wild at its best value."""
    choices = (
        top + bottom for top, bottom in product(possible_values(cards[:3]), possible_values(cards[3:]))
    )
    return min(choices, key=lambda values: standard_sum(values, edition))  # PS-8.5


def _paired_columns(values: Sequence[int], edition: Edition) -> list[int]:
    """The columns, numbered from 0, that hold a pair and therefore count 0 (PS-8.1)."""
    return [column for column in range(3) if edition == "full" and values[column] == values[column + 3]]


@attrs.frozen
class Sum:
    """How six cards were scored. Under a house rule, there are no `values` and no `pairs`."""

    cards: Sequence[Card]
    total: int
    is_lowest: bool
    values: Sequence[int] | None
    pairs: Sequence[int]

    def wild_value(self, slot: int) -> int | None:
        """The value that the wild in this slot took, or `None` for any other card."""
        return self.values[slot] if self.values and self.cards[slot] == "wild" else None

    def __str__(self) -> str:
        """The sum with one term for each column, such as `0 + 7 + 12 = 19`."""
        if self.values is None:
            return str(self.total)
        columns = [0 if n in self.pairs else self.values[n] + self.values[n + 3] for n in range(3)]
        return f"{' + '.join(map(str, columns))} = {self.total}".replace("+ -", "- ")


def _just_scored(view: View) -> RoundResult | None:
    """The last round's result, until someone flips a card in the next round."""
    untouched = all(card is None for grid in view.grids for card in grid)
    return view.last_round if view.phase == "over" or untouched else None


def _sums(game: Referee, view: View) -> list[Sum]:
    """How each seat was scored, if a round has just ended. Otherwise the list is empty."""
    result = _just_scored(view)
    return [] if result is None else sums_of(game, result, view.edition)


def sums_of(game: Referee, result: RoundResult | RoundEnded, edition: Edition) -> list[Sum]:
    """How each seat was scored. The story and the pictures both show these."""
    sums, by_the_book = [], _has_standard_sums(game, result, edition)
    for seat, cards in enumerate(result.grids):
        values = _slot_values(cards, edition) if by_the_book else None
        pairs = _paired_columns(values, edition) if values else []
        sums.append(Sum(cards, result.sums[seat], seat in result.winners, values, pairs))
    return sums


def _scoring_notes(shot: Shot, sums: Sequence[Sum]) -> list[str]:
    """Sentences that explain the rules behind these sums."""
    _ = shot.words
    if sums[0].values is None:
        return [_("The cards are summed by house rules. The lowest sum takes a token.")]
    notes = [_("The three columns are added up. The lowest sum takes a token.")]
    if any(each.pairs for each in sums):
        notes.append(_("Two equal values in a column are a pair, and count 0."))
    if any("wild" in each.cards for each in sums):
        notes.append(
            _("A wild copies the nearest other card to its left or right, whichever makes the sum lower.")
        )
    return notes


def _heading(shot: Shot, names: Sequence[str]) -> str:
    _, view = shot.words, shot.view
    if result := _just_scored(view):
        number, takers = view.round - (view.phase != "over"), result.winners
        if len(takers) == 1:
            return _("{name} wins round {round}", name=names[takers[0]], round=number)
        return _("{count} players win round {round}", count=len(takers), round=number)
    if view.turn is None:
        return _("Round {round}: everyone flips one card", round=view.round)
    if view.phase == "draw":
        heading = _("Round {round}: {name} to draw", round=view.round, name=names[view.turn])
    else:
        heading = _("Round {round}: {name} to place", round=view.round, name=names[view.turn])
    if view.turns_left is None or view.turns_left > 5:
        return heading
    return _.plural(
        "{heading} ({count} turn left)", "{heading} ({count} turns left)", view.turns_left, heading=heading
    )


def _peeked_card(view: View, seat: int, slot: int) -> Card | None:
    return view.peeked[slot] if seat == view.seat else None


def _text_seat(shot: Shot, name: str, seat: int, scored: Sum | None) -> list[Line]:
    _, view = shot.words, shot.view
    cells = [_text_card(shot, seat, slot, scored) for slot in SLOTS]
    tokens = _.plural("{count} token", "{count} tokens", view.tokens[seat])
    lines = [[(name, "bold underline" if seat == view.turn else "bold")], cells[:3], cells[3:]]
    if scored is None:
        return [*lines, [(tokens, "")]]
    if view.edition == "full":  # The line is there even without a pair, so that all sums are on one row.
        labels = [_("pair") if column in scored.pairs else "" for column in range(3)]
        lines.append([(_padded(label, 5), "bold") for label in labels])
    if scored.is_lowest:
        tokens += " (+1)"
    return [*lines, [(str(scored), "")], [(tokens, "")]]


def _text_card(shot: Shot, seat: int, slot: int, scored: Sum | None) -> tuple[str, str]:
    """A card's text and style: `[7]` if it is face up, `(7)` if peeked at, and `{7}` if it is a secret."""
    _ = shot.words
    if scored:
        return f"[{_short_name(scored.cards[slot], _, scored.wild_value(slot))}]", "bold"
    if (card := shot.view.grids[seat][slot]) is not None:
        return f"[{_short_name(card, _)}]", "bold"
    if (card := _peeked_card(shot.view, seat, slot)) is not None:
        return f"({_short_name(card, _)})", "dim"
    if shot.secrets and (card := shot.secrets.grids[seat][slot]) is not None:
        return "{" + _short_name(card, _) + "}", "magenta"
    return "[ ? ]", "dim"


def _short_name(card: Card, _: Translator, wild_value: int | None = None) -> str:
    name = _(_SHORT_NAMES[card]) if isinstance(card, str) else str(card)
    return _padded(name if wild_value is None else f"{name}{wild_value}", 3)


def _padded(text: str, cells: int) -> str:
    return " " * (cells - width(text)) + text


def _tap_on_slot(shot: Shot, seat: int, slot: int) -> dict[str, object] | None:
    """The action, as JSON, that the viewer makes by tapping this slot, or `None`."""
    view = shot.view
    if not shot.controls or seat != view.seat:
        return None
    if view.phase == "opening" and all(card is None for card in view.grids[seat]):
        return {"type": "flip", "slot": slot}
    if view.phase != "place" or view.turn != seat:
        return None
    may_peek = view.held == "elephant" and view.grids[seat][slot] is None  # PS-9.3
    # Where both a peek and a swap are legal, the type is left out, so that the page offers both.
    return {"slot": slot} if may_peek else {"type": "swap", "slot": slot}


def _tap_on_pile(shot: Shot, source: str) -> dict[str, object] | None:
    """The action, as JSON, that the viewer makes by tapping this pile, or `None`."""
    view = shot.view
    if not shot.controls or view.turn is None or view.turn != view.seat:
        return None
    if view.phase == "draw":
        return {"type": "draw", "source": source}
    must_swap = view.held == "tarzan" or (view.source, view.edition) == ("discard", "full")  # PS-9.1, PS-9.5
    return None if source == "deck" or must_swap else {"type": "discard"}


def _piles(shot: Shot) -> list[str]:
    _, view = shot.words, shot.view
    if view.source is None:
        held = _empty_slot()
    elif view.held is None:
        held = _face_down_card(shot, (shot.secrets or view).held)
    else:
        held = card_face(view.held, _)
    discard = _empty_slot() if view.discard is None else card_face(view.discard, _)
    piles = [
        (
            _("Deck {size}", size=view.deck_size),
            card_back() if view.deck_size else _empty_slot(),
            _tap_on_pile(shot, "deck"),
        ),
        # Translators: under the discard pile, in the width of a card.
        (_("Discard"), discard, _tap_on_pile(shot, "discard")),
        (_("In hand"), held, None),
    ]
    return [
        svg.group(
            5 + index * 66,
            0,
            [svg.tappable(tap, [card]), svg.text(26, 79, label, fill=svg.MUTED, anchor="middle", squeeze=62)],
        )
        for index, (label, card, tap) in enumerate(piles)
    ]


def _face_down_card(shot: Shot, secret: Card | None) -> str:
    """A card's back. In a picture that reveals secrets, it is the card's face in a special frame."""
    return card_back() if secret is None else card_face(secret, shot.words) + svg.secret_frame(52, 62)


def _lowest_sum(shot: Shot, sums: Sequence[Sum]) -> list[str]:
    """The token of a round that has just ended, and the sum that won it. It is drawn instead of the piles."""
    _, middle = shot.words, _PANEL_WIDTH // 2
    words = _("Lowest sum: {sum}", sum=min(each.total for each in sums))
    return [
        token(middle, 24, 18),
        svg.text(middle, 66, words, size=16, anchor="middle", bold=True, squeeze=190),
    ]


def _svg_seat(shot: Shot, name: str, seat: int, scored: Sum | None) -> list[str]:
    _, view = shot.words, shot.view
    if scored is None:
        is_marked = seat == view.turn
    elif view.winners:
        is_marked = seat in view.winners
    else:
        is_marked = scored.is_lowest
    parts = [
        svg.panel(_PANEL_WIDTH, _PANEL_HEIGHT, active=is_marked),
        svg.text(9, 21, name, bold=True),
        *_tokens(view, seat),
    ]
    for slot in SLOTS:
        picture = (
            card_face(scored.cards[slot], _, scored.wild_value(slot))
            if scored
            else _svg_card(shot, seat, slot)
        )
        parts.append(svg.group(11 + slot % 3 * 60, 30 + slot // 3 * 68, [picture]))
    if scored is None:
        return parts
    for column in scored.pairs:
        parts.append(svg.rect(8 + column * 60, 27, 58, 136, "none", rx=8, stroke=svg.BLUE, stroke_width=3))
        parts.append(svg.rect(14 + column * 60, 89, 46, 17, svg.BLUE, rx=8))
        parts.append(svg.text(37 + column * 60, 102, _("pair"), fill="#fff", anchor="middle", squeeze=40))
    ink = svg.ACCENT if scored.is_lowest else svg.INK
    return [*parts, svg.text(97, 179, scored, size=15, fill=ink, anchor="middle", bold=True, squeeze=180)]


def _svg_card(shot: Shot, seat: int, slot: int) -> str:
    view = shot.view
    card, peeked = view.grids[seat][slot], _peeked_card(view, seat, slot)
    if card is not None:
        picture = card_face(card, shot.words)
    elif peeked is not None or (slot in view.peeked_slots[seat] and not shot.secrets):
        picture = _peeked_back(peeked, shot.words)
    else:
        picture = _face_down_card(shot, (shot.secrets or view).grids[seat][slot])
    return svg.tappable(_tap_on_slot(shot, seat, slot), [picture])


def _tokens(view: View, seat: int) -> list[str]:
    """One empty ring for each token that is needed to win. A token that is won replaces its ring."""
    held, goal = view.tokens[seat], view.tokens_to_win
    if goal > _MAX_RINGS:
        return [token(179, 16, 8), svg.text(168, 21, f"{held}/{goal}", anchor="end", squeeze=42)]
    return [
        token(x, 16, 8)
        if place < held
        else svg.element("circle", cx=x, cy=16, r=7, fill="none", stroke="#a39c88")
        for place, x in enumerate(range(198 - 19 * goal, 198, 19))
    ]


# The cards and the tokens. Colour is never the only way to tell two cards apart.


def symbol(shape: str, title: str) -> str:
    """A picture of one card or token, for the guide."""
    return svg.document(_CARD_WIDTH, _CARD_HEIGHT, [shape], title=title)


@cache
def _empty_slot() -> str:
    return svg.rect(
        0, 0, _CARD_WIDTH, _CARD_HEIGHT, "transparent", rx=6, stroke="#a39c88", stroke_dasharray="4 4"
    )


@cache
def card_back() -> str:
    return _blank_back() + svg.element("path", d=_PAW, fill=_LIGHT_GREEN)


def _peeked_back(card: Card | None, _: Translator) -> str:
    """A face-down card that its owner has peeked at. It shows an eye, and to the owner also the card."""
    y = 31 if card is None else 18
    eye = svg.element("path", d=f"M13 {y}q13-15 26 0q-13 15-26 0z", fill="#fff")
    pupil = svg.element("circle", cx=_CARD_MIDDLE, cy=y, r=4, fill=svg.INK)
    return _blank_back() + eye + pupil + ("" if card is None else _label(card, 47, 20, "#fff", _))


@lru_cache(maxsize=256)
def card_face(card: Card, _: Translator, worth: int | None = None) -> str:
    """A face-up card. After a round is scored, `worth` is the value that a wild took."""
    if isinstance(card, int):
        paper, grass = _number_colours(card)
        return (
            _blank_face(paper) + svg.element("path", d=_GRASS, fill=grass) + _label(card, 37, 27, svg.INK, _)
        )
    if card != "wild":
        figure = _elephant() if card == "elephant" else _tarzan()
        figure += svg.text(50, 43, value(card), anchor="end", bold=True)
    elif worth is None:
        figure = _wild()
    else:
        figure = svg.text(
            _CARD_MIDDLE, 35, f"={worth}", size=22, fill=svg.ACCENT, anchor="middle", bold=True, squeeze=46
        )
    return _blank_face("#fbe3b0") + figure + _label(card, 57, 14, svg.INK, _)


def _number_colours(number: int) -> tuple[str, str]:
    """The colours of the paper and of the grass: green for a low card, yellow, and orange for a high one."""
    if number <= 2:
        return "#eef7e4", "#a9d18e"
    if number <= 6:
        return "#fffaf0", "#ecd9a0"
    return "#ffeadb", "#f0b183"


def token(x: int, y: int, radius: int) -> str:
    parts = [svg.element("circle", r=8, fill=svg.GOLD), svg.element("path", d=svg.STAR, fill=svg.INK)]
    return svg.element("g", parts, transform=f"translate({x} {y}) scale({radius / 8:g})")


def _blank_face(paper: str) -> str:
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, paper, rx=6, stroke=svg.MUTED)


def _blank_back() -> str:
    frame = svg.rect(3.5, 3.5, _CARD_WIDTH - 7, _CARD_HEIGHT - 7, "none", rx=3, stroke=_LIGHT_GREEN)
    return svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, _DARK_GREEN, rx=6) + frame


def _label(card: Card, y: int, size: float, ink: str, _: Translator) -> str:
    words, is_number = _card_name(card, _), isinstance(card, int)
    size = max(svg.SMALLEST, min(size, 66 // len(words))) if is_number else svg.SMALLEST
    return svg.text(_CARD_MIDDLE, y, words, size=size, fill=ink, anchor="middle", bold=is_number, squeeze=49)


def _card_name(card: Card, _: Translator) -> str:
    return str(card) if isinstance(card, int) else _(_NAMES[card])


def _stroke(outline: str, colour: str, width: float) -> str:
    return svg.element(
        "path", d=outline, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
    )


def _elephant() -> str:
    ears = "M20 11q-15-8-15 7q1 13 13 11zM32 11q15-8 15 7q-1 13-13 11z"
    return "".join(
        [
            svg.element("path", d=ears, fill="#6f7886"),
            svg.element("circle", cx=_CARD_MIDDLE, cy=19, r=10, fill=_ELEPHANT_GREY),
            _stroke("M26 24v12q0 7-7 5", _ELEPHANT_GREY, 6),
            _stroke("M20 27l-2 5M32 27l2 5", "#fff", 2),
            _stroke("M22 18h.1M30 18h.1", svg.INK, 2.5),
        ]
    )


def _tarzan() -> str:
    return "".join(
        [
            _stroke("M38 2q-4 14-16 24", svg.GREEN, 2),
            svg.element("circle", cx=19, cy=12, r=4.5, fill="#6b4a32"),
            _stroke("M32 15l-11 5-3 11-9 5M18 31l5 6-6 6M21 20l6 1", "#6b4a32", 3.5),
        ]
    )


def _wild() -> str:
    return _stroke("M10 26h32M18 17l-9 9 9 9M34 17l9 9-9 9", svg.ACCENT, 4)
