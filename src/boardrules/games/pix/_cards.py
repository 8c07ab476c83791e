"""Pix's cards, and the built-in decks."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from attrs import frozen

from ...core import SetupError, quote, suggest

DECK_NAMES = ("en", "ko", "zh-Hant")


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


@cache
def built_in_deck(name: str) -> tuple[Card, ...]:
    """The cards of the deck `en`, `ko` or `zh-Hant`, in their fixed order."""
    if name not in DECK_NAMES:
        message = f"There is no built-in deck called {quote(name)}. {suggest(name, DECK_NAMES)}"
        raise SetupError("unknown_deck", message, {"deck": name})
    cards = json.loads((files("boardrules.specs") / "pix" / "decks" / f"{name}.json").read_bytes())
    return tuple(Card(_side(card["upper"]), _side(card["lower"])) for card in cards)


def _side(data: dict[str, Any]) -> Side:
    return Side(data["subject"], data["hint"], tuple(data.get("aliases", ())))
