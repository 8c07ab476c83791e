"""Records: what one seat, or a spectator, saw of a game. specs/core/RECORDS.md has the format."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any, Generic, cast, get_args, overload

import attrs

from ..core import (
    BoardRulesError,
    Entry,
    FormatError,
    Game,
    Match,
    Source,
    as_game,
    default_names,
    dump_json,
    impossible,
    parse_data,
    parse_field,
    quote,
    read_lines,
    suggest,
    to_data,
)
from ..core._arguments import names_wrong_arguments
from ..core._codec.difference import first_difference
from ..core._codec.files import MAX_FILE_BYTES, write_lines
from ..core._codec.json_text import json_document
from ..core._codec.typed import check_count
from ..core._game.game import check_version
from ..core._game.values import A, ActionT, E, EventT, R, RulesT, S, StateT, V, ViewT
from ..core._hidden.checker import RecordChecker, Step
from ..core._match.match import names_for, parse_players
from ._log_file import VERSION, Lines, game_of, read_header, replay, require

FORMAT = "boardrules-record"


class Record(Generic[StateT, ActionT, EventT, ViewT, RulesT]):
    """A game as one viewer saw it, checked against the rules. It holds none of the others' secrets.

    >>> match = Match.start("paper-safari", ["Ana", "Bo"]).play({"type": "flip", "seat": 0, "slot": 2})
    >>> record = Record.from_events(match.game, match.events_for(1), seat=1, players=match.players)
    >>> record.view == match.view(1)
    True
    """

    __slots__ = ("_awaited", "_game", "_moves", "_partial", "_players", "_seat", "_setup", "_state")
    _game: Game[StateT, ActionT, EventT, ViewT, RulesT]
    _players: tuple[str, ...]
    _seat: int | None
    _setup: Any  # It includes the deck, if the record lists one.
    _moves: tuple[tuple[EventT, ...], ...]  # The first is the set-up.
    _state: StateT  # It has placeholders for unseen cards, so users must never get it.
    _partial: tuple[EventT, ...]
    _awaited: str | None

    def __init__(self) -> None:
        raise TypeError("A record is made by Record.from_events or read_record.")

    @overload
    @staticmethod
    def from_events(
        game: Game[S, A, E, V, R],
        events: Iterable[E | Mapping[str, Any]],
        *,
        seat: int | None = None,
        players: Sequence[str] | None = None,
    ) -> Record[S, A, E, V, R]: ...
    @overload
    @staticmethod
    def from_events(
        game: str, events: Iterable[Any], *, seat: int | None = None, players: Sequence[str] | None = None
    ) -> Record: ...
    @staticmethod
    @names_wrong_arguments
    def from_events(
        game: Game | str,
        events: Iterable[Any],
        *,
        seat: int | None = None,
        players: Sequence[str] | None = None,
    ) -> Record:
        """Check a seat's events, typed or as JSON, against the rules. In an error, the set-up is line 1."""
        game = as_game(game)

        def entries() -> Iterator[Entry]:
            for line, event in enumerate(events, 1):
                try:
                    yield Entry(game.parse_event(event), (), line)
                except FormatError as error:
                    raise error.at_line(line) from None

        lines = entries()
        setup = getattr(next(lines, None), "event", None)
        if not isinstance(setup, game.setup_type):
            raise FormatError(
                "bad_history", f"A record starts with the set-up of {game.title}.", {"event": 1}
            ).at_line(1)
        game.check_version(setup.game, setup.rules_version)
        names = None if players is None else names_for(players, setup.players)
        return _checked_record(game, setup, parse_field("seat", seat, int | None), names, lines)

    @property
    def game(self) -> Game[StateT, ActionT, EventT, ViewT, RulesT]:
        """The game that was played."""
        return self._game

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._players

    @property
    def seat(self) -> int | None:
        """The viewer. `None` is a spectator."""
        return self._seat

    @property
    def events(self) -> tuple[EventT, ...]:
        """The viewer's events, with omitted parts filled in, from the set-up to the last whole move."""
        return tuple(chain(*self._moves))

    @property
    def view(self) -> ViewT:
        """The viewer's view after the last whole move."""
        return self._game.view(self._state, self._seat)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score."""
        return self._game.scores(self._state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return self._game.winners(self._state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._game.is_over(self._state)

    @property
    def awaited(self) -> str | None:
        """If the record stops within a move, the `type` of the event that must come next.

        In Pix it is `"picture_shown or hint_given"` when that depends on a draft that the viewer cannot see.
        """
        return self._awaited

    def after(self, n: int) -> Record[StateT, ActionT, EventT, ViewT, RulesT]:
        """The record as it was after `n` actions."""
        moves = self._moves[: check_count("n", n, len(self._moves) - 1) + 1]
        return _checked_record(self._game, self._setup, self._seat, self._players, _entries(moves))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        mine, theirs = ((each._players, each._seat, each._moves, each._partial) for each in (self, other))
        return mine == theirs

    def __hash__(self) -> int:
        return hash((self._players, self._seat, len(self._moves)))

    def __repr__(self) -> str:
        viewer = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<Record of {self._game.name} between {list(self._players)}, as {viewer} saw it>"


def _entries(moves: Iterable[Iterable[Any]]) -> Iterator[Entry]:
    return map(Entry, islice(chain(*moves), 1, None))


def _checked_record(
    game: Game,
    setup: Any,
    seat: int | None,
    names: Sequence[str] | None,
    entries: Iterable[Entry],
    line: int = 1,
) -> Record:
    record: Record = object.__new__(Record)
    record._game, record._seat, record._setup = game, seat, attrs.evolve(setup, seed=None, deal=None)
    record._partial, record._awaited, moves = (), None, []
    try:
        checker = RecordChecker(game, setup, seat, names)
        record._players = tuple(names or default_names(setup.players))
        for step in checker.steps(entries):
            moves.append(step.events)
            record._state = step.state
    except BoardRulesError as error:
        record._moves = tuple(moves)
        error.at_line(line).record = record if moves else None
        raise
    record._moves, record._partial = tuple(moves), tuple(checker.partial)
    record._awaited = checker.due
    return record


def steps_of(record: Record) -> Iterator[Step]:
    """The set-up and each whole move. They are judged again, since keeping every state would cost more."""
    return RecordChecker(record._game, record._setup, record._seat, record._players).steps(
        _entries(record._moves)
    )


def length_of(source: Match | Record) -> int:
    """How many whole moves it has."""
    return len(source._moves) - 1 if isinstance(source, Record) else len(source.moves)


def waits_for(source: Match | Record) -> tuple[int, ...]:
    """The seats that may act."""
    return source._game.active_seats(source._state) if isinstance(source, Record) else source.active_seats


def viewer_of(record: Match | Record, seat: int | None, reveal: bool) -> int | None:
    """The seat from which to tell a match or a record. A record can be told only from its own."""
    if isinstance(record, Match):
        record.view(seat)  # Refuses a seat that the match lacks.
        return cast("int | None", parse_field("seat", seat, int | None))
    if reveal or parse_field("seat", seat, int | None) not in (None, record.seat):
        viewer = "a spectator" if record.seat is None else f"seat {record.seat}"
        message = f"This record holds only what {viewer} saw. To see more, you need the log."
        raise FormatError("not_in_record", message, {"seat": record.seat})
    return record.seat


def check_against(record: Record, match: Match) -> None:
    """Raise a `ReplayError` unless the record is, as far as it goes, what its viewer saw in the match."""
    setup = record._moves[0][0]
    theirs = match.game.redact(match.events[0], None)
    if difference := first_difference(to_data(setup), to_data(theirs), ["set-up"]):
        raise _not_the_same(difference)
    names = (match.players, default_names(setup.players))  # A record need not know the names.
    if record.players not in names:
        raise _not_the_same(first_difference(list(record.players), list(match.players), ["players"]))
    seen = iter(match.events_for(record.seat))
    for number, move in enumerate([*record._moves, record._partial]):
        if move != (logged := tuple(islice(seen, len(move)))):
            raise _not_the_same(first_difference(to_data(move), to_data(logged), [f"move {number}"]))


def _not_the_same(difference: Any) -> BoardRulesError:
    told = difference.describe("the record has", "the log has")
    return impossible(
        "CORE-6.2", f"This is not the game in the record: {told}", "diverged", path=difference.path
    )


# Reading and writing record files.


@names_wrong_arguments
def write_record(match: Match | Record, path: str | os.PathLike[str], seat: int | None = None) -> None:
    """Save what a seat, or a spectator, has seen of a match. It can be shared in mid-game.

    If that fails, a file that was already there stays whole.

    >>> write_record(Match.start("paper-safari", ["Ana", "Bo"]), "bo.jsonl", seat=1)
    >>> read_record("bo.jsonl")
    <Record of paper-safari between ['Ana', 'Bo'], as seat 1 saw it>
    """
    write_lines(path, record_lines(match, seat), max_bytes=MAX_FILE_BYTES)


def record_lines(match: Match | Record, seat: int | None = None) -> list[str]:
    """The lines that `write_record` saves, without line endings."""
    if isinstance(match, Record):
        seat, events = viewer_of(match, seat, False), (match._setup, *match.events[1:], *match._partial)
    else:
        seat, events = parse_field("seat", seat, int | None), match.events_for(seat)
        RecordChecker(match.game, events[0], seat, match.players)  # Refuses a game that has no records.
    setup = to_data(events[0])
    header = {"format": FORMAT, "version": VERSION, "game": setup["game"], "players": list(match.players)}
    header |= {"seat": seat, "rules_version": setup["rules_version"], "rules": setup["rules"]}
    return [dump_json(header), *(dump_json(to_data(event)) for event in events[1:])]


@overload
def read_record(path: Source, *, game: Game[S, A, E, V, R]) -> Record[S, A, E, V, R]: ...
@overload
def read_record(path: Source, *, game: str | None = None) -> Record: ...
@names_wrong_arguments
def read_record(path: Source, *, game: Game | str | None = None) -> Record:
    """Read a record from a path or a binary file, and check it against the rules.

    A line that is impossible under every deal raises a `ReplayError`, whose `record` has the earlier moves.
    """
    lines = enumerate(read_lines(path), 1)
    return _read(*read_header(lines), lines, game)


def read_either(path: Source, game: Game | None = None) -> Match | Record:
    """A log or a record, whichever its header says. Given a `game`, another game's file is refused."""
    lines = enumerate(read_lines(path), 1)
    line, header = read_header(lines)
    return (_read if is_record_header(header) else replay)(line, header, lines, game)


def is_record_header(header: object) -> bool:
    return isinstance(header, dict) and header.get("format") == FORMAT


def _read(line: int, header: Any, lines: Lines, expected: Game | str | None) -> Record:
    try:
        if not is_record_header(header):
            message = f'This is not a record. It must start with a header that has "format": "{FORMAT}".'
            raise FormatError("not_a_record", message)
        require(header, "version", "game", "players")
        check_version("version", parse_field("version", header["version"], int), VERSION)
        game, version = game_of(header, expected, ("rules", "rules_version", "seat"))
        for secret in ("seed", "deal"):
            if header.get(secret) is not None:
                raise FormatError(
                    "unknown_field", f'A record has no "{secret}": only a log has.', {"field": secret}
                )
        count, names = parse_players(header["players"])
        rules = {} if header.get("rules") is None else header["rules"]
        setup = {
            "type": "setup",
            "game": game.name,
            "rules_version": version,
            "players": count,
            "rules": rules,
        }
        first, seat = parse_data(setup, game.setup_type), parse_field("seat", header.get("seat"), int | None)
    except BoardRulesError as error:
        raise error.at_line(line) from None
    return _checked_record(game, first, seat, names, _read_entries(game, lines), line)


def _read_entries(game: Game, lines: Lines) -> Iterator[Entry]:
    classes = {cls.type: attrs.resolve_types(cls, include_extras=True) for cls in get_args(game.event_type)}
    del classes["setup"]
    for number, line in lines:
        if line.strip():
            try:
                yield _entry(classes, json_document(line, number, lines), number)
            except FormatError as error:
                raise error.at_line(number) from None


def _entry(classes: Mapping[str, Any], data: Any, line: int) -> Entry:
    if not isinstance(data, dict):
        raise FormatError("wrong_type", f"Expected an object, not {quote(data)}.")
    if "type" not in data and "format" in data:
        raise FormatError(
            "not_a_record", "This is a second header. A record holds one game: split the file here."
        )
    if "type" not in data:
        raise FormatError("missing_field", 'The field "type" is missing.', {"field": "type"})
    if (kind := parse_field("type", data.pop("type"), str)) not in classes:
        message = f"A record has no event {quote(kind)}. {suggest(kind, classes)}"
        raise FormatError("unknown_type", message, {"type": kind})
    fields = attrs.fields_dict(classes[kind])
    for key in sorted(data.keys() - fields.keys()):
        # A later release may add a field, but a misspelt field must not be silently ignored.
        if meant := get_close_matches(key[:60].lower(), fields.keys() - data.keys(), 1, 0.75):
            raise FormatError(
                "unknown_field", f'There is no field {quote(key)}. Did you mean "{meant[0]}"?', {"field": key}
            )
    given = {name: data[name] for name in fields if name in data}
    typed = {
        name: None if value is None else parse_field(name, value, fields[name].type)
        for name, value in given.items()
    }
    return Entry.of(classes[kind], typed, line)
