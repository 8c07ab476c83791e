"""Choosing between a few actions by simulating the rest of the round on sampled cards.

The real rules play the action itself, and score the end of the round. The turns in between are a simplified
game on plain lists, which is much faster. Each player follows a simple policy, and knows only the face-up
cards. Tarzan is an ordinary 10, nobody peeks, and the deck is never reshuffled.
"""

from collections.abc import Callable, Sequence
from math import hypot, tanh

from attrs import frozen

from ._rules import Referee
from ._state import Drawing, Placing, State, grids_of
from ._values import Action, Card, value

# The assumed value of a face-down card. No real card has this value, so it also marks a slot as face down.
FACE_DOWN_WORTH = 4.4
_LEAD_TO_END = 2  # A player ends the round only with a lead of more than this many points.
_GAIN_TO_TAKE_DISCARD = 2  # A player takes the top discard only if it gains more than this many points.
_MAX_TURNS = 40
_BATCH = 20  # After each batch of this many samples, we check whether the answer is already clear.
# How an action compares with the default one, in standard errors.
_CLEARLY_WORSE, _PROBABLY_BETTER, _CLEARLY_BETTER = -1.5, 1, 3


def worth_of(card: Card) -> float:
    """Roughly what a card adds to a sum, by the built-in rule."""
    if type(card) is int:
        return card
    return 0 if card == "wild" else value(card)


@frozen
class RoundSimulator:
    """Simulates the rest of a round. It must be the game's last round, so that no new deal follows it."""

    game: Referee
    worth: Callable[[Card], float]
    has_pairs: bool

    def best(self, choices: Sequence[Action], sample: Callable[[], State], samples: int) -> Action:
        """The first choice, unless another does clearly better on the same samples."""
        default, *others = choices
        gains: dict[Action, list[float]] = {action: [] for action in others}  # One gain for each sample.
        for number in range(1, samples + 1):
            state = sample()
            baseline = self._result(state, default)
            for action in gains:
                gains[action].append(self._result(state, action) - baseline)
            if number % _BATCH == 0:
                gains = {action: each for action, each in gains.items() if _z_score(each) > _CLEARLY_WORSE}
                if not gains or (len(gains) == 1 and _z_score(*gains.values()) > _CLEARLY_BETTER):
                    break
        better = [action for action in gains if _z_score(gains[action]) > _PROBABLY_BETTER]
        return max(better, key=lambda action: sum(gains[action]), default=default)

    def _result(self, state: State, action: Action) -> float:
        """From -1 for a clear loss to 1 for a clear win. This varies less than counting wins."""
        state = self.game.reduce(state, action)
        grids, closer = self._play_out(state, action.seat)
        sums = list(self.game.round_sums(tuple(map(tuple, grids)), closer, state.context.rules))
        own = sums.pop(action.seat)
        return tanh((min(sums) - own) / 4)

    def _play_out(self, state: State, last_mover: int) -> tuple[list[list[Card]], int]:
        """Each seat's cards at the end of the round, and the seat that made its last move."""
        phase = state.phase
        cards = [list(grid) for grid in grids_of(state)]
        if type(phase) is not Drawing and type(phase) is not Placing:
            return cards, last_mover
        face_up = [list(grid) for grid in state.face_up]
        worths = [self._worths(grid) for grid in face_up]
        sums = [sum(each) for each in worths]
        seat, deck = phase.seat, iter(state.deck)
        discard = state.discards[-1] if state.discards else None
        held = phase.card if type(phase) is Placing else None
        limit = state.context.rules.turn_limit
        turns = min(limit - state.turns, _MAX_TURNS) if limit else _MAX_TURNS
        for _ in range(turns):
            lead = min(sums[:seat] + sums[seat + 1 :]) - sums[seat]
            if held is None:
                takes_discard = (
                    discard is not None
                    and self._slot_for(discard, worths[seat], lead, _GAIN_TO_TAKE_DISCARD) is not None
                )
                held = discard if takes_discard else next(deck, None)
                if held is None:  # The deck is empty.
                    break
            slot, last_mover = self._slot_for(held, worths[seat], lead, 0), seat
            if slot is None:
                discard = held
            else:
                discard = cards[seat][slot]
                cards[seat][slot] = face_up[seat][slot] = held
                if None not in face_up[seat]:
                    break
                worths[seat] = self._worths(face_up[seat])
                sums[seat] = sum(worths[seat])
            seat, held = (seat + 1) % len(cards), None
        return cards, last_mover

    def _slot_for(self, card: Card, own: list[float], lead: float, min_gain: float) -> int | None:
        """The slot for a card, or `None` if the player does not want it. `own` has each slot's worth.

        The player prefers to end the round with a lead, then to make a pair, and then to replace the highest
        card if that gains more than `min_gain`.
        """
        worth, highest = self.worth(card), max(own)
        last_face_down = own.index(FACE_DOWN_WORTH) if own.count(FACE_DOWN_WORTH) == 1 else None
        if last_face_down is not None:
            if lead + FACE_DOWN_WORTH - worth > _LEAD_TO_END:
                return last_face_down
            highest = max(own[:last_face_down] + own[last_face_down + 1 :])
        if self.has_pairs and worth > 0 and worth in own:
            same_column = (own.index(worth) + 3) % 6
            if same_column != last_face_down:
                return same_column
        return own.index(highest) if highest - worth > min_gain else None

    def _worths(self, face_up: Sequence[Card | None]) -> list[float]:
        """What each card adds to the sum, judging by the face-up cards only."""
        worths = [FACE_DOWN_WORTH if card is None else self.worth(card) for card in face_up]
        if self.has_pairs:
            for slot in range(3):
                if worths[slot] == worths[slot + 3] != FACE_DOWN_WORTH:
                    worths[slot] = worths[slot + 3] = 0
        return worths


def _z_score(gains: list[float]) -> float:
    """Roughly how many standard errors the mean gain is above zero."""
    return sum(gains) / (hypot(*gains) or 1)
