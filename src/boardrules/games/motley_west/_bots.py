"""A bot that plays like a person, and the action ids and observations for bots that learn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from random import Random
from typing import TypeAlias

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
    replaced,
)
from ...core._game.encoding import PackingEncoder, packed
from ...core._game.frozen import round_from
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
_NO_CARD = packed(0) * _CARD_SIZE
_PHASES = ("play", "accuse", "last_call", "over")
_LOOKS = (
    *((hat, scarf, armed) for hat in COLORS for scarf in COLORS for armed in (False, True)),
    *((shows, color) for shows in ("hat", "scarf") for color in COLORS),
    ("gun", None),
)

_Pile: TypeAlias = tuple[bytes, "_Pile"] | None  # The top card, packed, and the pile beneath it.
_Memory: TypeAlias = tuple[tuple[_Pile, ...], tuple[int, ...]]  # The piles, and the flips of each look.


class _Encoder(PackingEncoder[Event, View]):
    """Seats and suspects are counted from the viewer to the left, so that one policy fits every seat."""

    def __init__(self, game: Referee, players: int) -> None:
        self._game, self._players = game, players
        self.size = players * (_DEPTH * _CARD_SIZE + 7) + len(_PHASES) + 1 + len(_LOOKS)
        self.blank: _Memory = (None,) * players, (0,) * len(_LOOKS)

    def actions(self, seat: int) -> Sequence[Action]:
        pairs = combinations(round_from(seat, self._players), 2)
        return (Flip(seat), Slap(seat), *(Accuse(seat, (min(pair), max(pair))) for pair in pairs), Pass(seat))

    def remember(self, memory: _Memory, events: Sequence[Event]) -> _Memory:
        piles, flips = memory
        for event in events:
            if type(event) is Flipped:
                look, card = _card(event.card, self._game.worth(event.card))
                piles = replaced(piles, event.seat, (card, piles[event.seat]))
                flips = replaced(flips, look, flips[look] + 1)
            elif type(event) is Arrested:
                piles = tuple(
                    pile and pile[1] if seat in event.suspects else pile for seat, pile in enumerate(piles)
                )
        return piles, flips

    def pack(self, view: View, memory: _Memory) -> bytes:
        (piles, flips), parts = memory, []
        for seat in round_from(view.seat or 0, self._players):
            pile = piles[seat]
            for _ in range(_DEPTH):
                card, pile = pile or (_NO_CARD, None)
                parts.append(card)
            sizes = _squash(view.deck_sizes[seat], 6), _squash(view.pile_sizes[seat], 6)
            winnings = _squash(view.fame[seat], 3), _squash(view.scores[seat], 20)
            parts.append(packed(*sizes, *winnings, seat == view.turn, seat == view.badge, seat in view.out))
        parts += packed(*one_hot(view.phase, _PHASES), _squash(view.pool, 3)), _flips(flips)
        return b"".join(parts)


@lru_cache(maxsize=256)
def _card(card: Card, worth: int) -> tuple[int, bytes]:
    """Its place in `_LOOKS`, and its numbers: its kind, the hat, scarf and gun it has or wants, its worth."""
    if isinstance(card, Outlaw):
        marks = [1, 0, *one_hot(card.hat, COLORS), *one_hot(card.scarf, COLORS), card.armed]
    else:
        marks = [0, 1, *one_hot(_look(card), _LOOKS[-7:])]
    return _LOOKS.index(_look(card)), packed(*marks, _squash(worth, 3))


@lru_cache(maxsize=16)
def _flips(counts: tuple[int, ...]) -> bytes:
    return packed(*[_squash(count, 2) for count in counts])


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
