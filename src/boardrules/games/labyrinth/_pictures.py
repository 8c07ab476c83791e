"""The table as text and as SVG."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import attrs

from ... import maze as mazes
from ...core import Illustrates, Line, Snapshot
from ...core._game.built_in import is_replaced
from ...core._game.frozen import round_from
from ...core._language import N_, translator
from ...maze import Maze
from ...maze._pictures import key_badge
from ...render import svg, table
from ...render._fitting import prose, short_names, winner_lines
from ._rules import Referee
from ._state import State
from ._values import KEYS, Called, Drew, Event, Key, Took, View
from ._words import explained_calls

Shot: TypeAlias = Snapshot[Event, View]

_MAZE_SIZE, _SMALL_MAZE_SIZE = 336, 168
_PANEL_WIDTH, _PANEL_HEIGHT = 194, 54
_KEYS_HELD = (N_("no key"), N_("the green key"), N_("the green and red keys"), N_("all three keys"))
_COLOURS = {"green": N_("green"), "red": N_("red"), "blue": N_("blue")}


class Pictures(Referee, Illustrates[State, Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, Drew | Took)

    def is_recalled(self, event: Event) -> bool:
        """A wrong call may be explained at the end of its hunt (LAB-4.4), and the view lacks its number."""
        return isinstance(event, Called) and not event.right

    def landmark(self, event: Event) -> str:
        return _jump_label(self.language) if isinstance(event, Called) and not event.right else ""

    def scene_landmark(self, shot: Shot) -> str:
        """A wrong call is marked at the move that explains it, which may be the end of its hunt (LAB-4.4)."""
        if is_replaced(self.landmark, Pictures.landmark):
            return next(filter(None, map(self.landmark, shot.events)), "")
        view = shot.view
        explained_at_once = view.out if shot.secrets else [view.seat]
        for event in shot.events:
            if isinstance(event, Called) and not event.right and event.seat in explained_at_once:
                return _jump_label(self.language)
            if isinstance(event, Took) and any(seat not in explained_at_once for seat in view.out):
                return _jump_label(self.language)
        return ""

    def uncover(self, state: State) -> View:
        view = self.view(state, None)
        return attrs.evolve(view, solution=None if view.maze is None else Maze(view.maze).solutions())

    def illustrate_text(self, shot: Shot) -> list[Line]:
        _, view, names = shot.words, shot.view, short_names(shot.names, shot.columns // 4, shot.language)
        lines = winner_lines(names, view.winners, shot.language, shot.columns)
        lines += prose([_heading(shot, names)], shot.columns, "bold")
        if view.maze is not None:
            maze = Maze(view.maze)
            reaches = _reaches(shot, maze)
            for reach in reaches:
                lines += _text_maze(maze, reach, shot.columns)
                reached_mark = "T* T!" if reach.rings and reach.are_rings_in_reach else "T*"
                notes = _explanation(shot, names, reach, reached_mark, ring_mark="T!")
                lines += prose(map(shot.secret, notes) if reach.is_secret else notes, shot.columns)
            if not reaches:
                lines += _text_maze(maze, None, shot.columns)
                lines += prose([_("E entrance  T chest  X skull  G R B doors")], shot.columns, "dim")
        if solution := (shot.secrets or view).solution:
            answers = ", ".join(map(str, solution))
            back = _("The answers with 0, 1, 2 and 3 keys: {answers}", answers=answers)
            lines += prose([back if view.solution else shot.secret(back)], shot.columns)
        return lines + table(_text_seat(shot, name, seat) for seat, name in enumerate(names))

    def illustrate_svg(self, shot: Shot) -> str:
        _, view, names = shot.words, shot.view, svg.fitted_names(tuple(shot.names), 112, shot.language)
        page, heading = svg.Column(), _heading(shot, names)
        page.winners(shot.names, view.winners, shot.language)
        page.heading(heading)
        draw = (
            {"type": "draw"} if shot.controls and view.turn is not None and view.turn == view.seat else None
        )
        sidebar = svg.group(_MAZE_SIZE + 6, 0, [svg.tappable(draw, _pile(shot, bool(draw))), *_answers(shot)])
        maze = None if view.maze is None else Maze(view.maze)
        reaches = _reaches(shot, maze) if maze else []
        main_reach = reaches[0] if reaches else None
        card = (
            _svg_maze(maze, main_reach, _MAZE_SIZE)
            if maze
            else svg.tappable(draw, _title_card(shot, self.title))
        )
        page.add([card, sidebar], _MAZE_SIZE + 4)
        seats_top = page.height + 62  # The seats stay in one place, with or without a short caption.
        _add_caption(shot, names, reaches, page)
        page.down_to(max(seats_top, page.height + 5))
        page.fold_here()
        seats = round_from(view.seat or 0, len(names))  # The viewer is first, to find their keys quickly.
        panels = [_svg_seat(shot, names[seat], seat, self.cards_to_win) for seat in seats]
        page.grid(panels, 2, _PANEL_WIDTH + 8, _PANEL_HEIGHT + 8)
        page.say(
            _("Beside the maze is the back of its card: the answer for each set of keys."), fill=svg.MUTED
        )
        _add_small_mazes(shot, names, reaches[1:], page)
        return page.document(shot.title(self.title, heading), shot.language)


def _jump_label(language: str) -> str:
    _ = translator(language, "pictures")
    return _("Next wrong call")


@attrs.frozen
class _Reach:
    """What one caller could reach on this card. The picture uses it to explain a right or wrong call."""

    maze: Maze
    seat: int
    keys: Sequence[Key]
    is_wrong: bool
    called: int | None  # The number that was called. A picture of only a view does not know it.
    is_secret: bool
    rings: Sequence[tuple[int, int]]  # The chests that may explain a wrong call. Each gets a ring.
    are_rings_in_reach: bool


def _reaches(shot: Shot, maze: Maze) -> list[_Reach]:
    """One `_Reach` for each call that may be explained to the viewer. The call of this move comes first."""
    view = shot.view
    calls = {event.seat: event.count for event in (*shot.recalled, *shot.events) if isinstance(event, Called)}
    latest_callers = [event.seat for event in shot.events if isinstance(event, Called)]
    known = explained_calls(view)
    seats = list(view.out if shot.secrets else known)
    if view.taker is not None and not _is_last_left(view):
        seats.insert(0, view.taker)
    reaches = []
    for seat in sorted(seats, key=lambda seat: seat not in latest_callers):
        is_wrong, called = seat in view.out, calls.get(seat)
        keys = view.keys[seat] if is_wrong else view.taker_keys or ()
        assumed_keys = _mistaken_keys(maze, len(keys), called) if is_wrong else keys
        reach = _Reach(
            maze,
            seat,
            keys,
            is_wrong,
            called,
            is_secret=is_wrong and seat not in known,
            rings=_chests_that_differ(maze, keys, assumed_keys),
            are_rings_in_reach=len(assumed_keys) < len(keys),
        )
        reaches.append(reach)
    return reaches


def _mistaken_keys(maze: Maze, held: int, called: int | None) -> tuple[Key, ...]:
    """The keys with which a wrong call would have been right, as close as possible to the `held` number.

    If no keys fit the call, or the call is not known, they are the keys that the caller holds. Nothing is
    then ringed, because we cannot tell which chests were miscounted.
    """
    fitting = [count for count, answer in enumerate(maze.solutions()) if answer == called]
    return KEYS[: min(fitting, key=lambda count: abs(count - held), default=held)]


def _chests_that_differ(maze: Maze, keys: Sequence[Key], other: Sequence[Key]) -> tuple[tuple[int, int], ...]:
    """The chests that can be reached with one set of keys, but not with the other."""
    if keys == other:
        return ()
    tiles, rows = maze.reachable(keys) ^ maze.reachable(other), maze.rows
    return tuple(sorted((row, column) for row, column in tiles if rows[row][column] == "T"))


def _is_last_left(view: View) -> bool:
    """Whether all seats except one have called wrong."""
    return len(view.out) + 1 == len(view.cards)


def _explanation(
    shot: Shot, names: Sequence[str], reach: _Reach, reached_mark: str = "", ring_mark: str = ""
) -> list[str]:
    """A sentence that says whether the call was right, and sentences that explain the marks on the maze."""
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
    reached = _.plural(
        "{mark}: {name} reaches {answer} of {count} chest with {keys}.",
        "{mark}: {name} reaches {answer} of {count} chests with {keys}.",
        reach.maze.chests,
        mark=reached_mark or _("Shaded"),
        name=name,
        answer=answer,
        keys=_(_KEYS_HELD[len(reach.keys)]),
    )
    if not reach.rings:
        return [verdict, reached]
    mark = ring_mark or _("Ringed")
    if reach.are_rings_in_reach:
        return [verdict, reached, _("{mark}: behind a door that {name} can open.", mark=mark, name=name)]
    return [verdict, reached, _("{mark}: behind a door that {name} cannot open.", mark=mark, name=name)]


def _heading(shot: Shot, names: Sequence[str]) -> str:
    _, view = shot.words, shot.view
    if view.phase == "hunt":
        return _("Maze {number}: how many chests can you reach?", number=view.hunt)
    if view.taker is None:
        return _("{name} to draw the first card", name=names[view.turn or 0])
    if _is_last_left(view):
        return _("{name}, the last one left, takes maze {number}", name=names[view.taker], number=view.hunt)
    return _("{name} takes maze {number}", name=names[view.taker], number=view.hunt)


def _status(shot: Shot, seat: int) -> str:
    _, view = shot.words, shot.view
    if seat in view.winners:
        return _("wins")
    if seat == view.turn:
        return _("to draw")
    return _("out") if seat in view.out else ""


def _text_maze(maze: Maze, reach: _Reach | None, columns: int) -> list[Line]:
    lines = mazes.draw_text(maze, keys=reach.keys, rings=reach.rings) if reach else mazes.draw_text(maze)
    if 2 * maze.width <= columns:
        return lines
    # The terminal is too narrow for two characters for each tile, so keep one. For a chest, keep its mark.
    return [
        [(text.replace("T*", "* ").replace("T!", "! ")[::2], style) for text, style in line] for line in lines
    ]


def _text_seat(shot: Shot, name: str, seat: int) -> list[str | Line]:
    _, view = shot.words, shot.view
    keys: Line = [(f"{_(_COLOURS[key])} ", key) for key in view.keys[seat]]
    none = _("no keys ever") if view.handicaps[seat] == "no_keys" else _("no key")
    cards = _.plural("{count} card", "{count} cards", view.cards[seat])
    return [[(_("{name}:", name=name), "bold")], cards, keys or none, [(_status(shot, seat), "bold")]]


@lru_cache(maxsize=16)
def _svg_maze(maze: Maze, reach: _Reach | None, size: int) -> str:
    if reach is None:
        return mazes.svg_fragment(maze, 0, 0, size)
    return mazes.svg_fragment(maze, 0, 0, size, keys=reach.keys, routes=True, rings=reach.rings)


def _add_caption(shot: Shot, names: Sequence[str], reaches: Sequence[_Reach], page: svg.Column) -> None:
    """The verdict on every call, and what the marks on the large maze mean."""
    _ = shot.words
    if not reaches:
        rule = _("The way starts at E. A skull blocks it, and so does a door, unless you hold its key.")
        page.say(rule, fill=svg.MUTED)
    for reach in reaches:
        verdict, *marks = _explanation(shot, names, reach)
        page.say(verdict, fill=svg.ALERT if reach.is_wrong else svg.INK, bold=True, paper=_paper(reach))
        for note in marks if reach is reaches[0] else ():
            page.say(note, paper=_paper(reach))


def _add_small_mazes(shot: Shot, names: Sequence[str], reaches: Sequence[_Reach], page: svg.Column) -> None:
    """What each of the other callers could reach, two in a row."""
    for start in range(0, len(reaches), 2):
        cells = [svg.Column(left, _PANEL_WIDTH, 8) for left in (0, _PANEL_WIDTH + 8)]
        for cell, reach in zip(cells, reaches[start : start + 2], strict=False):
            cell.add([_svg_maze(reach.maze, reach, _SMALL_MAZE_SIZE)], _SMALL_MAZE_SIZE + 2)
            for note in _explanation(shot, names, reach)[1:]:
                cell.say(note, paper=_paper(reach))
        page.add([part for cell in cells for part in cell.parts], max(cell.height for cell in cells))


def _paper(reach: _Reach) -> str:
    return svg.SECRET if reach.is_secret else ""


def _cover_shape(width: int, height: int, edge: int) -> list[str]:
    return [
        svg.rect(0, 0, width, height, "#454d59", rx=8),
        svg.rect(edge, edge, width - 2 * edge, height - 2 * edge, "none", rx=4, stroke=svg.GOLD),
    ]


def _title_card(shot: Shot, title: str) -> list[str]:
    """The cover with the game's title, which is shown until the first card is drawn."""
    rows = svg.lines(translator(shot.language).template(title), _MAZE_SIZE - 60, 30, True)
    top = _MAZE_SIZE // 2 + 30 - 20 * len(rows)
    return _cover_shape(_MAZE_SIZE, _MAZE_SIZE, 14) + [
        svg.text(_MAZE_SIZE // 2, top + 40 * place, row, size=30, fill="#fff", anchor="middle", bold=True)
        for place, row in enumerate(rows)
    ]


def _pile(shot: Shot, can_draw: bool) -> list[str]:
    _ = shot.words
    parts = _cover_shape(54, 68, 4)
    if can_draw:
        parts.append(svg.text(27, 39, _("Draw"), fill="#fff", anchor="middle"))
    return parts


def _answers(shot: Shot) -> list[str]:
    """The back of the card: four answers, each below the keys that it needs."""
    _, solution = shot.words, (shot.secrets or shot.view).solution
    paper = svg.SECRET if solution and not shot.view.solution else svg.PANEL
    parts = [
        svg.rect(0, 78, 54, _MAZE_SIZE - 78, paper, rx=8, stroke="#d5cfbf"),
        # Translators: above the answers on the back of a card, in a narrow column.
        svg.text(27, 98, _("Answer"), anchor="middle", squeeze=50),
        # Translators: in the same column, above the answer for a player with no key.
        svg.text(27, 128, _.meaning("the back", "no key"), fill=svg.MUTED, anchor="middle"),
    ]
    for held, answer in enumerate(solution or "????"):
        y = 123 + 54 * held
        parts += [key_badge(key, 35.5 - 8.5 * held + 17 * n, y, 0.75) for n, key in enumerate(KEYS[:held])]
        parts.append(svg.text(27, y + 28, answer, size=18, anchor="middle", bold=True, fit=52))
    return parts


def _svg_seat(shot: Shot, name: str, seat: int, goal: int) -> list[str]:
    _, view, cards = shot.words, shot.view, shot.view.cards[seat]
    parts = [
        svg.panel(_PANEL_WIDTH, _PANEL_HEIGHT, active=seat == view.turn or seat in view.winners),
        svg.text(9, 21, name, bold=True, fill=svg.MUTED if seat in view.out else svg.INK),
        svg.text(9, 43, "★" * cards + "☆" * (goal - cards) if goal <= 5 else f"★ {cards}/{goal}", size=16),
        svg.text(186, 21, _status(shot, seat), anchor="end"),
    ]
    if view.handicaps[seat] == "no_keys":
        parts.append(svg.text(186, 43, _("no keys ever"), fill=svg.MUTED, anchor="end", squeeze=94))
    return parts + [key_badge(key, 125 + 25 * KEYS.index(key), 38) for key in view.keys[seat]]
