"""The table as text and as SVG."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import groupby, product
from math import ceil
from typing import TypeAlias

import attrs

from ...core import Illustrates, Line, Snapshot
from ...core._language import N_, Translator, translator
from ...render import beside, svg, table
from ...render._fitting import prose, short_names, winner_lines
from ...render._words import best_first, duration_in
from ._rules import SUPPLY, Referee, cost, magnets
from ._state import State
from ._values import (
    EMPTY,
    SIZE,
    Accepted,
    Event,
    Guessed,
    Picture,
    PictureShown,
    RoundStarted,
    Scored,
    TurnEnded,
    View,
)

Shot: TypeAlias = Snapshot[Event, View]

_UP_HEIGHT = 204  # The height of the panel with the picture or the hint that is being guessed.
_SEAT_WIDTH = 97  # The width of one seat's part of its team's panel.
_OWN_SQUARE = 38  # The size of a square on the board that the viewer builds on.

_MAGNET_NAMES = {
    "#": N_("Black magnet"),
    "R": N_("Red magnet"),
    "^": N_("L magnet, pointing up"),
    ">": N_("L magnet, pointing right"),
    "v": N_("L magnet, pointing down"),
    "<": N_("L magnet, pointing left"),
}

# A square is two cells wide, since a terminal's cells are about twice as tall as they are wide.
_TEXT_SQUARES = {".": ("· ", "dim"), "#": ("██", ""), "R": ("RR", "bold red")} | {
    way: (way * 2, "bold cyan") for way in "^>v<"
}
_BORDER: Line = [("+" + "--" * SIZE + "+", "dim")]

# In a square of 10 units, the L is drawn as an arrowhead that points in its direction.
_L_PATHS = {
    "^": "m1.5 7.5 3.5-5 3.5 5",
    ">": "m2.5 1.5 5 3.5-5 3.5",
    "v": "m1.5 2.5 3.5 5 3.5-5",
    "<": "m7.5 1.5-5 3.5 5 3.5",
}


class Pictures(Referee, Illustrates[State, Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, PictureShown | TurnEnded)

    def landmark(self, event: Event) -> str:
        _ = translator(self.language, "pictures")
        return _("Next round") if isinstance(event, RoundStarted) else ""

    def uncover(self, state: State) -> View:
        view, round = self.view(state, None), state.round
        return attrs.evolve(
            view,
            subjects=tuple(task.subject for task in round.tasks) or view.subjects,
            hints=tuple(task.hint for task in round.tasks) or view.hints,
            pictures=tuple(None if board == EMPTY else board for board in round.boards),
        )

    def illustrate_text(self, shot: Shot) -> list[Line]:
        _, view, columns, names = (
            shot.words,
            shot.view,
            shot.columns,
            short_names(shot.names, 16, shot.language),
        )
        heading = _heading(shot)
        if view.deadline is not None:
            left = max(0, ceil((view.deadline - view.now) / 1000))
            heading = _(
                "{heading}, {time} left", heading=heading, time=duration_in(shot.language, 1000 * left)
            )
        lines = winner_lines(names, view.winners, shot.language, columns)
        lines += prose([heading], columns, "bold")
        lines += prose(_outcome(self, shot, names), columns)
        lines += _text_teams(shot, names)
        if boards := [_text_seat(shot, names[seat], seat) for seat in _boards_to_print(shot)]:
            lines += [[], *beside(boards, max(columns // 22, 1))]
        notes = _builder_notes(shot)
        if view.team is not None and view.artist is None:
            notes = [_("Hint: {hint}", hint=view.hints[view.team])]
        return lines + prose(notes, columns, "bold") + prose(_wrong_guesses(shot, names), columns)

    def illustrate_svg(self, shot: Shot) -> str:
        view, page, heading = shot.view, svg.Column(), _heading(shot)
        names = svg.fitted_names(tuple(shot.names), 176, shot.language)
        page.winners(shot.names, view.winners, shot.language)
        page.heading(heading)
        if view.phase in ("ready", "over") and view.round:
            page.ranking(
                [(names[seat], "", view.scores[seat]) for seat in best_first(view.scores)], len(view.winners)
            )
        elif _builder(view) is not None:
            (_add_own_board if shot.controls else _add_small_own_board)(shot, page)
        elif view.team is not None:
            _add_what_is_up(shot, names, page)
        for note in (outcome := _outcome(self, shot, names)):
            page.say(note, bold=note is outcome[0])
        page.height += 6
        rows = _rows_of_teams(view.teams)
        for row in rows:
            if row is rows[len(rows) // 3]:
                page.fold_here()
            _add_teams(shot, row, page)
        return page.document(shot.title(self.title, heading), shot.language)


def _rows_of_teams(teams: Sequence[Sequence[int]]) -> list[list[int]]:
    """Two teams of two fit in a row. The team of three needs a row of its own."""
    pairs = [team for team, seats in enumerate(teams) if len(seats) == 2]
    rows = [pairs[start : start + 2] for start in range(0, len(pairs), 2)]
    return rows + [[team] for team, seats in enumerate(teams) if len(seats) == 3]


def _heading(shot: Shot) -> str:
    _, view = shot.words, shot.view
    places = {"round": view.round, "rounds": view.rounds}
    if view.phase == "over":
        return _("End of round {round}, and of the game", round=view.round)
    if view.phase == "ready":
        return _("End of round {round} of {rounds}", **places) if view.round else _("Ready for round 1")
    if view.phase == "build":
        return _("Round {round} of {rounds}: building", **places)
    if view.artist is None:
        return _("Round {round} of {rounds}: hint", **places)
    return _("Round {round} of {rounds}: guessing", **places)


def _status(shot: Shot, seat: int) -> str:
    """A word or two about a seat's board."""
    _, view = shot.words, shot.view
    if view.phase == "build":
        return _("done") if seat in view.finished else _("building")
    if picture := view.pictures[seat]:
        return _("cost {cost}", cost=cost(picture))
    return _("empty") if _is_known_empty(view, seat) else _("hidden")


def _is_known_empty(view: View, seat: int) -> bool:
    """Whether a board that has no picture in the view is known to be empty, and not just hidden."""
    # A team gives its hint only when it has nothing left to show.
    open_teams = [*view.ended, view.team] if view.artist is None else view.ended
    is_open = any(seat in seats for team, seats in enumerate(view.teams) if team in open_teams)
    return is_open or seat == view.seat or not view.round


def _builder(view: View) -> int | None:
    """The viewer's seat while the players are building, and otherwise `None`."""
    return view.seat if view.phase == "build" else None


def _builder_notes(shot: Shot) -> list[str]:
    """What a player needs while building: the subject, the hint, and the magnets that are left."""
    _, view = shot.words, shot.view
    own = [team for team, seats in enumerate(view.teams) if _builder(view) in seats]
    if view.seat is None or not own:
        return []
    used = magnets(view.pictures[view.seat] or EMPTY)
    return [
        _("Subject: {subject}", subject=view.subjects[own[0]]),
        _("Hint: {hint}", hint=view.hints[own[0]]),
        _("Left: {black} black, {red} red, {L} L", **{kind: SUPPLY[kind] - used[kind] for kind in SUPPLY}),
    ]


def _wrong_guesses(shot: Shot, names: Sequence[str]) -> list[str]:
    _ = shot.words
    guesses = zip(names, shot.view.guesses, strict=True)
    return [_('× {name}: "{guess}"', name=name, guess=text) for name, text in guesses if text is not None]


def _outcome(game: Referee, shot: Shot, names: Sequence[str]) -> list[str]:
    """If this move ended a team's turn: the subject, and who scored for what."""
    _, notes = shot.words, []
    for event in shot.events:
        match event:
            case Guessed(right=True):
                notes.append(_('✓ {name}: "{guess}"', name=names[event.seat], guess=event.text))
            case Accepted():
                notes.append(_("The players accept {name}'s guess.", name=names[event.guesser]))
            case Scored(artist=int(artist)):
                note = _(
                    "{name} scores {points} for the guess, and {artist} scores {reward} for the picture.",
                    name=names[event.guesser],
                    points=game.guesser_points,
                    artist=names[artist],
                    reward=game.artist_points,
                )
                notes.append(note)
            case Scored():
                name, points = names[event.guesser], game.guesser_points
                notes.append(
                    _("Only {name} scores {points}, because the hint was needed.", name=name, points=points)
                )
            case TurnEnded():
                was = _('The previous subject was "{subject}".', subject=event.subject)
                return [was, *(notes or [_("Nobody guessed it, so nobody scores.")])]
    return []


def _card_texts(shot: Shot, team: int) -> list[tuple[str, bool]]:
    """The texts to show for a team's subject and hint, each with whether it is a secret."""
    _, view, whole = shot.words, shot.view, shot.secrets or shot.view
    subject, hint = whole.subjects[team], whole.hints[team]
    return [
        ("?" if subject is None else subject, subject != view.subjects[team]),
        ("" if hint is None else _("Hint: {hint}", hint=hint), hint != view.hints[team]),
    ]


def _text_teams(shot: Shot, names: Sequence[str]) -> list[Line]:
    _, view, lines = shot.words, shot.view, []
    rows = table(
        [" ", _("{name}:", name=name), _points(shot, seat), _status(shot, seat)]
        for seat, name in enumerate(names)
    )
    for team, seats in enumerate(view.teams):
        subject, hint = (
            shot.secret(text) if is_secret else text for text, is_secret in _card_texts(shot, team)
        )
        title = _("Team {number}: {subject}", number=team + 1, subject=subject)
        if team == view.team:
            title = f"> {title}"
        if hint:
            title = f"{title} ({hint})"
        lines += prose([title], shot.columns, "bold")
        lines += [rows[seat] for seat in seats]
    return lines


def _points(shot: Shot, seat: int) -> str:
    _ = shot.words
    points = _.plural("{count} point", "{count} points", shot.view.scores[seat])
    return f"{points} ★" if seat in shot.view.winners else points


def _boards_to_print(shot: Shot) -> list[int]:
    """A terminal has few lines, so it shows only the boards of this turn and of one that has just ended."""
    view = shot.view
    if shot.secrets and view.phase == "build":
        return [seat for seat, picture in enumerate(shot.secrets.pictures) if picture]
    if (builder := _builder(view)) is not None:
        return [builder]
    up = [seat for seat in view.shown if view.team is not None and seat in view.teams[view.team]]
    put_up_in_turn = len(up) + 1 if view.artist is None else len(up)  # The hint counts as one.
    # The previous team's boards stay until this team puts up its second picture or hint.
    ended = view.teams[view.ended[-1]] if view.ended and put_up_in_turn <= 1 else ()
    return [seat for seat in ended if view.pictures[seat]] + up


def _text_seat(shot: Shot, name: str, seat: int) -> list[Line]:
    picture = (shot.secrets or shot.view).pictures[seat]
    title = (f"> {name}", "bold underline") if seat == shot.view.artist else (name, "bold")
    lines = [[title], *_text_board(picture or EMPTY)]
    if picture != shot.view.pictures[seat]:
        lines.append([(shot.secret(""), "magenta")])
    return lines


def _add_own_board(shot: Shot, page: svg.Column) -> None:
    """The viewer's own board, large enough to build on."""
    view, (subject, hint, left) = shot.view, _builder_notes(shot)
    assert view.seat is not None
    picture = view.pictures[view.seat] or EMPTY
    page.say(subject, size=18, bold=True)
    page.say(hint)
    page.height += 6
    parts = [svg_board(picture, _OWN_SQUARE)]
    if view.seat not in view.finished:
        board = svg.tappable(
            {"type": "build", "picture": picture, "done": False}, [*parts, _tap_targets(_OWN_SQUARE)]
        )
        parts = [board, svg.group(svg.INNER - 48, 0, [_magnet_tray(shot.words)])]
    page.add(parts, 9 * _OWN_SQUARE + 4)
    page.say(left)


def _add_small_own_board(shot: Shot, page: svg.Column) -> None:
    """The viewer's own board in a replay, where it takes the same room as a picture that is guessed."""
    view, side = shot.view, svg.Column(202, 186, 8)
    assert view.seat is not None
    for number, note in enumerate(_builder_notes(shot)):
        side.say(note, bold=number == 0)
    board, height = svg_board(view.pictures[view.seat] or EMPTY, 20), max(_UP_HEIGHT, side.height + 10)
    page.add([svg.panel(svg.INNER, height), svg.group(12, 12, [board]), *side.parts], height + 4)


def _add_what_is_up(shot: Shot, names: Sequence[str], page: svg.Column) -> None:
    """The picture or the hint that is up, drawn large, beside the wrong guesses."""
    _, view = shot.words, shot.view
    side, height = svg.Column(202, 186, 8), _UP_HEIGHT
    if view.artist is not None:
        picture = view.pictures[view.artist] or EMPTY
        shown = [svg_board(picture, 20)]
        side.say(names[view.artist], bold=True)
        side.say(_status(shot, view.artist), fill=svg.MUTED)
        if cost(picture) != magnets(picture)["black"]:
            side.say(_("Each black costs 1, the L 2, and the red 4."), fill=svg.MUTED)
    else:
        rows = svg.lines(view.hints[view.team or 0] or "", 168, 16)
        height = max(height, 22 * len(rows) + 40)
        top = height // 2 - 11 * len(rows) + 4
        shown = [svg.rect(0, 0, 180, height - 24, "#fbe3b0", rx=4)]
        shown += [svg.text(90, top + 22 * n, row, size=16, anchor="middle") for n, row in enumerate(rows)]
        side.say(_("The hint"), bold=True)
    for guess in _wrong_guesses(shot, names):
        side.say(guess, fill=svg.ALERT)
    height = max(height, int(side.height) + 10)
    page.add([svg.panel(svg.INNER, height, active=True), svg.group(12, 12, shown), *side.parts], height + 4)


def _add_teams(shot: Shot, teams: Sequence[int], page: svg.Column) -> None:
    """One row of teams, with all their boards aligned below the longest subject and hint."""
    view, names = shot.view, svg.fitted_names(tuple(shot.names), _SEAT_WIDTH - 8, shot.language)
    cards = [svg.Column(9, _SEAT_WIDTH * len(view.teams[team]) - 18, 5) for team in teams]
    for team, card in zip(teams, cards, strict=True):
        (subject, is_subject_secret), (hint, is_hint_secret) = _card_texts(shot, team)
        card.say(subject, bold=True, paper=svg.SECRET if is_subject_secret else "")
        card.say(hint, fill=svg.MUTED, paper=svg.SECRET if is_hint_secret else "")
    top, parts = max(43, *(card.height for card in cards)) + 5, []
    for column, (team, card) in enumerate(zip(teams, cards, strict=True)):
        seats = view.teams[team]
        places = [
            svg.group(9 + 93 * n, top, _svg_seat(shot, names[seat], seat)) for n, seat in enumerate(seats)
        ]
        panel = svg.panel(_SEAT_WIDTH * len(seats), top + 123, active=team == view.team)
        parts.append(svg.group(column * (2 * _SEAT_WIDTH + 8), 0, [panel, *card.parts, *places]))
    page.add(parts, top + 131)


def _svg_seat(shot: Shot, name: str, seat: int) -> list[str]:
    view, won = shot.view, seat in shot.view.winners
    if picture := (shot.secrets or view).pictures[seat]:
        board = [svg_board(picture, 9)]
        if not view.pictures[seat]:
            board.append(svg.secret_frame(81, 81))
    else:
        is_blank = seat not in view.finished if view.phase == "build" else _is_known_empty(view, seat)
        fill, ink = ("#ece8dc", svg.MUTED) if is_blank else ("#44506a", "#fff")
        board = [
            svg.rect(0, 0, 81, 81, fill, rx=3),
            svg.text(40, 45, _status(shot, seat), fill=ink, anchor="middle", squeeze=76),
        ]
    return [
        *board,
        svg.text(0, 98, name, bold=True),
        svg.text(0, 115, _points(shot, seat), fill=svg.ACCENT if won else svg.MUTED, bold=won, squeeze=86),
    ]


# One board. Each kind of magnet has its own shape, so a reader never has to tell colours apart.


def _text_board(picture: Picture) -> list[Line]:
    return [list(_BORDER), *map(_text_row, picture), list(_BORDER)]


def _text_row(row: str) -> Line:
    spans = []
    for square, run in groupby(row):
        text, style = _TEXT_SQUARES[square]
        spans.append((text * len(list(run)), style))
    return [("|", "dim"), *spans, ("|", "dim")]


@lru_cache(maxsize=64)
def svg_board(picture: Picture, square_size: int) -> str:
    squares = [(10 * x, 10 * y, square) for y, row in enumerate(picture) for x, square in enumerate(row)]
    grid = "".join(f"M{at} 0v90M0 {at}h90" for at in range(10, 90, 10))
    parts = [
        svg.rect(0, 0, 90, 90, "#fffdf7", stroke=svg.MUTED, stroke_width=0.6),
        svg.element("path", d=grid, stroke="#ddd7c6", stroke_width=0.4),
        *_svg_magnets(squares),
    ]
    return svg.element("g", parts, transform=f"scale({square_size / 10})")


def _svg_magnets(squares: Sequence[tuple[int, int, str]]) -> Iterator[str]:
    if black := "".join(f"M{x}.5 {y}.5h9v9h-9z" for x, y, square in squares if square == "#"):
        yield svg.element("path", d=black, fill=svg.INK)
    for x, y, square in squares:
        if square == "R":
            yield svg.rect(x + 0.5, y + 0.5, 9, 9, svg.RED)
            yield svg.element("circle", cx=x + 5, cy=y + 5, r=2.2, fill="#fff")
        elif square in _L_PATHS:
            yield svg.element(
                "path", d=f"M{x} {y}{_L_PATHS[square]}", fill="none", stroke=svg.BLUE, stroke_width=2.4
            )


@cache
def _tap_targets(side: int) -> str:
    """Transparent squares to lay over a board. A host reads the row and the column from `data-cell`."""
    return "".join(
        svg.rect(side * column, side * row, side, side, "transparent", data_cell=f"{row} {column}")
        for row, column in product(range(SIZE), repeat=2)
    )


@cache
def _magnet_tray(_: Translator) -> str:
    """The magnets to choose from, one below another. A host reads each one's letter from `data-mark`."""
    return "".join(
        svg.element(
            "g",
            [
                svg.element("title", [escape(_(name))]),
                svg.panel(48, 52),
                svg.element("g", _svg_magnets([(0, 0, mark)]), transform="translate(8 10) scale(3.2)"),
            ],
            data_mark=mark,
            transform=f"translate(0 {58 * place})",
        )
        for place, (mark, name) in enumerate(_MAGNET_NAMES.items())
    )
