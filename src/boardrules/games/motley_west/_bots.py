"""A bot that plays like a person, and the action ids and observations for bots that learn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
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

# The shortest and the longest delay before each kind of move, as multiples of the reaction time.
_SLAP_DELAY = (0.8, 1.3)
_FLIP_OR_PASS_DELAY = (1.3, 1.6)  # It is longer than `_SLAP_DELAY`, so an equally fast rival can slap first.
_NO_RACE_DELAY = (0.3, 0.5)  # For when nobody can slap.


class Bots(Referee, HasBots, Encodes[Action, Event, View, Rules]):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        return {"heuristic": partial(Heuristic, self)}

    def encoder(self, players: int, rules: Rules) -> Encoder[Action, Event, View]:
        return _Encoder(self, players)


class Heuristic:
    """A bot that remembers the piles, and slaps about `reaction_ms` after it sees a good arrest.

    If there are several, it chooses the one with the most points. `error_rate` is the probability that it
    remembers a flipped card as a random card.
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
        _update_piles(self._piles, map(self._as_remembered, sight.events))
        suspects = self._best_arrest()
        if "accuse" in types:  # There may be no good arrest, if the bot took over from a player who slapped.
            action = Accuse(seat, suspects) if suspects else self._rng.choice(sight.legal_actions)
            return self._after(_NO_RACE_DELAY, action)
        if suspects and "slap" in types:
            return self._after(_SLAP_DELAY, Slap(seat, view.window))
        non_empty_piles = sum(size > 0 for size in view.pile_sizes)
        pause = _FLIP_OR_PASS_DELAY if non_empty_piles >= 2 else _NO_RACE_DELAY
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

    def _after(self, delay: tuple[float, float], action: Action) -> Decision[Action]:
        return Decision(action, round(self._reaction_ms * self._rng.uniform(*delay)))


_DEPTH = 3  # How many cards of each pile are encoded. An arrest brings the card beneath back into play.
_CARD_SIZE = 10  # How many numbers encode one card.
_NO_CARD = packed(0) * _CARD_SIZE
_PHASES = ("play", "accuse", "last_call", "over")
# A card's face is what it shows, apart from a bounty's reward.
_OUTLAW_FACES = tuple((hat, scarf, armed) for hat in COLORS for scarf in COLORS for armed in (False, True))
_BOUNTY_FACES = (*((shows, color) for shows in ("hat", "scarf") for color in COLORS), ("gun", None))
_FACES = (*_OUTLAW_FACES, *_BOUNTY_FACES)

_Pile: TypeAlias = tuple[bytes, "_Pile"] | None  # A linked list: the encoded top card, and the rest.
_Memory: TypeAlias = tuple[tuple[_Pile, ...], tuple[int, ...]]  # The piles, and the flip count of each face.


class _Encoder(PackingEncoder[Event, View]):
    """Numbers the seats in turn order, starting with the viewer, so that one policy works in every seat."""

    def __init__(self, game: Referee, players: int) -> None:
        self._game, self._players = game, players
        seat_size = _DEPTH * _CARD_SIZE + 7  # The pile's top cards, four counts and three flags.
        self.size = players * seat_size + len(_PHASES) + 1 + len(_FACES)  # The 1 is for the pool.
        self.blank: _Memory = (None,) * players, (0,) * len(_FACES)

    def actions(self, seat: int) -> Sequence[Action]:
        pairs = combinations(round_from(seat, self._players), 2)
        return (Flip(seat), Slap(seat), *(Accuse(seat, (min(pair), max(pair))) for pair in pairs), Pass(seat))

    def remember(self, memory: _Memory, events: Sequence[Event]) -> _Memory:
        piles, flips = memory
        for event in events:
            if type(event) is Flipped:
                face, card = _encode_card(event.card, self._game.worth(event.card))
                piles = replaced(piles, event.seat, (card, piles[event.seat]))
                flips = replaced(flips, face, flips[face] + 1)
            elif type(event) is Arrested:
                for suspect in event.suspects:
                    if pile := piles[suspect]:
                        piles = replaced(piles, suspect, pile[1])
        return piles, flips

    def pack(self, view: View, memory: _Memory) -> bytes:
        piles, flips = memory
        parts = []
        for seat in round_from(view.seat or 0, self._players):
            pile = piles[seat]
            for _ in range(_DEPTH):
                card, pile = pile or (_NO_CARD, None)
                parts.append(card)
            parts += (
                _encode_counts(
                    view.deck_sizes[seat], view.pile_sizes[seat], view.fame[seat], view.scores[seat]
                ),
                _encode_flags(seat == view.turn, seat == view.badge, seat in view.out),
            )
        parts += _encode_table(view.phase, view.pool), _encode_flips(flips)
        return b"".join(parts)


# Most parts of an observation are the same as in the previous one, so their encodings are cached.


@lru_cache(maxsize=1024)
def _encode_counts(deck_size: int, pile_size: int, fame: int, score: int) -> bytes:
    return packed(_squash(deck_size, 6), _squash(pile_size, 6), _squash(fame, 3), _squash(score, 20))


@cache
def _encode_flags(is_to_flip: bool, has_badge: bool, is_out: bool) -> bytes:
    return packed(is_to_flip, has_badge, is_out)


@lru_cache(maxsize=128)
def _encode_table(phase: str, pool: int) -> bytes:
    return packed(*one_hot(phase, _PHASES), _squash(pool, 3))


@lru_cache(maxsize=256)
def _encode_card(card: Card, worth: int) -> tuple[int, bytes]:
    """The card's index in `_FACES`, and its encoding: its kind, its hat, scarf and gun, and its worth."""
    if isinstance(card, Outlaw):
        marks = [1, 0, *one_hot(card.hat, COLORS), *one_hot(card.scarf, COLORS), card.armed]
    else:
        marks = [0, 1, *one_hot(_face(card), _BOUNTY_FACES)]
    return _FACES.index(_face(card)), packed(*marks, _squash(worth, 3))


@lru_cache(maxsize=16)
def _encode_flips(counts: tuple[int, ...]) -> bytes:
    return packed(*[_squash(count, 2) for count in counts])


def _face(card: Card) -> tuple[object, ...]:
    return (card.shows, card.color) if isinstance(card, Bounty) else (card.hat, card.scarf, card.armed)


def _squash(count: int, half: int) -> float:
    """Map a count to the range 0 to 1, with 0.5 at `half`. With a custom deck, a count has no maximum."""
    return count / (count + half) if count > 0 else 0.0


def _update_piles(piles: list[list[Card]], events: Iterable[Event]) -> None:
    """Apply events to the piles that the bot remembers. The top card of each pile is last."""
    for event in events:
        match event:
            case Flipped():
                piles[event.seat].append(event.card)
            case Arrested():
                for suspect in event.suspects:
                    piles[suspect].pop()
            case ArrestFailed():  # Seeing the two cards again corrects a wrong memory.
                for suspect, card in zip(event.suspects, event.cards, strict=True):
                    piles[suspect][-1] = card
