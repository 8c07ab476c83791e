"""The choice between the two ways of counting chests. Both are right, and linear, on any maze."""

from ._sweep import FLOOR, sweep
from ._walk import Answers, walk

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
