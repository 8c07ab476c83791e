"""The cards, the decks, and the keys that cards bring."""

from functools import cache, lru_cache
from typing import Literal, TypeAlias

from attrs import frozen

from ...core import FormatError, read_spec
from ...maze import Maze

Rows: TypeAlias = tuple[str, ...]
Solution: TypeAlias = tuple[int, int, int, int]
Key: TypeAlias = Literal["green", "red", "blue"]
Handicap: TypeAlias = Literal["none", "no_keys", "green_key"]

KEYS: tuple[Key, ...] = ("green", "red", "blue")
MAX_PLAYERS = 6
CARDS_TO_WIN = 5
# A tile takes five characters of JSON at worst, and a log's header, one line, holds the deck twice.
MAX_TILES = 1_000_000


@frozen
class Card:
    """A maze in the first spelling, with the answers on its back (LAB-3.4)."""

    rows: Rows
    chests: int
    solution: Solution


@cache
def standard_deck() -> tuple[Card, ...]:
    """LAB-1.3."""
    return _solve(read_spec("labyrinth/decks/standard.json"))


def _solve(deck: tuple[Rows, ...]) -> tuple[Card, ...]:
    check_tiles(sum(sum(map(len, rows)) for rows in deck))
    cards = []
    for number, rows in enumerate(deck, 1):
        try:
            maze = Maze(rows)  # LAB-1.2
        except FormatError as error:
            raise in_card(number, error) from None
        cards.append(Card(maze.rows, maze.chests, maze.solutions()))
    return tuple(cards)


# A deck is read for its form and again for its set-up, and a simulation sets the same one up many times.
custom_deck = lru_cache(maxsize=4)(_solve)


def check_tiles(tiles: int) -> None:
    if tiles > MAX_TILES:  # LAB-1.4
        message = f"The deck is larger than the limit of {MAX_TILES:,} tiles, all cards together."
        raise FormatError("too_large", message, {"limit": MAX_TILES})


def in_card(number: int, error: FormatError) -> FormatError:
    error.details["card"] = number
    return error.within(f"card {number}")


def key_count(handicap: Handicap, cards: int) -> int:
    """How many keys go with this many cards, which is also the place of the right answer on a back."""
    if handicap == "no_keys":  # LAB-7.1
        return 0
    if cards < 2:
        return 1 if handicap == "green_key" else 0  # LAB-7.2
    return cards - 1 if cards < CARDS_TO_WIN else len(KEYS)  # LAB-5.1
