"""Reading logs. Every move is judged again, and nothing is ever repaired."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from ..core import (
    A,
    BoardRulesError,
    E,
    FormatError,
    Game,
    IllegalAction,
    Match,
    Move,
    R,
    Recorder,
    ReplayError,
    S,
    Source,
    V,
    first_difference,
    freeze_meta,
    json_document,
    quote,
    read_lines,
    to_data,
)
from ._header import check_format, start_match
from ._shortcut import quick_move


@overload
def read_log(path: Source, *, game: Game[S, A, E, V, R]) -> Match[S, A, E, V, R]: ...
@overload
def read_log(path: Source, *, game: str | None = None) -> Match: ...
def read_log(path: Source, *, game: Game | str | None = None) -> Match:
    """Replay a log from a path or a binary file. Given a `game`, another game's log is refused."""
    return _replay(read_lines(path), game)


@overload
def from_lines(lines: Iterable[str], *, game: Game[S, A, E, V, R]) -> Match[S, A, E, V, R]: ...
@overload
def from_lines(lines: Iterable[str], *, game: str | None = None) -> Match: ...
def from_lines(lines: Iterable[str], *, game: Game | str | None = None) -> Match:
    """Replay a log that is given as lines, with or without their endings."""
    return _replay(_bare(lines.split("\n") if isinstance(lines, str) else lines), game)


def _bare(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise FormatError("wrong_type", f"Expected a line of text, not {quote(line)}.").at_line(number)
        yield line.lstrip("\ufeff").rstrip("\r\n")


def _replay(lines: Iterable[str], game: Game | str | None) -> Match:
    numbered = enumerate(lines, 1)
    number, recorder = 1, None
    try:
        number, line = next(((number, line) for number, line in numbered if line.strip()), (1, ""))
        if not line:
            raise FormatError("empty", "The log is empty: it has no header.")
        start = _start(json_document(line, number, numbered), game)
        recorder, game = Recorder(start), start.game
        for number, line in numbered:
            if line and not line.isspace():
                move = quick_move(game, recorder.state, line) or _judge(
                    start, recorder.state, json_document(line, number, numbered)
                )
                recorder.add(move)
    except BoardRulesError as error:
        raise _in_log(error, number, recorder.match() if recorder else None) from None
    return recorder.match()


def _in_log(error: BoardRulesError, number: int, match: Match | None) -> BoardRulesError:
    if isinstance(error, IllegalAction):
        error = _replay_error(error.code, error.rule, error.message, error.details)
    error.at_line(number).match = match
    if error.code in ("torn", "binary") and match is not None:
        error.message += f" All before it is good: to recover that, delete from line {error.line} to the end."
    return error


def _start(header: Any, game: Game | str | None) -> Match:
    check_format(header)
    match = start_match(header, game)
    _check_events(header.get("events"), match.events)
    return match


def _judge(start: Match, state: object, data: Any) -> Move:
    recorded = meta = None
    if isinstance(data, dict):
        if "format" in data and "type" not in data:
            raise FormatError(
                "not_a_log", "This is a second header. A log holds one game: split the file here."
            )
        recorded, meta = data.pop("events", None), data.pop("meta", None)
    action = start.game.parse_action(data)
    try:
        events = start.game.decide(state, action)
    except IllegalAction as refusal:
        raise refusal.with_names(start.players) from None
    _check_events(recorded, events)
    return Move(action, events, freeze_meta(meta))


def _check_events(recorded: object, events: Sequence[object]) -> None:
    if recorded is None:
        return
    if not isinstance(recorded, list):
        message = f"events: Expected a list, not {quote(recorded)}."
        raise FormatError("wrong_type", message, {"path": ["events"]})
    if difference := first_difference(recorded, to_data(events), ["events"]):
        told = difference.describe("the log has", "the rules give")
        message = f"The game no longer replays as recorded: {told}"
        raise _replay_error("diverged", "CORE-6.2", message, {"path": difference.path})


def _replay_error(code: str, rule: str, message: str, details: dict[str, Any]) -> ReplayError:
    error = ReplayError(code, f"{message} (rule {rule})", details)
    error.rule = rule
    return error
