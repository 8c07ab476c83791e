"""A bot that plays like a person: by memory, and not at once."""

from itertools import combinations
from random import Random

from ...core import Decision, Sight, bad_option, check_range
from ._actions import Accuse, Action, Flip, Pass, Slap
from ._cards import Card, is_arrest, standard_deck, worth
from ._events import Event, Flipped
from ._recall import follow
from ._view import View

# Delays, as shares of the reaction time. A flip or a pass comes after the slowest slap of an equal rival.
_SLAP, _MOVE_ON, _NO_RACE = (0.8, 1.3), (1.3, 1.6), (0.3, 0.5)


class Heuristic:
    """Slaps about `reaction_ms` after it could, for the richest arrest that it remembers.

    `error_rate` is its chance of remembering a flipped card as some other.
    """

    def __init__(self, rng: Random, *, reaction_ms: int = 2500, error_rate: float = 0.15) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        if not 0 <= error_rate <= 1:
            raise bad_option("error_rate", f"be from 0 to 1, not {error_rate}")
        self._rng, self._reaction_ms, self._error_rate = rng, reaction_ms, error_rate
        self._piles: list[list[Card]] = []

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action] | None:
        seat, view, types = sight.seat, sight.view, sight.action_types
        self._piles = self._piles or [[] for _ in view.fame]
        follow(self._piles, map(self._as_remembered, sight.events))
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
        pairs = [(low, high) for low, high in combinations(tops, 2) if is_arrest(tops[low], tops[high])]
        return max(pairs, key=lambda pair: sum(worth(tops[seat]) for seat in pair), default=None)

    def _after(self, shares: tuple[float, float], action: Action) -> Decision[Action]:
        return Decision(action, round(self._reaction_ms * self._rng.uniform(*shares)))


def bots() -> dict[str, type[Heuristic]]:
    return {"heuristic": Heuristic}
