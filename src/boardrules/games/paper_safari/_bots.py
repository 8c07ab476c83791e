"""A bot that plays a sensible game, and the action ids and observations for bots that learn."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from random import Random

from attrs import evolve

from ...core import Bot, Decision, Encoder, Encodes, HasBots, Sight, check_range, one_hot, replaced, sampler
from ...core._game.encoding import PackingEncoder, from_latest, packed
from ...core._game.frozen import round_from
from ._hidden import follow_discards
from ._rules import Referee, standard_sum
from ._search import HIDDEN, Sketch, worth_of
from ._state import Grid
from ._values import (
    SLOTS,
    Action,
    Card,
    Cards,
    Dealt,
    Discard,
    Draw,
    Edition,
    Event,
    Flip,
    Peek,
    Rules,
    Setup,
    Swap,
    View,
    standard_deck,
    value,
)

# After this many of its own turns in a round the bot hurries, so that cautious bots cannot circle for ever.
_PATIENCE = 12
_AVERAGE = 4400  # Of either standard deck, near enough, in thousandths.


class Bots(Referee, HasBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        # The last is the one that `play` seats.
        return {"search": partial(Search, self), "heuristic": partial(Heuristic, self)}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(players, rules)


class Heuristic:
    """Keeps what lowers its expected sum, and shows its sixth card only when it expects to be lowest."""

    _WORTH_TAKING = 2.5  # What the top discard must gain.

    def __init__(self, game: Referee, rng: Random, *, reaction_ms: int = 1000) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        self._game, self._rng, self._reaction_ms = game, rng, reaction_ms
        self._round = self._turns = 0
        self._has_house_rule = type(game).sum_of is not Referee.sum_of

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action]:
        return Decision(self._choose(sight), self._reaction_ms)

    def _choose(self, sight: Sight[Action, Event, View]) -> Action:
        view, legal = sight.view, sight.legal_actions
        if view.round != self._round:
            self._round, self._turns = view.round, 0
        if view.phase == "opening":
            return self._rng.choice(legal)
        if view.held is None:
            self._turns += 1
            assert view.discard is not None
            swaps = [Swap(sight.seat, slot) for slot in range(6)]
            best = max(self._gain(view, swap, view.discard) for swap in swaps)
            return Draw(
                sight.seat, "discard" if best > self._WORTH_TAKING and self._turns < _PATIENCE else "deck"
            )
        for action in legal:
            if isinstance(action, Peek) and view.peeked[action.slot] is None:
                return action
        card = view.held
        placings = [action for action in legal if isinstance(action, Swap | Discard)]
        return max(placings, key=lambda action: self._gain(view, action, card))

    def _gain(self, view: View, action: Swap | Discard, card: Card) -> float:
        if isinstance(action, Discard):
            return 0
        shown = view.grids[action.seat]
        known = tuple(
            peeked if face is None else face for face, peeked in zip(shown, view.peeked, strict=True)
        )
        after = self._expected(replaced(known, action.slot, card), view)
        gain = self._expected(known, view) - after
        if shown[action.slot] is not None:
            return gain
        if self._turns >= _PATIENCE:
            return gain + 100
        if shown.count(None) > 1:
            return gain
        rivals = [grid for seat, grid in enumerate(view.grids) if seat != action.seat]
        is_ahead = all(after + 1.5 * grid.count(None) < self._expected(grid, view) for grid in rivals)
        return gain + (100 if is_ahead else -100)

    def _expected(self, grid: Grid, view: View) -> float:
        """The sum, with an average card in each unknown slot."""
        if self._has_house_rule:  # Nothing is known of it, so try it out.
            from statistics import fmean  # It is slow to import, and only house rules need it.

            rules = Rules(edition=view.edition, tokens_to_win=view.tokens_to_win)
            grids = (
                tuple(other if card is None else card for card, other in zip(grid, filling, strict=True))
                for filling in _fillings(view.edition)
            )
            return fmean(self._game.sum_of(cards, rules) for cards in grids)
        # In thousandths, with a different remainder for each slot, so that unknown cards never pair.
        cards = tuple(
            _AVERAGE + 1 + slot if card is None else card if card == "wild" else value(card) * 1000
            for slot, card in enumerate(grid)
        )
        return standard_sum(cards, view.edition) / 1000


class Search(Heuristic):
    """Once anyone is a card from ending the round, tries its options on `samples` possible deals.

    Until then it plays as `heuristic` does, since luck hides the small gains that a search might find.
    """

    _WORTH_TAKING = 1.5

    def __init__(self, game: Referee, rng: Random, *, samples: int = 300, reaction_ms: int = 1000) -> None:
        super().__init__(game, rng, reaction_ms=reaction_ms)
        check_range("samples", samples, 1)
        self._samples = samples
        self._story: list[Event] = []

    def _choose(self, sight: Sight[Action, Event, View]) -> Action:
        self._follow(sight.events)
        usual, view, legal = super()._choose(sight), sight.view, sight.legal_actions
        is_near_end = any(grid.count(None) == 1 for grid in view.grids)
        if not is_near_end or isinstance(usual, Peek) or self._turns >= _PATIENCE:
            return usual
        choices = [usual, *(legal if view.held is None else self._placings(view, legal, view.held))]
        choices = list(dict.fromkeys(choices))
        if len(choices) == 1:
            return usual
        sample = partial(sampler(self._game, self._story, sight.seat), self._rng)
        worth = cache(partial(self._worth, view)) if self._has_house_rule else worth_of
        return Sketch(self._game, worth, view.edition == "full").best(choices, sample, self._samples)

    def _worth(self, view: View, card: Card) -> float:
        """What a card adds to a sum under a house rule, found by trying it out."""
        return HIDDEN + self._expected((card, *[None] * 5), view) - self._expected((None,) * 6, view)

    def _follow(self, events: Sequence[Event]) -> None:
        """Keep the latest round, told as a game of one round: nothing before it bears on how to play it."""
        for event in events:
            if isinstance(event, Dealt):
                setup = self._story[0]
                assert isinstance(setup, Setup)
                rules = evolve(setup.rules, first=event.starter, tokens_to_win=1)
                self._story = [evolve(setup, rules=rules), evolve(event, round=1)]
            else:
                self._story.append(event)

    def _placings(self, view: View, legal: Sequence[Action], card: Card) -> list[Action]:
        """The best way to turn up another card, and the best way not to."""
        turning: list[Swap | Discard] = []
        others: list[Swap | Discard] = []
        for action in legal:
            if isinstance(action, Swap) and view.grids[action.seat][action.slot] is None:
                turning.append(action)
            elif isinstance(action, Swap | Discard):
                others.append(action)
        return [
            max(each, key=lambda action: self._gain(view, action, card)) for each in (turning, others) if each
        ]


@cache
def _fillings(edition: Edition) -> list[list[Card]]:
    """Some sets of six cards, always the same."""
    return [Random(number).sample(standard_deck(edition), 6) for number in range(16)]


_KINDS: tuple[Card, ...] = (-2, *range(11), "elephant", "tarzan", "wild")
_CARD_SIZE = len(_KINDS) + 2
_PHASES = ("opening", "draw", "place", "over")


class _Encoder(PackingEncoder[Event, View]):
    """Seats are listed from the viewer round to the left, so that one policy fits every seat."""

    blank = ()  # The discard pile.

    def __init__(self, players: int, rules: Rules) -> None:
        self._players, self._turn_limit = players, rules.turn_limit
        self.size = players * (6 * (_CARD_SIZE + 1) + 2) + 8 * _CARD_SIZE + len(_PHASES) + 4 + len(_KINDS)

    def actions(self, seat: int) -> Sequence[Action]:
        flips, peeks, swaps = ([kind(seat, slot) for slot in SLOTS] for kind in (Flip, Peek, Swap))
        return (*flips, Draw(seat, "deck"), Draw(seat, "discard"), *peeks, *swaps, Discard(seat))

    def remember(self, memory: Cards, events: Sequence[Event]) -> Cards:
        pile = list(memory)
        for event in from_latest(Dealt, events):
            follow_discards(pile, event)
        return tuple(pile)

    def pack(self, view: View, pile: Cards) -> bytes:
        parts = []
        for seat in round_from(view.seat or 0, self._players):
            parts.append(_grid(view.grids[seat], view.peeked_slots[seat]))
            parts.append(_cached_packed(view.tokens[seat] / view.tokens_to_win, seat == view.turn))
        parts += map(_card, (*view.peeked, view.held, view.discard))
        parts.append(_moment(view.phase, view.source))
        turns_left = (view.turns_left or 0) / (self._turn_limit or 1)
        parts.append(_cached_packed(min(view.deck_size / 54, 1), turns_left))
        quarters = _NO_DISCARDS.copy()
        for card in pile:
            if quarters.get(card, 1) < 1:
                quarters[card] += 0.25
        parts.append(packed(*quarters.values()))
        return b"".join(parts)


_NO_DISCARDS = dict.fromkeys(_KINDS, 0.0)
_cached_packed = lru_cache(maxsize=256)(packed)


@lru_cache(maxsize=256)
def _grid(cards: Grid, peeked: tuple[int, ...]) -> bytes:
    return b"".join([_card(card) + _cached_packed(slot in peeked) for slot, card in enumerate(cards)])


@lru_cache(maxsize=256)
def _card(card: Card | None) -> bytes:
    """Which card it is, whether it is known, and its worth: a custom deck may have other numbers."""
    if card is None:
        return packed(0) * _CARD_SIZE
    return packed(*one_hot(card, _KINDS), 1, min(max(value(card) + 10, 0), 30) / 30)


@cache
def _moment(phase: str, source: str | None) -> bytes:
    return packed(*one_hot(phase, _PHASES), *one_hot(source, ("deck", "discard")))
