"""A bot that plays like a person, and the action ids and observations for bots that learn."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from random import Random

from ...core import (
    Bot,
    Decision,
    Encoder,
    Encodes,
    HasBots,
    Sight,
    bad_option,
    check_range,
    one_hot,
    round_from,
)
from ._rules import Referee
from ._values import (
    COLORS,
    Accuse,
    Action,
    Arrested,
    ArrestFailed,
    Bounty,
    Card,
    Event,
    Flip,
    Flipped,
    Outlaw,
    Pass,
    Rules,
    Slap,
    View,
    standard_deck,
)

# Delays, as shares of the reaction time. A flip or a pass comes after the slowest slap of an equal rival.
_SLAP, _MOVE_ON, _NO_RACE = (0.8, 1.3), (1.3, 1.6), (0.3, 0.5)


class Bots(Referee, HasBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        return {"heuristic": partial(Heuristic, self)}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(self, players)


class Heuristic:
    """Slaps about `reaction_ms` after it could, for the richest arrest that it remembers.

    `error_rate` is its chance of remembering a flipped card as some other.
    """

    def __init__(
        self, game: Referee, rng: Random, *, reaction_ms: int = 2500, error_rate: float = 0.15
    ) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        if not 0 <= error_rate <= 1:
            raise bad_option("error_rate", f"be from 0 to 1, not {error_rate}")
        self._rng, self._reaction_ms, self._error_rate = rng, reaction_ms, error_rate
        self._game = game
        self._piles: list[list[Card]] = []

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action] | None:
        seat, view, types = sight.seat, sight.view, sight.action_types
        self._piles = self._piles or [[] for _ in view.fame]
        _follow(self._piles, map(self._as_remembered, sight.events))
        suspects = self._best_arrest()
        if "accuse" in types:  # It may be standing in for a player who slapped in error.
            action = Accuse(seat, suspects) if suspects else self._rng.choice(sight.legal_actions)
            return self._after(_NO_RACE, action)
        if suspects and "slap" in types:
            return self._after(_SLAP, Slap(seat, view.window))
        pause = _MOVE_ON if sum(map(bool, view.pile_sizes)) >= 2 else _NO_RACE
        if "flip" in types:
            return self._after(pause, Flip(seat))
        if "pass" in types:
            return self._after(pause, Pass(seat, view.window))
        return self._after(pause, sight.legal_actions[0]) if sight.must_act else None

    def _as_remembered(self, event: Event) -> Event:
        if isinstance(event, Flipped) and self._rng.random() < self._error_rate:
            return Flipped(event.seat, self._rng.choice(standard_deck()))
        return event

    def _best_arrest(self) -> tuple[int, int] | None:
        tops = {seat: pile[-1] for seat, pile in enumerate(self._piles) if pile}
        pairs = [
            (low, high) for low, high in combinations(tops, 2) if self._game.is_arrest(tops[low], tops[high])
        ]
        return max(pairs, key=lambda pair: sum(self._game.worth(tops[seat]) for seat in pair), default=None)

    def _after(self, shares: tuple[float, float], action: Action) -> Decision[Action]:
        return Decision(action, round(self._reaction_ms * self._rng.uniform(*shares)))


_DEPTH = 3  # Of each pile, since an arrest brings the card beneath back into play.
_CARD_SIZE = 10
_PHASES = ("play", "accuse", "last_call", "over")
_LOOKS = (
    *((hat, scarf, armed) for hat in COLORS for scarf in COLORS for armed in (False, True)),
    *((shows, color) for shows in ("hat", "scarf") for color in COLORS),
    ("gun", None),
)


class _Encoder:
    """Seats and suspects are counted from the viewer to the left, so that one policy fits every seat."""

    def __init__(self, game: Referee, players: int) -> None:
        self._game, self._players = game, players
        self.size = players * (_DEPTH * _CARD_SIZE + 7) + len(_PHASES) + 1 + len(_LOOKS)

    def actions(self, seat: int) -> Sequence[Action]:
        pairs = combinations(round_from(seat, self._players), 2)
        return (Flip(seat), Slap(seat), *(Accuse(seat, (min(pair), max(pair))) for pair in pairs), Pass(seat))

    def observe(self, view: View, events: Sequence[Event]) -> list[float]:
        piles: list[list[Card]] = [[] for _ in range(self._players)]
        _follow(piles, events)
        numbers: list[float] = []
        for seat in round_from(view.seat or 0, self._players):
            for depth in range(1, _DEPTH + 1):
                numbers += _card(self._game, piles[seat][-depth] if depth <= len(piles[seat]) else None)
            numbers += [_squash(view.deck_sizes[seat], 6), _squash(view.pile_sizes[seat], 6)]
            numbers += [_squash(view.fame[seat], 3), _squash(view.scores[seat], 20)]
            numbers += [float(seat == view.turn), float(seat == view.badge), float(seat in view.out)]
        numbers += [*one_hot(view.phase, _PHASES), _squash(view.pool, 3)]
        flipped = Counter(_look(event.card) for event in events if isinstance(event, Flipped))
        return numbers + [_squash(flipped[look], 2) for look in _LOOKS]


def _card(game: Referee, card: Card | None) -> list[float]:
    """Outlaw or bounty; the hat, the scarf and the gun that it has or wants; and its worth."""
    if card is None:
        return [0.0] * _CARD_SIZE
    if isinstance(card, Outlaw):
        marks = [1.0, 0.0, *one_hot(card.hat, COLORS), *one_hot(card.scarf, COLORS), float(card.armed)]
    else:
        marks = [0.0, 1.0, *one_hot(_look(card), _LOOKS[-7:])]
    return [*marks, _squash(game.worth(card), 3)]


def _look(card: Card) -> tuple[object, ...]:
    return (card.shows, card.color) if isinstance(card, Bounty) else (card.hat, card.scarf, card.armed)


def _squash(count: int, half: int) -> float:
    """From 0 towards 1, and 0.5 at `half`: a custom deck sets no bound on any count."""
    return count / (count + half) if count > 0 else 0.0


def _follow(piles: list[list[Card]], events: Iterable[Event]) -> None:
    """Bring remembered piles, each with its top last, up to date."""
    for event in events:
        match event:
            case Flipped():
                piles[event.seat].append(event.card)
            case Arrested():
                for suspect in event.suspects:
                    piles[suspect].pop()
            case ArrestFailed():  # Seeing the two cards again mends a faulty memory.
                for suspect, card in zip(event.suspects, event.cards, strict=True):
                    piles[suspect][-1] = card
