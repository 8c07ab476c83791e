"""Set-ups, actions and twins for `check_laws`. They do not depend on `legal_actions`, `view` or `redact`.

A twin is a match with other cards in the places that one viewer has not seen.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from random import Random

import attrs

from ...core import HasCandidates, HasTwins, Match, SamplesSetups, fill_unseen, play_again
from ._rules import Referee, shuffle_label
from ._state import State
from ._values import (
    Action,
    Card,
    Cards,
    Dealt,
    Discard,
    Discarded,
    Draw,
    Drew,
    Edition,
    Flip,
    Flipped,
    Peek,
    Peeked,
    Reshuffled,
    RoundEnded,
    Rules,
    Swap,
    Swapped,
    Swung,
    standard_deck,
)

# With only these cards, ties, pairs, peeks and the other special moves are all common.
_FEW_CARDS: dict[Edition, Cards] = {
    "basic": (-2, 0, 1, 10),
    "full": (-2, 1, 10, "elephant", "elephant", "tarzan", "wild"),
}


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action], HasTwins):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        players = rng.randint(self.min_players, self.max_players)
        edition: Edition = rng.choice(("basic", "full", "full"))
        cards = _FEW_CARDS[edition]
        supply = rng.choice((cards, cards, standard_deck(edition)))
        # A small deck makes reshuffles common.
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

    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in the cards that the seat has not seen."""
        rules: Rules = match.rules
        shuffles, seen = _shuffles_and_seen_places(match, seat)
        known = {
            label: [card if (label, place) in seen else None for place, card in enumerate(cards)]
            for label, cards in shuffles.items()
        }
        if rules.deck != "standard":  # CORE-6.4: only its size is known, and the cards that a round showed.
            deals = [shuffle_label(event.round) for event in match.events if type(event) is Dealt]
            shown: Counter[Card] = Counter()
            for label in deals:
                shown |= Counter(card for card in known[label] if card is not None)
            others = rng.choices(standard_deck(rules.edition), k=len(rules.deck) - shown.total())
            deck = tuple(rng.sample([*shown.elements(), *others], len(rules.deck)))
            rules = attrs.evolve(rules, deck=deck)
            shuffles |= dict.fromkeys(deals, deck)
        deal = {label: fill_unseen(known[label], cards, rng) for label, cards in shuffles.items()}
        return play_again(self, match.players, rules, deal, match.actions, rng)


def _shuffles_and_seen_places(
    match: Match, viewer: int | None
) -> tuple[dict[str, Cards], set[tuple[str, int]]]:
    """Each shuffle's cards by its label, and the label and the place of each card that the viewer has seen.

    A deal has six places for each seat, then the first discard, and then the deck (PS-2.2, PS-2.3). A card
    that moves to another slot or to the discard pile is shown, so later moves of it need not be followed.
    """
    shuffles: dict[str, Cards] = {}
    seen: set[tuple[str, int]] = set()
    in_grids = 6 * len(match.players)
    for event in match.events:
        match event:
            case Dealt(grids=tuple(grids), deck=tuple(cards)):
                round, reshuffles, top = event.round, 0, in_grids + 1
                deal = deck = shuffle_label(round)
                shuffles[deal] = (*chain(*grids), event.discard, *cards)
                held = (deal, in_grids)
                seen.add(held)
            case Reshuffled(deck=tuple(cards)):  # PS-5.1
                reshuffles, top = reshuffles + 1, 0
                deck = shuffle_label(round, reshuffles)
                shuffles[deck] = cards
            case Drew(source="deck"):
                held, top = (deck, top), top + 1
                if event.seat == viewer:  # PS-4.4
                    seen.add(held)
            case Flipped():  # PS-3.1
                seen.add((deal, 6 * event.seat + event.slot))
            case Swapped():  # PS-4.2, PS-4.3
                seen |= {held, (deal, 6 * event.seat + event.slot)}
            case Discarded():
                seen.add(held)
            case Peeked():  # PS-9.3: a peek tells everyone that the held card is an elephant.
                seen.add(held)
                if event.seat == viewer:
                    seen.add((deal, 6 * event.seat + event.slot))
            case Swung():  # PS-9.7
                seen |= {held, *[(deal, place) for place in range(event.slot, in_grids, 6)]}
            case RoundEnded():  # PS-6.1
                seen |= {(deal, place) for place in range(in_grids)}
    return shuffles, seen
