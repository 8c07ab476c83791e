"""A bot that plays a sensible game."""

from random import Random

from ...core import Decision, Sight, check_range, replaced
from ._actions import Action, Discard, Draw, Peek, Swap
from ._cards import Card, total, value
from ._events import Event
from ._view import View

_Grid = tuple[Card | None, ...]

# After this many of its own turns in a round the bot hurries, so that cautious bots cannot circle for ever.
_PATIENCE = 12


class Heuristic:
    """Keeps what lowers its expected sum, and shows its sixth card only when it expects to be lowest."""

    def __init__(self, rng: Random, *, reaction_ms: int = 1000) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        self._rng, self._reaction_ms = rng, reaction_ms
        self._round = self._turns = 0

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
            return Draw(sight.seat, "discard" if best > 2.5 and self._turns < _PATIENCE else "deck")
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
        after = _expected(replaced(known, action.slot, card), view)
        gain = _expected(known, view) - after
        if shown[action.slot] is not None:
            return gain
        if self._turns >= _PATIENCE:
            return gain + 100
        if shown.count(None) > 1:
            return gain
        rivals = [grid for seat, grid in enumerate(view.grids) if seat != action.seat]
        is_ahead = all(after + 1.5 * grid.count(None) < _expected(grid, view) for grid in rivals)
        return gain + (100 if is_ahead else -100)


_AVERAGE = 4400  # Of either standard deck, near enough, in thousandths.


def _expected(grid: _Grid, view: View) -> float:
    """The sum, with an average card in each unknown slot."""
    # In thousandths, with a different remainder for each slot, so that unknown cards never pair.
    cards = tuple(
        _AVERAGE + 1 + slot if card is None else card if card == "wild" else value(card) * 1000
        for slot, card in enumerate(grid)
    )
    return total(cards, view.edition) / 1000


def bots() -> dict[str, type[Heuristic]]:
    return {"heuristic": Heuristic}
