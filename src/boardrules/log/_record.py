"""Records: what one seat, or a spectator, saw of a game. specs/core/RECORDS.md has the format."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Generic, cast, overload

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
    parse_field,
    read_lines,
    to_data,
)
from ..core._arguments import names_wrong_arguments
from ..core._codec.files import MAX_FILE_BYTES, write_lines
from ..core._codec.typed import check_count
from ..core._game.values import A, ActionT, E, EventT, R, RulesT, S, StateT, V, ViewT
from ..core._hidden.checker import RecordChecker, Step
from ..core._match.match import names_for
from ._log_file import VERSION, Lines, read_header, replay
from ._record_lines import FORMAT, is_record_header, parse_entries, parse_header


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
        return checked_record(game, setup, parse_field("seat", seat, int | None), names, lines)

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
        return checked_record(self._game, self._setup, self._seat, self._players, _entries(moves))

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


def checked_record(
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


def moves_before(source: Match | Record, number: int) -> Iterator[Sequence[Any]]:
    """The events of each move before the one with this number, latest first."""
    for earlier in range(number - 1, 0, -1):
        yield source._moves[earlier] if isinstance(source, Record) else source.moves[earlier - 1].events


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


def _read(line: int, data: Any, lines: Lines, expected: Game | str | None) -> Record:
    header = parse_header(line, data, expected)
    return checked_record(
        header.game, header.setup, header.seat, header.names, parse_entries(header, lines), line
    )
