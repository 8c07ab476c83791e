"""Working back from events to the actions that caused them, and to a deal that fits what a viewer saw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, product
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, assert_never

import attrs

from ...core import Chance, Entry, Follower, KeepsRecords, impossible
from ...core._codec.typed import MAX_ITEMS
from ...core._game.frozen import round_from
from ...core._hidden.sampling import SamplesByFollower, SamplingFollower
from ...core._hidden.wording import player
from ._record_words import ADVICE, place_of, why_impossible
from ._rules import MAX_CARD, Referee, shuffle_label
from ._shuffles import PLACEHOLDER, KnownShuffles, Shuffle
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

    def __init__(self, game: Any, seat: int | None) -> None:
        super().__init__(game, seat)
        # For messages: for each seat and slot, the lines of this round that showed a card there.
        self._lines: defaultdict[tuple[int, int], list[int]] = defaultdict(list)

    def first_state(self, setup: Setup) -> State:
        self._shuffles: dict[str, Shuffle] = {}
        self._rules, self._is_deck_secret = setup.rules, setup.rules.deck == ()
        # The cards that a secret deck must hold: of each card, the most copies that one shuffle has shown.
        self._known_cards: Counter[Card] = Counter()
        self._known_total = 0
        self._supply = None if self._is_deck_secret else Counter(deck_of(setup.rules))
        rules = setup.rules
        if self._is_deck_secret:  # Any legal deck will do until the first deal shows the real size.
            rules = attrs.evolve(rules, deck=(PLACEHOLDER,) * (6 * self.game.max_players + 2))
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        context = changed_context(state.context, chance=KnownShuffles("", None, self._shuffles))
        return changed(state, context=context)

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event, is_placing = entry.event, type(state.phase) is Placing
        match event:
            case Dealt():
                return self._dealt(state, entry)
            case Drew() | Reshuffled() if type(state.phase) is Drawing:
                return self._drew(state, entry)
            case Flipped() if type(state.phase) is Opening and event.slot in SLOTS:
                self._see_slot(state, event.seat, event.slot, entry, "card")
            case Peeked() if is_placing and event.slot in SLOTS:
                self._see_held_card(state, entry, "elephant")  # PS-9.4: only an elephant allows a peek.
                if event.seat == self.seat:
                    self._see_slot(state, event.seat, event.slot, entry, "card")
            case Swapped() if is_placing and event.slot in SLOTS:
                self._see_held_card(state, entry)
                self._see_slot(state, event.seat, event.slot, entry, "discarded")
            case Swung() if is_placing and event.slot in SLOTS:
                self._see_held_card(state, entry, "tarzan")
                for number, seat in enumerate(round_from(event.seat, state.players), 1):
                    self._see_slot(state, seat, event.slot, entry, "moved", number)
            case Discarded() if is_placing:
                self._see_held_card(state, entry)
            case RoundEnded():
                for seat, slot in product(range(state.players), SLOTS):
                    self._see_slot(state, seat, slot, entry, "grids", seat + 1, slot + 1)
            case _:
                return state
        return _with_cards_from(state, self._known_order)

    def standard_form(self, event: Event) -> Event:
        if type(event) is Setup:
            return attrs.evolve(event, rules=attrs.evolve(event.rules, deck=deck_of(event.rules)))
        return event

    def place_of(self, entry: Entry[Event], path: Sequence[Any]) -> str:
        def last_line(seat: int, slot: int) -> int | None:
            return max((line for line in self._lines[seat, slot] if 0 < line < entry.line), default=None)

        return place_of(entry.event, path, self.player_names, last_line) or super().place_of(entry, path)

    def advice_on(self, state: State, entry: Entry[Event], topic: str) -> str:
        return ADVICE.get(topic, "")

    def _known_order(self, label: str) -> Cards:
        return self._shuffles[label].known_order()

    def _dealt(self, state: State, entry: Entry[Event]) -> State:
        context = state.context
        if self._is_deck_secret and not context.round:
            size = 6 * context.players + 1 + entry.need("deck_size")
            if not 6 * context.players + 2 <= size <= MAX_ITEMS:
                raise impossible(
                    "PS-1.4", f"No deck can have {size} cards at this table. {ADVICE['dealt.deck_size']}"
                )
            context = attrs.evolve(context, rules=attrs.evolve(context.rules, deck=(PLACEHOLDER,) * size))
        label = shuffle_label(context.round + 1)
        self._shuffles[label] = Shuffle(self._supply, len(deck_of(context.rules)))
        self._see(label, 6 * context.players, entry, ["discard"])
        self._lines.clear()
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
            self._shuffles.setdefault(label, Shuffle(Counter(pile), len(pile)))
        if type(event) is not Drew or event.seat != self.seat:  # PS-4.4
            return state
        # The deck is the end of its shuffle. If it is empty, the position is 0: the top of the reshuffle.
        self._see(label, -len(state.deck), entry, ["card"])
        return _with_cards_from(state, self._known_order)

    def _see_slot(self, state: State, seat: int, slot: int, entry: Entry[Event], *path: Any) -> None:
        self._see(shuffle_label(state.context.round), 6 * seat + slot, entry, path)
        self._lines[seat, slot].append(entry.line)

    def _see_held_card(self, state: State, entry: Entry[Event], implied: Card | None = None) -> None:
        """See the card that was drawn. It is the line's `card`, unless the type of the line implies it."""
        if type(state.phase) is Placing and state.phase.source == "deck":
            label = shuffle_label(state.context.round, state.context.reshuffles)
            position = -len(state.deck) - 1  # The card lay just above the current deck.
            self._see(label, position, entry, ["type" if implied else "card"], implied)

    def _see(
        self, label: str, position: int, entry: Entry[Event], path: Sequence[Any], implied: Card | None = None
    ) -> None:
        """Record the card at a position in a shuffle, and check that the deck can hold it.

        A record may leave out a card that was seen before, so only a new one is read from `path` in the line.
        """
        shuffle = self._shuffles[label]
        position %= shuffle.size
        if position in shuffle.seen:
            return
        card = implied or self._card_at(entry, path)
        shuffle.see(position, card)
        copies = shuffle.copies[card]
        if shuffle.supply is not None:
            if copies > shuffle.supply[card]:
                is_reshuffle = shuffle.supply is not self._supply
                reason = why_impossible(card, shuffle.supply[card], self._rules, is_reshuffle)
                raise impossible("PS-1.5", f"{self.place_of(entry, path)}: {reason}")
            return
        if abs(value(card)) > MAX_CARD or (isinstance(card, str) and self._rules.edition == "basic"):
            raise impossible(
                "PS-1.4", f"{self.place_of(entry, path)}: {why_impossible(card, 0, self._rules)}"
            )
        if copies > self._known_cards[card]:
            self._known_cards[card] += 1
            self._known_total += 1
        if self._known_total > shuffle.size:
            reason = f"With this card, the rounds show more cards than one deck of {shuffle.size} can hold."
            advice = 'Check the card, and the "deck_size" of round 1.'
            raise impossible("PS-1.5", f"{self.place_of(entry, path)}: {reason} {advice}")

    def _card_at(self, entry: Entry[Event], path: Sequence[Any]) -> Any:
        """The card at a place in a line. A list has an item for each seat, and a grid has six cards."""
        name, *numbers = path
        item = entry.need(name)
        for depth, number in enumerate(numbers):
            if len(item) != (size := 6 if depth else len(self.player_names)):
                whose = f"{player(self.player_names, numbers[0] - 1)}'s grid" if depth else "The list"
                each = "slot" if depth else "player"
                message = (
                    f'{whose} in "{name}" needs {size} entries, one for each {each}, but has {len(item)}.'
                )
                raise impossible("PS-2.1", message)
            item = item[number - 1]
        return item

    def _sample_rules(self, rng: Random) -> Rules:
        """The game's options. A secret deck is replaced by a random one with all the cards seen so far."""
        if not self._is_deck_secret:
            return self._rules
        spare = self._shuffles[shuffle_label(1)].size - self._known_total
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
