"""A review as parts of the replay page: a note in the list of moves, and a panel that sums them up."""

from collections.abc import Iterator, Mapping
from html import escape

from ..core._game.reviewing import Note, Review
from ..core._language import translator
from ..render import visible
from ._review import KINDS, NO_MISTAKES, WORST_MOVES, worst_mistakes

_SYMBOLS = {"mistake": "●", "good_luck": "▲", "bad_luck": "▼"}
_SHAPES = {
    "mistake": "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "good_luck": "m0-5l4.5 8h-9z",
    "bad_luck": "m0 5l4.5-8h-9z",
}
# A graph's size, and the edges of the area in which its line is drawn.
_WIDTH, _HEIGHT = 160, 62
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 154, 7, 55


def note_html(note: Note, language: str) -> str:
    return f'<em class="note {note.kind}">{_label(note.kind, language)} {_sentence(note)}</em>'


def panel_html(review: Review | str, language: str) -> str:
    """The worst moves and each round's graph, or the reason why there is no review."""
    if isinstance(review, str):
        return f'<p id="review" role="note">{escape(visible(review))}</p>'
    _ = translator(language, "pictures")
    title, content = escape(_("Review")), _worst_moves(review, language) + _graphs(review, language)
    return f'<details id="review" open><summary>{title}</summary>{content}</details>'


def _worst_moves(review: Review, language: str) -> str:
    _, words, links = translator(language, "pictures"), translator(language), []
    for note in worst_mistakes(review):
        move = escape(_("Move {number}", number=note.move))
        links.append(f'<a href="#{note.move}"><b>{move}</b> {_sentence(note)}</a>')
    if not links:
        return f"<p>{escape(words(NO_MISTAKES))}</p>"
    return f'<h2>{escape(words(WORST_MOVES))}</h2><div id="worst">{"".join(links)}</div>'


def _graphs(review: Review, language: str) -> str:
    _, kinds, figures = translator(language, "pictures"), {note.move: note.kind for note in review.notes}, []
    for number, chances in enumerate(review.chances, 1):
        if len(chances) > 1:
            caption, graph = escape(_("Round {round}", round=number)), "".join(_graph(chances, kinds))
            svg = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-hidden="true">{graph}</svg>'
            figures.append(f"<figure><figcaption>{caption}</figcaption>{svg}</figure>")
    if not figures:
        return ""
    title = escape(_("Your chance of winning each round"))
    key = " ".join(f'<span class="{kind}">{_label(kind, language)}</span>' for kind in KINDS)
    return f'<h2>{title}</h2><div id="graphs">{"".join(figures)}</div><p id="graph-key">{key}</p>'


def _graph(chances: Mapping[int, float], kinds: Mapping[int, str]) -> Iterator[str]:
    """The elements of one round's graph. The script finds each move's place in the line's two lists."""
    first, last = min(chances), max(chances)
    points = {
        move: f"{_LEFT + (_RIGHT - _LEFT) * (move - first) / (last - first):.1f},{_height_of(chance):.1f}"
        for move, chance in chances.items()
    }
    for chance in 0, 0.5, 1:
        y = _height_of(chance)
        yield f'<path class="axis" d="M{_LEFT} {y}H{_RIGHT}"/>'
        yield f'<text x="{_LEFT - 5}" y="{y + 4}">{chance:.0%}</text>'
    yield f'<path class="cursor" d="M0 0V{_HEIGHT}" visibility="hidden"/>'
    yield f'<polyline points="{" ".join(points.values())}" data-moves="{" ".join(map(str, points))}"/>'
    for move, point in points.items():
        if move in kinds:
            yield f'<path class="{kinds[move]}" d="M{point}{_SHAPES[kinds[move]]}"/>'


def _height_of(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _label(kind: str, language: str) -> str:
    return f"<b>{_SYMBOLS[kind]} {escape(translator(language)(KINDS[kind]))}</b>"


def _sentence(note: Note) -> str:
    return escape(visible(note.sentence), quote=False)
