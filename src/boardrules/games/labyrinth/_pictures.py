"""The table as text and as SVG."""

from collections.abc import Sequence

from ... import maze as mazes
from ...core import Draws, Line
from ...maze import Maze
from ...render import clip, counted, svg, table
from ._rules import Referee
from ._values import KEYS, Drew, Event, Key, Solution, Took, View
from ._words import answers, holding

_WIDTH, _MAZE, _PANEL = 420, 396, (194, 54)
_WIDEST_TEXT = 39  # Tiles, at two cells each. A wider maze is shown at one cell a tile.
_LEGEND = "E entrance   T chest   X skull   G R B doors"
_BACK = ("no key", "green", "green, red", "all three")


class Pictures(Referee, Draws[Event, View]):
    def is_milestone(self, event: Event) -> bool:
        return isinstance(event, Drew | Took)

    def draw_text(self, view: View, names: Sequence[str]) -> list[Line]:
        lines: list[Line] = [[(_heading(view, names), "bold")]]
        if view.maze is not None:
            maze = Maze(view.maze)
            lines += _text_maze(maze, view.taker_keys)
            if view.taker_keys is None:
                lines.append([(_LEGEND, "dim")])
            else:
                lines.append([(f"{_reason(maze, view.taker_keys)}, marked *", "")])
        if view.solution is not None:
            lines.append([(f"The back: {answers(view.solution)} (no key, green, green and red, all)", "")])
        return lines + table(_text_place(view, name, seat) for seat, name in enumerate(names))

    def draw_svg(self, view: View, names: Sequence[str]) -> str:
        heading = _heading(view, names)
        parts = [svg.text(12, 26, heading, size=16, bold=True, fit=_WIDTH - 24)]
        top = 38 + _MAZE
        if view.maze is None:
            parts.append(svg.group(12, 38, _cover()))
        else:
            maze, keys = Maze(view.maze), view.taker_keys
            parts.append(mazes.svg_fragment(maze, 12, 38, _MAZE, keys=keys, routes=keys is not None))
            if keys is not None:
                parts.append(svg.text(_WIDTH // 2, top + 22, _reason(maze, keys), size=13, anchor="middle"))
        # The caption keeps its room and the back comes last, so that nothing jumps from move to move.
        top += 34
        for seat, name in enumerate(names):
            row, column = divmod(seat, 2)
            place = _svg_place(view, name, seat, self.cards_to_win)
            parts.append(svg.group(12 + column * (_PANEL[0] + 8), top + row * (_PANEL[1] + 8), place))
        top += (len(names) + 1) // 2 * (_PANEL[1] + 8)
        parts.append(svg.group(12, top, _back(view.solution)))
        return svg.document(_WIDTH, top + 52, parts, title=f"Labyrinth. {heading}")


def _heading(view: View, names: Sequence[str]) -> str:
    if view.phase == "hunt":
        return f"Card {view.hunt}: how many chests can you reach?"
    if view.taker is None:
        return f"{clip(names[view.turn or 0], 18)} to draw the first card"
    then = "wins" if view.phase == "over" else "draws next"
    return f"{clip(names[view.taker], 14)} takes card {view.hunt} and {then}"


def _reason(maze: Maze, keys: Sequence[Key]) -> str:
    return f"{maze.count_chests(keys)} of {counted(maze.chests, 'chest')} in reach with {holding(keys)}"


def _status(view: View, seat: int) -> str:
    if seat in view.winners:
        return "wins"
    return "out" if seat in view.out else "to draw" if seat == view.turn else ""


def _text_maze(maze: Maze, keys: Sequence[Key] | None) -> list[Line]:
    lines = mazes.draw_text(maze, keys=keys)
    if maze.width <= _WIDEST_TEXT:
        return lines
    return [[(text.replace("T*", "* ")[::2], style) for text, style in line] for line in lines]


def _text_place(view: View, name: str, seat: int) -> list[str | Line]:
    keys: Line = [(f"{key} ", key) for key in view.keys[seat]]
    return [
        [(clip(name, 20), "bold")],
        counted(view.cards[seat], "card"),
        [("keys: ", ""), *(keys or [("never" if view.handicaps[seat] == "no_keys" else "none", "")])],
        [(_status(view, seat), "bold")],
    ]


def _cover() -> list[str]:
    middle = _MAZE // 2
    return [
        svg.rect(0, 0, _MAZE, _MAZE, "#454d59", rx=8),
        svg.rect(14, 14, _MAZE - 28, _MAZE - 28, "none", rx=4, stroke=svg.GOLD, stroke_width=2),
        svg.text(middle, middle, "Labyrinth", size=40, fill="#fff", anchor="middle", bold=True),
        svg.text(middle, middle + 34, "Treasure Hunt", size=20, fill=svg.GOLD, anchor="middle"),
    ]


def _back(solution: Solution | None) -> list[str]:
    parts = [svg.text(0, 28, "The back", size=13, fill=svg.MUTED)]
    for place, label in enumerate(_BACK):
        x, answer = 114 + 80 * place, "?" if solution is None else solution[place]
        parts.append(svg.text(x, 20, answer, size=18, anchor="middle", bold=True))
        parts.append(svg.text(x, 38, label, size=12, fill=svg.MUTED, anchor="middle"))
    return parts


def _svg_place(view: View, name: str, seat: int, goal: int) -> list[str]:
    status, cards = _status(view, seat), view.cards[seat]
    parts = [
        svg.panel(*_PANEL, active=seat == view.turn or seat in view.winners),
        svg.text(11, 21, name, bold=True, fill=svg.MUTED if status == "out" else svg.INK, fit=95),
        svg.text(11, 43, "★" * cards + "☆" * (goal - cards) if goal <= 6 else f"★ {cards}/{goal}", size=16),
    ]
    if status:
        parts.append(svg.text(183, 21, status, size=13, anchor="end"))
    if view.handicaps[seat] == "no_keys":
        parts.append(svg.text(183, 43, "no keys", size=12, fill=svg.MUTED, anchor="end"))
    return parts + [mazes.key_badge(key, 125 + 25 * KEYS.index(key), 38) for key in view.keys[seat]]
