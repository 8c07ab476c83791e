"""The words for a mistake in a record: whose card it is, where it lies, and what to check."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core._hidden.wording import CHECK_CARD_OR_DECK, CHECK_SEAT, player
from ._values import (
    SLOTS,
    Card,
    Dealt,
    Discarded,
    Drew,
    Event,
    Flipped,
    Peeked,
    RoundEnded,
    Rules,
    Swapped,
    Swung,
)
from ._words import NAMES_IN_A_SENTENCE, PLACES

_SLOTS = "Slots count from 0: the top row is 0, 1 and 2, and the bottom row is 3, 4 and 5."
_TWO_LINES = 'Each turn has a "drew" line, and then a "swapped" or a "discarded" line.'
_ROUND_END = (
    "A round ends when one player's six cards are all face up, or at the \"turn_limit\" in the header's "
    '"rules". Check the slots of the earlier swaps.'
)
_WINNING = 'Check the cards of each round, and "tokens_to_win" in the header\'s "rules".'
_DRAWN_CARD = 'Check the "drew" line. "card" is the card that was drawn, and not the one that it replaces.'

ADVICE = {
    "no_such_slot": _SLOTS,
    "slot_face_up": _SLOTS,
    "opening_not_over": 'A "flipped" line may be missing.',
    "opening_over": f"Later in a round, a card is turned up only by a swap. {_ROUND_END}",
    "already_drawn": f"A line may be missing. {_TWO_LINES}",
    "nothing_drawn": f"A line may be missing. {_TWO_LINES}",
    "not_your_turn": f"{CHECK_SEAT} {_TWO_LINES}",
    "game_over": _WINNING,
    "game_ended": _WINNING,
    "dealt": 'Each round starts with a "dealt" line, which gives the first card of the discard pile.',
    "dealt.deck_size": (
        '"deck_size" is the number of cards that are left to draw after the deal. Check the header\'s '
        '"players", and "edition" and "deck" in its "rules".'
    ),
    "dealt.starter": 'Seats count from 0. In the first round, check "first" in the header\'s "rules".',
    "drew.card": 'Check the "source", and the card that was discarded last.',
    "peeked.card": f"Check the slot. {_SLOTS}",
    "swapped.card": _DRAWN_CARD,
    "swapped.discarded": f'Check the slot. "discarded" is the card that lay there. {_SLOTS}',
    "swung": 'A swap with Tarzan is a "swung" line.',
    "swung.moved": "Check the slot. List each player's old card, starting with the one who swapped.",
    "discarded.card": 'A "discarded" line throws away the card that was just drawn. Check the "drew" line.',
    "round_ended": _ROUND_END,
    "round_ended.grids": (
        "Check the card, and the slots of the earlier lines. The grids are in the order of the seats, and "
        "each has its top row first, from left to right."
    ),
    "round_ended.sums": 'Check the cards, and "edition" in the header\'s "rules".',
    "round_ended.winners": "The lowest sum wins, and seats count from 0.",
}


def place_of(
    event: Event, path: Sequence[Any], names: Sequence[str], last_line: Callable[[int, int], int | None]
) -> str | None:
    """The place in a line as a player would say it. `last_line` finds where a slot's card was last shown."""

    def in_slot(seat: int, slot: int) -> str | None:
        if slot not in SLOTS:
            return None
        shown = f", last shown on line {line}" if (line := last_line(seat, slot)) else ""
        return f"{player(names, seat)}'s {PLACES[slot]} card (slot {slot}{shown})"

    match event, path:
        case Dealt(), ["discard"]:
            return "The first card of the discard pile"
        case Flipped(int(seat), int(slot)) | Peeked(int(seat), int(slot)), ["card"]:
            return in_slot(seat, slot)
        case Swapped(int(seat), int(slot)), ["discarded"]:
            return in_slot(seat, slot)
        case Swung(int(seat), int(slot)), ["moved", number] if number <= len(names):
            return in_slot((seat + number - 1) % len(names), slot)
        case (Drew(int(seat)) | Swapped(int(seat)) | Discarded(int(seat)), ["card"]) | (
            Peeked(int(seat)) | Swung(int(seat)),
            ["type"],  # The type of these lines shows that the card is an elephant, or Tarzan.
        ):
            return f"The card that {player(names, seat)} drew"
        case RoundEnded(), ["grids", number, place]:
            return in_slot(number - 1, place - 1)
        case RoundEnded(), ["sums", number]:
            return f"{player(names, number - 1)}'s sum"
        case _:
            return None


def why_impossible(card: Card, supply: int, rules: Rules, is_reshuffle: bool = False) -> str:
    """Why a card cannot be there, if its shuffle had only `supply` copies of it."""
    name = NAMES_IN_A_SENTENCE[card] if isinstance(card, str) else f"a card worth {card}"
    if isinstance(card, str) and rules.edition == "basic":
        return (
            f"It cannot be {name}, because the basic edition has only numbers. If you played the full "
            'edition, put "edition": "full" in the header\'s "rules".'
        )
    if is_reshuffle:
        return (
            f"It cannot be {name}, because the deck was made from the discards, which had "
            f"{f'only {supply}' if supply else 'none'}. Check this card, and the earlier discards."
        )
    if supply:
        return (
            f"It cannot be {name}, because the deck has only {supply}, which this round has already shown. "
            "Check this card, and the earlier ones like it."
        )
    if card == 10 and (rules.edition, rules.deck) == ("full", "standard"):
        return 'In the full edition, a card worth 10 is written as "elephant" or "tarzan".'
    return f"It cannot be {name}, because the deck has none. {CHECK_CARD_OR_DECK}"
