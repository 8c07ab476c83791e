"""The discard pile, which anyone who watched the round knows, though a view shows only its top."""

from ._cards import Card
from ._events import Dealt, Discarded, Drew, Event, Reshuffled, Swapped, Swung


def follow_discards(pile: list[Card], event: Event) -> None:
    """Bring the pile, whose top is last, up to date with an event. A redacted one will do."""
    match event:
        case Dealt():
            pile[:] = [event.discard]
        case Swapped(discarded=card) | Discarded(card=card):
            pile.append(card)
        case Swung():
            pile.insert(0, event.moved[-1])
        case Drew(source="discard"):
            pile.pop()
        case Reshuffled():
            del pile[:-1]
