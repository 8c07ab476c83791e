"""Counts the chests in a maze, lists the tiles within reach, and finds shortest routes.

There are two algorithms for exploring a maze. `walk` is faster in corridors, and `sweep` in open rooms. Both
are correct, and take linear time, on any maze.

A maze is given as `tiles`, the bytes of its text. `stride` is the length of a row with its newline, and a
position such as `start` is an index into the bytes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, product, repeat
from typing import TypeVar

Answers = tuple[int, int, int, int]
Tile = tuple[int, int]
_Label = TypeVar("_Label")

_SMALL = 1000  # Up to this many tiles, choosing an algorithm costs more time than it can save.
_SAMPLES = 8
# A *run* is an unbroken stretch of floor in one row. At this mean length of run, the two algorithms take
# about the same time, so a wrong choice near it costs little.
_LONG_RUN = 3


def count(tiles: bytes, stride: int, start: int) -> Answers:
    """The four answers, from the algorithm that suits the maze."""
    if len(tiles) > _SMALL and is_roomy(tiles, stride):
        return sweep(tiles, stride, start)
    return walk(tiles, stride, start)


def is_roomy(tiles: bytes, stride: int) -> bool:
    """Whether the floor has long runs. It is estimated from a few evenly spaced pairs of rows."""
    height = len(tiles) // stride + 1
    tops = [(2 * part + 1) * height // (2 * _SAMPLES) * stride for part in range(_SAMPLES)]
    sample = b"".join(tiles[top : top + 2 * stride] for top in tops).translate(FLOOR)
    return sample.count(1) > _LONG_RUN * sample.count(b"\1\0")


# The walk, which follows corridors. It is the faster algorithm for cards and for narrow passages.
#
# Each tile has a one-byte code: its kind, and a bit for each open neighbour. A lookup table maps the walker's
# heading and that code to its next move, so one line of code follows a corridor, even round a bend. The
# walker stops only at a fork, a chest or a door. It sets that tile's code to zero, so that it never passes
# there twice. A locked door is queued until the stage that has its key, so one walk gives all four answers.


# A *move* is a number. Its low four bits are the exits that are left to try, and its high bits are the reason
# to stop, if any. A move with one exit and no reason to stop is a *heading*.
_EAST, _WEST, _SOUTH, _NORTH, _EXITS = 1, 2, 4, 8, 15
_FORK, _CHEST, _GREEN, _RED, _BLUE, _MOVE_COUNT = 16, 32, 48, 64, 80, 96
_DEAD_END = _FORK  # A fork with no exits.
_BACK = {_EAST: _WEST, _WEST: _EAST, _SOUTH: _NORTH, _NORTH: _SOUTH}
_STOPS = {"T": _CHEST, "G": _GREEN, "R": _RED, "B": _BLUE}

# Tables for `bytes.translate`.
_OPEN = bytes(byte in b".ETGRB" for byte in range(256))
_KINDS = bytes(_STOPS.get(chr(byte), 0) for byte in range(256))

# For each move, the move that remains after its chest is counted or its door is opened.
_ONWARD = [move & _EXITS if move & _EXITS in _BACK else _FORK | move & _EXITS for move in range(_MOVE_COUNT)]
# For each fork, its lowest exit, and a move with its other exits.
_SPLIT = [(fork & -fork, _ONWARD[fork & (fork - 1)]) for fork in range(_CHEST)]
# `_MOVES[heading][code]` is the move after arriving at a tile. It leaves out the exit that leads back.
_MOVES = [
    [code & ~back if code >= _CHEST else _ONWARD[code & ~back] for code in range(_MOVE_COUNT)]
    for back in (_BACK.get(heading, 0) for heading in range(_NORTH + 1))
]

_from_bytes = int.from_bytes  # This saves an attribute lookup in each call.


def walk(tiles: bytes, stride: int, start: int) -> Answers:
    """The number of chests within reach with no key, and with one, two and three keys."""
    exits = _exits(tiles.translate(_OPEN), stride)
    kinds = _from_bytes(tiles.translate(_KINDS), "little")
    codes = bytearray((kinds | exits).to_bytes(len(tiles) + stride, "little"))

    steps = (0, 1, -1, 0, stride, 0, 0, 0, -stride)  # The change of position for each heading.
    # The moves that are still to be made, grouped by the number of keys that they need.
    stages: tuple[list[tuple[int, int]], ...] = [(start, _ONWARD[codes[start]])], [], [], []
    codes[start] = chests = 0
    answers: tuple[int, ...] = ()
    locked = _GREEN  # The first colour of door that is still locked.
    for pending in stages:
        for at, move in pending:  # The loop appends to this list.
            while True:
                while move < _FORK:
                    move = _MOVES[move][codes[at := at + steps[move]]]
                if move == _DEAD_END:
                    break
                codes[at] = 0
                if move < _CHEST:
                    move, others = _SPLIT[move]
                    pending.append((at, others))
                elif move < _GREEN:
                    chests += 1
                    move = _ONWARD[move]
                elif move < locked:
                    move = _ONWARD[move]
                else:
                    stages[(move - _CHEST) >> 4].append((at, _ONWARD[move]))
                    break
        answers += (chests,)
        locked += 16
    return answers  # type: ignore[return-value]  # There are four stages.


def walked_tiles(floor: bytes, stride: int, start: int, labels: Sequence[_Label]) -> list[_Label]:
    """The `labels` of the tiles that a walk visits, with some repeats. `floor` is 1 at each open tile."""
    codes = bytearray(_exits(floor, stride).to_bytes(len(floor) + stride, "little"))
    steps = (0, 1, -1, 0, stride, 0, 0, 0, -stride)
    found, pending = [labels[start]], [(start, _ONWARD[codes[start]])]
    for at, move in pending:
        while True:
            while move < _FORK:
                move = _MOVES[move][codes[at := at + steps[move]]]
                found.append(labels[at])
            if move == _DEAD_END:
                break
            codes[at] = 0
            move, others = _SPLIT[move]
            pending.append((at, others))
    return found


def _exits(floor: bytes, stride: int) -> int:
    """One large integer with a byte for each tile, which has a bit for each of its open neighbours."""
    grid, row = _from_bytes(floor, "little"), 8 * stride
    # Each shift moves the whole grid by one tile, and onto the bit for east, west, south or north.
    return grid >> 8 | grid << 9 | grid >> row - 2 | grid << row + 3


# The sweep, which is a scanline flood fill. It is the faster algorithm for open rooms.
#
# `find` and `rfind` locate the ends of a run, and a slice assignment sets it to zero. These all work in C, so
# a run of any length costs the same few lines of Python. Each new key opens its doors, and the sweep
# continues from those doors that are next to a swept tile.

FLOOR = bytes(byte in b".ET" for byte in range(256))
"""A table for `bytes.translate`: 1 for a tile that can be entered without a key, and 0 for any other."""


def sweep(tiles: bytes, stride: int, start: int) -> Answers:
    """The number of chests within reach with no key, and with one, two and three keys."""
    floor = bytearray(tiles).translate(FLOOR)
    # Add a row of wall below the maze. Negative indexes wrap around, so it is also the row above.
    floor += bytes(stride)
    chests = _positions(tiles, b"T")
    _wipe(floor, stride, start)
    answers = [sum(not floor[at] for at in chests)]
    for door, passable in (b"G", b".ET"), (b"R", b".ETG"), (b"B", b".ETGR"):
        doors = _positions(tiles, door)
        # A passable tile that is now zero in `floor` has been swept.
        reached = [
            at
            for at in doors
            for near in (at - stride, at - 1, at + 1, at + stride)
            if 0 <= near < len(tiles) and tiles[near] in passable and not floor[near]
        ]
        for at in doors:
            floor[at] = 1
        for at in reached:
            _wipe(floor, stride, at)
        answers.append(sum(not floor[at] for at in chests))
    return answers[0], answers[1], answers[2], answers[3]


def flood(floor: bytes, stride: int, start: int) -> bytes:
    """The floor that is connected to `start`, with zero everywhere else."""
    left = bytearray(floor + bytes(stride))
    _wipe(left, stride, start)
    return (int.from_bytes(floor, "little") ^ int.from_bytes(left, "little")).to_bytes(len(floor), "little")


def _wipe(floor: bytearray, stride: int, seed: int) -> None:
    """Set to zero all the floor that is connected to `seed`."""
    if not floor[seed]:
        return
    # A span is the beginning and the end of a part of a row to search, and the step to the next row.
    spans = [(seed - stride, seed - stride + 1, -stride), (seed, seed + 1, stride)]
    while spans:
        begin, end, ahead = spans.pop()
        at = begin
        while at < end and (floor[at] or (at := floor.find(1, at, end)) >= 0):
            left = floor.rfind(0, 0, at) + 1 if floor[at - 1] else at
            at = floor.find(0, at)
            floor[left:at] = blank = bytearray(at - left)
            first, stop = left + ahead, at + ahead
            # Between straight walls the next row has exactly the same run, so it needs no span.
            while floor[first] and not floor[first - 1] and not floor[stop] and floor.find(0, first) == stop:
                floor[first:stop] = blank
                first, stop = first + ahead, stop + ahead
            spans.append((first, stop, ahead))
            # The previous row can have more floor to find only where this run extends beyond the span.
            if left < begin or at > end:
                spans.append((left - ahead, at - ahead, -ahead))


def _positions(tiles: bytes, tile: bytes) -> list[int]:
    found, at = [], -1
    while (at := tiles.find(tile, at + 1)) >= 0:
        found.append(at)
    return found


# Listing the tiles within reach, with either algorithm. Building their (row, column) pairs takes as long as
# finding them, so the pairs are cached.

_MAX_CACHED_SIZE = 130 * 130  # The pairs of a maze of this size take about 1 MB.


def reach(tiles: bytes, stride: int, start: int) -> frozenset[Tile]:
    """The tiles connected to `start`. Each door must already be replaced by a corridor or a wall."""
    floor, size = tiles.translate(FLOOR), len(tiles)
    pairs = _cached_pairs(size, stride) if size <= _MAX_CACHED_SIZE else None
    if size > _SMALL and is_roomy(tiles, stride):
        return frozenset(compress(pairs or _pairs(size, stride), flood(floor, stride, start)))
    if pairs:
        return frozenset(walked_tiles(floor, stride, start, pairs))
    return frozenset(map(divmod, walked_tiles(floor, stride, start, range(size)), repeat(stride)))


def _pairs(size: int, stride: int) -> Iterable[Tile]:
    """The row and the column of each position."""
    return product(range(size // stride + 1), range(stride))


@lru_cache(4)
def _cached_pairs(size: int, stride: int) -> tuple[Tile, ...]:
    return tuple(_pairs(size, stride))


# Breadth-first search, for the routes that show why an answer is right. Counting does not use it.

_UNSEEN, _START = 1, 6
_UNSEARCHED = bytes(_UNSEEN if byte in b".ET" else 0 for byte in range(256))


class Search:
    """The shortest routes from `start`. Each door must already be replaced by a corridor or a wall."""

    def __init__(self, tiles: bytes, stride: int, start: int) -> None:
        # Add a row of wall below the maze. Negative indexes wrap around, so it is also the row above.
        self._marks = bytearray(tiles.translate(_UNSEARCHED) + bytes(stride + 1))
        # A tile that has been reached is marked with the step that led to it.
        self._steps = {2: -stride, 3: -1, 4: 1, 5: stride}
        self._marks[start] = _START
        self._frontier = [start]

    def _advance(self) -> None:
        marks, steps, ahead = self._marks, self._steps.items(), []
        for at in self._frontier:
            for mark, step in steps:
                if marks[at + step] == _UNSEEN:
                    marks[at + step] = mark
                    ahead.append(at + step)
        self._frontier = ahead

    def reached(self) -> Iterator[int]:
        """Every tile that can be reached."""
        while self._frontier:
            self._advance()
        return (at for at, mark in enumerate(self._marks) if mark > _UNSEEN)

    def way_back(self, at: int) -> Iterator[int]:
        """The tiles from `at` back to the start, or none if it cannot be reached."""
        while self._frontier and self._marks[at] == _UNSEEN:
            self._advance()
        if self._marks[at] > _UNSEEN:
            while self._marks[at] != _START:
                yield at
                at -= self._steps[self._marks[at]]
            yield at
