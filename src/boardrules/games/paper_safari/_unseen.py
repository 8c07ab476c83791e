"""Dealing a game again so that one seat cannot tell: for twin matches, and for search.

This follows the rules on who sees a card, and never `view` or `redact`, which the twins are there to test.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import attrs

from ...core import Game, HasTwins, Match, SamplesHistories, fill_unseen, play_again
from ._rules import Referee
from ._values import (
    Action,
    Card,
    Dealt,
    Discard,
    Discarded,
    Draw,
    Drew,
    Event,
    Flip,
    Flipped,
    Peek,
    Peeked,
    Reshuffled,
    RoundEnded,
    Setup,
    Swap,
    Swapped,
    Swung,
    standard_deck,
)


class Unseen(Referee, HasTwins, SamplesHistories[Event]):
    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        return _redeal(self, tuple(match.events), seat, match.players, rng)

    def sample_history(self, events: Sequence[Event], seat: int | None, rng: Random) -> Sequence[Event]:
        return tuple(_redeal(self, events, seat, None, rng).events)


def _redeal(
    game: Game, events: Sequence[Event], seat: int | None, names: Sequence[str] | None, rng: Random
) -> Match:
    """The same moves, with every card that the seat has not seen dealt anew."""
    setup = events[0]
    assert isinstance(setup, Setup)
    trace = _Trace(setup.players, seat)
    for event in events:
        trace.follow(event)
    rules, deck = setup.rules, list(standard_deck(setup.rules.edition))
    if rules.deck != "standard":  # Its make-up is secret too: any deck that holds the cards seen will do.
        rounds = [seen for label, seen in trace.seen.items() if label not in trace.piles]
        needed: Counter[Card] = Counter()
        for seen in rounds:
            needed |= Counter(card for card in seen if card is not None)
        deck = [*needed.elements(), *rng.choices(deck, k=len(rounds[0]) - needed.total())]
        rules = attrs.evolve(rules, deck=tuple(deck))
    deal = {label: fill_unseen(seen, trace.piles.get(label, deck), rng) for label, seen in trace.seen.items()}
    return play_again(game, names or setup.players, rules, deal, _actions(events), rng)


class _Trace:
    """For each shuffle, the cards that a viewer has come to know, by their place in it."""

    def __init__(self, players: int, viewer: int | None) -> None:
        self.players, self.viewer = players, viewer
        self.seen: dict[str, list[Card | None]] = {}
        self.piles: dict[str, list[Card]] = {}  # What went into each reshuffle, all of which was public.
        self.discards: list[Card] = []

    def follow(self, event: Event) -> None:
        match event:
            case Dealt():
                self.label, self.reshuffles = f"round-{event.round}", 0
                dealt: list[Card | None] = [
                    *[None] * (6 * self.players),
                    event.discard,
                    *[None] * event.deck_size,
                ]
                self.seen[self.label] = self.deck = dealt
                self.top, self.from_deck = 6 * self.players, False
                self.covered = set(range(6 * self.players))
            case Reshuffled():
                self.reshuffles += 1
                label = f"{self.label}-reshuffle-{self.reshuffles}"
                self.piles[label] = self.discards[:-1]
                self.seen[label] = self.deck = [None for _ in range(event.deck_size)]
                self.top = -1
            case Drew():
                self.from_deck = event.source == "deck"
                self.top += self.from_deck
                if event.seat == self.viewer:  # PS-4.4
                    self._hand_is(event.card)
            case Flipped():
                self._turn_up(event.seat, event.slot, event.card)
            case Peeked():  # PS-9.4: the peek gives the elephant away.
                self._hand_is("elephant")
                if event.seat == self.viewer:
                    self.seen[self.label][6 * event.seat + event.slot] = event.card
            case Swapped():
                self._hand_is(event.card)
                self._turn_up(event.seat, event.slot, event.discarded)
            case Swung():
                self._hand_is("tarzan")
                for step, card in enumerate(event.moved):
                    self._turn_up((event.seat + step) % self.players, event.slot, card)
            case Discarded():
                self._hand_is(event.card)
            case RoundEnded():
                for place in self.covered:
                    self.seen[self.label][place] = event.grids[place // 6][place % 6]
        follow_discards(self.discards, event)

    def _hand_is(self, card: Card | None) -> None:
        if self.from_deck:
            self.deck[self.top] = card

    def _turn_up(self, seat: int, slot: int, card: Card) -> None:
        if 6 * seat + slot in self.covered:
            self.covered.remove(6 * seat + slot)
            self.seen[self.label][6 * seat + slot] = card


def _actions(events: Sequence[Event]) -> Iterator[Action]:
    for event in events:
        match event:
            case Flipped():
                yield Flip(event.seat, event.slot)
            case Drew():
                yield Draw(event.seat, event.source)
            case Peeked():
                yield Peek(event.seat, event.slot)
            case Swapped() | Swung():
                yield Swap(event.seat, event.slot)
            case Discarded():
                yield Discard(event.seat)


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
