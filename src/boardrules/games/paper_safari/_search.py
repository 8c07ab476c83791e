"""Choosing between a few actions by playing the round out on sampled cards.

The rules play the action itself, and score the end. In between, everyone follows a quick rule of thumb on
plain lists, and like a real player knows only the cards that are face up. That is a sketch of the game:
in it Tarzan is just a 10, nobody peeks, and the deck is never reshuffled.
"""

from collections.abc import Callable, Sequence
from math import hypot, tanh

from attrs import frozen

from ._rules import Referee
from ._state import Drawing, Placing, State, grids_of
from ._values import Action, Card, value

HIDDEN = 4.4  # What a face-down card is taken to be worth. No real one is worth just this.
_MARGIN = 2  # The lead, in points, with which a player ends the round.
_MOST_TURNS = 40
_BATCH = 20  # Samples between two looks at whether the answer is already clear.


def worth_of(card: Card) -> float:
    """Roughly what a card adds to a sum, by the built-in rule."""
    return card if type(card) is int else 0 if card == "wild" else value(card)


@frozen
class Sketch:
    """The rest of a round. It must be the game's last, so that its end deals no other."""

    game: Referee
    worth: Callable[[Card], float]
    has_pairs: bool

    def best(self, choices: Sequence[Action], sample: Callable[[], State], samples: int) -> Action:
        """The first choice, unless another does clearly better on the same samples."""
        usual, *others = choices
        gains: dict[Action, list[float]] = {other: [] for other in others}
        for number in range(1, samples + 1):
            state = sample()
            base = self._result(state, usual)
            for other, found in gains.items():
                found.append(self._result(state, other) - base)
            if number % _BATCH == 0:
                gains = {other: found for other, found in gains.items() if _evidence(found) > -1.5}
                if not gains or (len(gains) == 1 and _evidence(*gains.values()) > 3):
                    break
        better = [other for other, found in gains.items() if _evidence(found) > 1]
        return max(better, key=lambda other: sum(gains[other]), default=usual)

    def _result(self, state: State, action: Action) -> float:
        """From -1 to 1: nearly a loss or a win, but with less noise."""
        state = self.game.reduce(state, action)
        sums = [self.game.sum_of(tuple(cards), state.context.rules) for cards in self._play_out(state)]
        own = sums.pop(action.seat)
        return tanh((min(sums) - own) / 4)

    def _play_out(self, state: State) -> list[list[Card]]:
        """Each seat's cards at the end of the round."""
        phase, limit, cards = (
            state.phase,
            state.context.rules.turn_limit,
            [[*grid] for grid in grids_of(state)],
        )
        if type(phase) is not Drawing and type(phase) is not Placing:
            return cards
        shown = [[*grid] for grid in state.face_up]
        worths = [self._worths(grid) for grid in shown]
        sums = [sum(each) for each in worths]
        seat, deck, top = phase.seat, iter(state.deck), state.discards[-1] if state.discards else None
        card = phase.card if type(phase) is Placing else None
        for _ in range(min(limit - state.turns, _MOST_TURNS) if limit else _MOST_TURNS):
            lead = min(sums[:seat] + sums[seat + 1 :]) - sums[seat]
            if card is None:
                takes_top = top is not None and self._slot_for(top, worths[seat], lead, 2) is not None
                if (card := top if takes_top else next(deck, None)) is None:
                    break
            if (slot := self._slot_for(card, worths[seat], lead, 0)) is None:
                top = card
            else:
                top, cards[seat][slot], shown[seat][slot] = cards[seat][slot], card, card
                if None not in shown[seat]:
                    break
                worths[seat] = self._worths(shown[seat])
                sums[seat] = sum(worths[seat])
            seat, card = (seat + 1) % len(cards), None
        return cards

    def _slot_for(self, card: Card, own: list[float], lead: float, least: float) -> int | None:
        """Where a card should go, if it gains more than `least` there or should end the round."""
        worth, highest = self.worth(card), max(own)
        last = own.index(HIDDEN) if own.count(HIDDEN) == 1 else None
        if last is not None:
            if lead + HIDDEN - worth > _MARGIN:
                return last
            highest = max(own[:last] + own[last + 1 :])
        if self.has_pairs and worth > 0 and worth in own and (partner := (own.index(worth) + 3) % 6) != last:
            return partner
        return own.index(highest) if highest - worth > least else None

    def _worths(self, shown: Sequence[Card | None]) -> list[float]:
        """What each card adds to the sum, as far as can be seen."""
        worths = [HIDDEN if card is None else self.worth(card) for card in shown]
        if self.has_pairs:
            for slot in range(3):
                if worths[slot] == worths[slot + 3] != HIDDEN:
                    worths[slot] = worths[slot + 3] = 0
        return worths


def _evidence(gains: list[float]) -> float:
    """By how many standard errors the gains are above nothing."""
    return sum(gains) / (hypot(*gains) or 1)
