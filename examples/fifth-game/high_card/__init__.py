"""High Card: keep your secret card or draw another, and the highest wins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from random import Random
from typing import ClassVar, TypeAlias

import attrs
from attrs import field, frozen

from boardrules import core

refuse = core.Refusals({"not_your_turn": "{seat:name} must wait: it is {turn:name}'s turn."})


@frozen
class Rules:
    cards: int = 10
    """The deck is the numbers from 1 to this."""


@frozen
class Keep(core.BaseAction):
    """Keep your card."""

    seat: int


@frozen
class Redraw(core.BaseAction):
    """Give up your card for the top of the deck."""

    seat: int


@frozen(kw_only=True)
class Setup(core.BaseSetup):
    rules: Rules
    deal: core.Deal[int] | None = field(repr=False)


@frozen
class Dealt(core.BaseEvent):
    cards: tuple[int | None, ...]  # The hands, then the deck. A viewer sees only their own card.


@frozen
class Played(core.BaseEvent):
    seat: int
    redrew: bool
    card: int | None  # The card that the seat now holds.


@frozen
class Shown(core.BaseEvent):
    hands: tuple[int, ...]


@frozen
class State:
    chance: core.Chance
    hands: tuple[int, ...]
    deck: tuple[int, ...]
    turn: int = 0


@frozen
class View:
    turn: int | None
    hands: tuple[int | None, ...]


Action: TypeAlias = Keep | Redraw
Event: TypeAlias = Setup | Dealt | Played | Shown


class HighCard(core.Game[State, Action, Event, View, Rules]):
    name, title = "high-card", "High Card"
    min_players, max_players = 2, 4

    def first_state(self, setup: Setup) -> State:
        core.check_range("cards", setup.rules.cards, 2 * setup.players, 100)  # HC-1
        deck = tuple(range(1, setup.rules.cards + 1))
        core.check_deal(setup.deal, ["deck"], deck)
        return State(setup.chance(), (0,) * setup.players, deck)

    def first_events(self, state: State) -> tuple[Event, ...]:
        return (Dealt(state.chance.shuffle("deck", state.deck)),)  # HC-1

    def decide(self, state: State, action: Action) -> tuple[Event, ...]:
        seat, players = action.seat, len(state.hands)
        if self.is_over(state):
            raise core.game_over()
        if not 0 <= seat < players:
            raise core.no_such_seat(seat)
        if seat != state.turn:
            raise refuse("not_your_turn", "HC-2", seat=seat, turn=state.turn)
        card = state.deck[0] if isinstance(action, Redraw) else state.hands[seat]
        played = Played(seat, isinstance(action, Redraw), card)
        return (played, Shown(core.replaced(state.hands, seat, card))) if seat == players - 1 else (played,)

    def evolve(self, state: State, event: Event) -> State:
        match event:
            case Dealt():
                cards, players = tuple(filter(None, event.cards)), len(state.hands)
                return attrs.evolve(state, hands=cards[:players], deck=cards[players:])
            case Played(card=int(card)):
                hands = core.replaced(state.hands, event.seat, card)
                return attrs.evolve(state, hands=hands, deck=state.deck[event.redrew :], turn=state.turn + 1)
        return state

    def view(self, state: State, seat: int | None) -> View:
        core.check_viewer(seat, len(state.hands))
        if self.is_over(state):
            return View(None, state.hands)
        return View(state.turn, _only(state.hands, seat))

    def redact(self, event: Event, seat: int | None) -> Event | None:
        match event:
            case Setup():
                return event.without_secrets()
            case Dealt():
                return Dealt(_only(event.cards, seat))
            case Played() if event.seat != seat:
                return attrs.evolve(event, card=None)
        return event

    def legal_actions(self, state: State, seat: int | core.Host) -> Sequence[Action]:
        return (Keep(state.turn), Redraw(state.turn)) if seat in self.active_seats(state) else ()

    def active_seats(self, state: State) -> tuple[int, ...]:
        return (state.turn,) if state.turn < len(state.hands) else ()

    def winners(self, state: State) -> tuple[int, ...]:
        return () if self.active_seats(state) else core.seats_with(state.hands, max(state.hands))  # HC-3

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(int(seat in self.winners(state)) for seat in range(len(state.hands)))

    # The game is complete here. The methods below are optional: for `conform`, the laws and records.

    def specs(self) -> Traversable:
        return files(__name__) / "specs"

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        for seat in range(-1, len(state.hands) + 1):
            yield from (Keep(seat), Redraw(seat))

    def listed_form(self, state: State, action: Action) -> Action | None:
        return action

    def twin(self, match: core.Match, seat: int | None, rng: Random) -> core.Match:
        """Deal the unseen cards again. A seat sees its own cards (HC-1), and finally all hands (HC-3)."""
        cards = match.events[1].cards
        seen = set() if seat is None else {cards[seat], match.state.hands[seat]}
        seen |= set(match.state.hands) if match.is_over else set()
        order = core.fill_unseen([card if card in seen else None for card in cards], cards, rng)
        return core.play_again(self, match.players, match.rules, {"deck": order}, match.actions, rng)

    def action_of(self, state: State, event: Event) -> Action | None:
        if isinstance(event, Played):
            return Redraw(event.seat) if event.redrew else Keep(event.seat)
        return None

    def is_shuffle_of(self, state: State, event: Event, due: Event) -> bool:
        return (
            isinstance(event, Dealt) and isinstance(due, Dealt) and Counter(event.cards) == Counter(due.cards)
        )

    def follower(self, seat: int | None) -> core.Follower[State, Event]:
        return Follower(self, seat)


class Follower(core.Follower[State, Event]):
    """Keeps an order of the cards that agrees with all that one viewer has seen. The rest is a guess."""

    rules: ClassVar = {"dealt": "HC-1", "played": "HC-2", "shown": "HC-3"}
    required: ClassVar = {"played": ("seat", "redrew"), "shown": ("hands",)}

    def first_state(self, setup: Setup) -> State:
        state: State = self.game.from_events([attrs.evolve(setup, seed="")])
        self._order = list(state.deck)
        self._seen: set[int] = set()  # The places in that order whose cards the viewer has seen.
        self._places = list(range(setup.players))  # The place of the card that each seat holds.
        return state

    def learn(self, state: State, told: Sequence[Event], entry: core.Entry[Event]) -> State:
        top = len(self._order) - len(state.deck)
        match entry.event:
            case Dealt():
                if self.seat is not None:
                    self._see(self._places, entry.need("cards"))
                return attrs.evolve(state, chance=core.Chance("", core.Deal({"deck": tuple(self._order)})))
            case Played(seat=seat, redrew=True):
                if seat == self.seat:
                    self._see([top], [entry.need("card")])
                self._places[seat] = top
            case Shown(hands=hands):
                self._see(self._places, hands)
        hands = tuple(self._order[place] for place in self._places)
        return attrs.evolve(state, hands=hands, deck=tuple(self._order[top:]))

    def _see(self, places: Sequence[int], cards: Sequence[int | None]) -> None:
        """Move cards to their places. If a place was seen before, the library compares the line with it."""
        for place, card in zip(places, cards, strict=False):
            if card is None or place in self._seen:
                continue
            if card not in self._order or (other := self._order.index(card)) in self._seen:
                raise core.impossible("HC-1", f"The card {card} is not in the game, or was seen elsewhere.")
            self._order[place], self._order[other] = card, self._order[place]
            self._seen.add(place)


def _only(cards: Sequence[int | None], seat: int | None) -> tuple[int | None, ...]:
    return tuple(card if place == seat else None for place, card in enumerate(cards))


GAME = HighCard()
