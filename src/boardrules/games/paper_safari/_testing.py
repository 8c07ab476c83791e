"""Set-ups and actions for `check_laws` to try. They do not depend on `legal_actions`, which they test."""

from collections.abc import Iterator
from random import Random

from ...core import HasCandidates, SamplesSetups
from ._rules import Referee
from ._state import State
from ._values import Action, Card, Discard, Draw, Edition, Flip, Peek, Rules, Swap, standard_deck


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action]):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        players = rng.randint(self.min_players, self.max_players)
        edition: Edition = rng.choice(("basic", "full"))
        # A small deck with few different values makes ties, pairs, special cards and reshuffles common.
        cards: list[Card] = (
            [-2, 0, 1, 10] if edition == "basic" else [-2, 1, 10, "elephant", "tarzan", "wild"]
        )
        supply = rng.choice((cards, standard_deck(edition)))
        deck = tuple(rng.choices(supply, k=6 * players + rng.randint(2, 6)))
        is_standard_too_small = len(standard_deck(edition)) < 6 * players + 2
        return players, Rules(
            edition=edition,
            deck=deck if rng.random() < 0.6 or is_standard_too_small else "standard",
            first=rng.randrange(players),
            tokens_to_win=rng.choice((1, 1, 2, 3)),
            turn_limit=rng.choice((None, None, 1, 4, 15)),
        )

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        for seat in range(-1, state.players + 1):
            yield from (kind(seat, slot) for kind in (Flip, Peek, Swap) for slot in range(-1, 7))
            yield from (Draw(seat, "deck"), Draw(seat, "discard"), Discard(seat))

    def listed_form(self, state: State, action: Action) -> Action | None:
        return action
