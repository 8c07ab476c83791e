"""The table as text and as SVG."""

from collections.abc import Sequence
from math import ceil
from typing import TypeAlias

import attrs

from ...core import Illustrates, Line, Snapshot
from ...core._language import translator
from ...render import beside, prose, short_names, svg, table
from . import _art as art
from ._rules import SUPPLY, Referee, cost, magnets
from ._state import State
from ._values import EMPTY, Accepted, Event, Guessed, PictureShown, RoundStarted, Scored, TurnEnded, View

Shot: TypeAlias = Snapshot[Event, View]

_STAGE, _PLACE, _SQUARE = 204, 97, 38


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
        _, view, columns, names = shot.words, shot.view, shot.columns, short_names(shot.names, 16)
        heading = _heading(shot)
        if view.deadline is not None:
            left = max(0, ceil((view.deadline - view.now) / 1000))
            heading = _("{heading}, {seconds} s left", heading=heading, seconds=left)
        lines = (
            prose([heading], columns, "bold")
            + prose(_outcome(shot, names), columns)
            + _text_teams(shot, names)
        )
        if boards := [_text_place(shot, names[seat], seat) for seat in _worth_a_look(shot)]:
            lines += [[], *beside(boards, max(columns // 22, 1))]
        notes = _brief(shot)
        if view.team is not None and view.artist is None:
            notes = [_("Hint: {hint}", hint=view.hints[view.team])]
        return lines + prose(notes, columns, "bold") + prose(_misses(shot, names), columns)

    def illustrate_svg(self, shot: Shot) -> str:
        view, page, heading = shot.view, svg.Column(), _heading(shot)
        names = svg.fitted_names(tuple(shot.names), 176)
        page.heading(heading)
        if _builder(view) is not None:
            _workbench(shot, page)
        elif view.team is not None:
            _stage(shot, names, page)
        for note in (outcome := _outcome(shot, names)):
            page.say(note, bold=note is outcome[0])
        page.height += 6
        row: list[int] = []
        for team, seats in enumerate(view.teams):
            if row and (len(row) == 2 or 3 in (len(seats), len(view.teams[row[0]]))):
                _svg_teams(shot, row, page)
                row = []
            row.append(team)
        _svg_teams(shot, row, page)
        return page.document(shot.title(self.title, heading), shot.language)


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
    """A word on a seat's board."""
    _, view = shot.words, shot.view
    if view.phase == "build":
        return _("done") if seat in view.finished else _("building")
    if picture := view.pictures[seat]:
        return _("cost {cost}", cost=cost(picture))
    return _("empty") if _is_known_empty(view, seat) else _("hidden")


def _is_known_empty(view: View, seat: int) -> bool:
    # A team gives its hint only when it has nothing left to show.
    open_teams = [*view.ended, view.team] if view.artist is None else view.ended
    is_open = any(seat in seats for team, seats in enumerate(view.teams) if team in open_teams)
    return is_open or seat == view.seat or not view.round


def _builder(view: View) -> int | None:
    return view.seat if view.phase == "build" else None


def _brief(shot: Shot) -> list[str]:
    """What a builder needs to have in sight, in full."""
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


def _misses(shot: Shot, names: Sequence[str]) -> list[str]:
    _ = shot.words
    guesses = zip(names, shot.view.guesses, strict=True)
    return [_('✗ {name}: "{guess}"', name=name, guess=text) for name, text in guesses if text is not None]


def _outcome(shot: Shot, names: Sequence[str]) -> list[str]:
    """If this move ended a team's turn: the subject, and who scored for what."""
    _, notes = shot.words, []
    for event in shot.events:
        match event:
            case Guessed(right=True):
                notes.append(_('✓ {name}: "{guess}"', name=names[event.seat], guess=event.text))
            case Accepted():
                notes.append(_("The table lets {name}'s guess count.", name=names[event.guesser]))
            case Scored(artist=int(artist)):
                places = {"name": names[event.guesser], "artist": names[artist]}
                notes.append(_("{name} scores for the guess, and {artist} for the picture.", **places))
            case Scored():
                notes.append(_("Only {name} scores, since it took the hint.", name=names[event.guesser]))
            case TurnEnded():
                was = _('The previous subject was "{subject}".', subject=event.subject)
                return [was, *(notes or [_("Nobody guessed it, so nobody scores.")])]
    return []


def _card(shot: Shot, team: int) -> list[tuple[str, bool]]:
    """A team's subject and hint, as far as they are shown, and whether each is a secret."""
    _, view, whole = shot.words, shot.view, shot.secrets or shot.view
    subject, hint = whole.subjects[team], whole.hints[team]
    return [
        ("?" if subject is None else subject, subject != view.subjects[team]),
        ("" if hint is None else _("Hint: {hint}", hint=hint), hint != view.hints[team]),
    ]


def _text_teams(shot: Shot, names: Sequence[str]) -> list[Line]:
    _, view, lines = shot.words, shot.view, []
    rows = table([" ", name, _points(shot, seat), _status(shot, seat)] for seat, name in enumerate(names))
    for team, seats in enumerate(view.teams):
        subject, hint = (shot.secret(text) if is_secret else text for text, is_secret in _card(shot, team))
        title = _("Team {number}: {subject}", number=team + 1, subject=subject)
        lines += prose(["> " * (team == view.team) + title + f" ({hint})" * bool(hint)], shot.columns, "bold")
        lines += [rows[seat] for seat in seats]
    return lines


def _points(shot: Shot, seat: int) -> str:
    _ = shot.words
    return _.plural("{count} point", "{count} points", shot.view.scores[seat]) + " ★" * (
        seat in shot.view.winners
    )


def _worth_a_look(shot: Shot) -> list[int]:
    """A terminal is short, so it gets the boards of the turn in progress, and of one that has just ended."""
    view = shot.view
    if shot.secrets and view.phase == "build":
        return [seat for seat, picture in enumerate(shot.secrets.pictures) if picture]
    if (builder := _builder(view)) is not None:
        return [builder]
    up = [seat for seat in view.shown if view.team is not None and seat in view.teams[view.team]]
    is_first_window = len(up) + (view.artist is None) <= 1
    ended = view.teams[view.ended[-1]] if view.ended and is_first_window else ()
    return [seat for seat in ended if view.pictures[seat]] + up


def _text_place(shot: Shot, name: str, seat: int) -> list[Line]:
    picture = (shot.secrets or shot.view).pictures[seat]
    title = (f"> {name}", "bold underline") if seat == shot.view.artist else (name, "bold")
    mark = [[(shot.secret(""), "magenta")]] * (picture != shot.view.pictures[seat])
    return [[title], *art.text_board(picture or EMPTY), *mark]


def _workbench(shot: Shot, page: svg.Column) -> None:
    """The viewer's own board, large enough to build on."""
    view, (subject, hint, left) = shot.view, _brief(shot)
    assert view.seat is not None
    picture = view.pictures[view.seat] or EMPTY
    page.say(subject, size=18, bold=True)
    page.say(hint)
    page.height += 6
    parts = [art.svg_board(picture, _SQUARE)]
    if view.seat not in view.finished:
        board = svg.tappable(
            {"type": "build", "picture": picture, "done": False}, [*parts, art.cells(_SQUARE)]
        )
        parts = [board, svg.group(svg.INNER - 48, 0, [art.tray(shot.words)])]
    page.add(parts, 9 * _SQUARE + 4)
    page.say(left)


def _stage(shot: Shot, names: Sequence[str], page: svg.Column) -> None:
    """What everyone is looking at, drawn large: the picture or the hint, beside the wrong guesses."""
    _, view = shot.words, shot.view
    side, height = svg.Column(202, 186, 8), _STAGE
    if view.artist is not None:
        picture = view.pictures[view.artist] or EMPTY
        shown = [art.svg_board(picture, 20)]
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
    for miss in _misses(shot, names):
        side.say(miss, fill=svg.ALERT)
    height = max(height, int(side.height) + 10)
    page.add([svg.panel(svg.INNER, height, active=True), svg.group(12, 12, shown), *side.parts], height + 4)


def _svg_teams(shot: Shot, teams: Sequence[int], page: svg.Column) -> None:
    """One row of teams, whose boards line up below the longest of their cards."""
    view, names = shot.view, svg.fitted_names(tuple(shot.names), _PLACE - 8)
    cards = [svg.Column(9, _PLACE * len(view.teams[team]) - 18, 5) for team in teams]
    for team, card in zip(teams, cards, strict=True):
        for place, (text, is_secret) in enumerate(_card(shot, team)):
            card.say(
                text, bold=place == 0, fill=svg.MUTED if place else svg.INK, paper=svg.SECRET * is_secret
            )
    top, parts = max(43, *(card.height for card in cards)) + 5, []
    for column, (team, card) in enumerate(zip(teams, cards, strict=True)):
        seats = view.teams[team]
        places = [
            svg.group(9 + 93 * n, top, _svg_place(shot, names[seat], seat)) for n, seat in enumerate(seats)
        ]
        panel = svg.panel(_PLACE * len(seats), top + 123, active=team == view.team)
        parts.append(svg.group(column * (2 * _PLACE + 8), 0, [panel, *card.parts, *places]))
    page.add(parts, top + 131)


def _svg_place(shot: Shot, name: str, seat: int) -> list[str]:
    view, won = shot.view, seat in shot.view.winners
    if picture := (shot.secrets or view).pictures[seat]:
        board = [art.svg_board(picture, 9), svg.secret_frame(81, 81) * (not view.pictures[seat])]
    else:
        is_bare = seat not in view.finished if view.phase == "build" else _is_known_empty(view, seat)
        fill, ink = ("#ece8dc", svg.MUTED) if is_bare else ("#44506a", "#fff")
        board = [
            svg.rect(0, 0, 81, 81, fill, rx=3),
            svg.text(40, 45, _status(shot, seat), fill=ink, anchor="middle", squeeze=76),
        ]
    return [
        *board,
        svg.text(0, 98, name, bold=True),
        svg.text(0, 115, _points(shot, seat), fill=svg.ACCENT if won else svg.MUTED, bold=won, squeeze=86),
    ]
