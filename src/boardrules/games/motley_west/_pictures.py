"""The table as text and as SVG."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import attrs

from ...core import Illustrates, Line, Snapshot
from ...core._game.built_in import is_replaced
from ...core._language import N_, Translator, translator
from ...render import svg, table
from ...render._fitting import prose, short_names, winner_lines
from ...render._words import best_first
from ._reasons import score_parts, why_false
from ._rules import Referee
from ._state import State
from ._values import Arrested, ArrestFailed, Bounty, Card, Color, Event, GameEnded, Outlaw, Shown, View

Shot: TypeAlias = Snapshot[Event, View]

_PANEL = (128, 202)  # The width and height of one seat's part of the picture.
_GAP = 6  # The space between two panels.
_BUTTON = (58, 72)  # The width and height of the viewer's deck, and of the badge.
_TAKEN_WIDTH = 100  # The room for the two small cards of a good arrest.

CARD_WIDTH, CARD_HEIGHT = 108, 116
_CARD_MIDDLE = CARD_WIDTH // 2
_PAINT = {"red": svg.RED, "green": svg.GREEN, "blue": svg.BLUE}
_LEATHER, _SAND = "#6b4a32", "#d9bd8f"
_HATS = {"red": N_("red hat"), "green": N_("green hat"), "blue": N_("blue hat")}
_SCARVES = {"red": N_("red scarf"), "green": N_("green scarf"), "blue": N_("blue scarf")}


class Pictures(Referee, Illustrates[State, Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, Arrested | GameEnded)

    def landmark(self, event: Event) -> str:
        _ = translator(self.language, "pictures")
        return _("Next false arrest") if isinstance(event, ArrestFailed) else ""

    def uncover(self, state: State) -> View:
        tops = tuple(Shown(seat, pile[-1]) for seat, pile in enumerate(state.piles.cards) if pile)
        return attrs.evolve(self.view(state, None), showing=tops)

    def illustrate_text(self, shot: Shot) -> list[Line]:
        _, view, names = shot.words, shot.view, short_names(shot.names, shot.columns // 4, shot.language)
        rows: list[list[str | Line]] = [[_("Seat"), _("Player"), _("Deck"), _("Pile"), _("Fame"), _("Score")]]
        for seat, name in enumerate(names):
            counts = (view.deck_sizes, view.pile_sizes, view.fame, view.scores)
            rows.append(
                [str(seat), [(name, "bold")], *(str(count[seat]) for count in counts), _status(shot, seat)]
            )
        lines = winner_lines(names, view.winners, shot.language, shot.columns)
        lines += prose([_heading(shot, names)], shot.columns, "bold")
        lines += table(rows, gap=1 if shot.columns < 60 else 2)
        lines += prose([_pool(shot), *_verdict(self, shot, names)], shot.columns)
        for taken in _taken_cards(self, view):
            lines.append([(_("Taken from {name}:", name=names[taken.seat]), "")])
            lines.append([("  ", ""), *_text_card(shot, taken.card, False)])
        if view.phase == "over":
            scores = [
                _("{name}: {parts} = {score}", name=name, parts=parts, score=score)
                for name, parts, score in _final_scores(shot, names)
            ]
            lines += prose([*scores, _scoring_rule(self, shot)], shot.columns)
        tops = sorted(_face_up_cards(self, shot).items())
        lines += table(([names[seat], _text_card(shot, *top)] for seat, top in tops), 1)
        if any(is_secret for seat, (card, is_secret) in tops):
            lines += prose([shot.secret(_("The cards in {marks} are covered.", marks="{ }"))], shot.columns)
        return lines

    def illustrate_svg(self, shot: Shot) -> str:
        view, names = shot.view, svg.fitted_names(tuple(shot.names), _PANEL[0] - 10, shot.language)
        page, heading = svg.Column(), _heading(shot, names)
        page.winners(shot.names, view.winners, shot.language)
        pool = svg.text(svg.WIDTH - svg.MARGIN, page.height + 17, _pool(shot), fill=svg.MUTED, anchor="end")
        page.parts.append(pool)
        page.heading(heading)
        if view.phase == "over":
            page.ranking(_final_scores(shot, names), len(view.winners))
            page.say(_scoring_rule(self, shot), fill=svg.MUTED)
            page.height += 6
        if view.phase != "over" or len(view.showing) == 2:
            self._add_verdict_and_buttons(shot, names, page)
        self._add_seats(shot, names, page)
        return page.document(shot.title(self.title, heading), shot.language)

    def _add_verdict_and_buttons(self, shot: Shot, names: Sequence[str], page: svg.Column) -> None:
        """The verdict. A player also gets two buttons: their deck on its left, and the badge on its right."""
        view, taken = shot.view, _taken_cards(self, shot.view)
        has_buttons = shot.controls and view.seat is not None and view.phase != "over"
        inset, room_for_cards = _BUTTON[0] + 8 if has_buttons else 0, _TAKEN_WIDTH if taken else 0
        notes = svg.Column(inset + room_for_cards, svg.INNER - 2 * inset - room_for_cards, 0)
        for number, note in enumerate(_verdict(self, shot, names)):
            notes.say(note, bold=number == 0, fill=svg.INK if taken or number else svg.ALERT)
        cards = [svg.group(inset, 0, _taken_pair(shot, taken))] if taken else []
        buttons = _buttons(shot) if has_buttons else []
        page.add([*cards, *notes.parts, *buttons], max(notes.height, 76) + 4)

    def _add_seats(self, shot: Shot, names: Sequence[str], page: svg.Column) -> None:
        """A panel for each seat, in centred rows."""
        per_row = 2 if len(names) == 4 else 3
        step, tops = _PANEL[0] + _GAP, _face_up_cards(self, shot)
        taken_from = {shown.seat for shown in _taken_cards(self, shot.view)}
        starts = range(0, len(names), per_row)
        for start in starts:
            if start == starts[len(starts) // 2]:
                page.fold_here()
            seats = range(len(names))[start : start + per_row]
            left = (svg.INNER + _GAP - step * len(seats)) // 2
            panels = [
                svg.group(
                    left + step * column, 0, _svg_seat(shot, names[seat], seat, tops, seat in taken_from)
                )
                for column, seat in enumerate(seats)
            ]
            page.add(panels, _PANEL[1] + _GAP)


def _heading(shot: Shot, names: Sequence[str]) -> str:
    _, view = shot.words, shot.view
    if view.phase == "over":
        return _("The game is over")
    if view.badge is not None:
        return _("{name} must accuse", name=names[view.badge])
    if view.turn is None:
        return _("Last call: slap or pass")
    return _("{name} to flip", name=names[view.turn])


def _verdict(game: Referee, shot: Shot, names: Sequence[str]) -> list[str]:
    """After an accusation, the verdict and its reason."""
    _, view = shot.words, shot.view
    if len(view.showing) < 2:
        return []
    one, other = (shown.card for shown in view.showing)
    event = next((event for event in shot.events if isinstance(event, Arrested | ArrestFailed)), None)
    if not game.is_arrest(one, other):
        verdict = _("False arrest by {name}", name=names[event.seat]) if event else _("False arrest")
        return [verdict, why_false(game, one, other)]
    points = game.worth(one), game.worth(other)
    fame = event.fame if isinstance(event, Arrested) else 0
    return [
        _("Good arrest by {name}", name=names[event.seat]) if event else _("Good arrest"),
        _match_reason(game, shot),
        _("They score {one} + {other} = {sum}.", one=points[0], other=points[1], sum=sum(points)),
        _("The pool adds {fame} fame.", fame=fame) if fame else "",
    ]


def _match_reason(game: Referee, shot: Shot) -> str:
    _ = shot.words
    if is_replaced(game.is_arrest, Referee.is_arrest):
        return _("The cards match by house rules.")
    bounty = next(shown.card for shown in shot.view.showing if isinstance(shown.card, Bounty))
    # Translators: {wanted} is "red hat", "any gun" and so on.
    return _("The cards match: {wanted}.", wanted=_wanted(bounty, _))


def _final_scores(shot: Shot, names: Sequence[str]) -> list[tuple[str, str, int]]:
    """Each player's name, the parts of their score, and the score. The highest comes first."""
    _, view, rows = shot.words, shot.view, []
    for seat in best_first(view.scores):
        for_cards, for_fame = score_parts(view, seat)
        parts = _("{for_cards} for cards + {for_fame} for fame", for_cards=for_cards, for_fame=for_fame)
        rows.append((names[seat], parts, view.scores[seat]))
    return rows


def _scoring_rule(game: Referee, shot: Shot) -> str:
    _ = shot.words
    if is_replaced(game.worth, Referee.worth):
        return _("Cards score by house rules, and each fame 2.")
    return _("A bounty scores 1 for each $1,000, an outlaw 1, and each fame 2.")


def _pool(shot: Shot) -> str:
    _ = shot.words
    return _("Pool: {fame} fame", fame=shot.view.pool) if shot.view.lost_fame == "pool" else ""


def _status(shot: Shot, seat: int) -> str:
    _, view = shot.words, shot.view
    if view.phase == "over":
        return _("wins") if seat in view.winners else ""
    if seat == view.badge:
        return _("badge")
    return _.meaning("for now", "out") if seat in view.out else ""


def _taken_cards(game: Referee, view: View) -> Sequence[Shown]:
    """The two cards of a good arrest. The view still shows them, but they have left their piles (MW-3.6)."""
    is_good = len(view.showing) == 2 and game.is_arrest(view.showing[0].card, view.showing[1].card)
    return view.showing if is_good else ()


def _face_up_cards(game: Referee, shot: Shot) -> dict[int, tuple[Card, bool]]:
    """For each seat whose top card is drawn face up: that card, and whether it is a secret."""
    covered = {shown.seat: (shown.card, True) for shown in (shot.secrets.showing if shot.secrets else ())}
    on_piles = () if _taken_cards(game, shot.view) else shot.view.showing
    return covered | {shown.seat: (shown.card, False) for shown in on_piles}


def _taken_pair(shot: Shot, taken: Sequence[Shown]) -> list[str]:
    """The two cards of a good arrest, small and tilted, so that they do not look like the top of a pile."""
    _ = shot.words
    places = ("translate(0 9) rotate(-8) scale(.42)", "translate(47 2) rotate(8) scale(.42)")
    cards = [
        svg.element("g", _card_art(shown.card), transform=place)
        for shown, place in zip(taken, places, strict=True)
    ]
    return [*cards, svg.text(46, 72, _("taken"), fill=svg.MUTED, anchor="middle", squeeze=90)]


def _text_card(shot: Shot, card: Card, is_secret: bool) -> Line:
    _ = shot.words
    start, end = ("{", "}") if is_secret else ("[", "]")
    if isinstance(card, Bounty):
        wanted = (_wanted(card, _), f"bold {card.color or ''}".strip())
        return [(start + _("WANTED") + " | ", ""), wanted, (f" | ${card.reward:,}{end}", "")]
    gun = " | " + _("gun") if card.armed else ""
    return [
        (start, ""),
        (_(_HATS[card.hat]), f"bold {card.hat}"),
        (" | ", ""),
        (_(_SCARVES[card.scarf]), f"bold {card.scarf}"),
        (gun + end, ""),
    ]


def _buttons(shot: Shot) -> list[str]:
    _, view = shot.words, shot.view
    assert view.seat is not None
    can_flip = view.phase == "play" and view.turn == view.seat
    non_empty_piles = sum(map(bool, view.pile_sizes))
    can_slap = view.badge is None and view.seat not in view.out and non_empty_piles >= 2  # MW-4.2, MW-6.4
    size = view.deck_sizes[view.seat]
    label = _("Flip") if can_flip else str(size)
    deck = _card_back(*_BUTTON, label, 16) if size else _empty_space(*_BUTTON)
    badge = [
        svg.panel(*_BUTTON),
        sheriff_badge(29, 27, svg.GOLD if can_slap else svg.PAPER),
        svg.text(29, 64, _("Slap"), fill=svg.INK if can_slap else svg.MUTED, anchor="middle", squeeze=54),
    ]
    return [
        svg.tappable({"type": "flip"} if can_flip else None, [deck]),
        svg.group(svg.INNER - _BUTTON[0], 0, [svg.tappable({"type": "slap"} if can_slap else None, badge)]),
    ]


def _svg_seat(
    shot: Shot, name: str, seat: int, tops: dict[int, tuple[Card, bool]], lost_top: bool
) -> list[str]:
    _, view, middle, size = shot.words, shot.view, _PANEL[0] // 2, (CARD_WIDTH, CARD_HEIGHT)
    if seat in tops:
        top, is_secret = tops[seat]
        card = card_face(top, _) + (svg.secret_frame(*size) if is_secret else "")
    else:
        card = _card_back(*size, "?", 40) if view.pile_sizes[seat] else _empty_space(*size)
    can_accuse = (
        shot.controls and view.badge is not None and view.badge == view.seat and view.pile_sizes[seat]
    )
    sizes = _("deck {deck} · pile {pile}", deck=view.deck_sizes[seat], pile=view.pile_sizes[seat])
    standing = _.plural(
        "{fame} fame · {count} pt", "{fame} fame · {count} pts", view.scores[seat], fame=view.fame[seat]
    )
    status = _("top card taken") if lost_top else _status(shot, seat)
    is_next = seat == (view.turn if view.badge is None else view.badge)
    return [
        svg.panel(*_PANEL, active=is_next or seat in view.winners),
        svg.text(middle, 19, name, bold=True, anchor="middle"),
        svg.group(
            10, 26, [svg.tappable({"type": "accuse", "suspects": [seat]} if can_accuse else None, [card])]
        ),
        svg.text(middle, 160, sizes, fill=svg.MUTED, anchor="middle", squeeze=120),
        svg.text(middle, 177, standing, anchor="middle", squeeze=120),
        svg.text(middle, 194, status, fill=svg.ACCENT, anchor="middle", bold=True, squeeze=120),
    ]


# The cards and the badge. Each colour is also written as a word, for readers who cannot tell colours apart.


def _wanted(card: Bounty, _: Translator) -> str:
    if card.color is None:
        return _("any gun")
    return _((_HATS if card.shows == "hat" else _SCARVES)[card.color])


@lru_cache(maxsize=256)
def card_face(card: Card, _: Translator) -> str:
    words = _poster_words(card, _) if isinstance(card, Bounty) else _outlaw_words(card, _)
    return "".join([*_card_art(card), *words])


def _card_art(card: Card) -> list[str]:
    """A card's face, without its words."""
    return _poster(card) if isinstance(card, Bounty) else _outlaw(card)


@lru_cache(maxsize=32)
def _card_back(width: int, height: int, words: str, size: int) -> str:
    frame = svg.rect(3, 3, width - 6, height - 6, "none", rx=4, stroke=_SAND)
    baseline = (height + size * 0.7) / 2
    label = svg.text(width / 2, baseline, words, size=size, fill="#fff", anchor="middle", squeeze=width - 8)
    return svg.rect(0, 0, width, height, _LEATHER, rx=7) + frame + label


@cache
def _empty_space(width: int, height: int) -> str:
    return svg.rect(0, 0, width, height, "none", rx=7, stroke=svg.MUTED, stroke_dasharray="4 4")


def sheriff_badge(x: int, y: int, fill: str = svg.GOLD) -> str:
    """The sheriff's star, with its centre at (x, y)."""
    return _shape(f"M{x} {y - 20}l6 10h12l-6 10 6 10h-12l-6 10-6-10h-12l6-10-6-10h12z", fill)


def _outlaw(card: Outlaw) -> list[str]:
    x = 39 if card.armed else _CARD_MIDDLE
    figure = [
        svg.element("circle", cx=0, cy=51, r=19, fill="#f0cfa5", stroke=svg.INK),
        _shape("M-12 47l8 3v3h-7zM12 47l-8 3v3h7z", svg.INK),
        _scarf(0, 59, card.scarf),
        _hat(0, 7, card.hat),
    ]
    parts = [
        svg.rect(0, 0, CARD_WIDTH, CARD_HEIGHT, "#fffaf0", rx=7, stroke=svg.MUTED),
        svg.element("g", figure, transform=f"translate({x} 0) scale(.82)"),
    ]
    if card.armed:
        parts.append(svg.element("g", [_gun(0, 0)], transform="translate(73 33) rotate(-90) scale(.75)"))
    return parts


def _outlaw_words(card: Outlaw, _: Translator) -> list[str]:
    gun = svg.text(83, 72, _("gun"), anchor="middle", bold=True) if card.armed else ""
    return [_caption(93, _(_HATS[card.hat])), _caption(109, _(_SCARVES[card.scarf])), gun]


def _poster(card: Bounty) -> list[str]:
    if card.color is None:
        picture = _gun(_CARD_MIDDLE, 31)
    elif card.shows == "hat":
        picture = _hat(_CARD_MIDDLE, 31, card.color)
    else:
        picture = _scarf(_CARD_MIDDLE, 31, card.color)
    return [svg.rect(0, 0, CARD_WIDTH, CARD_HEIGHT, "#f3dfae", stroke=_LEATHER, stroke_width=3), picture]


def _poster_words(card: Bounty, _: Translator) -> list[str]:
    return [
        svg.text(
            _CARD_MIDDLE, 22, _("WANTED"), size=18, fill=_LEATHER, anchor="middle", bold=True, squeeze=98
        ),
        _caption(86, _wanted(card, _)),
        svg.text(_CARD_MIDDLE, 107, f"${card.reward:,}", size=18, anchor="middle", bold=True, squeeze=100),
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


def _caption(y: int, words: str) -> str:
    return svg.text(_CARD_MIDDLE, y, words, anchor="middle", squeeze=CARD_WIDTH - 6)
