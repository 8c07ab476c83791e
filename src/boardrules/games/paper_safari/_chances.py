"""Each option's chance of winning the round, from what one seat knows. A tie for the lowest sum is a win.

The network judges the table after a card is placed. A draw or a peek is an average over the cards that it may
show. A move that ends the round needs no network: the rules score it on sampled deals of the unknown cards.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from inspect import isfunction
from math import ceil
from random import Random
from typing import TypeVar

from ...core import replaced
from ...core._game.built_in import is_replaced
from ...core._game.frozen import round_from
from ...core._language import N_
from ._features import Features, Summary
from ._network import network_for
from ._rules import Referee, standard_sum
from ._secrets import Secrets
from ._values import (
    SLOTS,
    Action,
    Card,
    Cards,
    Dealt,
    Discard,
    Discarded,
    Draw,
    Drew,
    Event,
    Peek,
    Peeked,
    Reshuffled,
    Setup,
    Swap,
    Swapped,
    Swung,
    View,
    standard_deck,
)

_CardT = TypeVar("_CardT")
_cached_sum = lru_cache(maxsize=1024)(standard_sum)  # Sampled deals often repeat a grid.


def why_no_chances(game: Referee, setup: Setup) -> str | None:
    """Why the network does not apply to a game, as an untranslated message, or `None` if it does apply."""
    rules = {name: rule for name, rule in (vars(Referee) | vars(Secrets)).items() if isfunction(rule)}
    is_variant = any(is_replaced(getattr(game, name), rule) for name, rule in rules.items())
    if is_variant or not Referee.min_players <= setup.players <= Referee.max_players:
        return N_("A game with a house rule cannot be reviewed.")
    if setup.rules.deck != "standard":
        return N_("A game with a custom deck cannot be reviewed.")
    if setup.rules.turn_limit is not None:
        return N_("A game with a turn limit cannot be reviewed.")
    return None


def pile_after(pile: Cards, event: Event) -> Cards:
    """The discard pile after an event, which may be redacted."""
    if type(event) is Drew:
        return pile[:-1] if event.source == "discard" else pile
    if type(event) is Swapped:
        return (*pile, event.discarded)
    if type(event) is Discarded:
        return (*pile, event.card)
    if type(event) is Swung:
        return (event.moved[-1], *pile)
    if type(event) is Reshuffled:
        return pile[-1:]
    if type(event) is Dealt:
        return (event.discard,)
    return pile


class Memory:
    """What a seat remembers of a round, beyond its view."""

    def __init__(self) -> None:
        self.pile: Cards = ()
        # The cards of the latest reshuffle that have not been placed since. None of them can be face down.
        self.reshuffled: Counter[Card] = Counter()
        self.turns = 0  # How many turns have begun, by all seats together.
        self.has_peeked = False  # Whether there was a peek in this turn.
        self._is_from_deck = False

    def see(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Dealt():
                    self.reshuffled, self.turns = Counter(), 0
                case Reshuffled():
                    self.reshuffled = Counter(self.pile[:-1])
                case Drew():
                    self._is_from_deck = event.source == "deck"
                    self.turns += 1
                case Swapped(card=card) | Discarded(card=card) if self._is_from_deck:
                    self.reshuffled -= Counter([card])
                case Swung() if self._is_from_deck:
                    self.reshuffled -= Counter(["tarzan"])
            self.pile, self.has_peeked = pile_after(self.pile, event), type(event) is Peeked


class Position:
    """The decision of the seat whose turn it is, given its own view. `deals` is how many deals to sample."""

    def __init__(self, view: View, memory: Memory, deals: int) -> None:
        assert view.seat is not None
        self._seat, self._view, self._deals = view.seat, view, deals
        self._pile, self._has_peeked = memory.pile, memory.has_peeked
        self._network, self._is_full = network_for(view.edition), view.edition == "full"

        seats = round_from(view.seat, len(view.grids))
        shown, peeks = [view.grids[seat] for seat in seats], [view.peeked_slots[seat] for seat in seats]
        own = tuple(
            peeked if card is None else card for card, peeked in zip(shown[0], view.peeked, strict=True)
        )
        known = [own, *shown[1:]]
        seen = Counter(
            card for cards in (*known, memory.pile, [view.held]) for card in cards if card is not None
        )
        new_deck = memory.reshuffled
        if view.held is not None and view.source == "deck":
            new_deck = new_deck - Counter([view.held])
        self._pool = Counter(standard_deck(view.edition)) - seen - new_deck
        # Until a reshuffle, the deck and the face-down cards come from one pool. If the deck is empty, the
        # next draw shuffles the discards into a new one.
        self._deck = (new_deck or self._pool) if view.deck_size else Counter(memory.pile[:-1])  # PS-5.2
        self._features = Features(view.edition, self._pool, self._deck)
        self._table = [
            self._features.summary(cards, tuple(card is not None for card in face_up), slots)
            for cards, face_up, slots in zip(known, shown, peeks, strict=True)
        ]

    def chances(self) -> dict[Action, float]:
        """Each legal action, in the order of PS-10.1, with the chance of winning if good play follows."""
        seat, card, table = self._seat, self._view.held, self._table
        if card is None:
            return {
                Draw(seat, "deck"): self._chance_from_deck(),
                Draw(seat, "discard"): self._chance_from_pile(),
            }
        top, may_discard = self._discard_at(-1), self._may_discard(card, self._view.source == "discard")
        placings: dict[Action, float] = {
            Swap(seat, slot): self._chance_after(table, card, slot, top) for slot in SLOTS
        }
        if may_discard:
            placings[Discard(seat)] = self._chance_after(table, card, None, top)
        if card != "elephant" or self._has_peeked:  # PS-9.3, PS-9.4
            return placings
        after_peeks = self._chances_after_peeks(may_discard, top)
        # A peek can never hurt, even if the network's small errors say that it does.
        peeks: dict[Action, float] = {
            Peek(seat, slot): max(after_peeks.get(slot, 0), *placings.values())
            for slot in SLOTS
            if not table[0].face_up[slot]
        }
        return peeks | placings

    def ends_round(self, slot: int) -> bool:
        """Whether swapping the held card into this slot ends the round (PS-6.1, PS-9.7)."""
        changed = self._table if self._view.held == "tarzan" else self._table[:1]
        return any(seat.face_down == 1 and not seat.face_up[slot] for seat in changed)

    def _chance_from_deck(self) -> float:
        """The chance if the seat draws from the deck.

        It ignores the peek that an elephant allows, which adds little and would double the time.
        """
        top, total = self._discard_at(-1), 0.0
        for card, copies in self._deck.items():
            total += copies * self._best_chance(self._table, card, self._may_discard(card, False), top)
        return total / self._deck.total()

    def _chance_from_pile(self) -> float:
        card, top = self._pile[-1], self._discard_at(-2)
        may_discard = self._may_discard(card, True)
        peeks = self._chances_after_peeks(may_discard, top).values() if card == "elephant" else ()
        return max([self._best_chance(self._table, card, may_discard, top), *peeks])

    def _chances_after_peeks(self, may_discard: bool, top: Card | None) -> dict[int, float]:
        """With an elephant in hand, the chance after a peek at each slot whose card is unknown."""
        (own, *rivals), chances = self._table, {}
        for slot in SLOTS:
            if own.known[slot] is None:
                total = 0.0
                for card, copies in self._pool.items():
                    known = replaced(own.known, slot, card)
                    peeked = self._features.summary(known, own.face_up, (*own.peeked, slot))
                    total += copies * self._best_chance([peeked, *rivals], "elephant", may_discard, top)
                chances[slot] = total / self._pool.total()
        return chances

    def _best_chance(self, table: list[Summary], card: Card, may_discard: bool, top: Card | None) -> float:
        slots: list[int | None] = [*self._slots_worth_trying]
        if may_discard:
            slots.append(None)
        return max([self._chance_after(table, card, slot, top) for slot in slots])

    @cached_property
    def _slots_worth_trying(self) -> Sequence[int]:
        """Without pairs, it is best to replace either a face-down card or the highest face-up card."""
        if self._is_full:
            return SLOTS
        own = self._table[0]
        highest = max(card for card in own.known if isinstance(card, int))
        return own.known.index(None), own.known.index(highest)

    def _chance_after(self, table: list[Summary], card: Card, slot: int | None, top: Card | None) -> float:
        """The chance after a card goes in a slot, or on the pile for `None`. `top` is on the pile now."""
        if slot is None:
            return self._network.predict(self._features.of_table(table, card))
        before = table if card == "tarzan" else table[:1]
        grids, leaving = _swapped([seat.known for seat in before], card, slot)
        after = [
            self._features.summary(grid, replaced(seat.face_up, slot, True), seat.peeked)
            for grid, seat in zip(grids, before, strict=True)
        ]
        if card == "tarzan":  # PS-9.6: the card that leaves goes under the pile.
            if any(seat.face_down == 0 for seat in after):
                return self._chance_if_tarzan_ends(slot)
            return self._network.predict(self._features.of_table(after, top))
        if after[0].face_down == 0:
            return self._chance_if_ended_with(after[0].expected_sum)
        return self._network.predict(self._features.of_table(after + table[1:], leaving))

    def _chance_if_ended_with(self, own_sum: float) -> float:
        lowest_sums = self._lowest_rival_sums
        return sum(deals for lowest, deals in lowest_sums.items() if own_sum <= lowest) / lowest_sums.total()

    def _chance_if_tarzan_ends(self, slot: int) -> float:
        wins = 0
        for grids, deals in self._sampled_grids.items():
            sums = [_cached_sum(grid, "full") for grid in _swapped(grids, "tarzan", slot)[0]]
            if sums[0] == min(sums):
                wins += deals
        return wins / self._sampled_grids.total()

    @cached_property
    def _lowest_rival_sums(self) -> Counter[int]:
        """How many of the sampled deals give each sum to the best rival."""
        sums: Counter[int] = Counter()
        for grids, deals in self._sampled_grids.items():
            sums[min([_cached_sum(grid, self._view.edition) for grid in grids[1:]])] += deals
        return sums

    @cached_property
    def _sampled_grids(self) -> Counter[tuple[Cards, ...]]:
        """Deals of the unknown cards. The seed is fixed, so that a review is deterministic.

        Every rotation of a shuffle is dealt, so each card comes to each slot equally often. The result is
        then exact if only one unknown card matters.
        """
        rng, pool, grids = Random(0), list(self._pool.elements()), Counter[tuple[Cards, ...]]()
        for _ in range(ceil(self._deals / len(pool))):
            rng.shuffle(pool)
            for start in range(len(pool)):
                take = (pool[start:] + pool[:start]).pop
                deal = [
                    tuple([take() if card is None else card for card in seat.known]) for seat in self._table
                ]
                grids[tuple(deal)] += 1
        return grids

    def _may_discard(self, card: Card, is_from_pile: bool) -> bool:
        return card != "tarzan" and not (self._is_full and is_from_pile)  # PS-9.1, PS-9.5

    def _discard_at(self, index: int) -> Card | None:
        """A card of the pile, by a negative index, or `None` if the pile has too few."""
        return self._pile[index] if len(self._pile) >= -index else None


def _swapped(
    grids: Iterable[tuple[_CardT, ...]], card: _CardT, slot: int
) -> tuple[list[tuple[_CardT, ...]], _CardT]:
    """Put a card in the first grid, and pass each old card on to the next. Also return the last old card."""
    after = []
    for grid in grids:
        after.append(replaced(grid, slot, card))
        card = grid[slot]
    return after, card
