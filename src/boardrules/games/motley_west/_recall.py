"""The piles, as anyone who has watched the game knows them."""

from collections.abc import Iterable

from ._cards import Card
from ._events import Arrested, ArrestFailed, Event, Flipped


def follow(piles: list[list[Card]], events: Iterable[Event]) -> None:
    """Bring remembered piles, each with its top last, up to date."""
    for event in events:
        match event:
            case Flipped():
                piles[event.seat].append(event.card)
            case Arrested():
                for suspect in event.suspects:
                    piles[suspect].pop()
            case ArrestFailed():  # Seeing the two cards again mends a faulty memory.
                for suspect, card in zip(event.suspects, event.cards, strict=True):
                    piles[suspect][-1] = card
