"""Pix's cards, and the built-in decks."""

from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from attrs import frozen

from ...core import read_spec
from ._folding import fold

DeckName: TypeAlias = Literal["en", "ko", "zh-Hant"]
DECK_NAMES: tuple[DeckName, ...] = get_args(DeckName)


@frozen
class Side:
    """Half a card: what to picture, the hint given if nobody guesses it, and other names that count."""

    subject: str
    hint: str
    aliases: tuple[str, ...] = ()


@frozen
class Card:
    """Two subjects, of which the table chooses the upper or the lower."""

    upper: Side
    lower: Side


def answers(side: Side) -> set[str]:
    """What a right guess folds to (PIX-8.1)."""
    return {fold(text) for text in (side.subject, *side.aliases)}


@cache
def built_in_deck(name: DeckName) -> tuple[Card, ...]:
    """The cards of a built-in deck, in their fixed order."""
    cards = read_spec(f"pix/decks/{name}.json")
    return tuple(Card(_side(card["upper"]), _side(card["lower"])) for card in cards)


def _side(data: dict[str, Any]) -> Side:
    return Side(data["subject"], data["hint"], tuple(data.get("aliases", ())))
