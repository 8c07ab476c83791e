"""Breadth-first search, to show why an answer is right. Counting does not need it."""

from collections.abc import Iterator

_UNSEEN, _START = 1, 6
_OPEN = bytes(_UNSEEN * (byte in b".ET") for byte in range(256))


class Search:
    """The shortest ways from `start`, through tiles whose doors have become corridors or walls."""

    def __init__(self, tiles: bytes, stride: int, start: int) -> None:
        # One row of wall after the last serves above the first too, where the index is negative.
        self._marks = bytearray(tiles.translate(_OPEN) + bytes(stride + 1))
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
