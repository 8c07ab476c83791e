"""The cards, the standard decks, and what a grid is worth."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal, TypeAlias, cast

from ...core import FormatError, parse_field, read_spec

Card: TypeAlias = int | Literal["elephant", "tarzan", "wild"]
Edition: TypeAlias = Literal["basic", "full"]
Cards: TypeAlias = tuple[Card, ...]

SLOTS = range(6)


@cache
def standard_deck(edition: Edition) -> Cards:
    """PS-1.3."""
    return tuple(read_spec(f"paper-safari/decks/{edition}.json"))


def score(grid: Sequence[Card], edition: Edition = "basic") -> int:
    """The sum of six cards, the top row first, for a game played at a real table."""
    cards = parse_field("grid", grid, tuple[Card, Card, Card, Card, Card, Card])
    if parse_field("edition", edition, Edition) == "basic" and not all_numbers(cards):
        message = 'grid: The basic edition has only numbers. Use edition="full".'
        raise FormatError("wrong_type", message, {"path": ["grid"]})
    return total(cards, edition)


def all_numbers(cards: Cards) -> bool:
    return all(isinstance(card, int) for card in cards)


def total(cards: Cards, edition: Edition) -> int:
    if edition == "basic":
        return sum(cast("tuple[int, ...]", cards))  # PS-6.2
    return min(  # PS-8.5: the wilds do what is best for their owner.
        sum(upper + lower for upper, lower in zip(top, bottom, strict=True) if upper != lower)  # PS-8.1
        for top in _readings(cards[:3])
        for bottom in _readings(cards[3:])
    )


def value(card: Card) -> int:
    """What a card other than a wild is worth (PS-8.2)."""
    return card if isinstance(card, int) else 10


def _readings(row: Cards) -> list[tuple[int, ...]]:
    """Every set of values that a row may stand for (PS-8.4, PS-8.5)."""
    choices = []
    for place, card in enumerate(row):
        left = [value(other) for other in row[:place] if other != "wild"]
        right = [value(other) for other in row[place:] if other != "wild"]
        choices.append((left[-1:] + right[:1] or [0]) if card == "wild" else [value(card)])
    return list(product(*choices))
