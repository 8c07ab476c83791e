"""Set-ups, actions and twins for `check_laws`. They do not depend on `legal_actions`, `view` or `redact`.

A twin is a match with other cards in the decks, which no viewer can tell from the real match.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from random import Random

import attrs

from ...core import HasCandidates, Match, SamplesSetups, fill_unseen, play_again
from ...core._codec.typed import MAX_ITEMS
from ...core._game.capabilities import HasLookAlikes
from ...core._match.match import Recorder
from ._rules import Referee
from ._state import Accusing, State
from ._values import (
    Accuse,
    Action,
    Arrested,
    ArrestFailed,
    Bounty,
    Card,
    Cards,
    Dealt,
    Event,
    Flip,
    Flipped,
    Outlaw,
    Pass,
    Rules,
    Slap,
    deck_of,
    standard_deck,
)

# With only these kinds of card, good arrests, near misses and empty piles are all common.
_FEW_CARDS: tuple[Card, ...] = (
    Outlaw("red", "blue", False),
    Outlaw("red", "green", False),
    Outlaw("red", "blue", True),
    Bounty("hat", "red", 1000),
    Bounty("scarf", "blue", 3000),
    Bounty("gun", None, 7000),
)


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action], HasLookAlikes):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        players = rng.randint(self.min_players, self.max_players)
        supply = rng.choice((_FEW_CARDS, _FEW_CARDS, standard_deck()))
        deck = tuple(rng.choices(supply, k=rng.randint(players, 4 * players)))
        return players, Rules(
            deck=deck if rng.random() < 0.8 else "standard",
            first=rng.randrange(players),
            lost_fame=rng.choice(("pool", "discard")),
            last_call=rng.random() < 0.6,
        )

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        seats = range(-1, state.players + 1)
        for seat in seats:
            yield Flip(seat)
            for window in (None, state.window, state.window + rng.choice((-1, 1))):
                yield from (Slap(seat, window), Pass(seat, window))
            if isinstance(state.phase, Accusing) and seat == state.phase.badge:
                yield from (Accuse(seat, pair) for pair in product(seats, seats))
            else:
                yield Accuse(seat, rng.choice(list(combinations(range(state.players), 2))))

    def listed_form(self, state: State, action: Action) -> Action | None:
        if isinstance(action, Accuse):
            return Accuse(action.seat, (min(action.suspects), max(action.suspects)))
        return action if isinstance(action, Flip) else attrs.evolve(action, window=None)

    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in the cards that have not been flipped (MW-2.1)."""
        rules: Rules = match.rules
        flips = Counter(action.seat for action in match.actions if type(action) is Flip)
        seen = [  # MW-2.2: the shuffle holds the seats' decks, one after another.
            card if place < flips[owner] else None
            for owner, deck in enumerate(match.events[1].decks)
            for place, card in enumerate(deck)
        ]
        if rules.deck != "standard":  # CORE-6.4: a custom deck is secret, and so is the number left over.
            size = min(len(seen) + rng.randrange(len(match.players)), MAX_ITEMS)
            cards = [card for card in seen if card is not None]
            cards += rng.choices(standard_deck(), k=size - len(cards))
            rules = attrs.evolve(rules, deck=tuple(rng.sample(cards, size)))
        top = fill_unseen(seen, deck_of(rules), rng)
        return play_again(self, match.players, rules, {"deck": top}, match.actions, rng)

    def _look_alike(self, twin: Match, seat: int | None, rng: Random) -> Match:
        """The same match, but its state has other cards in place of the covered ones (MW-3.5).

        Everyone saw those cards once, so a real twin must keep them.
        """
        setup, *events = twin.events
        latest = twin.moves[-1].events if twin.moves else ()  # MW-3.6: only its cards are showing.
        earlier = [_with_other_cards(event, rng) for event in events[: len(events) - len(latest)]]
        recorder = Recorder(twin)
        recorder.state = reduce(self.evolve, [*earlier, *latest], self.first_state(setup))
        return recorder.match()


def _with_other_cards(event: Event, rng: Random) -> Event:
    def others(count: int) -> Cards:
        return tuple(rng.choices(standard_deck(), k=count))

    match event:
        case Dealt(decks=tuple(decks)):
            return attrs.evolve(event, decks=tuple(others(len(deck)) for deck in decks))
        case Flipped():
            return Flipped(event.seat, *others(1))
        case Arrested() | ArrestFailed():
            one, other = others(2)
            return attrs.evolve(event, cards=(one, other))
        case _:
            return event
