"""A bot that plays a sensible game, and the action ids and observations for bots that learn."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from random import Random
from statistics import fmean

from ...core import Bot, Decision, Encoder, Encodes, HasBots, Sight, check_range, one_hot, replaced
from ._rules import Referee, total
from ._state import Grid
from ._unseen import follow_discards
from ._values import (
    SLOTS,
    Action,
    Card,
    Dealt,
    Discard,
    Draw,
    Edition,
    Event,
    Flip,
    Peek,
    Rules,
    Swap,
    View,
    standard_deck,
    value,
)

# After this many of its own turns in a round the bot hurries, so that cautious bots cannot circle for ever.
_PATIENCE = 12
_AVERAGE = 4400  # Of either standard deck, near enough, in thousandths.


class Bots(Referee, HasBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        return {"heuristic": partial(Heuristic, self)}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(players, rules)


class Heuristic:
    """Keeps what lowers its expected sum, and shows its sixth card only when it expects to be lowest."""

    def __init__(self, game: Referee, rng: Random, *, reaction_ms: int = 1000) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        self._game, self._rng, self._reaction_ms = game, rng, reaction_ms
        self._round = self._turns = 0

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action]:
        return Decision(self._choose(sight), self._reaction_ms)

    def _choose(self, sight: Sight[Action, Event, View]) -> Action:
        view, legal = sight.view, sight.legal_actions
        if view.round != self._round:
            self._round, self._turns = view.round, 0
        if view.phase == "opening":
            return self._rng.choice(legal)
        if view.held is None:
            self._turns += 1
            assert view.discard is not None
            swaps = [Swap(sight.seat, slot) for slot in range(6)]
            best = max(self._gain(view, swap, view.discard) for swap in swaps)
            return Draw(sight.seat, "discard" if best > 2.5 and self._turns < _PATIENCE else "deck")
        for action in legal:
            if isinstance(action, Peek) and view.peeked[action.slot] is None:
                return action
        card = view.held
        placings = [action for action in legal if isinstance(action, Swap | Discard)]
        return max(placings, key=lambda action: self._gain(view, action, card))

    def _gain(self, view: View, action: Swap | Discard, card: Card) -> float:
        if isinstance(action, Discard):
            return 0
        shown = view.grids[action.seat]
        known = tuple(
            peeked if face is None else face for face, peeked in zip(shown, view.peeked, strict=True)
        )
        after = self._expected(replaced(known, action.slot, card), view)
        gain = self._expected(known, view) - after
        if shown[action.slot] is not None:
            return gain
        if self._turns >= _PATIENCE:
            return gain + 100
        if shown.count(None) > 1:
            return gain
        rivals = [grid for seat, grid in enumerate(view.grids) if seat != action.seat]
        is_ahead = all(after + 1.5 * grid.count(None) < self._expected(grid, view) for grid in rivals)
        return gain + (100 if is_ahead else -100)

    def _expected(self, grid: Grid, view: View) -> float:
        """The sum, with an average card in each unknown slot."""
        if type(self._game).sum_of is not Referee.sum_of:  # Nothing is known of a house rule, so try it out.
            rules = Rules(edition=view.edition, tokens_to_win=view.tokens_to_win)
            grids = (
                tuple(other if card is None else card for card, other in zip(grid, filling, strict=True))
                for filling in _fillings(view.edition)
            )
            return fmean(self._game.sum_of(cards, rules) for cards in grids)
        # In thousandths, with a different remainder for each slot, so that unknown cards never pair.
        cards = tuple(
            _AVERAGE + 1 + slot if card is None else card if card == "wild" else value(card) * 1000
            for slot, card in enumerate(grid)
        )
        return total(cards, view.edition) / 1000


@cache
def _fillings(edition: Edition) -> list[list[Card]]:
    """Some sets of six cards, always the same."""
    return [Random(number).sample(standard_deck(edition), 6) for number in range(16)]


_KINDS: tuple[Card, ...] = (-2, *range(11), "elephant", "tarzan", "wild")
_CARD_SIZE = len(_KINDS) + 2
_PHASES = ("opening", "draw", "place", "over")


class _Encoder:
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
