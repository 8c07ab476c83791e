"""The options."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

from attrs import field, frozen

from ...core import Form
from ...maze import MAX_SIDE, Maze
from ._cards import Card, Handicap, Rows, custom_deck, standard_deck

_ROW = {"type": "string", "pattern": "^[#. EeTtXxGgRrBb]+$", "maxLength": MAX_SIDE}
_MAZE = {"type": "array", "items": _ROW, "minItems": 1, "maxItems": MAX_SIDE}
Deck: TypeAlias = Annotated[tuple[Rows, ...], Form(custom_deck, {"items": _MAZE})]


# These two only freeze what they are given. Whatever is amiss is reported at set-up, with its place.
def _as_rows(deck: Literal["standard"] | Sequence[Maze | Sequence[str]]) -> Any:
    if not isinstance(deck, list | tuple):
        return deck
    return tuple([card.rows if isinstance(card, Maze) else _frozen(card) for card in deck])


def _frozen(items: Sequence[Handicap] | None) -> Any:
    return tuple(items) if isinstance(items, list) else items


@frozen(kw_only=True)
class Rules:
    """The options of a game of Labyrinth."""

    deck: Literal["standard"] | Deck = field(default="standard", converter=_as_rows)
    """Or a list of mazes, each a list of rows: at least four a player, and one more."""
    first: int = 0
    """The oldest player's seat, which draws the first card."""
    handicaps: tuple[Handicap, ...] | None = field(default=None, converter=_frozen)
    """One entry a seat: `no_keys` never gets a key, and `green_key` starts with the green one."""


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return standard_deck() if rules.deck == "standard" else custom_deck(rules.deck)
