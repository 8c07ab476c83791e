"""Generating cards from a seed.

A seed must give the same cards in every release, so the random draws here and their order must not change.
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count, pairwise
from typing import NamedTuple, TypeVar

from ..core import FormatError, quote, suggest
from ..core._codec.typed import as_int
from ._maze import Maze

_T = TypeVar("_T")

_MIN_SIZE, _MAX_SIZE, _MAX_CARDS, _MAX_DECK_TILES = 11, 513, 10_000, 4_000_000
_CHESTS = 10
_WALL, _CORRIDOR, _ENTRANCE, _CHEST = b"#.ET"
# How many keys are needed to pass each door. A skull counts as a door that needs a fourth key.
_NEEDS = dict(zip(b"GRBX", (1, 2, 3, 4), strict=True))
# How many more chests one more key reaches. Repeated values are more likely.
_GAINS = (0, 1, 1, 1, 1, 1, 2, 2, 2, 3)


class _Level(NamedTuple):
    gates: bytes  # Doors and skulls that each close off a branch.
    gaps: bytes  # Tiles that replace pieces of wall, to make loops and misleading routes.


_LEVELS = {
    "easy": _Level(b"GRBX", b""),
    "medium": _Level(b"GRBXGRB", b".X"),
    "hard": _Level(b"GRBXGRBX", b".XGRB"),
}
DIFFICULTIES = tuple(_LEVELS)
"""The levels of `generate`, easiest first."""


class _StableRandom:
    """Random numbers from SHA-256, since `random` may give different ones in another version of Python."""

    def __init__(self, seed: str) -> None:
        self._prefix = sha256(f"{seed}\n".encode(errors="surrogatepass")).digest()
        self._counter = count()

    def below(self, limit: int) -> int:
        return int.from_bytes(sha256(b"%b%d" % (self._prefix, next(self._counter))).digest()[:8]) % limit

    def pick(self, items: Sequence[_T]) -> _T:
        return items[self.below(len(items))]


def generate(seed: str | int, *, size: int = 15, difficulty: str = "medium") -> Maze:
    """A square card with ten chests: the first of the deck for this seed.

    >>> card = generate("tuesday", size=21, difficulty="hard")
    >>> card.width, card.chests
    (21, 10)
    """
    return generate_deck(seed, 1, size=size, difficulty=difficulty)[0]


def generate_deck(
    seed: str | int, count: int, *, size: int = 15, difficulty: str = "medium"
) -> tuple[Maze, ...]:
    """`count` different cards. A longer deck from the same seed starts with the shorter one.

    The seed is text, or an integer of up to 4,096 bits. A bad argument raises a `FormatError` with the code
    `bad_seed`, `unknown_difficulty`, `bad_size` or `bad_count`. The last two have the details `least` and
    `most`.
    """
    seed, count, size = map(as_int, (seed, count, size))
    if not (isinstance(seed, str) or (type(seed) is int and seed.bit_length() <= 4096)):
        raise FormatError("bad_seed", f"The seed must be a string or a whole number, not {quote(seed)}.")
    _check_range("size", size, _MIN_SIZE, _MAX_SIZE)
    _check_range("count", count, 1, min(_MAX_CARDS, _MAX_DECK_TILES // size**2))
    if difficulty not in DIFFICULTIES:
        message = f"There is no difficulty called {quote(difficulty)}. {suggest(difficulty, DIFFICULTIES)}"
        raise FormatError("unknown_difficulty", message, {"difficulty": quote(difficulty)})
    rng = _StableRandom(str(seed))
    cards: dict[Maze, None] = {}
    while len(cards) < count:
        cards[_card(rng, size, _LEVELS[difficulty])] = None
    return tuple(cards)


def _check_range(name: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        message = f"The {name} must be a whole number from {least} to {most:,}, not {quote(value)}."
        raise FormatError(f"bad_{name}", message, {"least": least, "most": most})


def _card(rng: _StableRandom, size: int, level: _Level) -> Maze:
    # The answers are chosen first, and the card is built to match them. Otherwise, answers that are easy to
    # build would be more common than others.
    shares = _chests_per_zone(rng)
    # The fewest corridor tiles for each chest, so that the chests are spread out.
    tiles_per_chest = min(size * size // 56, size)
    while True:
        layout = _carve(rng, size)
        if len(layout.branches) < len(level.gates):
            continue
        for _ in range(size):
            tiles = _with_gates(rng, layout, level)
            zones = list(zip(_zones(tiles, size, layout.start), shares, strict=True))
            if all(len(zone) >= share * tiles_per_chest for zone, share in zones) and all(
                _add_chest(rng, tiles, size, zone) for zone, share in zones for _ in range(share)
            ):
                return Maze([tiles[at : at + size].decode() for at in range(0, size * size, size)])


def _chests_per_zone(rng: _StableRandom) -> list[int]:
    """The number of chests in each zone. The zones need 0, 1, 2 and 3 keys, and the last is behind skulls."""
    while True:
        gains = [rng.pick(_GAINS) for _ in range(3)]
        if 2 <= sum(gains) <= 6:
            free = 1 + rng.below(_CHESTS - 1 - sum(gains))
            return [free, *gains, _CHESTS - free - sum(gains)]


class _Layout(NamedTuple):
    """A maze of only walls and corridors, without loops.

    `tiles` ends with an extra row of wall. A step up from the first row gives a negative index, which lands
    in that wall, so no bounds check is needed.
    """

    tiles: bytes
    start: int
    branches: list[int]  # The passages that lead into a branch of medium size.
    thin_walls: list[int]  # The walls that have a corridor on either side.


def _carve(rng: _StableRandom, size: int) -> _Layout:
    """Carve a maze with the growing tree algorithm."""
    # The cells lie on these rows and columns, and passages join them. If the size is even, the passages
    # across the middle are one tile longer.
    lines = list(range(1, size - 1, 2))
    if size % 2 == 0:
        lines = [line + 1 if line > size // 2 else line for line in lines]
    cells = {row * size + column for row in lines for column in lines}
    neighbours: dict[int, list[tuple[int, int]]] = {cell: [] for cell in cells}
    for line in lines:
        for near, far in pairwise(lines):
            for step, other in ((1, size), (size, 1)):
                one, two = line * other + near * step, line * other + far * step
                neighbours[one].append((two, step))
                neighbours[two].append((one, -step))
    tiles = bytearray(b"#" * (size * size + size))
    start = rng.pick(lines)
    tiles[start], tiles[start + size] = _ENTRANCE, _CORRIDOR
    growing, passages = [start + size], []
    while growing:
        # Continuing from the newest cell makes long corridors. Going back to an older one makes a fork.
        if not rng.below(size // 2):
            growing.append(rng.pick(growing))
        here = growing[-1]
        if ways := [way for way in neighbours[here] if tiles[way[0]] == _WALL]:
            there, step = rng.pick(ways)
            for at in range(there, here, -step):
                tiles[at] = _CORRIDOR
            growing.append(there)
            passages.append((here, step, there))
        else:
            growing.pop()
    beyond = dict.fromkeys(cells, 1)  # The number of cells in the branch that starts at each cell.
    for here, _, there in reversed(passages):
        beyond[here] += beyond[there]
    least, most = len(cells) // 24, len(cells) // 2
    branches = [here + step for here, step, there in passages if least < beyond[there] < most]
    thin_walls = [
        cell + step
        for cell in sorted(cells)
        for step in (1, size)
        if tiles[cell + step] == _WALL and cell + 2 * step in cells
    ]
    return _Layout(bytes(tiles), start, branches, thin_walls)


def _with_gates(rng: _StableRandom, layout: _Layout, level: _Level) -> bytearray:
    tiles = bytearray(layout.tiles)
    for fillings, places in ((level.gates, layout.branches.copy()), (level.gaps, layout.thin_walls.copy())):
        for filling in fillings:
            tiles[places.pop(rng.below(len(places)))] = filling
    return tiles


def _zones(tiles: bytearray, size: int, start: int) -> list[list[int]]:
    """The corridor tiles in each zone. The zones need 0, 1, 2 and 3 keys, and the last is behind skulls."""
    queues: list[list[int]] = [[start], [], [], [], []]
    unseen = bytearray(tiles)
    for stage, queue in enumerate(queues):
        for here in queue:
            for at in _around(here, size):
                if unseen[at] != _WALL:
                    needs = _NEEDS.get(unseen[at], 0)
                    queues[needs if needs > stage else stage].append(at)
                    unseen[at] = _WALL
    return [[at for at in queue if tiles[at] == _CORRIDOR] for queue in queues]


def _add_chest(rng: _StableRandom, tiles: bytearray, size: int, zone: list[int]) -> bool:
    """Put a chest in the zone, usually in a dead end. Return whether there was room.

    Only walls and plain corridor may be next to it.
    """
    spots, ends = [], []
    for at in zone:
        around = [tiles[near] for near in _around(at, size)]
        if tiles[at] == _CORRIDOR and around.count(_WALL) + around.count(_CORRIDOR) == 4:
            spots.append(at)
            if around.count(_CORRIDOR) == 1:
                ends.append(at)
    if spots:
        tiles[rng.pick(ends if ends and rng.below(4) else spots)] = _CHEST
    return bool(spots)


def _around(at: int, size: int) -> tuple[int, ...]:
    return at - size, at - 1, at + 1, at + size
