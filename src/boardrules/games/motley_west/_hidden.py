"""Working back from events: finding the action that caused each, and a deal that fits what a viewer saw."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Any, ClassVar, assert_never, cast

import attrs

from ...core import Entry, Follower, KeepsRecords, fill_unseen, impossible
from ...core._codec.typed import MAX_ITEMS
from ...core._hidden.sampling import SamplesByFollower, SamplingFollower
from ...core._hidden.wording import CHECK_CARD_OR_DECK, player
from ._record_words import advice_on, describe_card
from ._rules import Referee
from ._state import Playing, State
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
    GameEnded,
    Pass,
    Passed,
    Rules,
    Setup,
    Slap,
    Slapped,
    deck_of,
    standard_deck,
)


class HiddenCards(Referee, KeepsRecords[State, Action, Event], SamplesByFollower[Event]):
    def action_of(self, state: State, event: Event) -> Action | None:
        match event:
            case Slapped():
                return Slap(event.seat)
            case ArrestFailed() | Arrested():
                return Accuse(event.seat, event.suspects)
            case Flipped():
                return Flip(event.seat)
            case Passed():
                return Pass(event.seat)
            case Setup() | Dealt() | GameEnded():
                return None
            case _:
                assert_never(event)

    def is_shuffle_of(self, state: State, event: Event, due: Event) -> bool:
        if not (type(event) is Dealt and type(due) is Dealt and event.decks and event.left_over is not None):
            return False
        return (
            event.deck_size == due.deck_size
            and [len(deck) for deck in event.decks] == [due.deck_size] * state.players
            and Counter(chain(*event.decks, event.left_over)) == Counter(deck_of(state.rules))
        )

    def follower(self, seat: int | None) -> Follower[State, Event]:
        return _Follower(self, seat)


class _Follower(SamplingFollower[State, Event]):
    """Follows a record. Everyone has seen each card that was flipped, and nobody has seen any other."""

    rules: ClassVar = {
        "dealt": "MW-2.2",
        "flipped": "MW-3.1",
        "arrested": "MW-5.1",
        "arrested.suspects": "MW-9.3",
        "arrested.cards": "MW-3.3",
        "arrested.points": "MW-8.1",
        "arrested.fame": "MW-5.4",
        "arrest_failed": "MW-5.1",
        "arrest_failed.suspects": "MW-9.3",
        "arrest_failed.cards": "MW-3.3",
        "arrest_failed.penalty": "MW-6.1",
        "game_ended": "MW-7.1",
        "game_ended.scores": "MW-8.1",
        "game_ended.winners": "MW-8.2",
    }
    required: ClassVar = {
        "flipped": ("seat", "card"),
        "slapped": ("seat",),
        "arrested": ("seat", "suspects"),
        "arrest_failed": ("seat", "suspects"),
        "passed": ("seat",),
    }

    def first_state(self, setup: Setup) -> State:
        self._rules, self._is_secret = setup.rules, setup.rules.deck == ()  # A custom deck is redacted to ().
        self._unseen = Counter(deck_of(setup.rules))
        rules = attrs.evolve(setup.rules, deck=standard_deck()) if self._is_secret else setup.rules
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        self._flipped: list[list[Card]] = [[] for _ in range(setup.players)]
        self._order: list[Card] = []  # All cards in the order of their flips, with placeholders.
        self._deck_size = len(deck_of(rules)) // setup.players
        return state

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event = entry.event
        if type(event) is Dealt and self._is_secret:
            return self._learn_deck_size(state, entry.need("deck_size"))
        if type(event) is Flipped and state.phase == Playing(event.seat):
            return self._learn_flip(state, event, entry)
        return state

    def standard_form(self, event: Event) -> Event:
        if type(event) is Setup:
            return attrs.evolve(event, rules=attrs.evolve(event.rules, deck=deck_of(event.rules)))
        return event

    def place_of(self, entry: Entry[Event], path: Sequence[Any]) -> str:
        event, names = entry.event, self.player_names
        match event, path:
            case Flipped(seat=int(seat)), ["card", *within]:
                return ", ".join([f"The card that {player(names, seat)} flipped", *within])
            case Arrested(suspects=[*seats]) | ArrestFailed(suspects=[*seats]), ["cards", number, *within]:
                return ", ".join([f"The top card of {player(names, seats[number - 1])}'s pile", *within])
            case GameEnded(), ["scores", number]:
                return f"{player(names, number - 1)}'s score"
            case _:
                return super().place_of(entry, path)

    def advice_on(self, state: State, entry: Entry[Event], topic: str) -> str:
        return advice_on(state, entry.event, topic, self.player_names)

    def _learn_deck_size(self, state: State, deck_size: int) -> State:
        """Give a secret deck the right number of cards. Each is a placeholder until it is flipped."""
        self._deck_size = deck_size
        if not 0 < deck_size * state.players <= MAX_ITEMS:
            raise impossible("MW-1.5", f"No deck gives each player {deck_size} cards.")
        rules = attrs.evolve(state.rules, deck=(standard_deck()[0],) * (deck_size * state.players))
        return attrs.evolve(state, context=attrs.evolve(state.context, rules=rules))

    def _learn_flip(self, state: State, event: Flipped, entry: Entry[Event]) -> State:
        """Make the card that was seen the next one to be flipped."""
        card = event.card
        if type(card) is Bounty and (card.shows == "gun") != (card.color is None):
            reason = 'A bounty for a hat or a scarf needs a "color", and a bounty for a gun has none.'
            raise impossible("MW-1.3", f"{self.place_of(entry, ['card'])}: {reason}")
        if not self._is_secret and not self._unseen[card]:
            raise impossible("MW-1.6", f"{self.place_of(entry, ['card'])}: {self._why_none_is_left(card)}")
        self._unseen[card] -= 1
        self._flipped[event.seat].append(card)
        # All states share one list, because a copy of the whole deck for each flip would take quadratic time.
        self._order = self._order or list(state.context.order)
        self._order[state.piles.flips] = card
        return attrs.evolve(state, context=attrs.evolve(state.context, order=cast(Cards, self._order)))

    def _why_none_is_left(self, card: Card) -> str:
        if copies := deck_of(self._rules).count(card):
            return (
                f"It is {describe_card(card)}. The deck has only {copies}, which earlier lines have shown. "
                "Check this card and those lines."
            )
        return f"It is {describe_card(card)}, but the deck has no such card. {CHECK_CARD_OR_DECK}"

    def deal(self, rng: Random) -> tuple[Rules, dict[str, list[Card]]]:
        """Options and a deal that agree with the flips so far. The cards that nobody has seen are random."""
        seen: list[Card | None] = []  # The seats' decks, one after another, with `None` for an unseen card.
        for cards in self._flipped:  # MW-2.2
            seen += [*cards, *[None] * (self._deck_size - len(cards))]
        rules = self._rules
        if self._is_secret:  # With a secret deck, the number of undealt cards is secret too.
            undealt = rng.randrange(len(self._flipped))
            size = min(len(seen) + undealt, MAX_ITEMS)
            known = list(chain(*self._flipped))
            rules = attrs.evolve(rules, deck=(*known, *rng.choices(standard_deck(), k=size - len(known))))
        deck = deck_of(rules)
        seen += [None] * (len(deck) - len(seen))
        return rules, {"deck": fill_unseen(seen, deck, rng)}
