"""What users hold and store: cards, options, actions, events and the view."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeAlias, final

from attrs import field, frozen

from ...core import BaseAction, BaseEvent, BaseSetup, Deal, Form, FormatError
from ...core._game.built_in import picture_of, read_spec
from ...core._game.frozen import quick
from ...maze import MAX_SIDE, Maze

Rows: TypeAlias = tuple[str, ...]
Solution: TypeAlias = tuple[int, int, int, int]
Key: TypeAlias = Literal["green", "red", "blue"]
"""A key, which opens the doors of its colour."""
Handicap: TypeAlias = Literal["none", "no_keys", "green_key"]
"""`no_keys` never gets a key, and `green_key` starts with the green one."""

KEYS: tuple[Key, ...] = ("green", "red", "blue")
# This limit keeps a log's header within the limit for one line. The header holds the deck twice, and one
# tile can take up to five characters of JSON.
MAX_TILES = 1_000_000


@frozen
class Card:
    """A maze, with its tiles in their first spelling (LAB-1.2), and the answers on its back (LAB-3.4)."""

    rows: Rows
    chests: int
    solution: Solution


@cache
def standard_deck() -> tuple[Card, ...]:
    """The cards that come with the game (LAB-1.3)."""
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


# A deck is solved when it is parsed and again at set-up, and a simulation sets up the same deck many times.
custom_deck = lru_cache(maxsize=4)(_solve)


def check_tiles(tiles: int) -> None:
    """Refuse a deck with too many tiles, counting all of its cards."""
    if tiles > MAX_TILES:  # LAB-1.4
        message = f"The deck is larger than the limit of {MAX_TILES:,} tiles, all cards together."
        raise FormatError("too_large", message, {"limit": MAX_TILES})


def in_card(number: int, error: FormatError) -> FormatError:
    """The error, with the number of the card added to its place."""
    error.details["card"] = number
    return error.within(f"card {number}")


_ROW_SCHEMA = {"minLength": 1, "maxLength": MAX_SIDE, "not": {"pattern": "[^#. EeTtXxGgRrBb]"}}
_MAZE_SCHEMA = {"items": _ROW_SCHEMA, "minItems": 1, "maxItems": MAX_SIDE}
Deck: TypeAlias = Annotated[tuple[Rows, ...], Form(custom_deck, {"items": _MAZE_SCHEMA})]


# These two converters only turn lists into tuples. A wrong value is reported at set-up, with its place.
def _as_rows(deck: Literal["standard"] | Sequence[Maze | Sequence[str]]) -> Any:
    if not isinstance(deck, list | tuple):
        return deck
    return tuple([card.rows if isinstance(card, Maze) else _as_tuple(card) for card in deck])


def _as_tuple(items: Sequence[Handicap] | None) -> Any:
    return tuple(items) if isinstance(items, list) else items


@frozen(kw_only=True)
class Rules:
    """The options of a game of Labyrinth."""

    deck: Literal["standard"] | Deck = field(default="standard", converter=_as_rows)
    """`standard`, or a list of mazes, each a list of rows. It needs four mazes for each player, plus one."""
    first: int = 0
    """The oldest player's seat, which draws the first card."""
    handicaps: tuple[Handicap, ...] | None = field(default=None, converter=_as_tuple)
    """One for each seat: `no_keys` never gets a key, and `green_key` starts with the green one."""


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return standard_deck() if rules.deck == "standard" else custom_deck(rules.deck)


@final
@frozen
class Draw(BaseAction):
    """Lay the next card on the table, and so begin a hunt."""

    seat: int


@final
@frozen
class Call(BaseAction):
    """Say how many chests you can reach with your own keys."""

    seat: int
    count: int
    hunt: int | None = None
    """The hunt that the caller saw. If another has begun, the call is refused without penalty."""


Action: TypeAlias = Draw | Call
"""Any of the game's actions."""


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[int] | None = field(repr=False)


@frozen
class Shuffled(BaseEvent):
    """The cards are shuffled and covered."""

    deck: tuple[int, ...] | None
    """The cards' positions in the unshuffled deck, in the order of drawing. It is hidden from everyone."""


@quick
@frozen
class Drew(BaseEvent):
    """A card is laid on the table, and hunt number `hunt` begins."""

    seat: int
    hunt: int
    maze: Rows


@quick
@frozen
class Called(BaseEvent):
    """A player calls a number, and checks the card's back. A wrong call puts the player out for this card."""

    seat: int
    count: int
    right: bool
    solution: Solution | None
    """The back of the card. After a wrong call it is hidden from everyone except the caller."""


@quick
@frozen
class Took(BaseEvent):
    """A player takes the card, for a right call or as the last one left in the hunt."""

    seat: int
    reason: Literal["right_call", "last_left"]
    cards: int
    """How many cards the player now has."""
    key: Key | None
    """The key that this card brings, if any."""


@frozen
class GameEnded(BaseEvent):
    """The game is won."""

    winners: tuple[int, ...]


Event: TypeAlias = Setup | Shuffled | Drew | Called | Took | GameEnded
"""Any of the game's events."""


@quick
@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it."""

    seat: int | None
    """The viewer."""
    phase: Literal["draw", "hunt", "over"]
    turn: int | None
    """The seat that must draw a card."""
    hunt: int
    """How many cards have been drawn."""
    maze: Rows | None
    """The latest card drawn."""
    out: tuple[int, ...]
    """The seats that called a wrong number on that card."""
    solution: Solution | None
    """That card's four answers, if the viewer has seen its back."""
    taker: int | None
    """The seat that took that card, or `None` if nobody has taken it yet."""
    taker_keys: tuple[Key, ...] | None
    """The keys that `taker` had during the hunt, without any key that the card has just brought."""
    cards: tuple[int, ...]
    keys: tuple[tuple[Key, ...], ...]
    handicaps: tuple[Handicap, ...]
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str | None:
        return picture_of("labyrinth", self, len(self.cards))
