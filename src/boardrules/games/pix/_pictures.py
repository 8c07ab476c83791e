"""The table as text and as SVG."""

from collections.abc import Sequence
from itertools import count, groupby
from math import ceil

from ...core import Draws, Line
from ...render import beside, clip, counted, svg, table, width
from ._rules import SUPPLY, Referee, cost, magnets
from ._values import EMPTY, SIZE, Event, Picture, PictureShown, TurnEnded, View
from ._words import quoted

_WIDTH, _STAGE, _PANEL_HEIGHT = 420, 204, 168


class Pictures(Referee, Draws[Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, PictureShown | TurnEnded)

    def draw_text(self, view: View, names: Sequence[str]) -> list[Line]:
        lines: list[Line] = [[(_heading(view), "bold")], *table(_text_teams(view, names))]
        if boards := [_text_place(view, names[seat], seat) for seat in _worth_a_look(view)]:
            lines += [[], *beside(boards, 3)]
        notes = _brief(view)
        if view.team is not None and view.artist is None:
            notes = [f"Hint: {view.hints[view.team]}"]
        lines += [[(line, "bold")] for note in notes for line in _wrapped(note, 78, 6)]
        return lines + table(["Wrong:", name, clip(text, 48)] for name, text in _misses(view, names, 20))

    def draw_svg(self, view: View, names: Sequence[str]) -> str:
        heading = _heading(view)
        parts = [svg.text(12, 26, heading, size=16, bold=True, fit=_WIDTH - 24)]
        top = 38
        if stage := _stage(view, names):
            parts.append(svg.group(12, top, [svg.panel(_WIDTH - 24, _STAGE, active=True), *stage]))
            top += _STAGE + 10
        left = 12
        for team, seats in enumerate(view.teams):
            across = 97 * len(seats)
            if left + across > _WIDTH:
                left, top = 12, top + _PANEL_HEIGHT + 8
            parts.append(svg.group(left, top, _svg_team(view, names, team, across)))
            left += across + 8
        return svg.document(_WIDTH, top + _PANEL_HEIGHT + 12, parts, title=f"Pix. {heading}")


def _heading(view: View) -> str:
    if view.phase == "over":
        return f"End of round {view.round}, and of the game"
    if view.phase == "ready":
        return f"End of round {view.round} of {view.rounds}" if view.round else "Ready for round 1"
    doing = "building" if view.phase == "build" else "hint" if view.artist is None else "guessing"
    left = "" if view.deadline is None else f", {max(0, ceil((view.deadline - view.now) / 1000))} s left"
    return f"Round {view.round} of {view.rounds}: {doing}{left}"


def _status(view: View, seat: int) -> str:
    """A word on a seat's board."""
    if view.phase == "build":
        return "done" if seat in view.finished else "building"
    if picture := view.pictures[seat]:
        return f"cost {cost(picture)}"
    # A team gives its hint only when it has nothing left to show.
    open_teams = [*view.ended, view.team] if view.artist is None else view.ended
    is_open = any(seat in seats for team, seats in enumerate(view.teams) if team in open_teams)
    return "empty" if is_open or seat == view.seat or not view.round else "hidden"


def _builder(view: View) -> int | None:
    return view.seat if view.phase == "build" else None


def _brief(view: View) -> list[str]:
    """What a builder needs to have in sight, in full."""
    own = [team for team, seats in enumerate(view.teams) if _builder(view) in seats]
    if view.seat is None or not own:
        return []
    used = magnets(view.pictures[view.seat] or EMPTY)
    left = ", ".join(f"{SUPPLY[kind] - used[kind]} {kind}" for kind in SUPPLY)
    return [f"Subject: {view.subjects[own[0]]}", f"Hint: {view.hints[own[0]]}", f"Left: {left}"]


def _misses(view: View, names: Sequence[str], cells: int) -> list[tuple[str, str]]:
    return [
        (clip(name, cells), text) for name, text in zip(names, view.guesses, strict=True) if text is not None
    ]


def _text_teams(view: View, names: Sequence[str]) -> list[list[str | Line]]:
    rows: list[list[str | Line]] = [[[(title, "dim")] for title in ("", "Player", "Pts", "Board", "Card")]]
    for team, seats in enumerate(view.teams):
        subject, hint = view.subjects[team], view.hints[team]
        card = ["?" if subject is None else subject, "" if hint is None else f"hint: {hint}", ""]
        for seat, text in zip(seats, card, strict=False):
            mark = f"Team {team}{' >' * (team == view.team)}" if seat == seats[0] else ""
            points = f"{view.scores[seat]}{' ★' * (seat in view.winners)}"
            rows.append(
                [[(mark, "bold")], clip(names[seat], 16), points, _status(view, seat), clip(text, 32)]
            )
    return rows


def _worth_a_look(view: View) -> list[int]:
    """A terminal is short, so it gets the boards of the turn in progress, and of one that has just ended."""
    if (builder := _builder(view)) is not None:
        return [builder]
    up = [seat for seat in view.shown if view.team is not None and seat in view.teams[view.team]]
    is_first_window = len(up) + (view.artist is None) <= 1
    ended = view.teams[view.ended[-1]] if view.ended and is_first_window else ()
    return [seat for seat in ended if view.pictures[seat]] + up


def _text_place(view: View, name: str, seat: int) -> list[Line]:
    title = (f"> {clip(name, 18)}", "bold underline") if seat == view.artist else (clip(name, 20), "bold")
    return [[title], *_text_board(view.pictures[seat] or EMPTY)]


def _stage(view: View, names: Sequence[str]) -> list[str]:
    """What everyone is looking at, drawn large: the picture or the hint, or the viewer's own work."""
    seat = view.artist if view.phase == "guess" else _builder(view)
    if seat is not None:
        picture = view.pictures[seat] or EMPTY
        parts = [
            svg.group(12, 12, [_svg_board(picture, 20)]),
            svg.text(204, 28, names[seat], size=16, bold=True, fit=100),
            svg.text(384, 28, f"cost {cost(picture)}", size=13, fill=svg.MUTED, anchor="end"),
        ]
    elif view.team is not None:
        parts = [
            svg.rect(12, 12, 180, 180, "#fbe3b0", rx=4),
            svg.text(204, 28, "The hint", size=16, bold=True),
        ]
        parts += _centred(view.hints[view.team] or "")
    else:
        return []
    notes = [line for note in _brief(view) for line in _wrapped(note, 26, 3)]
    notes += [f"✗ {name}: {quoted(text)}" for name, text in _misses(view, names, 8)]
    return parts + [svg.text(204, 54 + 22 * row, note, size=12, fit=186) for row, note in enumerate(notes)]


def _centred(hint: str) -> list[str]:
    lines = _wrapped(hint, 18, 7)
    top = 108 - 11 * (len(lines) - 1)
    return [svg.text(102, top + 22 * row, line, size=16, anchor="middle") for row, line in enumerate(lines)]


def _wrapped(text: str, cells: int, most: int) -> list[str]:
    """The text in at most so many lines. `textwrap` would count a wide character as one cell."""
    lines: list[str] = []
    rest = " ".join(text.split())
    while len(lines) + 1 < most and width(rest) > cells:
        fitting = next(end for end in count(1) if width(rest[: end + 1]) > cells)
        space = rest.rfind(" ", 0, fitting + 1)
        end = space if space > 0 else fitting
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, clip(rest, cells)]


def _svg_team(view: View, names: Sequence[str], team: int, across: int) -> list[str]:
    subject, hint = view.subjects[team], view.hints[team]
    parts = [
        svg.panel(across, _PANEL_HEIGHT, active=team == view.team),
        svg.text(10, 22, "?" if subject is None else subject, size=15, bold=True, fit=across - 20),
        svg.text(10, 39, hint or "", size=12, fill=svg.MUTED, fit=across),
    ]
    for column, seat in enumerate(view.teams[team]):
        parts.append(svg.group(10 + 93 * column, 47, _svg_place(view, names[seat], seat)))
    return parts


def _svg_place(view: View, name: str, seat: int) -> list[str]:
    if picture := view.pictures[seat]:
        board = [_svg_board(picture, 9)]
    else:
        status = _status(view, seat)
        fill, ink = ("#ece8dc", svg.MUTED) if status in ("empty", "building") else ("#44506a", "#fff")
        board = [
            svg.rect(0, 0, 81, 81, fill, rx=3),
            svg.text(40, 45, status, size=13, fill=ink, anchor="middle"),
        ]
    won = seat in view.winners
    points = counted(view.scores[seat], "point") + " ★" * won
    return [
        *board,
        svg.text(0, 97, name, size=13, bold=True, fit=78),
        svg.text(0, 113, points, size=12, fill=svg.ACCENT if won else svg.MUTED, bold=won),
    ]


# One board. Each kind of magnet has a shape of its own, so colour is never needed.


# Two cells a square, since a terminal's cells are about twice as tall as they are wide.
_CELLS = {".": ("· ", "dim"), "#": ("██", ""), "R": ("RR", "bold red")} | {
    way: (way * 2, "bold cyan") for way in "^>v<"
}
_BORDER: Line = [("+" + "--" * SIZE + "+", "dim")]

# In a square of 10 units, the L is drawn as two arms whose corner points the way.
_ARMS = {
    "^": "m1.5 7.5 3.5-5 3.5 5",
    ">": "m2.5 1.5 5 3.5-5 3.5",
    "v": "m1.5 2.5 3.5 5 3.5-5",
    "<": "m7.5 1.5-5 3.5 5 3.5",
}


def _text_board(picture: Picture) -> list[Line]:
    rows = [
        [(_CELLS[square][0] * len(list(run)), _CELLS[square][1]) for square, run in groupby(row)]
        for row in picture
    ]
    return [list(_BORDER), *[[("|", "dim"), *row, ("|", "dim")] for row in rows], list(_BORDER)]


def _svg_board(picture: Picture, square_size: int) -> str:
    squares = [(10 * x, 10 * y, square) for y, row in enumerate(picture) for x, square in enumerate(row)]
    grid = "".join(f"M{at} 0v90M0 {at}h90" for at in range(10, 90, 10))
    parts = [
        svg.rect(0, 0, 90, 90, "#fffdf7", stroke=svg.MUTED, stroke_width=0.6),
        svg.element("path", d=grid, stroke="#ddd7c6", stroke_width=0.4),
    ]
    if black := "".join(f"M{x}.5 {y}.5h9v9h-9z" for x, y, square in squares if square == "#"):
        parts.append(svg.element("path", d=black, fill=svg.INK))
    for x, y, square in squares:
        if square == "R":
            parts.append(svg.rect(x + 0.5, y + 0.5, 9, 9, svg.RED))
            parts.append(svg.element("circle", cx=x + 5, cy=y + 5, r=2.2, fill="#fff"))
        elif square in _ARMS:
            path = f"M{x} {y}{_ARMS[square]}"
            parts.append(svg.element("path", d=path, fill="none", stroke=svg.BLUE, stroke_width=2.4))
    return svg.element("g", parts, transform=f"scale({square_size / 10})")
