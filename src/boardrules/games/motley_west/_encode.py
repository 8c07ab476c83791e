"""Action ids and observations, for learning."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ...core import one_hot
from ._actions import Accuse, Action, Flip, Pass, Slap
from ._cards import COLORS, Bounty, Card, Outlaw, worth
from ._events import Event, Flipped
from ._options import Rules
from ._recall import follow
from ._view import View

_DEPTH = 3  # Of each pile, since an arrest brings the card beneath back into play.
_CARD_SIZE = 10
_PHASES = ("play", "accuse", "last_call", "over")
_LOOKS = (
    *((hat, scarf, armed) for hat in COLORS for scarf in COLORS for armed in (False, True)),
    *((shows, color) for shows in ("hat", "scarf") for color in COLORS),
    ("gun", None),
)


class Encoder:
    """Seats and suspects are counted from the viewer to the left, so that one policy fits every seat."""

    def __init__(self, players: int, rules: Rules) -> None:
        self._players = players
        self.size = players * (_DEPTH * _CARD_SIZE + 7) + len(_PHASES) + 1 + len(_LOOKS)

    def actions(self, seat: int) -> Sequence[Action]:
        pairs = combinations(self._round_from(seat), 2)
        return (Flip(seat), Slap(seat), *(Accuse(seat, (min(pair), max(pair))) for pair in pairs), Pass(seat))

    def observe(self, view: View, events: Sequence[Event]) -> list[float]:
        piles: list[list[Card]] = [[] for _ in range(self._players)]
        follow(piles, events)
        numbers: list[float] = []
        for seat in self._round_from(view.seat or 0):
            for depth in range(1, _DEPTH + 1):
                numbers += _card(piles[seat][-depth] if depth <= len(piles[seat]) else None)
            numbers += [_squash(view.deck_sizes[seat], 6), _squash(view.pile_sizes[seat], 6)]
            numbers += [_squash(view.fame[seat], 3), _squash(view.scores[seat], 20)]
            numbers += [float(seat == view.turn), float(seat == view.badge), float(seat in view.out)]
        numbers += [*one_hot(view.phase, _PHASES), _squash(view.pool, 3)]
        flipped = Counter(_look(event.card) for event in events if isinstance(event, Flipped))
        return numbers + [_squash(flipped[look], 2) for look in _LOOKS]

    def _round_from(self, seat: int) -> list[int]:
        return [(seat + step) % self._players for step in range(self._players)]


def _card(card: Card | None) -> list[float]:
    """Outlaw or bounty; the hat, the scarf and the gun that it has or wants; and its worth."""
    if card is None:
        return [0.0] * _CARD_SIZE
    if isinstance(card, Outlaw):
        marks = [1.0, 0.0, *one_hot(card.hat, COLORS), *one_hot(card.scarf, COLORS), float(card.armed)]
    else:
        marks = [0.0, 1.0, *one_hot(_look(card), _LOOKS[-7:])]
    return [*marks, _squash(worth(card), 3)]


def _look(card: Card) -> tuple[object, ...]:
    return (card.shows, card.color) if isinstance(card, Bounty) else (card.hat, card.scarf, card.armed)


def _squash(count: int, half: int) -> float:
    """From 0 towards 1, and 0.5 at `half`: a custom deck sets no bound on any count."""
    return count / (count + half)
