"""Set-ups and actions for `check_laws` to try. They do not depend on `legal_actions`, which they test."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

import attrs

from ...core import HasCandidates, SamplesSetups
from ._rules import Referee
from ._state import Accusing, State
from ._values import Accuse, Action, Bounty, Card, Flip, Outlaw, Pass, Rules, Slap, standard_deck

# With only these kinds of card, good arrests, near misses and empty piles are all common.
_FEW_CARDS: tuple[Card, ...] = (
    Outlaw("red", "blue", False),
    Outlaw("red", "green", False),
    Outlaw("red", "blue", True),
    Bounty("hat", "red", 1000),
    Bounty("scarf", "blue", 3000),
    Bounty("gun", None, 7000),
)


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action]):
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
