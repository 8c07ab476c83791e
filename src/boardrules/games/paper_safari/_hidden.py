"""Working back from events: to the actions behind them, and to a deal that agrees with what a viewer saw."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, product
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, assert_never

import attrs
from attrs import define, field, frozen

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

_BLANK = 0  # Stands in for a card that the viewer has not seen.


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
            is_same = attrs.evolve(event, grids=due.grids, discard=due.discard, deck=due.deck) == due
            cards = Counter(chain(*event.grids, [event.discard], event.deck))
            return (
                is_same
                and [*map(len, event.grids)] == [6] * state.players
                and cards == Counter(deck_of(state.rules))
            )
        if type(event) is Reshuffled and type(due) is Reshuffled:
            return event.deck_size == due.deck_size and Counter(event.deck) == Counter(due.deck)
        return False

    def follower(self, seat: int | None) -> Follower[State, Event]:
        return _Follower(self, seat)


@define
class _Shuffle:
    """The cards that went into a shuffle, or `None` for a secret deck, and those seen in it."""

    cards: Cards | None
    seen: list[Card | None]
    blanks: list[Card] = field(default=attrs.Factory(lambda self: [_BLANK] * len(self.seen), takes_self=True))
    """The same as `seen`, with stand-ins."""
    _unseen: tuple[list[int], list[Card]] | None = None
    """Once a sample needs them, the places at which nothing was seen, and the cards that lie in them."""

    def see(self, place: int, card: Card) -> Card:
        self.seen[place] = self.blanks[place] = card
        self._unseen = None
        return card

    def blanked(self) -> Cards:
        return tuple(self.blanks)

    def filled(self, deck: Cards, rng: Random) -> Cards:
        """An order that it may have had."""
        if self.cards is None:
            return tuple(fill_unseen(self.seen, deck, rng))
        if self._unseen is None:
            cards = Counter(self.cards) - Counter(card for card in self.seen if card is not None)
            self._unseen = (
                [place for place, card in enumerate(self.seen) if card is None],
                [*cards.elements()],
            )
        order, (gaps, unseen), random = self.blanks.copy(), self._unseen, rng.random
        # Sorting by random keys is three times as quick as `rng.shuffle`.
        for place, card in zip(gaps, sorted(unseen, key=lambda _: random()), strict=True):
            order[place] = card
        return tuple(order)


@frozen
class _Blanks(Chance):
    """Shuffles that give what has been seen of them, and blanks for the rest."""

    shuffles: dict[str, _Shuffle] = field(factory=dict, eq=False)

    def shuffle(self, label: str, items: Sequence[Any]) -> tuple[Any, ...]:
        return self.shuffles[label].blanked() if label in self.shuffles else (_BLANK,) * len(items)


class _Follower(SamplingFollower[State, Event]):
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
        self._rules, self._is_secret = setup.rules, setup.rules.deck == ()
        self._least: Counter[Card] = Counter()  # What a secret deck must hold, to suit every round.
        if self._is_secret:
            setup = attrs.evolve(
                setup, rules=attrs.evolve(setup.rules, deck=(_BLANK,) * (6 * self.game.max_players + 2))
            )
        state: State = self.game.from_events([attrs.evolve(setup, seed="", deal=None)])
        return attrs.evolve(
            state, context=attrs.evolve(state.context, chance=_Blanks("", None, self._shuffles))
        )

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event, holds = entry.event, type(state.phase) is Placing
        match event:
            case Dealt():
                return self._dealt(state, entry)
            case Drew() | Reshuffled() if type(state.phase) is Drawing:
                return self._drew(state, entry)
            case Flipped() if type(state.phase) is Opening and event.slot in SLOTS:
                self._see_slot(state, event.seat, event.slot, lambda: event.card)
            case Peeked() if holds and event.slot in SLOTS:
                self._see_hand(state, lambda: "elephant")  # PS-9.4: the peek gives the elephant away.
                if event.seat == self.seat:
                    self._see_slot(state, event.seat, event.slot, partial(entry.need, "card"))
            case Swapped() if holds and event.slot in SLOTS:
                self._see_hand(state, partial(entry.need, "card"))
                self._see_slot(state, event.seat, event.slot, partial(entry.need, "discarded"))
            case Swung() if holds and event.slot in SLOTS:
                self._see_hand(state, lambda: "tarzan")
                for step, seat in enumerate(round_from(event.seat, state.players)):
                    self._see_slot(
                        state, seat, event.slot, partial(_item, entry, "moved", (state.players,), (step,))
                    )
            case Discarded() if holds:
                self._see_hand(state, partial(entry.need, "card"))
            case RoundEnded():
                for place in product(range(state.players), SLOTS):
                    self._see_slot(state, *place, partial(_item, entry, "grids", (state.players, 6), place))
            case _:
                return state
        return _holding(state, lambda label: self._shuffles[label].blanked())

    def _dealt(self, state: State, entry: Entry[Event]) -> State:
        context = state.context
        if self._is_secret and not context.round:
            size = 6 * context.players + 1 + entry.need("deck_size")
            if not 6 * context.players + 2 <= size <= MAX_ITEMS:
                raise impossible("PS-1.4", f"No deck can have {size} cards at this table.")
            context = attrs.evolve(context, rules=attrs.evolve(context.rules, deck=(_BLANK,) * size))
        deck, label = deck_of(context.rules), shuffle_label(context.round + 1)
        self._shuffles[label] = _Shuffle(None if self._is_secret else deck, [None] * len(deck))
        self._see(label, 6 * context.players, partial(entry.need, "discard"))
        return attrs.evolve(state, context=context)

    def _drew(self, state: State, entry: Entry[Event]) -> State:
        event, context = entry.event, state.context
        if type(event) is Drew and event.source == "discard":
            return state
        label, pile = shuffle_label(context.round, context.reshuffles + (not state.deck)), state.discards[:-1]
        if not state.deck:
            self._shuffles.setdefault(label, _Shuffle(pile, [None] * len(pile)))
        if type(event) is not Drew or event.seat != self.seat:  # PS-4.4
            return state
        self._see(label, -len(state.deck), partial(entry.need, "card"))
        return _holding(state, lambda label: self._shuffles[label].blanked())

    def _see_slot(self, state: State, seat: int, slot: int, shown: Callable[[], Card]) -> None:
        self._see(shuffle_label(state.context.round), 6 * seat + slot, shown)

    def _see_hand(self, state: State, shown: Callable[[], Card]) -> None:
        if type(state.phase) is Placing and state.phase.source == "deck":
            self._see(
                shuffle_label(state.context.round, state.context.reshuffles), -len(state.deck) - 1, shown
            )

    def _see(self, label: str, place: int, shown: Callable[[], Card]) -> None:
        """Note the card at a place in a shuffle. If it was seen before, the line need not say it again."""
        shuffle = self._shuffles[label]
        if shuffle.seen[place] is not None:
            return
        card = shuffle.see(place, shown())
        copies = shuffle.seen.count(card)
        if shuffle.cards is None:
            self._least[card] = max(self._least[card], copies)
            if abs(value(card)) > MAX_CARD or (isinstance(card, str) and self._rules.edition == "basic"):
                raise impossible("PS-1.4", f"No deck of this edition has the card {card}.")
            if self._least.total() > len(shuffle.seen):
                raise impossible(
                    "PS-1.5", f"One deck of {len(shuffle.seen)} cannot hold the cards of all rounds."
                )
        elif copies > (supply := shuffle.cards.count(card)):
            raise impossible(
                "PS-1.5", f"This is copy {copies} of the card {card}, but {supply} went into the shuffle."
            )

    def _made_up_rules(self, rng: Random) -> Rules:
        """Any deck that holds the cards seen will do for a secret one."""
        if not self._is_secret:
            return self._rules
        spare = len(self._shuffles[shuffle_label(1)].seen) - self._least.total()
        deck = (*self._least.elements(), *rng.choices(standard_deck(self._rules.edition), k=spare))
        return attrs.evolve(self._rules, deck=deck)

    def deal(self, rng: Random) -> tuple[Rules, dict[str, Cards]]:
        rules = self._made_up_rules(rng)
        return rules, {label: each.filled(deck_of(rules), rng) for label, each in self._shuffles.items()}

    def sample(self, state: State, rng: Random) -> State:
        rules = self._made_up_rules(rng)
        context = changed_context(state.context, rules=rules, chance=Chance(str(rng.getrandbits(128))))
        return _holding(
            changed(state, context=context), lambda label: self._shuffles[label].filled(deck_of(rules), rng)
        )


def _holding(state: State, order_of: Callable[[str], Cards]) -> State:
    """The state with its face-down cards, its deck and the card in hand taken from these shuffles."""
    context, phase = state.context, state.phase
    order = order_of(shuffle_label(context.round))
    dealt = tuple([order[start : start + 6] for start in range(0, 6 * context.players, 6)])
    if context.reshuffles:
        order = order_of(shuffle_label(context.round, context.reshuffles))
    top = len(order) - len(state.deck)
    if type(phase) is Placing and phase.source == "deck":
        phase = Placing(phase.seat, order[top - 1], "deck", phase.has_peeked)
    return changed(state, context=changed_context(context, dealt=dealt), phase=phase, deck=order[top:])


def _item(entry: Entry[Event], name: str, sizes: tuple[int, ...], place: tuple[int, ...]) -> Any:
    """One card of a field that lists many."""
    item = entry.need(name)
    for size, index in zip(sizes, place, strict=True):
        if len(item) != size:
            raise impossible("PS-2.1", f'In "{name}", a list has {len(item)} entries instead of {size}.')
        item = item[index]
    return item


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
