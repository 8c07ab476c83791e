"""The class `Maze`, which is an immutable value."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import Self

from ..core import FormatError, Source
from ..core._arguments import names_wrong_arguments
from ..core._codec.typed import as_int
from ._format import FIRST_SPELLING, KEYS, MAX_SIDE, key_names, text_of_file, tiles_of_rows, tiles_of_text
from ._pictures import draw_svg
from ._solve import Answers, Search, Tile, count, reach

# For each tuple of keys, in any order, a `bytes.translate` table that turns doors into corridors or walls.
_DOORS: dict[object, bytes] = {
    held: bytes.maketrans(b"GRB", b"".join(b"." if key in held else b"#" for key in KEYS))
    for number in range(len(KEYS) + 1)
    for held in permutations(KEYS, number)
}

_MAX_LENGTH = MAX_SIDE * (MAX_SIDE + 1)
_NEWLINE, _ENTRANCE = b"\nE"  # Searching bytes for an integer is faster than searching for `bytes`.
_new_object = object.__new__


class Maze:
    """A rectangle of tiles with one entrance. Frozen and hashable. A tile is (row, column), from 0.

    `keys` is any iterable of the names in `KEYS`, or one name. Besides the faults in the spec, a
    `FormatError` may be `bad_maze` (not text or rows), `bad_row` (a row is not text), `bad_keys` (not
    iterable), `unknown_key` or `bad_tile`.

    >>> Maze(["ETGT", "#X#T"]).solutions()
    (1, 3, 3, 3)
    """

    # This is not an attrs class, because building a frozen one would add 20% to the time to solve a card.
    __slots__ = ("_start", "_tiles", "_width")
    _tiles: bytes
    _width: int
    _start: int

    def __new__(cls, rows: Sequence[str]) -> Self:
        return cls._of(*tiles_of_rows(rows))

    @classmethod
    def _of(cls, tiles: bytes, width: int) -> Self:
        maze = _new_object(cls)
        maze._tiles, maze._width, maze._start = tiles, width, tiles.find(b"E")
        return maze

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """The maze with exactly these rows, as stored in JSON. `Maze(rows)` is the same."""
        return cls(rows)

    @classmethod
    @names_wrong_arguments
    def read(cls, source: Source) -> Self:
        """Parse a file, given as a path or open for reading bytes."""
        return cls.parse(text_of_file(source))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Parse a maze as people type or save it. A `FormatError` names the row and column of a fault."""
        # Fast path: a clean text is checked without a loop. Any other goes to `tiles_of_text`, which
        # tolerates more and reports errors.
        if isinstance(text, str) and len(text) <= _MAX_LENGTH and text.isascii():
            tiles = text.encode().translate(FIRST_SPELLING).strip()
            width = tiles.find(_NEWLINE)
            start = tiles.find(_ENTRANCE)
            breaks = tiles.count(_NEWLINE)
            if (
                0 < width <= MAX_SIDE > breaks
                and len(tiles) == breaks * (width + 1) + width
                and tiles[width :: width + 1].isspace()  # Every row ends at the same column.
                and 0 <= start == tiles.rfind(_ENTRANCE)  # There is exactly one entrance.
                and 0 not in tiles  # Every character is known.
            ):
                maze = _new_object(cls)
                maze._tiles, maze._width, maze._start = tiles, width, start
                return maze
        return cls._of(*tiles_of_text(text))

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows, spelt with capital letters and with `.` for a corridor."""
        return tuple(str(self).split("\n"))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._width

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self._tiles) // (self._width + 1) + 1

    @property
    def entrance(self) -> Tile:
        """Where the `E` is."""
        return divmod(self._start, self._width + 1)

    @property
    def chests(self) -> int:
        """How many chests there are, within reach or not."""
        return self._tiles.count(b"T")

    def solutions(self) -> Answers:
        """How many chests are within reach with no key, with green, with green and red, and with all."""
        return count(self._tiles, self._width + 1, self._start)

    def count_chests(self, keys: Iterable[str] = ()) -> int:
        """The chests within reach with these keys, given by name."""
        return count(self._opened(keys), self._width + 1, self._start)[0]

    def reachable(self, keys: Iterable[str] = ()) -> frozenset[Tile]:
        """Every tile within reach with these keys, the entrance included.

        >>> sorted(Maze(["EGT", "#R#"]).reachable(["green"]))
        [(0, 0), (0, 1), (0, 2)]
        """
        return reach(self._opened(keys), self._width + 1, self._start)

    def route(self, to: Tile, keys: Iterable[str] = ()) -> tuple[Tile, ...] | None:
        """A shortest route from the entrance to a tile, both ends included, or `None` if there is none."""
        if not (isinstance(to, tuple | list) and len(to) == 2 and all(type(as_int(n)) is int for n in to)):
            raise FormatError("bad_tile", "A tile must be two whole numbers: its row and its column.")
        search, stride = self._search(keys), self._width + 1
        row, column = map(int, to)
        if not (0 <= row < self.height and 0 <= column < self._width):
            return None
        way = [divmod(at, stride) for at in search.way_back(row * stride + column)]
        return tuple(reversed(way)) or None

    def _search(self, keys: Iterable[str]) -> Search:
        return Search(self._opened(keys), self._width + 1, self._start)

    def _opened(self, keys: Iterable[str]) -> bytes:
        """The tiles, with a corridor for each door that these keys open, and a wall for any other door."""
        try:  # Look the keys up first, because checking their names would add 25% to the time for a card.
            doors = _DOORS[tuple(keys) if type(keys) is list else keys]
        except (KeyError, TypeError):
            doors = _DOORS[key_names(keys)]
        return self._tiles.translate(doors)

    def __iter__(self) -> Iterator[str]:
        """The rows, so that a maze can be used in place of a list of rows."""
        return iter(self.rows)

    def __str__(self) -> str:
        return self._tiles.decode()

    def __repr__(self) -> str:
        if len(self._tiles) > 1000:
            return f"<Maze of {self.height} by {self._width} tiles>"
        return f"Maze({list(self.rows)})"

    def __eq__(self, other: object) -> bool:
        return self._tiles == other._tiles if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __reduce__(self) -> tuple[object, ...]:
        return self.parse, (str(self),)

    def _repr_svg_(self) -> str:
        return draw_svg(self)
