"""A match's moves, kept so that adding one, or reading from any point, does not depend on their number.

Moves are held in chapters, which later matches share. Each chapter begins with a mark: the state there,
and how many events a viewer has had. A linked list would overflow the stack in pickle.
"""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, islice
from typing import Any, Generic, TypeAlias, TypeVar, overload

from attrs import field, frozen

from .._codec.json_text import check_json, dump_json
from .._errors import FormatError
from .._game.frozen import builder, quick
from .._game.game import Game
from .._game.values import HOST, ActionT, EventT, Host

CHAPTER = 128
_LONG = 8  # Chapters. A shorter match gains nothing from sharing its moves.
_MOST_KNOWN = 20_000

T = TypeVar("T")

MAX_META_DEPTH = 64
MAX_META_CHARS = 2**20


def freeze_meta(meta: object) -> str | None:
    """`meta` as JSON text, which nobody can change. It is refused now if a log could not give it back."""
    if meta is None:
        return None
    try:
        check_json(meta, MAX_META_DEPTH)
        text = dump_json(meta)
        if len(text) > MAX_META_CHARS:
            message = f"It is longer than the limit of {MAX_META_CHARS:,} characters."
            raise FormatError("too_large", message, {"limit": MAX_META_CHARS})
    except FormatError as error:
        error.details["path"] = ["meta"]
        raise error.within("meta") from None
    return text


def thaw(meta: str | None) -> Any:
    return None if meta is None else json.loads(meta)


@quick
@frozen(weakref_slot=False)
class Move(Generic[ActionT, EventT]):
    """An accepted action, with the events that it caused and the host's `meta`."""

    action: ActionT
    events: tuple[EventT, ...]
    _meta: str | None = field(repr=False, eq=thaw, hash=False)

    @property
    def meta(self) -> Any:
        """A fresh copy of what the host attached, or `None`."""
        return thaw(self._meta)


build_move = builder(Move)


@quick
@frozen
class Mark:
    state: Any
    counts: dict[int | Host | None, int]  # Filled in for a viewer when one asks. Most never do.


Bookmark: TypeAlias = tuple[int, int, tuple[Any, ...]]
"""Where a viewer can read on: some moves, how many of their events are skipped, and the rest of them."""


@frozen
class Past:
    """The set-up and the full chapters. The moves since then, the `tail`, are with the match."""

    game: Game
    opening: tuple[Any, ...]
    chapters: tuple[tuple[Move, ...], ...]
    marks: tuple[Mark, ...]
    known: dict[object, Move] = field(factory=dict, eq=False)  # A cache, which later matches share.

    @classmethod
    def begin(cls, game: Game, opening: tuple[Any, ...]) -> Past:
        state = reduce(game.evolve, opening[1:], game.first_state(opening[0]))  # They need no judging.
        return cls(game, opening, (), (Mark(state, {}),))

    def close(self, tail: tuple[Move, ...], state: object) -> Past:
        if len(self.chapters) >= _LONG:
            tail = tuple(map(self._shared, tail))
        marks = self.marks + (Mark(state, {}),)
        return Past(self.game, self.opening, self.chapters + (tail,), marks, self.known)

    def _shared(self, move: Move) -> Move:
        """An equal move that was made before, if one is known.

        Without this, the garbage collector's walks through a long match make each move dearer than the last.
        """
        key = (move.action, move.events)
        first = (
            self.known.setdefault(key, move) if len(self.known) < _MOST_KNOWN else self.known.get(key, move)
        )
        return first if first._meta == move._meta else Move(first.action, first.events, move._meta)

    def __reduce__(self) -> tuple[Any, ...]:
        return Past, (self.game, self.opening, self.chapters, self.marks)

    def rewind(self, tail: tuple[Move, ...], length: int) -> tuple[Past, tuple[Move, ...], Any]:
        """The past, the tail and the state after `length` moves."""
        full, rest = divmod(length, CHAPTER)
        tail = (self.chapters[full] if full < len(self.chapters) else tail)[:rest]
        state = self.marks[full].state
        for move in tail:
            for event in move.events:
                state = self.game.evolve(state, event)
        return Past(self.game, self.opening, self.chapters[:full], self.marks[: full + 1]), tail, state

    def moves(self, tail: tuple[Move, ...], since: int) -> Iterator[Move]:
        full, rest = divmod(since, CHAPTER)
        for index in range(full, len(self.chapters) + 1):
            yield from (self.chapters[index] if index < len(self.chapters) else tail)[rest:]
            rest = 0

    def count(self, viewer: int | Host | None) -> int:
        """How many events a viewer had by the last mark. Every mark then has that viewer's count."""
        marks = self.marks
        done = bisect_left(marks, True, key=lambda mark: viewer not in mark.counts)
        for index in range(done, len(marks)):
            before = marks[index - 1].counts[viewer] if index else 0
            events = _events_of(self.chapters[index - 1]) if index else self.opening
            marks[index].counts[viewer] = before + len(self.seen(events, viewer))
        return marks[-1].counts[viewer]

    def bookmark(self, viewer: int | Host | None, since: int) -> Bookmark:
        """The start of the chapter in which a viewer gets the event after the first `since`."""
        if since and self.chapters:
            self.count(viewer)
            if marks := bisect_right(self.marks, since, key=lambda mark: mark.counts[viewer]):
                return (marks - 1) * CHAPTER, self.marks[marks - 1].counts[viewer], ()
        return 0, 0, self.seen(self.opening, viewer)

    def events(self, tail: tuple[Move, ...], since: int) -> Iterator[Any]:
        """The whole events after the first `since`."""
        moves, skipped, first = self.bookmark(HOST, since)
        return islice(chain(first, _events_of(self.moves(tail, moves))), since - skipped, None)

    def seen(self, events: Iterable[Any], viewer: int | Host | None) -> tuple[Any, ...]:
        return tuple(events) if viewer is HOST else redacted(self.game, events, viewer)


def redacted(game: Game, events: Iterable[Any], seat: int | None) -> tuple[Any, ...]:
    redact = game.redact
    return tuple([seen for event in events if (seen := redact(event, seat)) is not None])


def _events_of(moves: Iterable[Move]) -> Iterator[Any]:
    return (event for move in moves for event in move.events)


class Series(Sequence[T]):
    """Part of a match's history. It behaves like a tuple, but costs nothing until it is read."""

    __slots__ = ("_length", "_read")

    def __init__(self, length: int, read: Callable[[int], Iterator[T]]) -> None:
        self._length, self._read = length, read

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return self._read(0)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        wanted = range(self._length)[index]
        if isinstance(wanted, int):
            return next(self._read(wanted))
        if wanted.step < 0:
            return tuple(self)[index]
        return tuple(islice(self._read(wanted.start), 0, max(wanted.stop - wanted.start, 0), wanted.step))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Series | tuple | list):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
