"""Storing a match as a log. On reading, every move is judged again, and nothing is ever repaired."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, overload

import attrs

from ..core import (
    BoardRulesError,
    FormatError,
    Game,
    IllegalAction,
    Match,
    Move,
    SetupError,
    Source,
    as_game,
    dump_json,
    impossible,
    parse_field,
    parse_json,
    quote,
    read_lines,
    to_data,
)
from ..core._arguments import names_wrong_arguments
from ..core._codec.difference import first_difference
from ..core._codec.files import MAX_FILE_BYTES, write_lines
from ..core._codec.json_text import check_size, json_document
from ..core._codec.typed import check_count
from ..core._game.game import check_version
from ..core._game.values import A, E, R, S, V
from ..core._match.history import freeze_meta
from ..core._match.match import Recorder

FORMAT = "boardrules"
VERSION = 1

Lines: TypeAlias = Iterator[tuple[int, str]]

_META, _EVENTS = ', "meta": ', ', "events": '  # The writer puts these after the action's fields.
_MAX_CACHED_LENGTH, _CACHE_SIZE = 400, 8192
_REQUIRED = ("game", "players", "seed")
_FIELDS = ("format", "version", *_REQUIRED, "rules", "rules_version", "deal", "meta", "events")


def header_of(match: Match) -> dict[str, Any]:
    """The header that would start this match again."""
    events = to_data(match.after(0).events)
    setup = events[0]
    header = {
        "format": FORMAT,
        "version": VERSION,
        "game": setup["game"],
        "players": list(match.players),
        "seed": setup["seed"],
        "rules_version": setup["rules_version"],
        "rules": setup["rules"],
        "deal": setup["deal"],
        "meta": match.meta,
        "events": events,
    }
    return {key: value for key, value in header.items() if value is not None}


def check_format(header: object) -> None:
    """Refuse a first line that is not a header, or is one from a later release."""
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        hint = ""
        if isinstance(header, list):
            hint = "A log has one JSON object a line, not a list of them. "
        elif isinstance(header, dict) and header.get("format") == f"{FORMAT}-record":
            hint = "It is a record, which holds only what one viewer saw. "
        message = (
            f'This is not a boardrules log. {hint}It must start with a header that has "format": "{FORMAT}".'
        )
        raise FormatError("not_a_log", message)
    require(header, "version")
    check_version("version", parse_field("version", header["version"], int), VERSION)


def start_match(header: Mapping[str, Any], expected: Game | str | None = None) -> Match:
    """The match that a header describes. Its `format`, `version` and `events` are not checked."""
    require(header, *_REQUIRED)
    game, version = game_of(header, expected, ("rules", "rules_version", "deal"))
    return Match.start(
        game,
        header["players"],
        seed=parse_field("seed", header["seed"], str | int),
        rules=header.get("rules"),
        deal=header.get("deal"),
        meta=header.get("meta"),
        rules_version=version,
    )


def game_of(
    header: Mapping[str, Any], expected: Game | str | None, optional: Sequence[str]
) -> tuple[Game, int]:
    """The game and the `rules_version` of a log's or a record's header, which may have `optional` fields."""
    name = parse_field("game", header["game"], str)
    try:
        game = as_game(name if expected is None else expected)
    except SetupError as error:
        if error.code == "unknown_game" and expected is None:
            error.message += " If it is your own game, pass it as `game`, or as --game module:Name."
        raise
    version = parse_field("rules_version", header.get("rules_version"), int | None)
    version = 1 if version is None else version
    game.check_version(name, version)
    for key in header:
        if key not in _FIELDS and key not in optional:
            _check_unknown_field(key, game, optional)
    return game, version


def _check_unknown_field(key: str, game: Game, optional: Sequence[str]) -> None:
    """Refuse a misspelt field or a misplaced option, because ignoring it would silently change the game.

    Other unknown fields are allowed, so that a later release can add some.
    """
    meant = [name for name in optional if _loose_spelling(name) == _loose_spelling(key)]
    if meant or key == "options" or key in attrs.fields_dict(game.rules_type):
        hint = f'Did you mean "{meant[0]}"?' if meant else 'Options go inside "rules".'
        raise FormatError("unknown_field", f"A header has no field {quote(key)}. {hint}", {"field": key})


def _loose_spelling(name: str) -> list[str]:
    """A form of the name that ignores letter case, letter order, separators and the letter "s"."""
    return sorted(re.sub("[-_ s]", "", name[:30].lower()))


def require(header: Mapping[str, Any], *keys: str) -> None:
    for key in keys:
        if key not in header:
            raise FormatError("missing_field", f'The header has no "{key}".', {"field": key})


@names_wrong_arguments
def to_lines(match: Match, since: int = 0) -> list[str]:
    """The log's lines, without line endings, after the first `since`. The header is the first line.

    >>> match = Match.start("motley-west", 3).play({"type": "flip", "seat": 0})
    >>> to_lines(match, since=1)
    ['{"type": "flip", "seat": 0, "events": [{"type": "flipped", ...}]}']
    """
    return list(_lines(match, check_count("since", since)))


@names_wrong_arguments
def write_log(match: Match, path: str | os.PathLike[str]) -> None:
    """Save a match, through gzip if the path ends in `.gz`.

    If that fails, a file that was already there stays whole. A read-only one is a `PermissionError`.
    """
    write_lines(path, _lines(match, 0), max_bytes=MAX_FILE_BYTES)


def _lines(match: Match, since: int) -> Iterator[str]:
    if since == 0:
        header = dump_json(header_of(match))
        check_size(header)  # Refuse to write a header that `read_log` would refuse.
        yield header
    for move in match.moves[max(since - 1, 0) :]:
        meta = {} if (kept := move.meta) is None else {"meta": kept}
        yield dump_json({**to_data(move.action), **meta, "events": to_data(move.events)})


@overload
def read_log(path: Source, *, game: Game[S, A, E, V, R]) -> Match[S, A, E, V, R]: ...
@overload
def read_log(path: Source, *, game: str | None = None) -> Match: ...
@names_wrong_arguments
def read_log(path: Source, *, game: Game | str | None = None) -> Match:
    """Replay a log from a path or a binary file. Given a `game`, another game's log is refused.

    >>> match = Match.start("pix", 4)
    >>> write_log(match, "game.jsonl")
    >>> read_log("game.jsonl") == match
    True
    """
    return _replay(read_lines(path), game)


@overload
def from_lines(lines: Iterable[str], *, game: Game[S, A, E, V, R]) -> Match[S, A, E, V, R]: ...
@overload
def from_lines(lines: Iterable[str], *, game: str | None = None) -> Match: ...
@names_wrong_arguments
def from_lines(lines: Iterable[str], *, game: Game | str | None = None) -> Match:
    """Replay a log that is given as lines, with or without their endings."""
    return _replay(_without_endings(lines.split("\n") if isinstance(lines, str) else lines), game)


def _without_endings(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise FormatError("wrong_type", f"Expected a line of text, not {quote(line)}.").at_line(number)
        yield line.lstrip("\ufeff").rstrip("\r\n")


def _replay(lines: Iterable[str], game: Game | str | None) -> Match:
    numbered = enumerate(lines, 1)
    return replay(*read_header(numbered), numbered, game)


def read_header(numbered: Lines) -> tuple[int, Any]:
    """The line number and the value of the first JSON value in a log or a record."""
    for number, line in numbered:
        if line.strip():
            return number, json_document(line, number, numbered)
    raise FormatError("empty", "The file is empty: it has no header.").at_line(1)


def replay(number: int, header: Any, numbered: Lines, game: Game | str | None) -> Match:
    recorder = None
    try:
        start = _start(header, game)
        recorder, fast_reader = Recorder(start), _fast_reader(start.game.parse_action, start.game.decide)
        for number, line in numbered:
            if line and not line.isspace():
                move = fast_reader.move(recorder.state, line)
                if move is None:
                    move = _judge(start, recorder.state, json_document(line, number, numbered))
                recorder.add(move)
    except BoardRulesError as error:
        # A refusal is kept as the cause, so that its message can be shown in any language.
        refusal = error if isinstance(error, IllegalAction) else None
        raise _in_log(error, number, recorder.match() if recorder else None) from refusal
    return recorder.match()


def _in_log(error: BoardRulesError, number: int, match: Match | None) -> BoardRulesError:
    if isinstance(error, IllegalAction):
        error = impossible(error.rule, error.message, error.code, **error.details)
    error.at_line(number).match = match
    if error.code in ("torn", "binary") and match is not None:
        error.message += (
            f" To recover the lines before it, make a copy, and delete from line {error.line} to its end."
        )
    return error


def _start(header: Any, game: Game | str | None) -> Match:
    check_format(header)
    match = start_match(header, game)
    _check_events(header.get("events"), match.events)
    return match


def _judge(start: Match, state: object, data: Any) -> Move:
    recorded = meta = None
    if isinstance(data, dict):
        check_not_header(data)
        recorded, meta = data.pop("events", None), data.pop("meta", None)
    action = start.game.parse_action(data)
    try:
        events = start.game.decide(state, action)
    except IllegalAction as refusal:
        raise refusal.with_names(start.players) from None
    _check_events(recorded, events)
    return Move(action, events, freeze_meta(meta))


def check_not_header(data: Mapping[str, Any]) -> None:
    """Refuse a header where an action must be."""
    if "format" in data and "type" not in data:
        raise FormatError("not_a_log", "This is a second header. A log holds one game: split the file here.")


def _check_events(recorded: object, events: Sequence[object]) -> None:
    if recorded is None:
        return
    if not isinstance(recorded, list):
        message = f"events: Expected a list, not {quote(recorded)}."
        raise FormatError("wrong_type", message, {"path": ["events"]})
    actual = to_data(events)
    # Fast path. The `repr`s are compared too, because `==` treats `true` as equal to 1.
    if recorded == actual and repr(recorded) == repr(actual):
        return
    if difference := first_difference(recorded, actual, ["events"]):
        told = difference.describe("the log has", "the rules give")
        message = f"The game no longer replays as recorded: {told}"
        raise impossible("CORE-6.2", message, "diverged", path=difference.path)


class _FastReader:
    """The fast path for one game's lines, if they are formatted exactly as `write_log` formats them.

    Parsing the recorded events and comparing their fields costs ten times as much as judging the move, so
    this compares them as text. Many lines repeat, so good lines are cached. Every move is still judged.
    """

    def __init__(self, parse_action: Callable[[Any], Any], decide: Callable[[Any, Any], Any]) -> None:
        self._parse_action, self._decide, self._good_lines = parse_action, decide, dict[str, Move]()
        self._cached_action = lru_cache(_CACHE_SIZE)(self._action)

    def move(self, state: object, line: str) -> Move | None:
        """The move on a line, if it is certainly good. Otherwise `None`, and `_judge` must decide."""
        try:
            if _META not in line:
                return self._without_meta(state, line)
            start, ending = _split(line)
            start, _, text = start.partition(_META)
            meta, move = freeze_meta(parse_json(text)), self._without_meta(state, start + ending)
            return move and Move(move.action, move.events, meta)
        except BoardRulesError:
            return None

    def _without_meta(self, state: object, line: str) -> Move | None:
        known = self._good_lines.get(line)
        if known and self._decide(state, known.action) == known.events:
            return known
        start, ending = _split(line)
        if '"events"' in start:
            return None
        is_short = len(line) <= _MAX_CACHED_LENGTH
        action = (self._cached_action if is_short else self._action)(start)
        move = Move(action, self._decide(state, action), None)
        if ending != "}" and ending != f"{_EVENTS}{dump_json(to_data(move.events))}}}":
            return None
        if len(self._good_lines) >= _CACHE_SIZE:
            self._good_lines.clear()
        if is_short:
            self._good_lines[line] = move
        return move

    def _action(self, start: str) -> Any:
        return self._parse_action(parse_json(start + "}"))


# The key is two bound methods, which are always hashable. A game that is a dataclass may not be.
_fast_reader = lru_cache(maxsize=16)(_FastReader)


def _split(line: str) -> tuple[str, str]:
    """Cut a line before its events or, if it has none, before its last character."""
    at = line.rfind(_EVENTS)
    return line[:at], line[at:]
