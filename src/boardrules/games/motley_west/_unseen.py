"""Dealing a game again so that nobody can tell: for twin matches, and for search.

Everyone has seen each card that was flipped, and nobody has seen any other. This follows that rule, and never
`view` or `redact`, which the twins are there to test.
"""

from collections.abc import Sequence
from random import Random

import attrs

from ...core import MAX_ITEMS, HasTwins, Match, SamplesHistories, fill_unseen, play_again
from ._rules import Referee
from ._values import Card, Dealt, Event, Flipped, Rules, Setup, standard_deck


class Unseen(Referee, HasTwins, SamplesHistories[Event]):
    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        _, rules, cards = _imagine(tuple(match.events), rng)
        return play_again(self, match.players, rules, {"deck": cards}, match.actions, rng)

    def sample_history(self, events: Sequence[Event], seat: int | None, rng: Random) -> Sequence[Event]:
        players, rules, cards = _imagine(events, rng)
        start = self.setup(players, seed=rng.getrandbits(128), rules=rules, deal={"deck": cards})
        return (*start, *events[2:])  # The events after the deal hide nothing.


def _imagine(events: Sequence[Event], rng: Random) -> tuple[int, Rules, list[Card]]:
    """The player count, and options and a shuffled deck that would have given the same flips."""
    setup, dealt = events[0], events[1]
    assert isinstance(setup, Setup)
    assert isinstance(dealt, Dealt)
    players, rules, deck = setup.players, setup.rules, standard_deck()
    flipped: list[list[Card]] = [[] for _ in range(players)]
    for event in events:
        if isinstance(event, Flipped):
            flipped[event.seat].append(event.card)
    seen: list[Card | None] = []
    for cards in flipped:  # MW-2.2
        seen += [*cards, *[None] * (dealt.deck_size - len(cards))]
    if rules.deck != "standard":  # Its make-up is secret too, and so is how many were left over.
        size = min(len(seen) + rng.randrange(players), MAX_ITEMS)
        known = [card for card in seen if card is not None]
        deck = (*known, *rng.choices(deck, k=size - len(known)))
        rules = attrs.evolve(rules, deck=deck)
    return players, rules, fill_unseen([*seen, *[None] * (len(deck) - len(seen))], deck, rng)
