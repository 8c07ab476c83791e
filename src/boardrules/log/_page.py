"""A replay as one web page. The HTML holds the story and the last move, and a script shows the others."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

import attrs

from ..core import (
    BoardRulesError,
    Game,
    Guide,
    IllegalAction,
    Illustrates,
    Match,
    Snapshot,
    dump_json,
    to_data,
)
from ..core._arguments import names_wrong_arguments
from ..core._errors import check_language
from ..core._game.capabilities import game_and_names_in
from ..core._game.snapshot import MarksScenes
from ..core._language import Translator, listed_in, translator
from ..render import announce_winners, plain, visible
from ._page_review import note_html, panel_html
from ._record import Record, viewer_of
from ._review import notes_of, review_or_reason
from ._story import Scene, tell

# Moves are split into lists, so that a browser lays out only the visible lists. The heights of the other
# lists are estimated in _page.css.
_MOVES_PER_LIST = 100
_COLUMNS = 44  # The width of the table as text. It fits a phone.
_BETWEEN_ELEMENTS = re.compile(r"(?=<(?:\w|/g>))")
_TITLE = re.compile(r"<title>([^<]*)</title>")


@names_wrong_arguments
def replay_page(
    match: Match | Record,
    seat: int | None = None,
    *,
    reveal: bool = False,
    language: str = "en",
    fault: BoardRulesError | None = None,
    review: bool = False,
) -> str:
    """A self-contained HTML page that steps through the match as a seat, or a spectator, saw it.

    It holds only what that viewer may know, unless `reveal` adds what was hidden, marked as such.
    If a log could be read only in part, pass the error as `fault`. The page then names its line and its
    rule. It also quotes a refusal, which may reveal the card that the refused player held.

    With `review`, it marks the notes that `review` gives, and shows the seat's worst moves and its chances in
    each round. If the game or its options cannot be reviewed, the page says so in a line.

    >>> page = replay_page(Match.start("labyrinth", ["Ana", "Bo"], seed=1), 1)
    >>> "as <bdi>Bo</bdi> saw it" in page
    True
    """
    language, seat = check_language(language), viewer_of(match, seat, reveal)
    game, names = game_and_names_in(match.game, match.players, language)
    _ = translator(language, "pictures")
    parts, frames, moves = _Compressor(), [], []
    reviewed = review_or_reason(match, seat, language) if review else None
    notes = {note.move: note_html(note, language) for note in notes_of(reviewed)}
    jumps = {_("Next note"): list(notes)} if notes else {}
    landmarks = _landmarks_of(game)
    for scene in tell(match, seat, reveal=reveal, language=language):
        shot = attrs.evolve(scene.snapshot(names, language), columns=_COLUMNS, controls=False)
        picture, text = _drawn(game, shot)
        lines = parts.add(tuple(map(parts.add, text.splitlines(keepends=True))))
        frames.append((parts.add_svg(picture), lines, parts.add(" ".join(map(str, scene.scores)))))
        moves.append(_move(scene, notes, _))
        for label in filter(None, landmarks(shot)):
            jumps.setdefault(label, []).append(scene.number)
    style, script = _asset("_page.css"), _asset("_page.js")
    if reviewed is not None:
        style, script = style + _asset("_page_review.css"), _asset("_page_review.js") + script
    title, labels = _TITLE.search(picture), _labels(_)
    stop = "" if fault is None else _stop(fault, _)
    moves[-1] = _move(_with_ending(scene, match, stop or _outcome(match, names, language, _)), notes, _)
    return Template(_asset("_page.html")).substitute(
        labels,
        language=escape(language),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        game=_text(translator(language).template(game.title)),
        players=_text(listed_in(language, names)),
        viewer=_viewer(None if seat is None else names[seat], _),
        unfinished="" if match.is_over or fault else f' <b id="unfinished">{labels["unfinished"]}</b>',
        warning=_warning(_) if reveal else "",
        fault="" if fault is None else _fault(stop, fault, language),
        picture=_image(picture, title[1] if title else labels["the_table"]) if picture else "",
        guide=_guide(game.guide(match.events[0].rules, language=language), _),
        review="" if reviewed is None else panel_html(reviewed, language),
        text=escape(text),
        open="" if picture else " open",
        jumps="".join(
            f'<button id="jump-{kind}">{_text(label)}</button>' for kind, label in enumerate(jumps)
        ),
        scores="".join(_score_rows(match, names, _)),
        keys=_keys(next(iter(jumps), ""), _),
        moves="".join(_lists(moves)),
        count=len(moves) - 1,
        data=_json(
            {
                "parts": parts.all(),
                "frames": frames,
                "jumps": list(jumps.values()),
                "words": _script_words(len(moves) - 1, _),
            }
        ),
    )


def _labels(_: Translator) -> dict[str, str]:
    """The fixed words of _page.html, escaped."""
    labels = {
        "the_table": _("The table"),
        "as_text": _("The table as text"),
        "playback": _("Playback"),
        "move": _("Move"),
        "speed": _("Speed"),
        "first": _("First move"),
        "back": _("Previous milestone"),
        "previous": _("Previous move"),
        "play": _("Play"),
        "play_title": _("Play or pause"),
        "next": _("Next move"),
        "ahead": _("Next milestone"),
        "last": _("Last move"),
        "scores_title": _("Scores"),
        "moves_title": _("Moves"),
        "unfinished": _("Unfinished"),
        "more": _("Show all of the text"),
    }
    return {name: escape(label) for name, label in labels.items()}


def _keys(jump: str, _: Translator) -> str:
    """What each key does. N presses the first jump's button."""
    keys = {"← →": _("Step"), "⇧ ← →": _("Milestone ◆"), "N": jump, _("Space"): _("Play")}
    return " ".join(
        f"<span><kbd>{_text(key)}</kbd> {_text(does)}</span>" for key, does in keys.items() if does
    )


def _guide(guide: Guide, _: Translator) -> str:
    if not (guide.lines or guide.key):
        return ""
    lines = [f"<p>{_text(line)}</p>" for line in guide.lines]
    lines += [
        f'<p><img alt="" src="{_source(picture)}">{_text(meaning)}</p>' for picture, meaning in guide.key
    ]
    title = _text(_("How to play"))
    return f'<details id="guide"><summary>{title}</summary><div>{"".join(lines)}</div></details>'


def _landmarks_of(game: Game) -> Callable[[Snapshot], Iterable[str]]:
    """A function that gives the labels of the jumps that lead to a picture."""
    if isinstance(game, MarksScenes):
        return lambda shot: [game.scene_landmark(shot)]
    if isinstance(game, Illustrates):
        return lambda shot: map(game.landmark, shot.events)
    return lambda shot: ()


def _script_words(last: int, _: Translator) -> dict[str, str]:
    return {
        "table": _("The table"),
        "move": _("Move {number} of {last}", number="{number}", last=last),
        "setUp": _("The set-up"),
        "play": _("Play"),
        "pause": _("Pause"),
    }


def _viewer(name: str | None, _: Translator) -> str:
    if name is None:
        return _text(_("as a spectator saw it"))
    return _text(_("as {name} saw it", name="{name}")).replace("{name}", f"<bdi>{_text(name)}</bdi>")


def _warning(_: Translator) -> str:
    lead = _("Secrets are revealed.")
    rest = _("What is marked in yellow is not for anyone who is still playing.")
    return f'<p id="warning" role="note"><strong>{_text(lead)}</strong> {_text(rest)}</p>'


def _stop(fault: BoardRulesError, _: Translator) -> str:
    if fault.rule is None:
        return _("The replay stops before line {line}, which cannot be read.", line=fault.line or "?")
    return _(
        "The replay stops before line {line}, which breaks rule {rule}.",
        line=fault.line or "?",
        rule=fault.rule,
    )


def _fault(stop: str, fault: BoardRulesError, language: str) -> str:
    # Only a refusal is quoted. Other messages may quote hidden events, or the path of the file.
    refusal = fault.__cause__
    why = refusal.message_in(language) if isinstance(refusal, IllegalAction) else ""
    return f'<p id="fault" role="note"><strong>{_text(stop)}</strong> {_text(why)}</p>'


class _Compressor:
    """Compresses similar texts, by storing each distinct part once.

    A part is either a string, or a tuple with the numbers of the earlier parts that it consists of.
    """

    def __init__(self) -> None:
        self._numbers: dict[str | tuple[int, ...], int] = {}

    def add(self, part: str | tuple[int, ...]) -> int:
        return self._numbers.setdefault(part, len(self._numbers))

    def add_svg(self, picture: str) -> int:
        """Store each element and each group as a part. Even malformed SVG is restored exactly."""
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


def _drawn(game: Game, shot: Snapshot) -> tuple[str, str]:
    """The table as SVG and as text. A game that does not draw itself has only the fields of its view."""
    if (lines := shot.text(game)) is not None:
        return shot.svg(game) or "", plain(lines)
    data = to_data(shot.view)
    fields = data.items() if isinstance(data, dict) else [("view", data)]
    return "", "\n".join(visible(f"{name}: {dump_json(value)}") for name, value in fields)


def _image(picture: str, escaped_title: str) -> str:
    label = escaped_title.replace('"', "&quot;")
    return f'<img id="picture" alt="{label}" src="{_source(picture)}">'


def _source(picture: str) -> str:
    # As an image, no game's SVG can run a script, fetch anything or restyle the page.
    return f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"


def _with_ending(last: Scene, match: Match | Record, ending: str) -> Scene:
    """The last scene, which begins with who won, or else ends with why the replay stops."""
    others = [line for line in last.sentences if line != ending]
    if not match.is_over:
        return attrs.evolve(last, sentences=(*others, ending))
    if any(ending in line for line in others):  # The game tells it within a longer line.
        return last
    return attrs.evolve(last, sentences=(ending, *others), headline=ending)


def _move(scene: Scene, notes: Mapping[int, str], _: Translator) -> str:
    told = [_text(line) for line in scene.sentences]
    if len(told) > 1:
        kinds = (" class=player" if line in scene.player_lines else "" for line in scene.sentences)
        told = [f"<span{kind}>{line}</span>" for kind, line in zip(kinds, told, strict=True)]
    if scene.headline:
        told[0] = f"<strong>{_text(scene.headline)}</strong>"
    label = _text(_.meaning("a secret", "hidden"))
    words = " ".join([*told, *(f"<mark><b>{label}</b> {_text(line)}</mark>" for line in scene.hidden)])
    kind = " class=milestone" if scene.is_milestone else "" if words else " class=quiet"
    words = words or _text(_("Nothing new happens in this move."))
    if scene.number in notes:
        words += f" {notes[scene.number]}"
    return f"<li{kind}><a data-n={scene.number}>{words}</a></li>\n"


def _lists(moves: Sequence[str]) -> Iterable[str]:
    for start in range(0, len(moves), _MOVES_PER_LIST):
        yield f'<ol start="{start}">\n{"".join(moves[start : start + _MOVES_PER_LIST])}</ol>'


def _score_rows(match: Match | Record, names: Sequence[str], _: Translator) -> Iterable[str]:
    winner = _text(_("winner"))
    for seat, (name, score) in enumerate(zip(names, match.scores, strict=True)):
        badge = f' <b class="at-end">★ {winner}</b>' if seat in match.winners else ""
        yield f'<tr><th scope="row"><bdi>{_text(name)}</bdi>{badge}</th><td>{score}</td></tr>'


def _outcome(match: Match | Record, names: Sequence[str], language: str, _: Translator) -> str:
    if isinstance(match, Record) and match.awaited:
        return _("The record stops within the next move.")
    if not match.is_over:
        return _("The record stops here, before the end of the game.")
    if not match.winners:
        return _("Nobody wins the game.")
    return announce_winners(names, match.winners, language=language)


def _text(text: str) -> str:
    return escape(visible(text), quote=False)


def _json(value: object) -> str:
    # In HTML, only `</` can end a script element early, and only `<!` can stop it from ending.
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
