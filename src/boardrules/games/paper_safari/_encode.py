"""Action ids and observations, for learning."""

from collections.abc import Sequence

from ...core import one_hot
from ._actions import Action, Discard, Draw, Flip, Peek, Swap
from ._cards import SLOTS, Card, value
from ._events import Dealt, Event
from ._options import Rules
from ._recall import follow_discards
from ._view import View

_KINDS: tuple[Card, ...] = (-2, *range(11), "elephant", "tarzan", "wild")
_CARD_SIZE = len(_KINDS) + 2
_PHASES = ("opening", "draw", "place", "over")


class Encoder:
    """Seats are listed from the viewer round to the left, so that one policy fits every seat."""

    def __init__(self, players: int, rules: Rules) -> None:
        self._players, self._turn_limit = players, rules.turn_limit
        self.size = players * (6 * (_CARD_SIZE + 1) + 2) + 8 * _CARD_SIZE + len(_PHASES) + 4 + len(_KINDS)

    def actions(self, seat: int) -> Sequence[Action]:
        flips, peeks, swaps = ([kind(seat, slot) for slot in SLOTS] for kind in (Flip, Peek, Swap))
        return (*flips, Draw(seat, "deck"), Draw(seat, "discard"), *peeks, *swaps, Discard(seat))

    def observe(self, view: View, events: Sequence[Event]) -> list[float]:
        numbers: list[float] = []
        for step in range(self._players):
            seat = ((view.seat or 0) + step) % self._players
            for slot, card in enumerate(view.grids[seat]):
                numbers += [*_card(card), float(slot in view.peeked_slots[seat])]
            numbers += [view.tokens[seat] / view.tokens_to_win, float(seat == view.turn)]
        for card in (*view.peeked, view.held, view.discard):
            numbers += _card(card)
        numbers += one_hot(view.phase, _PHASES) + one_hot(view.source, ("deck", "discard"))
        numbers += [min(view.deck_size / 54, 1), (view.turns_left or 0) / (self._turn_limit or 1)]
        pile = _discards(events)
        return numbers + [min(pile.count(kind) / 4, 1) for kind in _KINDS]


def _card(card: Card | None) -> list[float]:
    """Which card it is, whether it is known, and its worth: a custom deck may have other numbers."""
    if card is None:
        return [0.0] * _CARD_SIZE
    return [*one_hot(card, _KINDS), 1.0, min(max(value(card) + 10, 0), 30) / 30]


def _discards(events: Sequence[Event]) -> list[Card]:
    """The discard pile of the latest round."""
    start = next(index for index in reversed(range(len(events))) if isinstance(events[index], Dealt))
    pile: list[Card] = []
    for event in events[start:]:
        follow_discards(pile, event)
    return pile
