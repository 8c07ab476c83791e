"""The game in sentences."""

from collections.abc import Sequence

from ...render import announce_winners, by_player, counted, listed
from ._cards import Card, Cards
from ._events import (
    Dealt,
    Discarded,
    Drew,
    Event,
    Flipped,
    GameEnded,
    Peeked,
    Reshuffled,
    RoundEnded,
    Setup,
    Swapped,
    Swung,
)
from ._view import View

_PLACES = ("top left", "top middle", "top right", "bottom left", "bottom middle", "bottom right")
_ANIMALS = {"elephant": "an elephant", "tarzan": "Tarzan", "wild": "a wild"}


def narrate(event: Event, view: View, names: Sequence[str]) -> str:
    match event:
        case Setup(rules=rules):
            goal = f"The first to {counted(rules.tokens_to_win, 'token')} wins."
            return f"{listed(names)} play the {rules.edition} edition. The lowest sum takes a token. {goal}"
        case Dealt(grids=None):
            start = f"{names[event.starter]} will start"
            return f"Round {event.round} is dealt, with {_card(event.discard)} on the discard pile. {start}."
        case Dealt():
            hands = [
                f"{name} has {_cards(cards)}" for name, cards in zip(names, event.grids or (), strict=True)
            ]
            return f"{'; '.join(hands)}. The deck, from the top: {_cards(event.deck or ())}."
        case Flipped():
            return f"{names[event.seat]} flips {_card(event.card)} at {_place(event.slot)}."
        case Reshuffled(deck=None):
            return f"The discards are shuffled into a new deck of {counted(event.deck_size, 'card')}."
        case Reshuffled():
            return f"The new deck, from the top: {_cards(event.deck or ())}."
        case Drew(source="deck"):
            return f"{names[event.seat]} draws {_card(event.card)} from the deck."
        case Drew():
            return f"{names[event.seat]} takes {_card(event.card)} from the discard pile."
        case Peeked():
            sight = "" if event.card is None else f", and sees {_card(event.card)}"
            return f"{names[event.seat]} uses an elephant to peek at {_place(event.slot)}{sight}."
        case Swapped():
            swap = f"{_card(event.card)} at {_place(event.slot)}"
            return f"{names[event.seat]} puts {swap}, and discards {_card(event.discarded)}."
        case Swung():
            return _swing(event, names)
        case Discarded():
            return f"{names[event.seat]} discards {_card(event.card)}."
        case RoundEnded():
            sums = by_player(names, event.sums)
            takers = listed(names[seat] for seat in event.winners)
            verb = "takes" if len(event.winners) == 1 else "each take"
            return f"Round {event.round} ends, and the sums are {sums}. {takers} {verb} a token."
        case GameEnded():
            return announce_winners(names, event.winners)


def _swing(event: Swung, names: Sequence[str]) -> str:
    moves = [
        f"{_card(card)} moves on to {names[(event.seat + step) % len(names)]}"
        for step, card in enumerate(event.moved[:-1], 1)
    ]
    last = f"{_card(event.moved[-1])} goes under the discard pile"
    return f"{names[event.seat]} swings Tarzan in at {_place(event.slot)}: {listed([*moves, last])}."


def _card(card: Card | None) -> str:
    if card is None:
        return "a card"
    if isinstance(card, str):
        return _ANIMALS[card]
    return f"{'an' if str(card).startswith('8') or card in (11, 18) else 'a'} {card}"


def _cards(cards: Cards) -> str:
    return " ".join(map(str, cards))


def _place(slot: int) -> str:
    return f"slot {slot} ({_PLACES[slot]})"
