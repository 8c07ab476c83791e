"""Solving a maze: two ways to explore it, both right and linear on any maze, and shortest routes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, product, repeat
from typing import TypeVar

Answers = tuple[int, int, int, int]
Tile = tuple[int, int]
_Label = TypeVar("_Label")

_SMALL = 1000  # Up to this many tiles, looking at the maze first costs more than it can save.
_SAMPLES = 8
_LONG_RUN = 3  # At this mean length of run the two ways take about as long, so a wrong guess costs little.


def count(tiles: bytes, stride: int, start: int) -> Answers:
    """The four answers. `stride` is the length of a row with its newline, and `start` the entrance."""
    if len(tiles) > _SMALL and is_roomy(tiles, stride):
        return sweep(tiles, stride, start)
    return walk(tiles, stride, start)


def is_roomy(tiles: bytes, stride: int) -> bool:
    """Whether the floor lies in long runs, judging by a few pairs of rows spread down the maze."""
    height = len(tiles) // stride + 1
    tops = [(2 * part + 1) * height // (2 * _SAMPLES) * stride for part in range(_SAMPLES)]
    sample = b"".join(tiles[top : top + 2 * stride] for top in tops).translate(FLOOR)
    return sample.count(1) > _LONG_RUN * sample.count(b"\1\0")


# Counting by one walk that runs along corridors: the faster way for cards and for narrow passages.
#
# Each tile has a code of one byte: its kind, and a bit for each open neighbour. A table turns the walker's
# heading and that code into its next move, so a step along a corridor is one line, bends and all. The walker
# stops only at a fork, a chest or a door, and wipes that tile's code so that no way leads through it twice.
# A door that is still locked is parked until its key comes, so one walk gives all four answers.


# A move is a kind of stop plus the exits that are left to try. A lone exit with no stop is a heading.
_EAST, _WEST, _SOUTH, _NORTH, _EXITS = 1, 2, 4, 8, 15
_FORK, _CHEST, _GREEN, _RED, _BLUE, _MOVE_COUNT = 16, 32, 48, 64, 80, 96
_DEAD_END = _FORK  # A fork with no exits.
_BACK = {_EAST: _WEST, _WEST: _EAST, _SOUTH: _NORTH, _NORTH: _SOUTH}
_STOPS = {"T": _CHEST, "G": _GREEN, "R": _RED, "B": _BLUE}

# For `bytes.translate`.
_OPEN = bytes(byte in b".ETGRB" for byte in range(256))
_KINDS = bytes(_STOPS.get(chr(byte), 0) for byte in range(256))

# By move: what is left of it once its chest or door has been dealt with.
_ONWARD = [move & _EXITS if move & _EXITS in _BACK else _FORK | move & _EXITS for move in range(_MOVE_COUNT)]
# By fork: its lowest exit, and the move that takes the others.
_SPLIT = [(fork & -fork, _ONWARD[fork & (fork - 1)]) for fork in range(_CHEST)]
# By heading, then by code: the move on arriving there, which never leads back.
_MOVES = [
    [code & ~back if code >= _CHEST else _ONWARD[code & ~back] for code in range(_MOVE_COUNT)]
    for back in (_BACK.get(heading, 0) for heading in range(_NORTH + 1))
]

_number = int.from_bytes


def walk(tiles: bytes, stride: int, start: int) -> Answers:
    """The chests within reach with no key, one, two and three."""
    exits = _exits(tiles.translate(_OPEN), stride)
    kinds = _number(tiles.translate(_KINDS), "little")
    codes = bytearray((kinds | exits).to_bytes(len(tiles) + stride, "little"))

    steps = (0, 1, -1, 0, stride, 0, 0, 0, -stride)  # By heading.
    # The moves still to make, by the number of keys that they wait for.
    stages: tuple[list[tuple[int, int]], ...] = [(start, _ONWARD[codes[start]])], [], [], []
    codes[start] = chests = 0
    answers: tuple[int, ...] = ()
    locked = _GREEN  # The first door that does not open yet.
    for pending in stages:
        for at, move in pending:  # The list grows as it is read.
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


def trail(floor: bytes, stride: int, start: int, labels: Sequence[_Label]) -> list[_Label]:
    """The `labels` of the tiles that the same walk steps on, some twice. `floor` is 1 where open, else 0."""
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
    """Each tile's bits for its open neighbours, in one integer with a byte a tile."""
    grid, row = _number(floor, "little"), 8 * stride  # So the whole grid is shifted onto itself at once.
    return grid >> 8 | grid << 9 | grid >> row - 2 | grid << row + 3


# Counting by sweeping whole runs of floor: the faster way for open rooms.
#
# `find` and `rfind` reach the ends of a run at the speed of C, and a slice wipes it, so a run of any length
# costs the same few lines. Each key opens its doors, and the sweep goes on from those beside swept floor.

FLOOR = bytes(byte in b".ET" for byte in range(256))
"""A table for `bytes.translate`: 1 where no key is needed, else 0."""


def sweep(tiles: bytes, stride: int, start: int) -> Answers:
    """The chests within reach with no key, one, two and three."""
    floor = bytearray(tiles).translate(FLOOR)
    # One row of wall after the last serves above the first too, where the index is negative.
    floor += bytes(stride)
    chests = _positions(tiles, b"T")
    _wipe(floor, stride, start)
    answers = [sum(not floor[at] for at in chests)]
    for door, passable in (b"G", b".ET"), (b"R", b".ETG"), (b"B", b".ETGR"):
        doors = _positions(tiles, door)
        # A tile that was passable, and is gone from the floor, has been swept.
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
    """The floor that is joined to `start`, with zero everywhere else."""
    left = bytearray(floor + bytes(stride))
    _wipe(left, stride, start)
    return (int.from_bytes(floor, "little") ^ int.from_bytes(left, "little")).to_bytes(len(floor), "little")


def _wipe(floor: bytearray, stride: int, seed: int) -> None:
    """Set to zero all the floor that is joined to `seed`."""
    if not floor[seed]:
        return
    # Each span is a stretch of a row to search, and the step to the row beyond it.
    spans = [(seed - stride, seed - stride + 1, -stride), (seed, seed + 1, stride)]
    while spans:
        begin, end, ahead = spans.pop()
        at = begin
        while at < end and (floor[at] or (at := floor.find(1, at, end)) >= 0):
            left = floor.rfind(0, 0, at) + 1 if floor[at - 1] else at
            at = floor.find(0, at)
            floor[left:at] = blank = bytearray(at - left)
            first, stop = left + ahead, at + ahead
            # Between straight walls the next row has the very same run, and needs no span.
            while floor[first] and not floor[first - 1] and not floor[stop] and floor.find(0, first) == stop:
                floor[first:stop] = blank
                first, stop = first + ahead, stop + ahead
            spans.append((first, stop, ahead))
            if left < begin or at > end:  # Only an overhang can find anything new in the row behind.
                spans.append((left - ahead, at - ahead, -ahead))


def _positions(tiles: bytes, tile: bytes) -> list[int]:
    found, at = [], -1
    while (at := tiles.find(tile, at + 1)) >= 0:
        found.append(at)
    return found


# Listing the tiles within reach, by either way. Making the set of pairs costs as much as finding them.

_MOST_KEPT = 130 * 130  # Pairs are kept for a few sizes of maze up to this, at about 1 MB a size.


def reach(tiles: bytes, stride: int, start: int) -> frozenset[Tile]:
    """The tiles joined to `start`, in a maze whose doors have become corridors or walls."""
    floor, size = tiles.translate(FLOOR), len(tiles)
    pairs = _kept_pairs(size, stride) if size <= _MOST_KEPT else None
    if size > _SMALL and is_roomy(tiles, stride):
        return frozenset(compress(pairs or _pairs(size, stride), flood(floor, stride, start)))
    if pairs:
        return frozenset(trail(floor, stride, start, pairs))
    return frozenset(map(divmod, trail(floor, stride, start, range(size)), repeat(stride)))


def _pairs(size: int, stride: int) -> Iterable[Tile]:
    """The row and the column of each position."""
    return product(range(size // stride + 1), range(stride))


@lru_cache(4)
def _kept_pairs(size: int, stride: int) -> tuple[Tile, ...]:
    return tuple(_pairs(size, stride))


# Breadth-first search, to show why an answer is right. Counting does not need it.

_UNSEEN, _START = 1, 6
_UNSEARCHED = bytes(_UNSEEN * (byte in b".ET") for byte in range(256))


class Search:
    """The shortest ways from `start`, through tiles whose doors have become corridors or walls."""

    def __init__(self, tiles: bytes, stride: int, start: int) -> None:
        # One row of wall after the last serves above the first too, where the index is negative.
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
