"""The table as text and as SVG."""

from collections.abc import Sequence
from typing import TypeAlias

import attrs

from ...core import Illustrates, Line, Snapshot
from ...core._game.built_in import is_replaced
from ...core._language import translator
from ...render import prose, short_names, svg, table
from . import _art as art
from ._rules import Referee
from ._state import State
from ._values import Arrested, ArrestFailed, Bounty, Card, Event, GameEnded, Shown, View
from ._words import score_parts, why_false

Shot: TypeAlias = Snapshot[Event, View]

_PANEL, _GAP, _BUTTON = (128, 202), 6, (58, 72)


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
        _, view, names = shot.words, shot.view, short_names(shot.names, shot.columns // 4)
        rows: list[list[str | Line]] = [[_("Seat"), _("Player"), _("Deck"), _("Pile"), _("Fame"), _("Score")]]
        for seat, name in enumerate(names):
            counts = (view.deck_sizes, view.pile_sizes, view.fame, view.scores)
            rows.append(
                [str(seat), [(name, "bold")], *(str(count[seat]) for count in counts), _status(shot, seat)]
            )
        lines = prose([_heading(shot, names)], shot.columns, "bold") + table(
            rows, 1 if shot.columns < 60 else 2
        )
        lines += prose(
            [_pool(shot), *_verdict(self, shot, names), *_final_scores(self, shot, names)], shot.columns
        )
        tops = sorted(_tops(shot).items())
        lines += table(([names[seat], _text_card(shot, *top)] for seat, top in tops), 1)
        if any(is_secret for seat, (card, is_secret) in tops):
            lines += prose([shot.secret(_("The cards in {marks} are covered.", marks="{ }"))], shot.columns)
        return lines

    def illustrate_svg(self, shot: Shot) -> str:
        view, names = shot.view, svg.fitted_names(tuple(shot.names), _PANEL[0] - 10)
        page, heading = svg.Column(), _heading(shot, names)
        page.heading(heading)
        page.parts.append(svg.text(svg.WIDTH - svg.MARGIN, 25, _pool(shot), fill=svg.MUTED, anchor="end"))
        # A seat has its deck on the left and the badge on the right, and the verdict stands between them.
        has_buttons = view.seat is not None and view.phase != "over"
        inset = (_BUTTON[0] + 8) * has_buttons
        notes = svg.Column(inset, svg.INNER - 2 * inset, 0)
        if said := _verdict(self, shot, names):
            is_good = self.is_arrest(view.showing[0].card, view.showing[1].card)
            notes.say(said[0], bold=True, fill=svg.INK if is_good else svg.ALERT)
        for note in [*said[1:], *_final_scores(self, shot, names)]:
            notes.say(note)
        page.add([*notes.parts, *(_buttons(shot) if has_buttons else ())], max(notes.height, 76) + 4)
        per_row, across, tops = 2 if len(names) == 4 else 3, _PANEL[0] + _GAP, _tops(shot)
        for start in range(0, len(names), per_row):
            seats = range(len(names))[start : start + per_row]
            left = (svg.INNER + _GAP - across * len(seats)) // 2 - across * start
            places = [
                svg.group(left + across * seat, 0, _svg_place(shot, names[seat], seat, tops))
                for seat in seats
            ]
            page.add(places, _PANEL[1] + _GAP)
        return page.document(shot.title(self.title, heading), shot.language)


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
    points, fame = (game.worth(one), game.worth(other)), event.fame if isinstance(event, Arrested) else 0
    return [
        _("Good arrest by {name}", name=names[event.seat]) if event else _("Good arrest"),
        _why_good(game, shot),
        _("They score {one} + {other} = {sum}.", one=points[0], other=points[1], sum=sum(points)),
        _("The pool adds {fame} fame.", fame=fame) if fame else "",
    ]


def _why_good(game: Referee, shot: Shot) -> str:
    _ = shot.words
    if is_replaced(game.is_arrest, Referee.is_arrest):
        return _("The cards match by house rules.")
    bounty = next(shown.card for shown in shot.view.showing if isinstance(shown.card, Bounty))
    # Translators: {wanted} is "red hat", "any gun" and so on.
    return _("The cards match: {wanted}.", wanted=art.wanted(bounty, _))


def _final_scores(game: Referee, shot: Shot, names: Sequence[str]) -> list[str]:
    _, view = shot.words, shot.view
    if view.phase != "over":
        return []
    lines = []
    for seat, name in enumerate(names):
        for_cards, for_fame = score_parts(view, seat)
        lines.append(
            _(
                "{name}: {for_cards} for {cards} cards + {for_fame} for {fame} fame = {score}",
                name=name,
                for_cards=for_cards,
                cards=2 * view.arrests[seat],
                for_fame=for_fame,
                fame=view.fame[seat],
                score=view.scores[seat],
            )
        )
    if is_replaced(game.worth, Referee.worth):
        return [*lines, _("Cards score by house rules, and each fame 2.")]
    return [*lines, _("A bounty scores 1 for each $1,000, an outlaw 1, and each fame 2.")]


def _pool(shot: Shot) -> str:
    _ = shot.words
    return _("Pool: {fame} fame", fame=shot.view.pool) if shot.view.lost_fame == "pool" else ""


def _status(shot: Shot, seat: int) -> str:
    _, view = shot.words, shot.view
    if view.phase == "over":
        return _("wins") if seat in view.winners else ""
    return _("badge") if seat == view.badge else _.meaning("for now", "out") if seat in view.out else ""


def _tops(shot: Shot) -> dict[int, tuple[Card, bool]]:
    """By seat, the cards to draw face up, and whether each is a secret."""
    covered = {shown.seat: (shown.card, True) for shown in (shot.secrets.showing if shot.secrets else ())}
    return covered | {shown.seat: (shown.card, False) for shown in shot.view.showing}


def _text_card(shot: Shot, card: Card, is_secret: bool) -> Line:
    _, (start, end) = shot.words, ("{", "}") if is_secret else ("[", "]")
    if isinstance(card, Bounty):
        wanted = (art.wanted(card, _), f"bold {card.color or ''}".strip())
        return [(start + _("WANTED") + " | ", ""), wanted, (f" | ${card.reward:,}{end}", "")]
    return [
        (start, ""),
        (_(art.HATS[card.hat]), f"bold {card.hat}"),
        (" | ", ""),
        (_(art.SCARVES[card.scarf]), f"bold {card.scarf}"),
        ((" | " + _("gun")) * card.armed + end, ""),
    ]


def _buttons(shot: Shot) -> list[str]:
    _, view = shot.words, shot.view
    assert view.seat is not None
    can_flip = view.phase == "play" and view.turn == view.seat
    stocked = sum(map(bool, view.pile_sizes))
    can_slap = view.badge is None and view.seat not in view.out and stocked >= 2  # MW-4.2, MW-6.4
    size = view.deck_sizes[view.seat]
    deck = art.back(*_BUTTON, _("Flip") if can_flip else str(size), 16) if size else art.gap(*_BUTTON)
    badge = [
        svg.panel(*_BUTTON),
        art.badge(29, 27, svg.GOLD if can_slap else svg.PAPER),
        svg.text(29, 64, _("Slap"), fill=svg.INK if can_slap else svg.MUTED, anchor="middle", squeeze=54),
    ]
    return [
        svg.tappable({"type": "flip"} if can_flip else None, [deck]),
        svg.group(svg.INNER - _BUTTON[0], 0, [svg.tappable({"type": "slap"} if can_slap else None, badge)]),
    ]


def _svg_place(shot: Shot, name: str, seat: int, tops: dict[int, tuple[Card, bool]]) -> list[str]:
    _, view, middle, size = shot.words, shot.view, _PANEL[0] // 2, (art.WIDTH, art.HEIGHT)
    if seat in tops:
        card = art.face(tops[seat][0], _) + svg.secret_frame(*size) * tops[seat][1]
    else:
        card = art.back(*size, "?", 40) if view.pile_sizes[seat] else art.gap(*size)
    can_accuse = view.badge is not None and view.badge == view.seat and view.pile_sizes[seat]
    sizes = _("deck {deck} · pile {pile}", deck=view.deck_sizes[seat], pile=view.pile_sizes[seat])
    standing = _.plural(
        "{fame} fame · {count} pt", "{fame} fame · {count} pts", view.scores[seat], fame=view.fame[seat]
    )
    is_next = seat == (view.turn if view.badge is None else view.badge)
    return [
        svg.panel(*_PANEL, active=is_next or seat in view.winners),
        svg.text(middle, 19, name, bold=True, anchor="middle"),
        svg.group(
            10, 26, [svg.tappable({"type": "accuse", "suspects": [seat]} if can_accuse else None, [card])]
        ),
        svg.text(middle, 160, sizes, fill=svg.MUTED, anchor="middle", squeeze=120),
        svg.text(middle, 177, standing, anchor="middle", squeeze=120),
        svg.text(middle, 194, _status(shot, seat), fill=svg.ACCENT, anchor="middle", bold=True),
    ]
