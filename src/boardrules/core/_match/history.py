"""A match's moves, stored so that adding a move, or reading from any point, is fast in a match of any length.

Moves are held in chunks of `CHUNK_SIZE`, which later matches share. A checkpoint at the start of each chunk
holds the state there, and how many events each viewer has had. The moves after the last full chunk are called
the `tail`. A linked list would be simpler, but pickling a long one overflows the stack.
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
from .._game.frozen import quick
from .._game.game import Game
from .._game.values import HOST, ActionT, EventT, Host

CHUNK_SIZE = 128
_INTERN_AFTER_CHUNKS = 8  # A shorter match gains nothing from interning its moves.
_MAX_INTERNED = 20_000

T = TypeVar("T")

MAX_META_DEPTH = 64
MAX_META_CHARS = 2**20


def freeze_meta(meta: object) -> str | None:
    """`meta` as JSON text, which is immutable. A value that a log could not store is refused now."""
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


def thaw_meta(meta: str | None) -> Any:
    return None if meta is None else json.loads(meta)


@quick
@frozen(weakref_slot=False)
class Move(Generic[ActionT, EventT]):
    """An accepted action, with the events that it caused and the host's `meta`."""

    action: ActionT
    events: tuple[EventT, ...]
    _meta: str | None = field(repr=False, eq=thaw_meta, hash=False)

    @property
    def meta(self) -> Any:
        """A fresh copy of what the host attached, or `None`."""
        return thaw_meta(self._meta)


@quick
@frozen
class Checkpoint:
    """The state at the start of a chunk, and how many events each viewer had before it."""

    state: Any
    counts: dict[int | Host | None, int]  # A viewer's count is added when it is first needed.
    seen: dict[int, tuple[Any, ...]]  # A cache: a seat's events between the previous checkpoint and this one.


Bookmark: TypeAlias = tuple[int, int, tuple[Any, ...]]
"""A point from which to continue reading a viewer's events: `(moves, skipped, kept)`.

In the set-up and the first `moves` moves, the viewer had `skipped` events, followed by the events in `kept`.
"""


@frozen
class ChunkedHistory:
    """The set-up and the full chunks. The match itself holds the `tail`."""

    game: Game
    opening: tuple[Any, ...]
    chunks: tuple[tuple[Move, ...], ...]
    checkpoints: tuple[Checkpoint, ...]
    interned: dict[object, Move] = field(factory=dict, eq=False)  # A cache, which later matches share.

    @classmethod
    def begin(cls, game: Game, opening: tuple[Any, ...]) -> ChunkedHistory:
        state = reduce(game.evolve, opening[1:], game.first_state(opening[0]))  # No need to judge them.
        return cls(game, opening, (), (Checkpoint(state, {}, {}),))

    def with_chunk(self, tail: tuple[Move, ...], state: object) -> ChunkedHistory:
        if len(self.chunks) >= _INTERN_AFTER_CHUNKS:
            tail = tuple(map(self._intern, tail))
        checkpoints = self.checkpoints + (Checkpoint(state, {}, {}),)
        return ChunkedHistory(self.game, self.opening, self.chunks + (tail,), checkpoints, self.interned)

    def _intern(self, move: Move) -> Move:
        """An equal move from earlier in the match, if there is one, so that the two share one object.

        The garbage collector visits every object. Without interning, moves get slower as a match grows.
        """
        key = (move.action, move.events)
        first = (
            self.interned.setdefault(key, move)
            if len(self.interned) < _MAX_INTERNED
            else self.interned.get(key, move)
        )
        return first if first._meta == move._meta else Move(first.action, first.events, move._meta)

    def __reduce__(self) -> tuple[Any, ...]:
        return ChunkedHistory, (self.game, self.opening, self.chunks, self.checkpoints)

    def rewind(self, tail: tuple[Move, ...], length: int) -> tuple[ChunkedHistory, tuple[Move, ...], Any]:
        """The full chunks, the tail and the state after `length` moves."""
        full, rest = divmod(length, CHUNK_SIZE)
        tail = (self.chunks[full] if full < len(self.chunks) else tail)[:rest]
        state = self.checkpoints[full].state
        for move in tail:
            for event in move.events:
                state = self.game.evolve(state, event)
        return (
            ChunkedHistory(self.game, self.opening, self.chunks[:full], self.checkpoints[: full + 1]),
            tail,
            state,
        )

    def moves(self, tail: tuple[Move, ...], since: int) -> Iterator[Move]:
        full, rest = divmod(since, CHUNK_SIZE)
        for index in range(full, len(self.chunks) + 1):
            yield from (self.chunks[index] if index < len(self.chunks) else tail)[rest:]
            rest = 0

    def count(self, viewer: int | Host | None) -> int:
        """How many events a viewer had by the last checkpoint. This also fills in the earlier ones."""
        checkpoints = self.checkpoints
        done = bisect_left(checkpoints, True, key=lambda checkpoint: viewer not in checkpoint.counts)
        for index in range(done, len(checkpoints)):
            before = checkpoints[index - 1].counts[viewer] if index else 0
            events = _events_of(self.chunks[index - 1]) if index else self.opening
            checkpoints[index].counts[viewer] = before + len(self.seen(events, viewer))
        return checkpoints[-1].counts[viewer]

    def seen_in_chunks(self, seat: int) -> Iterator[Any]:
        """A seat's events in the full chunks. They are cached, because a table makes new bots each round."""
        for chunk, checkpoint in zip(self.chunks, self.checkpoints[1:], strict=True):
            if seat not in checkpoint.seen:
                checkpoint.seen[seat] = self.seen(_events_of(chunk), seat)
        return chain.from_iterable(checkpoint.seen[seat] for checkpoint in self.checkpoints[1:])

    def bookmark(self, viewer: int | Host | None, since: int) -> Bookmark:
        """A bookmark at the start of the chunk that holds the viewer's event with the index `since`."""
        if since and self.chunks:
            self.count(viewer)
            if checkpoints := bisect_right(
                self.checkpoints, since, key=lambda checkpoint: checkpoint.counts[viewer]
            ):
                return (checkpoints - 1) * CHUNK_SIZE, self.checkpoints[checkpoints - 1].counts[viewer], ()
        return 0, 0, self.seen(self.opening, viewer)

    def events(self, tail: tuple[Move, ...], since: int) -> Iterator[Any]:
        """The events after the first `since`, not redacted."""
        moves, skipped, first = self.bookmark(HOST, since)
        return islice(chain(first, _events_of(self.moves(tail, moves))), since - skipped, None)

    def seen(self, events: Iterable[Any], viewer: int | Host | None) -> tuple[Any, ...]:
        return tuple(events) if viewer is HOST else redacted(self.game, events, viewer)


def redacted(game: Game, events: Iterable[Any], seat: int | None) -> tuple[Any, ...]:
    redact = game.redact
    return tuple([seen for event in events if (seen := redact(event, seat)) is not None])


def _events_of(moves: Iterable[Move]) -> Iterator[Any]:
    return (event for move in moves for event in move.events)


class LazySequence(Sequence[T]):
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
        if not isinstance(other, LazySequence | tuple | list):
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
