"""A replay as one web page: the last move and the whole story in plain HTML, and a script that seeks."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from ..core import Draws, Match, dump_json, to_data
from ..render import announce_winners, listed, plain, visible
from ._story import Scene, tell

# A browser lays out only the lists that are in sight. _page.css guesses the height of the others.
_MOVES_A_LIST = 100
_BETWEEN_ELEMENTS = re.compile(r"(?=<(?:\w|/g>))")
_TITLE = re.compile(r"<title>([^<]*)</title>")
_WARNING = (
    '<p id="warning" role="note"><strong>Secrets are revealed.</strong> The lines marked “hidden” '
    "are not for anyone who is still playing.</p>"
)


def replay_page(match: Match, seat: int | None = None, *, reveal: bool = False) -> str:
    """A self-contained HTML page that steps through the match as a seat, or a spectator, saw it.

    It holds only what that viewer may know, unless `reveal` adds what was hidden, marked as such.
    """
    parts, frames, moves = _Parts(), [], []
    for scene, scores in zip(tell(match, seat, reveal=reveal), _scores(match), strict=True):
        picture, text = _drawn(match, scene)
        lines = parts.add(tuple(map(parts.add, text.splitlines(keepends=True))))
        frames.append((parts.add_svg(picture), lines, parts.add(" ".join(map(str, scores)))))
        moves.append(_move(scene))
    style, script = _asset("css"), _asset("js")
    title = _TITLE.search(picture)
    viewer = "a spectator" if seat is None else match.players[seat]
    return Template(_asset("html")).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        game=_text(match.game.title),
        players=_text(listed(match.players)),
        viewer=_text(viewer),
        warning=_WARNING if reveal else "",
        picture=_image(picture, title[1] if title else "The table") if picture else "",
        text=escape(text),
        open="" if picture else " open",
        scores="".join(_score_rows(match)),
        outcome=_text(_outcome(match)),
        moves="".join(_lists(moves)),
        last=len(moves) - 1,
        data=_json({"parts": parts.all(), "frames": frames}),
    )


class _Parts:
    """Texts that repeat one another, each distinct part stored once.

    A part is a string, or the numbers of the earlier parts that it is joined from.
    """

    def __init__(self) -> None:
        self._numbers: dict[str | tuple[int, ...], int] = {}

    def add(self, part: str | tuple[int, ...]) -> int:
        return self._numbers.setdefault(part, len(self._numbers))

    def add_svg(self, picture: str) -> int:
        """Each element is a part, and so is each group. Any text at all joins up again as it was."""
        groups: list[list[int]] = [[]]
        for piece in _BETWEEN_ELEMENTS.split(picture):
            if piece.startswith(("<g ", "<g>")) and not piece.endswith("/>"):
                groups.append([])
            groups[-1].append(self.add(piece))
            if piece.startswith("</g>") and len(groups) > 1:
                whole = self.add(tuple(groups.pop()))
                groups[-1].append(whole)
        return self.add(tuple(number for group in groups for number in group))

    def all(self) -> list[str | tuple[int, ...]]:
        return list(self._numbers)


def _scores(match: Match) -> Iterator[Sequence[int]]:
    game, state = match.game, match.after(0).state
    yield game.scores(state)
    for move in match.moves:
        state = reduce(game.evolve, move.events, state)
        yield game.scores(state)


def _drawn(match: Match, scene: Scene) -> tuple[str, str]:
    """The table as SVG and as text. A game that does not draw itself has only the fields of its view."""
    game, view = match.game, scene.view
    if isinstance(game, Draws):
        return game.draw_svg(view, match.players), plain(game.draw_text(view, match.players))
    data = to_data(view)
    fields = data.items() if isinstance(data, dict) else [("view", data)]
    return "", "\n".join(visible(f"{name}: {dump_json(value)}") for name, value in fields)


def _image(picture: str, escaped_title: str) -> str:
    # As an image, no game's SVG can run a script, fetch anything or restyle the page.
    source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    label = escaped_title.replace('"', "&quot;")
    return f'<img id="picture" alt="{label}" src="{source}">'


def _move(scene: Scene) -> str:
    told = _text(" ".join(scene.sentences)) or "<i>Nothing that this viewer could see.</i>"
    hidden = "".join(f" <mark><b>hidden</b> {_text(sentence)}</mark>" for sentence in scene.hidden)
    return f"<li{' class=milestone' * scene.is_milestone}><a data-n={scene.number}>{told}{hidden}</a></li>\n"


def _lists(moves: Sequence[str]) -> Iterable[str]:
    for start in range(0, len(moves), _MOVES_A_LIST):
        yield f'<ol start="{start}">\n{"".join(moves[start : start + _MOVES_A_LIST])}</ol>'


def _score_rows(match: Match) -> Iterable[str]:
    for seat, (name, score) in enumerate(zip(match.players, match.scores, strict=True)):
        badge = ' <b class="at-end">★ winner</b>' * (seat in match.winners)
        yield f'<tr><th scope="row"><bdi>{_text(name)}</bdi>{badge}</th><td>{score}</td></tr>'


def _outcome(match: Match) -> str:
    if not match.is_over:
        return "The record stops here, before the end of the game."
    return announce_winners(match.players, match.winners) if match.winners else "Nobody wins the game."


def _text(text: str) -> str:
    return escape(visible(text), quote=False)


def _json(value: object) -> str:
    # Only these two can end a script element, or keep it from ending.
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")


def _asset(suffix: str) -> str:
    return (files(__package__) / f"_page.{suffix}").read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
