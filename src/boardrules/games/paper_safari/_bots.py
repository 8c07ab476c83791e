"""A bot that plays a sensible game, and the action ids and observations for bots that learn."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from math import fsum
from random import Random

from attrs import evolve

from ...core import (
    Bot,
    Decision,
    Encoder,
    Encodes,
    HasBots,
    LimitsBots,
    Sight,
    check_range,
    one_hot,
    replaced,
    sampler,
)
from ...core._game.built_in import is_replaced
from ...core._game.encoding import PackingEncoder, from_latest, packed
from ...core._game.frozen import round_from
from ._chances import Memory, Position, pile_after, why_no_chances
from ._rules import Referee, has_house_sums, standard_sum
from ._search import FACE_DOWN_WORTH, RoundSimulator, worth_of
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

# After this many of its own turns in a round, the bot turns its cards up as fast as it can. Otherwise a round
# between cautious bots might never end.
_TURNS_BEFORE_HURRY = 12
_EXPERT_TURNS_BEFORE_HURRY = 30
_AVERAGE_CARD = 4400  # About the average value in either standard deck, in thousandths of a point.
_DECISIVE = 100  # A gain that outweighs any difference between standard cards.
_SAFETY_MARGIN = 1.5  # The lead that the bot wants for each face-down card of a rival, to end a round.


class Bots(Referee, HasBots, LimitsBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        # The `play` command uses the last bot in this mapping by default.
        return {
            "search": partial(Search, self),
            "expert": partial(Expert, self),
            "heuristic": partial(Heuristic, self),
        }

    def bot_limits(self) -> Mapping[str, float]:
        """The highest settings that a `Table` allows. A move's time grows with `samples`."""
        return {"samples": 1_000}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(players, rules)


class Heuristic:
    """Keeps any card that lowers its expected sum, and ends a round only when it expects to win it."""

    _GAIN_TO_TAKE_DISCARD = 2.5  # The bot takes the top discard only if it gains more points than this.

    def __init__(self, game: Referee, rng: Random, *, reaction_ms: int = 1000) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        self._game, self._rng, self._reaction_ms = game, rng, reaction_ms
        self._round = self._turns = 0
        self._has_house_rule = has_house_sums(game)
        self._sums_need_all_grids = is_replaced(game.round_sums, Referee.round_sums)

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
            best_gain = max(self._gain(view, Swap(sight.seat, slot), view.discard) for slot in SLOTS)
            takes_discard = best_gain > self._GAIN_TO_TAKE_DISCARD and self._turns < _TURNS_BEFORE_HURRY
            return Draw(sight.seat, "discard" if takes_discard else "deck")
        for action in legal:
            if isinstance(action, Peek) and view.peeked[action.slot] is None:
                return action
        card = view.held
        placings = [action for action in legal if isinstance(action, Swap | Discard)]
        return max(placings, key=lambda action: self._gain(view, action, card))

    def _gain(self, view: View, action: Swap | Discard, card: Card) -> float:
        """How good it is to place a card in this way: mainly, by how much the expected sum falls."""
        if isinstance(action, Discard):
            return 0
        face_up = view.grids[action.seat]
        known = tuple(
            peeked if shown is None else shown for shown, peeked in zip(face_up, view.peeked, strict=True)
        )
        new_grid = replaced(known, action.slot, card)
        gain = self._own_sum(known, view) - self._own_sum(new_grid, view)
        if face_up[action.slot] is not None:
            return gain
        if self._turns >= _TURNS_BEFORE_HURRY:
            return gain + _DECISIVE
        if face_up.count(None) > 1:
            return gain
        # This swap turns up the last card, and so ends the round.
        grids = replaced(view.grids, action.seat, new_grid)
        sums = [self._expected_sum(grids, seat, action.seat, view) for seat in range(len(grids))]
        is_ahead = all(
            sums[action.seat] + _SAFETY_MARGIN * grid.count(None) < sums[seat]
            for seat, grid in enumerate(grids)
            if seat != action.seat
        )
        return gain + _DECISIVE if is_ahead else gain - _DECISIVE

    def _own_sum(self, grid: Grid, view: View) -> float:
        """The bot's expected sum with this grid, if the next seat ends the round."""
        if not self._has_house_rule:
            return _average_sum(grid, view.edition)
        seat = view.seat or 0
        return self._sampled_sum(replaced(view.grids, seat, grid), seat, (seat + 1) % len(view.grids), view)

    def _expected_sum(self, grids: tuple[Grid, ...], seat: int, closer: int, view: View) -> float:
        """A seat's expected sum, if `closer` ends the round with these grids."""
        if not self._has_house_rule:
            return _average_sum(grids[seat], view.edition)
        return self._sampled_sum(grids, seat, closer, view)

    def _sampled_sum(self, grids: tuple[Grid, ...], seat: int, closer: int, view: View) -> float:
        """We cannot analyse a house rule, so we average its sums with sample cards in the unknown slots."""
        rules = Rules(edition=view.edition, tokens_to_win=view.tokens_to_win)
        samples, sums = _sample_grids(view.edition), []
        for number, sample in enumerate(samples):
            if self._sums_need_all_grids:  # Each seat gets a different sample.
                full = (_filled(grid, samples[(number + n) % len(samples)]) for n, grid in enumerate(grids))
                sums.append(self._game.round_sums(tuple(full), closer, rules)[seat])
            else:
                sums.append(self._game.sum_of(_filled(grids[seat], sample), rules))
        return fsum(sums) / len(sums)


def _filled(grid: Grid, sample: Sequence[Card]) -> Cards:
    """The grid, with the sample's card in each unknown slot."""
    return tuple(other if card is None else card for card, other in zip(grid, sample, strict=True))


def _average_sum(grid: Grid, edition: Edition) -> float:
    """The sum by the rulebook, with an average card in each unknown slot."""
    cards = tuple([_in_thousandths(card, slot) for slot, card in enumerate(grid)])
    return standard_sum(cards, edition) / 1000


def _in_thousandths(card: Card | None, slot: int) -> Card:
    """A card's value in thousandths of a point, because `standard_sum` takes only whole numbers."""
    if card is None:
        return _AVERAGE_CARD + 1 + slot  # Each slot differs slightly, so that unknown cards never pair.
    return card if card == "wild" else value(card) * 1000


class Search(Heuristic):
    """When any player has one face-down card left, it tries its options on `samples` possible deals.

    Until then it plays like `heuristic`, because luck hides the small gains that a search might find.
    """

    _GAIN_TO_TAKE_DISCARD = 1.5

    def __init__(self, game: Referee, rng: Random, *, samples: int = 300, reaction_ms: int = 1000) -> None:
        super().__init__(game, rng, reaction_ms=reaction_ms)
        check_range("samples", samples, 1)
        self._samples = samples
        self._round_events: list[Event] = []

    def act_without_search(self, sight: Sight[Action, Event, View]) -> Decision[Action]:
        """Update the memory as `act` would, but do not search. A `Table` uses this for earlier moves."""
        self._remember_round(sight.events)
        return Decision(super()._choose(sight), self._reaction_ms)

    def _choose(self, sight: Sight[Action, Event, View]) -> Action:
        self._remember_round(sight.events)
        default = super()._choose(sight)
        view, legal = sight.view, sight.legal_actions
        is_near_end = any(grid.count(None) == 1 for grid in view.grids)
        if not is_near_end or isinstance(default, Peek) or self._turns >= _TURNS_BEFORE_HURRY:
            return default
        others = legal if view.held is None else self._best_placings(view, legal, view.held)
        choices = [default, *(action for action in others if action != default)]
        if len(choices) == 1:
            return default
        sample = partial(sampler(self._game, self._round_events, sight.seat), self._rng)
        worth = cache(partial(self._worth, view)) if self._has_house_rule else worth_of
        simulator = RoundSimulator(self._game, worth, has_pairs=view.edition == "full")
        return simulator.best(choices, sample, self._samples)

    def _worth(self, view: View, card: Card) -> float:
        """What a card adds to a sum under a house rule."""
        with_card = self._own_sum((card, None, None, None, None, None), view)
        return FACE_DOWN_WORTH + with_card - self._own_sum((None,) * 6, view)

    def _remember_round(self, events: Sequence[Event]) -> None:
        """Keep the latest round's events, rewritten as a one-round game. Earlier rounds do not matter."""
        for event in events:
            if isinstance(event, Dealt):
                setup = self._round_events[0]
                assert isinstance(setup, Setup)
                rules = evolve(setup.rules, first=event.starter, tokens_to_win=1)
                self._round_events = [evolve(setup, rules=rules), evolve(event, round=1)]
            else:
                self._round_events.append(event)

    def _best_placings(self, view: View, legal: Sequence[Action], card: Card) -> list[Action]:
        """The best action that turns up another card, and the best action that does not."""
        turning_up: list[Swap | Discard] = []
        others: list[Swap | Discard] = []
        for action in legal:
            if isinstance(action, Swap) and view.grids[action.seat][action.slot] is None:
                turning_up.append(action)
            elif isinstance(action, Swap | Discard):
                others.append(action)
        return [
            max(each, key=lambda action: self._gain(view, action, card))
            for each in (turning_up, others)
            if each
        ]


class Expert(Search):
    """Plays the option with the best chance of winning the round, as a review estimates it.

    Where the network does not apply, it plays like `search`.
    """

    def __init__(self, game: Referee, rng: Random, *, samples: int = 300, reaction_ms: int = 1000) -> None:
        super().__init__(game, rng, samples=samples, reaction_ms=reaction_ms)
        self._memory: Memory | None = None  # It stays `None` if the network does not apply.

    def act_without_search(self, sight: Sight[Action, Event, View]) -> Decision[Action]:
        self._update_memory(sight.events)
        if self._memory is None:
            return super().act_without_search(sight)
        return Decision(sight.legal_actions[0], self._reaction_ms)

    def _update_memory(self, events: Sequence[Event]) -> None:
        match events:
            case [Setup() as setup, *_] if why_no_chances(self._game, setup) is None:
                self._memory = Memory()
        if self._memory is not None:
            self._memory.see(events)

    def _choose(self, sight: Sight[Action, Event, View]) -> Action:
        self._update_memory(sight.events)
        if self._memory is None:
            return super()._choose(sight)
        view = sight.view
        if view.phase == "opening":
            return self._rng.choice(sight.legal_actions)
        chances = Position(view, self._memory, self._samples).chances()
        options = [each for each in chances if not isinstance(each, Peek) or view.peeked[each.slot] is None]
        if self._memory.turns >= _EXPERT_TURNS_BEFORE_HURRY * len(view.grids):
            own = view.grids[sight.seat]
            options = [
                each for each in options if isinstance(each, Swap) and own[each.slot] is None
            ] or options
        return max(options, key=chances.__getitem__)


@cache
def _sample_grids(edition: Edition) -> list[list[Card]]:
    """Sixteen random sets of six cards. The seeds are fixed, so that the bot is deterministic."""
    return [Random(number).sample(standard_deck(edition), 6) for number in range(16)]


_CARD_KINDS: tuple[Card, ...] = (-2, *range(11), "elephant", "tarzan", "wild")
_CARD_SIZE = len(_CARD_KINDS) + 2
_DECK_SCALE = 54  # A deck of this many cards, or more, is encoded as 1.
_EMPTY_PILE = dict.fromkeys(_CARD_KINDS, 0.0)
_PHASES = ("opening", "draw", "place", "over")


class _Encoder(PackingEncoder[Event, View]):
    """Seats are listed from the viewer to the left, so that one policy fits every seat."""

    blank = ()  # The encoder's memory is the discard pile, with the top card last.

    def __init__(self, players: int, rules: Rules) -> None:
        self._players, self._turn_limit = players, rules.turn_limit
        seat_size = 6 * (_CARD_SIZE + 1) + 2  # Six cards with their peek flags, the tokens, and the turn.
        other_cards = 8 * _CARD_SIZE  # Six peeked cards, the held card, and the top discard.
        # The 4 is two flags for the held card's source, the deck's size, and the turns that are left.
        self.size = players * seat_size + other_cards + len(_PHASES) + 4 + len(_CARD_KINDS)

    def actions(self, seat: int) -> Sequence[Action]:
        flips, peeks, swaps = ([kind(seat, slot) for slot in SLOTS] for kind in (Flip, Peek, Swap))
        return (*flips, Draw(seat, "deck"), Draw(seat, "discard"), *peeks, *swaps, Discard(seat))

    def remember(self, pile: Cards, events: Sequence[Event]) -> Cards:
        for event in from_latest(Dealt, events):
            pile = pile_after(pile, event)
        return pile

    def pack(self, view: View, pile: Cards) -> bytes:
        parts = []
        for seat in round_from(view.seat or 0, self._players):
            parts.append(_encode_grid(view.grids[seat], view.peeked_slots[seat]))
            parts.append(_cached_packed(view.tokens[seat] / view.tokens_to_win, seat == view.turn))
        parts += map(_encode_card, (*view.peeked, view.held, view.discard))
        parts.append(_encode_phase(view.phase, view.source))
        deck_share = min(view.deck_size / _DECK_SCALE, 1)
        turns_share = (view.turns_left or 0) / (self._turn_limit or 1)
        parts.append(_cached_packed(deck_share, turns_share))
        parts.append(_encode_pile(pile))
        return b"".join(parts)


# Most parts of an observation are the same as at the previous move, so they are cached.
_cached_packed = lru_cache(maxsize=256)(packed)


@lru_cache(maxsize=16)
def _encode_pile(pile: Cards) -> bytes:
    """For each kind of card, a quarter for each copy in the discard pile, up to 1."""
    shares = _EMPTY_PILE.copy()
    for card in pile:
        if card in shares and shares[card] < 1:
            shares[card] += 0.25
    return packed(*shares.values())


@lru_cache(maxsize=256)
def _encode_grid(cards: Grid, peeked: tuple[int, ...]) -> bytes:
    return b"".join([_encode_card(card) + _cached_packed(slot in peeked) for slot, card in enumerate(cards)])


@lru_cache(maxsize=256)
def _encode_card(card: Card | None) -> bytes:
    """A card's kind, a flag that it is known, and its value. A custom deck's card may have no kind."""
    if card is None:
        return packed(0) * _CARD_SIZE
    return packed(*one_hot(card, _CARD_KINDS), 1, min(max(value(card) + 10, 0), 30) / 30)


@cache
def _encode_phase(phase: str, source: str | None) -> bytes:
    return packed(*one_hot(phase, _PHASES), *one_hot(source, ("deck", "discard")))
