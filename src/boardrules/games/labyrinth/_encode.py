"""Action ids and observations, for learning."""

from collections.abc import Sequence

from ...core import bad_option, one_hot
from ._actions import Action, Call, Draw
from ._cards import CARDS_TO_WIN, KEYS, Rows
from ._events import Called, Drew, Event
from ._options import Rules, deck_of
from ._view import View

_SIDE, _CHESTS = 15, 10  # Of a standard card.
_MAX_SIDE = 120
_TILES = {tile: one_hot(tile, "#ETXGRB") for tile in "#.ETXGRB"}
_PHASES = ("draw", "hunt", "over")
_SEAT_SIZE = 5 + len(KEYS)


class Encoder:
    """Seats are listed from the viewer round to the left, so that one policy fits every seat.

    The sizes must suit every card, drawn or not. So that they tell little of a secret deck, they are those
    of a standard card, doubled until the whole deck fits.
    """

    def __init__(self, players: int, rules: Rules) -> None:
        deck = deck_of(rules)
        self._players = players
        self._side = _doubled(_SIDE, [max(len(card.rows), len(card.rows[0])) for card in deck])
        self._chests = _doubled(_CHESTS, [card.chests for card in deck])
        if self._side > _MAX_SIDE:
            raise bad_option("deck", f"have no card beyond {_MAX_SIDE} by {_MAX_SIDE} tiles to be encoded")
        self.size = self._side**2 * len(_TILES["#"]) + players * _SEAT_SIZE + len(_PHASES) + 5

    def actions(self, seat: int) -> Sequence[Action]:
        return (Draw(seat), *(Call(seat, count) for count in range(self._chests + 1)))

    def observe(self, view: View, events: Sequence[Event]) -> list[float]:
        numbers, calls = self._maze(view.maze or ()), _calls(events)
        for step in range(self._players):
            seat = ((view.seat or 0) + step) % self._players
            numbers += [view.cards[seat] / CARDS_TO_WIN, *(float(key in view.keys[seat]) for key in KEYS)]
            numbers += [float(view.handicaps[seat] == "no_keys"), float(seat == view.turn)]
            numbers += [float(seat in view.out), min(calls.get(seat, 0) / self._chests, 1.0)]
        numbers += [*one_hot(view.phase, _PHASES), float(view.solution is not None)]
        return numbers + [answer / self._chests for answer in view.solution or (0, 0, 0, 0)]

    def _maze(self, rows: Rows) -> list[float]:
        """Row by row from the top left corner of a square of wall (LAB-3.3)."""
        tiles = "".join(row.ljust(self._side, "#") for row in rows).ljust(self._side**2, "#")
        return [number for tile in tiles for number in _TILES[tile]]


def _doubled(size: int, needs: list[int]) -> int:
    most = max(needs, default=0)
    while size < most:
        size *= 2
    return size


def _calls(events: Sequence[Event]) -> dict[int, int]:
    """What each seat called on the latest card, which everyone heard."""
    calls = {}
    for event in reversed(events):
        if isinstance(event, Drew):
            break
        if isinstance(event, Called):
            calls[event.seat] = event.count
    return calls
