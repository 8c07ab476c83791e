"""Cards from a seed. Stored decks and seeds depend on every draw here, so none of them may change."""

from collections import deque
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from typing import NamedTuple, TypeVar

from ..core import FormatError, quote, suggest
from ._maze import Maze

_T = TypeVar("_T")

_MIN_SIZE, _MAX_SIZE, _MAX_CARDS, _MAX_DECK_TILES = 11, 513, 10_000, 4_000_000
_CHESTS = 10
_WALL, _CORRIDOR, _ENTRANCE, _CHEST = b"#.ET"
_GATES = b"GRBX"  # In the order in which they give way; a skull never does.
_GAINS = (0, 1, 1, 1, 1, 1, 2, 2, 2, 3)  # The chests that one more key brings.


class _Level(NamedTuple):
    gates: bytes  # Doors and skulls that each close off a branch.
    gaps: bytes  # What stands in the holes that are knocked through walls, to make loops and false trails.


_LEVELS = {
    "easy": _Level(b"GRBX", b""),
    "medium": _Level(b"GRBXGRB", b".X"),
    "hard": _Level(b"GRBXGRBX", b".XGRB"),
}
DIFFICULTIES = tuple(_LEVELS)
"""The levels of `generate`, easiest first."""


class _Dice:
    """Numbers from SHA-256, since `random` does not promise the same ones on every Python."""

    def __init__(self, seed: str) -> None:
        self._prefix = sha256(f"{seed}\n".encode(errors="surrogatepass")).digest()
        self._rolls = count()

    def below(self, limit: int) -> int:
        return int.from_bytes(sha256(b"%b%d" % (self._prefix, next(self._rolls))).digest()[:8]) % limit

    def pick(self, items: Sequence[_T]) -> _T:
        return items[self.below(len(items))]


def generate(seed: str | int, *, size: int = 15, difficulty: str = "medium") -> Maze:
    """A square card with ten chests: the first of the deck for this seed."""
    return generate_deck(seed, 1, size=size, difficulty=difficulty)[0]


def generate_deck(
    seed: str | int, count: int, *, size: int = 15, difficulty: str = "medium"
) -> tuple[Maze, ...]:
    """`count` different cards. A longer deck from the same seed starts with the shorter one."""
    if not (isinstance(seed, str) or (type(seed) is int and seed.bit_length() <= 4096)):
        raise FormatError("bad_seed", f"The seed must be a string or a whole number, not {quote(seed)}.")
    _check_range("size", size, _MIN_SIZE, _MAX_SIZE)
    _check_range("count", count, 1, min(_MAX_CARDS, _MAX_DECK_TILES // size**2))
    if difficulty not in DIFFICULTIES:
        message = f"There is no difficulty called {quote(difficulty)}. {suggest(difficulty, DIFFICULTIES)}"
        raise FormatError("unknown_difficulty", message, {"difficulty": quote(difficulty)})
    dice = _Dice(str(seed))
    cards: dict[Maze, None] = {}
    while len(cards) < count:
        cards[_card(dice, size, _LEVELS[difficulty])] = None
    return tuple(cards)


def _check_range(name: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        message = f"The {name} must be a whole number from {least} to {most:,}, not {quote(value)}."
        raise FormatError(f"bad_{name}", message, {"least": least, "most": most})


def _card(dice: _Dice, size: int, level: _Level) -> Maze:
    # The answers are drawn first and the card is made to fit, so that no answer is commoner for being easy.
    shares = _shares(dice)
    while True:
        tiles, start, branches = _carve(dice, size)
        if not _place_gates(dice, tiles, size, branches, level):
            continue
        zones = _zones(tiles, size, start)
        if all(len(zone) >= size // 5 + share for zone, share in zip(zones, shares, strict=True)) and all(
            _place_chests(dice, tiles, size, zone, share) for zone, share in zip(zones, shares, strict=True)
        ):
            return Maze([tiles[at : at + size].decode() for at in range(0, size * size, size)])


def _shares(dice: _Dice) -> list[int]:
    """How many chests need no key, one, two and three, and how many lie behind skulls."""
    while True:
        gains = [dice.pick(_GAINS) for _ in range(3)]
        if 2 <= sum(gains) <= 6:
            free = 1 + dice.below(_CHESTS - 1 - sum(gains))
            return [free, *gains, _CHESTS - free - sum(gains)]


def _carve(dice: _Dice, size: int) -> tuple[bytearray, int, list[int]]:
    """A maze without loops, its entrance, and the passages that lead into a branch of middling size."""
    # Passages join these rows and columns. An even size has one longer passage across the middle.
    lines = [line + (size % 2 == 0 and line > size // 2) for line in range(1, size - 2 + size % 2, 2)]
    side = len(lines)
    tiles = bytearray(b"#" * (size * size + size))  # The spare row is also the one above the first.
    first = dice.below(side)
    tiles[lines[first]], tiles[size + lines[first]] = _ENTRANCE, _CORRIDOR
    trail, branches, carved = [(0, first, 0, 0)], [], 1
    while trail:
        row, column, passage, before = trail[-1]
        ways = [
            (down, across, step)
            for down, across, step in (
                (row - 1, column, -size),
                (row, column - 1, -1),
                (row, column + 1, 1),
                (row + 1, column, size),
            )
            if 0 <= down < side and 0 <= across < side and tiles[lines[down] * size + lines[across]] == _WALL
        ]
        if ways:
            down, across, step = dice.pick(ways)
            here, there = lines[row] * size + lines[column], lines[down] * size + lines[across]
            for at in range(there, here, -step):
                tiles[at] = _CORRIDOR
            trail.append((down, across, here + step, carved))
            carved += 1
        else:
            trail.pop()
            if side * side // 24 < carved - before < side * side * 2 // 3:
                branches.append(passage)
    return tiles, lines[first], branches


def _place_gates(dice: _Dice, tiles: bytearray, size: int, branches: list[int], level: _Level) -> bool:
    if len(branches) < len(level.gates):
        return False
    for gate in level.gates:
        tiles[branches.pop(dice.below(len(branches)))] = gate
    for filling in level.gaps:
        thin_walls = [
            at
            for at in range(size, size * (size - 1))
            if tiles[at] == _WALL
            for over, along in ((1, size), (size, 1))
            if tiles[at - over] == tiles[at + over] == _CORRIDOR
            and tiles[at - along] == tiles[at + along] == _WALL
        ]
        if not thin_walls:
            return False
        tiles[dice.pick(thin_walls)] = filling
    return True


def _around(at: int, size: int) -> tuple[int, ...]:
    return at - size, at - 1, at + 1, at + size


def _zones(tiles: bytearray, size: int, start: int) -> list[list[int]]:
    """The corridor tiles that need no key, one, two and three, and those behind skulls."""
    queues = [deque([start]), *(deque[int]() for _ in _GATES)]
    zones: list[list[int]] = [[] for _ in queues]
    unseen = bytearray(tiles)
    for stage, queue in enumerate(queues):
        while queue:
            for at in _around(queue.popleft(), size):
                if unseen[at] == _CORRIDOR:
                    zones[stage].append(at)
                if unseen[at] != _WALL:
                    queues[max(stage, _GATES.find(unseen[at]) + 1)].append(at)
                    unseen[at] = _WALL
    return zones


def _place_chests(dice: _Dice, tiles: bytearray, size: int, zone: list[int], share: int) -> bool:
    """Put chests in a zone, clear of everything else, and most often at the end of a blind alley."""
    for _ in range(share):
        spots = [
            at
            for at in zone
            if tiles[at] == _CORRIDOR and all(tiles[near] in b"#." for near in _around(at, size))
        ]
        if not spots:
            return False
        ends = [at for at in spots if sum(tiles[near] == _WALL for near in _around(at, size)) == 3]
        tiles[dice.pick(ends if ends and dice.below(3) else spots)] = _CHEST
    return True
