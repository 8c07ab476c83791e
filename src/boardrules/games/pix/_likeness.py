"""How alike two pictures are, and two hints."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from math import dist, exp, hypot, log

from ._folding import fold
from ._values import Picture

_SPOTS = 7  # A picture is compared at this many spots across, and as many down.
_BLUR = 0.18  # How far a magnet spreads, as a share of the picture's width.
_SHAPE = 0.3  # How much it counts that one picture is wide and another tall.
_FLIPPED = str.maketrans("<>", "><")


def mirrored(picture: Picture) -> Picture:
    return tuple(row[::-1].translate(_FLIPPED) for row in picture)


def likeness(picture: Picture, known: Sequence[Picture]) -> float:
    """Up to 1: how much a picture looks like the nearest known one, even if moved, scaled or mirrored."""
    seen = _squint(picture), _squint(mirrored(picture))
    return 1 - min(dist(one, _squint(other)) for one in seen for other in known)


@lru_cache(512)  # Room for the stock, and for what is on the table.
def _squint(picture: Picture) -> tuple[float, ...]:
    """How dark each spot is once the picture is stretched to a square and blurred, and last its shape."""
    magnets = [(x, y) for y, row in enumerate(picture) for x, square in enumerate(row) if square != "."]
    xs, ys = zip(*magnets, strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    spreads = [(_spread(x - min(xs), width), _spread(y - min(ys), height)) for x, y in magnets]
    darkness = [
        sum(across[x] * down[y] for across, down in spreads) for x, y in product(range(_SPOTS), repeat=2)
    ]
    length = hypot(*darkness)
    return *(spot / length for spot in darkness), _SHAPE * log(width / height)


@cache
def _spread(at: int, size: int) -> tuple[float, ...]:
    """How much a magnet darkens each spot along a line of `size` squares."""
    return tuple(exp(-((((at + 0.5) / size - (spot + 0.5) / _SPOTS) / _BLUR) ** 2)) for spot in range(_SPOTS))


def wording_shared(hint: str, other: str) -> float:
    """From 0 to 1: the share of pairs of neighbouring letters that two hints have in common."""
    ours, theirs = _pairs(hint), _pairs(other)
    return len(ours & theirs) / (len(ours | theirs) or 1)


@lru_cache(1024)
def _pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(fold(text)))
