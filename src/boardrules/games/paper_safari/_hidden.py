"""Working back from events to the actions that caused them, and to a deal that fits what a viewer saw."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, product
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, assert_never

import attrs
from attrs import field, frozen

from ...core import Chance, Entry, Follower, KeepsRecords, fill_unseen, impossible
from ...core._codec.typed import MAX_ITEMS
from ...core._game.frozen import round_from
from ...core._hidden.sampling import SamplesByFollower, SamplingFollower
from ._rules import MAX_CARD, Referee, shuffle_label
from ._state import Drawing, Opening, Placing, State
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
    Flip,
    Flipped,
    GameEnded,
    Peek,
    Peeked,
    Reshuffled,
    RoundEnded,
    Rules,
    Setup,
    Swap,
    Swapped,
    Swung,
    deck_of,
    standard_deck,
    value,
)

if TYPE_CHECKING:
    from attrs import evolve as changed
    from attrs import evolve as changed_context
else:
    from ._rules import changed, changed_context

_PLACEHOLDER = 0  # This card takes the place of any card that the viewer has not seen.


class HiddenCards(Referee, KeepsRecords[State, Action, Event], SamplesByFollower[Event]):
    def action_of(self, state: State, event: Event) -> Action | None:
        match event:
            case Drew():
                return Draw(event.seat, event.source)
            case Swapped() | Swung():
                return Swap(event.seat, event.slot)
            case Discarded():
                return Discard(event.seat)
            case Flipped():
                return Flip(event.seat, event.slot)
            case Peeked():
                return Peek(event.seat, event.slot)
            case Reshuffled():
                return Draw(state.phase.seat, "deck") if type(state.phase) is Drawing else None
            case Setup() | Dealt() | RoundEnded() | GameEnded():
                return None
            case _:
                assert_never(event)

    def is_shuffle_of(self, state: State, event: Event, due: Event) -> bool:
        if type(event) is Dealt and type(due) is Dealt and event.grids and event.deck:
            differs_only_in_cards = (
                attrs.evolve(event, grids=due.grids, discard=due.discard, deck=due.deck) == due
            )
            has_full_grids = [len(grid) for grid in event.grids] == [6] * state.players
            cards = Counter(chain(*event.grids, [event.discard], event.deck))
            return differs_only_in_cards and has_full_grids and cards == Counter(deck_of(state.rules))
        if type(event) is Reshuffled and type(due) is Reshuffled:
            return event.deck_size == due.deck_size and Counter(event.deck) == Counter(due.deck)
        return False

    def follower(self, seat: int | None) -> Follower[State, Event]:
        return _Follower(self, seat)


class _Shuffle:
    """What the viewer knows about the result of one shuffle."""

    def __init__(self, cards: Cards | None, size: int) -> None:
        self.cards = cards  # The cards that were shuffled, or `None` if the deck is secret.
        self.seen: list[Card | None] = [None] * size  # The card at each position, if the viewer has seen it.
        self._order: list[Card] = [_PLACEHOLDER] * size  # The same list, with placeholders instead of `None`.
        # A cache for sampling: the positions that have not been seen, and the cards that must fill them.
        self._unseen: tuple[list[int], list[Card]] | None = None

    def see(self, position: int, card: Card) -> None:
        self.seen[position] = self._order[position] = card
        self._unseen = None

    def known_order(self) -> Cards:
        """The shuffled cards, with a placeholder for each one that has not been seen."""
        return tuple(self._order)

    def sample_order(self, deck: Cards, rng: Random) -> Cards:
        """A random order that agrees with what was seen. `deck` is used only if the real one is secret."""
        if self.cards is None:
            return tuple(fill_unseen(self.seen, deck, rng))
        if self._unseen is None:
            gaps = [position for position, card in enumerate(self.seen) if card is None]
            left = Counter(self.cards) - Counter(card for card in self.seen if card is not None)
            self._unseen = gaps, list(left.elements())
        gaps, unseen_cards = self._unseen
        order, random = self._order.copy(), rng.random
        # Sorting by random keys is three times as fast as `rng.shuffle`.
        for position, card in zip(gaps, sorted(unseen_cards, key=lambda _: random()), strict=True):
            order[position] = card
        return tuple(order)


@frozen
class _KnownShuffles(Chance):
    """Replaces the game's randomness. A shuffle gives the cards that were seen, and placeholders."""

    shuffles: dict[str, _Shuffle] = field(factory=dict, eq=False)

    def shuffle(self, label: str, items: Sequence[Any]) -> tuple[Any, ...]:
        return self.shuffles[label].known_order() if label in self.shuffles else (_PLACEHOLDER,) * len(items)


class _Follower(SamplingFollower[State, Event]):
    """Traces each card that the viewer sees back to its position in a shuffle."""

    rules: ClassVar = {
        "dealt": "PS-2.2",
        "dealt.starter": "PS-7.3",
        "flipped": "PS-3.1",
        "reshuffled": "PS-5.2",
        "drew": "PS-4.1",
        "drew.card": "PS-4.4",
        "peeked": "PS-9.3",
        "swapped": "PS-4.2",
        "swung": "PS-9.6",
        "discarded": "PS-4.2",
        "round_ended": "PS-6.1",
        "round_ended.sums": "PS-6.2",
        "round_ended.winners": "PS-6.2",
        "game_ended": "PS-7.1",
    }
    required: ClassVar = {
        "dealt": ("discard",),
        "flipped": ("seat", "slot", "card"),
        "drew": ("seat", "source"),
        "peeked": ("seat", "slot"),
        "swapped": ("seat", "slot"),
        "swung": ("seat", "slot"),
        "discarded": ("seat",),
    }

    def first_state(self, setup: Setup) -> State:
        self._shuffles: dict[str, _Shuffle] = {}
        self._rules, self._is_deck_secret = setup.rules, setup.rules.deck == ()
        # The cards that a secret deck must hold: of each card, the most copies that one shuffle has shown.
        self._known_cards: Counter[Card] = Counter()
        rules = setup.rules
        if self._is_deck_secret:  # Any legal deck will do until the first deal shows the real size.
            rules = attrs.evolve(rules, deck=(_PLACEHOLDER,) * (6 * self.game.max_players + 2))
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        context = changed_context(state.context, chance=_KnownShuffles("", None, self._shuffles))
        return changed(state, context=context)

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event, is_placing = entry.event, type(state.phase) is Placing
        match event:
            case Dealt():
                return self._dealt(state, entry)
            case Drew() | Reshuffled() if type(state.phase) is Drawing:
                return self._drew(state, entry)
            case Flipped() if type(state.phase) is Opening and event.slot in SLOTS:
                self._see_slot(state, event.seat, event.slot, lambda: event.card)
            case Peeked() if is_placing and event.slot in SLOTS:
                self._see_held_card(state, lambda: "elephant")  # PS-9.4: only an elephant allows a peek.
                if event.seat == self.seat:
                    self._see_slot(state, event.seat, event.slot, partial(entry.need, "card"))
            case Swapped() if is_placing and event.slot in SLOTS:
                self._see_held_card(state, partial(entry.need, "card"))
                self._see_slot(state, event.seat, event.slot, partial(entry.need, "discarded"))
            case Swung() if is_placing and event.slot in SLOTS:
                self._see_held_card(state, lambda: "tarzan")
                for step, seat in enumerate(round_from(event.seat, state.players)):
                    read_card = partial(_card_in_field, entry, "moved", (state.players,), (step,))
                    self._see_slot(state, seat, event.slot, read_card)
            case Discarded() if is_placing:
                self._see_held_card(state, partial(entry.need, "card"))
            case RoundEnded():
                for seat, slot in product(range(state.players), SLOTS):
                    read_card = partial(_card_in_field, entry, "grids", (state.players, 6), (seat, slot))
                    self._see_slot(state, seat, slot, read_card)
            case _:
                return state
        return _with_cards_from(state, self._known_order)

    def _known_order(self, label: str) -> Cards:
        return self._shuffles[label].known_order()

    def _dealt(self, state: State, entry: Entry[Event]) -> State:
        context = state.context
        if self._is_deck_secret and not context.round:
            size = 6 * context.players + 1 + entry.need("deck_size")
            if not 6 * context.players + 2 <= size <= MAX_ITEMS:
                raise impossible("PS-1.4", f"No deck can have {size} cards at this table.")
            context = attrs.evolve(context, rules=attrs.evolve(context.rules, deck=(_PLACEHOLDER,) * size))
        deck, label = deck_of(context.rules), shuffle_label(context.round + 1)
        self._shuffles[label] = _Shuffle(None if self._is_deck_secret else deck, len(deck))
        self._see(label, 6 * context.players, partial(entry.need, "discard"))
        return attrs.evolve(state, context=context)

    def _drew(self, state: State, entry: Entry[Event]) -> State:
        event, context = entry.event, state.context
        if type(event) is Drew and event.source == "discard":
            return state
        if state.deck:
            label = shuffle_label(context.round, context.reshuffles)
        else:  # PS-5.1: this draw reshuffles the discards.
            label = shuffle_label(context.round, context.reshuffles + 1)
            pile = state.discards[:-1]
            self._shuffles.setdefault(label, _Shuffle(pile, len(pile)))
        if type(event) is not Drew or event.seat != self.seat:  # PS-4.4
            return state
        # The deck is the end of its shuffle. If it is empty, the position is 0: the top of the reshuffle.
        self._see(label, -len(state.deck), partial(entry.need, "card"))
        return _with_cards_from(state, self._known_order)

    def _see_slot(self, state: State, seat: int, slot: int, read_card: Callable[[], Card]) -> None:
        self._see(shuffle_label(state.context.round), 6 * seat + slot, read_card)

    def _see_held_card(self, state: State, read_card: Callable[[], Card]) -> None:
        if type(state.phase) is Placing and state.phase.source == "deck":
            label = shuffle_label(state.context.round, state.context.reshuffles)
            self._see(label, -len(state.deck) - 1, read_card)  # The card lay just above the current deck.

    def _see(self, label: str, position: int, read_card: Callable[[], Card]) -> None:
        """Record the card at a position in a shuffle, and check that the deck can hold it.

        A record may leave out a card that was seen before, so `read_card` is called only for a new one.
        """
        shuffle = self._shuffles[label]
        if shuffle.seen[position] is not None:
            return
        card = read_card()
        shuffle.see(position, card)
        copies = shuffle.seen.count(card)
        if shuffle.cards is None:
            self._add_to_secret_deck(card, copies, deck_size=len(shuffle.seen))
        elif copies > (supply := shuffle.cards.count(card)):
            raise impossible(
                "PS-1.5", f"This is copy {copies} of the card {card}, but {supply} went into the shuffle."
            )

    def _add_to_secret_deck(self, card: Card, copies: int, deck_size: int) -> None:
        self._known_cards[card] = max(self._known_cards[card], copies)
        if abs(value(card)) > MAX_CARD or (isinstance(card, str) and self._rules.edition == "basic"):
            raise impossible("PS-1.4", f"No deck of this edition has the card {card}.")
        if self._known_cards.total() > deck_size:
            raise impossible("PS-1.5", f"One deck of {deck_size} cannot hold the cards of all rounds.")

    def _sample_rules(self, rng: Random) -> Rules:
        """The game's options. A secret deck is replaced by a random one with all the cards seen so far."""
        if not self._is_deck_secret:
            return self._rules
        spare = len(self._shuffles[shuffle_label(1)].seen) - self._known_cards.total()
        deck = (*self._known_cards.elements(), *rng.choices(standard_deck(self._rules.edition), k=spare))
        return attrs.evolve(self._rules, deck=deck)

    def deal(self, rng: Random) -> tuple[Rules, dict[str, Cards]]:
        rules = self._sample_rules(rng)
        deck = deck_of(rules)
        return rules, {label: shuffle.sample_order(deck, rng) for label, shuffle in self._shuffles.items()}

    def sample(self, state: State, rng: Random) -> State:
        rules = self._sample_rules(rng)
        context = changed_context(state.context, rules=rules, chance=Chance(str(rng.getrandbits(128))))
        state, deck = changed(state, context=context), deck_of(rules)
        return _with_cards_from(state, lambda label: self._shuffles[label].sample_order(deck, rng))


def _with_cards_from(state: State, order_of: Callable[[str], Cards]) -> State:
    """The state with new face-down cards, deck and held card. `order_of` gives a shuffle by its label."""
    context, phase = state.context, state.phase
    order = order_of(shuffle_label(context.round))
    dealt = tuple([order[start : start + 6] for start in range(0, 6 * context.players, 6)])
    if context.reshuffles:
        order = order_of(shuffle_label(context.round, context.reshuffles))
    top = len(order) - len(state.deck)
    if type(phase) is Placing and phase.source == "deck":
        phase = Placing(phase.seat, order[top - 1], "deck", phase.has_peeked)
    return changed(state, context=changed_context(context, dealt=dealt), phase=phase, deck=order[top:])


def _card_in_field(entry: Entry[Event], name: str, sizes: tuple[int, ...], indexes: tuple[int, ...]) -> Any:
    """One card from a field that is a list, or a list of lists. Each level must have its size in `sizes`."""
    item = entry.need(name)
    for size, index in zip(sizes, indexes, strict=True):
        if len(item) != size:
            raise impossible("PS-2.1", f'In "{name}", a list has {len(item)} entries instead of {size}.')
        item = item[index]
    return item
