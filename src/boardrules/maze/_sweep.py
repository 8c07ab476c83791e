"""Counting by sweeping whole runs of floor: the faster way for open rooms.

`find` and `rfind` reach the ends of a run at the speed of C, and a slice wipes it, so a run of any length
costs the same few lines. Each key opens its doors, and the sweep goes on from those beside swept floor.
"""

from ._walk import Answers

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


def _wipe(floor: bytearray, stride: int, seed: int) -> None:
    """Set to zero all the floor that is joined to `seed`."""
    if not floor[seed]:
        return
    # Each span is a stretch of a row to search, and the step to the row beyond it.
    spans = [(seed - stride, seed - stride + 1, -stride), (seed, seed + 1, stride)]
    while spans:
        begin, end, ahead = spans.pop()
        at = begin
        while at < end and (at := floor.find(1, at, end)) >= 0:
            left = floor.rfind(0, 0, at) + 1
            at = floor.find(0, at)
            floor[left:at] = bytearray(at - left)
            spans.append((left + ahead, at + ahead, ahead))
            if left < begin or at > end:  # Only an overhang can find anything new in the row behind.
                spans.append((left - ahead, at - ahead, -ahead))


def _positions(tiles: bytes, tile: bytes) -> list[int]:
    found, at = [], -1
    while (at := tiles.find(tile, at + 1)) >= 0:
        found.append(at)
    return found
