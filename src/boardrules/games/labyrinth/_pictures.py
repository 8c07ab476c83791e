"""The table as text and as SVG."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import attrs

from ... import maze as mazes
from ...core import Illustrates, Line, Snapshot
from ...core._game.frozen import round_from
from ...core._language import N_, translator
from ...maze import Maze
from ...maze._pictures import key_badge
from ...render import svg, table
from ...render._fitting import prose, short_names
from ._rules import Referee
from ._state import State
from ._values import KEYS, Called, Drew, Event, Key, Took, View
from ._words import explained_calls

Shot: TypeAlias = Snapshot[Event, View]

_MAZE, _SMALL_MAZE, _PANEL = 336, 186, (194, 54)
_HOLDING = (N_("no key"), N_("the green key"), N_("the green and red keys"), N_("all three keys"))
_COLOURS = {"green": N_("green"), "red": N_("red"), "blue": N_("blue")}


class Pictures(Referee, Illustrates[State, Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, Drew | Took)

    def landmark(self, event: Event) -> str:
        _ = translator(self.language, "pictures")
        return _("Next wrong call") if isinstance(event, Called) and not event.right else ""

    def uncover(self, state: State) -> View:
        view = self.view(state, None)
        return attrs.evolve(view, solution=None if view.maze is None else Maze(view.maze).solutions())

    def illustrate_text(self, shot: Shot) -> list[Line]:
        _, view, names = shot.words, shot.view, short_names(shot.names, shot.columns // 4)
        lines = prose([_heading(shot, names)], shot.columns, "bold")
        if view.maze is not None:
            maze = Maze(view.maze)
            for reach in (reaches := _reaches(shot, maze)):
                lines += _text_maze(maze, reach, shot.columns)
                lit = "T* T!" if reach.rings and reach.are_rings_in_reach else "T*"
                notes = _explained(shot, names, reach, lit, ringed="T!")
                lines += prose(map(shot.secret, notes) if reach.is_secret else notes, shot.columns)
            if not reaches:
                lines += _text_maze(maze, None, shot.columns)
                lines += prose([_("E entrance  T chest  X skull  G R B doors")], shot.columns, "dim")
        if solution := (shot.secrets or view).solution:
            back = _("The back: {answers} (no key, green, green and red, all)", answers=str(solution)[1:-1])
            lines += prose([back if view.solution else shot.secret(back)], shot.columns)
        return lines + table(_text_place(shot, name, seat) for seat, name in enumerate(names))

    def illustrate_svg(self, shot: Shot) -> str:
        _, view, names = shot.words, shot.view, svg.fitted_names(tuple(shot.names), 112)
        page, heading = svg.Column(), _heading(shot, names)
        page.heading(heading)
        draw = {"type": "draw"} if view.turn is not None and view.turn == view.seat else None
        beside = svg.group(_MAZE + 6, 0, [svg.tappable(draw, _pile(shot, bool(draw))), *_back(shot)])
        maze = None if view.maze is None else Maze(view.maze)
        reaches = _reaches(shot, maze) if maze else []
        lit = reaches[0] if reaches else None
        card = _svg_maze(maze, lit, _MAZE) if maze else svg.tappable(draw, _cover(shot, self.title))
        page.add([card, beside], _MAZE + 4)
        below = page.height + 62
        rule = _("The way starts at E. A skull blocks it, and so does a door, unless you hold its key.")
        if lit:
            _caption(page, _explained(shot, names, lit), lit)
        else:
            page.say(rule, fill=svg.MUTED)
        page.down_to(max(below, page.height + 5))
        seats = round_from(view.seat or 0, len(names))  # Nobody can count without seeing their own keys.
        places = [_svg_place(shot, names[seat], seat, self.cards_to_win) for seat in seats]
        page.grid(places, 2, _PANEL[0] + 8, _PANEL[1] + 8)
        page.say(rule if lit else "", fill=svg.MUTED)
        for reach in reaches[1:]:
            page.height += 8
            side = svg.Column(_SMALL_MAZE + 10, svg.INNER - _SMALL_MAZE - 10, 0)
            _caption(side, _explained(shot, names, reach), reach)
            small = _svg_maze(reach.maze, reach, _SMALL_MAZE)
            page.add([small, *side.parts], max(_SMALL_MAZE, side.height))
        return page.document(shot.title(self.title, heading), shot.language)


@attrs.frozen
class _Reach:
    """A verdict to explain: what one player could reach on this card."""

    maze: Maze
    seat: int
    keys: Sequence[Key]
    is_wrong: bool
    called: int | None  # Known only at the move of the call.
    is_secret: bool
    rings: Sequence[tuple[int, int]]
    are_rings_in_reach: bool


def _reaches(shot: Shot, maze: Maze) -> list[_Reach]:
    """The verdicts that the viewer may see explained, that of this move first."""
    view = shot.view
    calls = {event.seat: event.count for event in shot.events if isinstance(event, Called)}
    known = explained_calls(view)
    seats = list(view.out if shot.secrets else known)
    if view.taker is not None and not _is_last_left(view):
        seats.insert(0, view.taker)
    reaches = []
    for seat in sorted(seats, key=lambda seat: seat not in calls):
        is_wrong, called = seat in view.out, calls.get(seat)
        keys = view.keys[seat] if is_wrong else view.taker_keys or ()
        other = _mistaken_keys(maze, len(keys), called) if is_wrong else len(keys)
        tiles = () if other == len(keys) else maze.reachable(keys) ^ maze.reachable(KEYS[:other])
        rows = maze.rows
        rings = sorted((row, column) for row, column in tiles if rows[row][column] == "T")
        is_secret = is_wrong and seat not in known
        reaches.append(_Reach(maze, seat, keys, is_wrong, called, is_secret, tuple(rings), other < len(keys)))
    return reaches


def _mistaken_keys(maze: Maze, held: int, called: int | None) -> int:
    """With how many keys the call would have been right. Failing that none, which shows what the keys add."""
    fitting = [keys for keys, answer in enumerate(maze.solutions()) if answer == called]
    return min(fitting, key=lambda keys: abs(keys - held), default=0)


def _is_last_left(view: View) -> bool:
    return len(view.out) + 1 == len(view.cards)


def _explained(shot: Shot, names: Sequence[str], reach: _Reach, lit: str = "", ringed: str = "") -> list[str]:
    """The verdict, and then what the marks on the maze mean."""
    _, name, answer = shot.words, names[reach.seat], reach.maze.count_chests(reach.keys)
    if not reach.is_wrong:
        verdict = _("{name} called {answer}, which is right.", name=name, answer=answer)
    elif reach.called is None:
        verdict = _("{name} called wrong: the answer was {answer}.", name=name, answer=answer)
    else:
        verdict = _(
            "{name} called {call}, but the answer was {answer}.", name=name, call=reach.called, answer=answer
        )
    # Translators: {mark} is "Shaded", or a sign. {keys} is "no key", "the green key" and so on.
    whose = _.plural(
        "{mark}: {name} reaches {answer} of {count} chest with {keys}.",
        "{mark}: {name} reaches {answer} of {count} chests with {keys}.",
        reach.maze.chests,
        mark=lit or _("Shaded"),
        name=name,
        answer=answer,
        keys=_(_HOLDING[len(reach.keys)]),
    )
    if not reach.rings:
        return [verdict, whose]
    mark = ringed or _("Ringed")
    if reach.are_rings_in_reach:
        return [verdict, whose, _("{mark}: behind a door that {name} can open.", mark=mark, name=name)]
    return [verdict, whose, _("{mark}: behind a door that {name} cannot open.", mark=mark, name=name)]


def _heading(shot: Shot, names: Sequence[str]) -> str:
    _, view = shot.words, shot.view
    if view.phase == "hunt":
        return _("Card {number}: how many chests can you reach?", number=view.hunt)
    if view.taker is None:
        return _("{name} to draw the first card", name=names[view.turn or 0])
    if _is_last_left(view):
        return _("{name}, the last one left, takes card {number}", name=names[view.taker], number=view.hunt)
    return _("{name} takes card {number}", name=names[view.taker], number=view.hunt)


def _status(shot: Shot, seat: int) -> str:
    _, view = shot.words, shot.view
    if seat in view.winners:
        return _("wins")
    return _("to draw") if seat == view.turn else _("out") if seat in view.out else ""


def _text_maze(maze: Maze, reach: _Reach | None, columns: int) -> list[Line]:
    lines = mazes.draw_text(maze, keys=reach.keys, rings=reach.rings) if reach else mazes.draw_text(maze)
    if 2 * maze.width <= columns:
        return lines
    return [
        [(text.replace("T*", "* ").replace("T!", "! ")[::2], style) for text, style in line] for line in lines
    ]


def _text_place(shot: Shot, name: str, seat: int) -> list[str | Line]:
    _, view = shot.words, shot.view
    keys: Line = [(f"{_(_COLOURS[key])} ", key) for key in view.keys[seat]]
    none = _("no keys ever") if view.handicaps[seat] == "no_keys" else _("no key")
    cards = _.plural("{count} card", "{count} cards", view.cards[seat])
    return [[(name, "bold")], cards, keys or none, [(_status(shot, seat), "bold")]]


@lru_cache(maxsize=16)
def _svg_maze(maze: Maze, reach: _Reach | None, size: int) -> str:
    if reach is None:
        return mazes.svg_fragment(maze, 0, 0, size)
    return mazes.svg_fragment(maze, 0, 0, size, keys=reach.keys, routes=True, rings=reach.rings)


def _caption(column: svg.Column, notes: Sequence[str], reach: _Reach) -> None:
    paper = svg.SECRET if reach.is_secret else ""
    column.say(notes[0], fill=svg.ALERT if reach.is_wrong else svg.INK, bold=True, paper=paper)
    for note in notes[1:]:
        column.say(note, paper=paper)


def _covered(width: int, height: int, edge: int) -> list[str]:
    return [
        svg.rect(0, 0, width, height, "#454d59", rx=8),
        svg.rect(edge, edge, width - 2 * edge, height - 2 * edge, "none", rx=4, stroke=svg.GOLD),
    ]


def _cover(shot: Shot, title: str) -> list[str]:
    rows = svg.lines(translator(shot.language).template(title), _MAZE - 60, 30, True)
    top = _MAZE // 2 + 30 - 20 * len(rows)
    return _covered(_MAZE, _MAZE, 14) + [
        svg.text(_MAZE // 2, top + 40 * place, row, size=30, fill="#fff", anchor="middle", bold=True)
        for place, row in enumerate(rows)
    ]


def _pile(shot: Shot, can_draw: bool) -> list[str]:
    _ = shot.words
    return [*_covered(54, 68, 4), svg.text(27, 39, _("Draw"), fill="#fff", anchor="middle") * can_draw]


def _back(shot: Shot) -> list[str]:
    """The four answers, each under the keys that it is for."""
    _, solution = shot.words, (shot.secrets or shot.view).solution
    paper = svg.SECRET if solution and not shot.view.solution else svg.PANEL
    parts = [
        svg.rect(0, 78, 54, _MAZE - 78, paper, rx=8, stroke="#d5cfbf"),
        # Translators: above the answers on the back of a card, in a narrow column.
        svg.text(27, 98, _("Back"), anchor="middle", bold=True),
        # Translators: in the same column, above the answer for a player with no key.
        svg.text(27, 128, _.meaning("the back", "no key"), fill=svg.MUTED, anchor="middle"),
    ]
    for held, answer in enumerate(solution or "????"):
        y = 123 + 54 * held
        parts += [key_badge(key, 35.5 - 8.5 * held + 17 * n, y, 0.75) for n, key in enumerate(KEYS[:held])]
        parts.append(svg.text(27, y + 28, answer, size=18, anchor="middle", bold=True, fit=52))
    return parts


def _svg_place(shot: Shot, name: str, seat: int, goal: int) -> list[str]:
    _, view, cards = shot.words, shot.view, shot.view.cards[seat]
    parts = [
        svg.panel(*_PANEL, active=seat == view.turn or seat in view.winners),
        svg.text(9, 21, name, bold=True, fill=svg.MUTED if seat in view.out else svg.INK),
        svg.text(9, 43, "★" * cards + "☆" * (goal - cards) if goal <= 5 else f"★ {cards}/{goal}", size=16),
        svg.text(186, 21, _status(shot, seat), anchor="end"),
    ]
    if view.handicaps[seat] == "no_keys":
        parts.append(svg.text(186, 43, _("no keys ever"), fill=svg.MUTED, anchor="end"))
    return parts + [key_badge(key, 125 + 25 * KEYS.index(key), 38) for key in view.keys[seat]]
