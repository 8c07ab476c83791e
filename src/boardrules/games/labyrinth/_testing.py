"""Set-ups and actions for `check_laws` to try. They do not depend on `legal_actions`, which they test."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from ...core import HasCandidates, SamplesSetups
from ._rules import Referee, cards_needed
from ._state import State, card_of
from ._values import Action, Call, Draw, Handicap, Rows, Rules, standard_deck


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action]):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        sizes = list(range(self.min_players, self.max_players + 1))
        players = rng.choice(sorted(sizes + sizes[:2]))  # The two smallest tables are twice as likely.
        needed = cards_needed(players, self.cards_to_win)
        deck = [_small_maze(rng) for _ in range(needed + rng.randint(0, 2))]
        return players, Rules(
            deck=deck if rng.random() < 0.7 or needed > len(standard_deck()) else "standard",
            first=rng.randrange(players),
            handicaps=rng.choices(get_args(Handicap), k=players) if rng.random() < 0.6 else None,
        )

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        chests = _chests(state)
        for seat in range(-1, state.players + 1):
            yield Draw(seat)
            yield from (Call(seat, count) for count in range(-1, chests + 2))
            yield from (Call(seat, rng.randint(0, chests), state.hunt + step) for step in (-1, 0, 1))

    def listed_form(self, state: State, action: Action) -> Action | None:
        if type(action) is Draw:
            return action
        return Call(action.seat, action.count) if action.count <= _chests(state) else None  # LAB-4.8


def _small_maze(rng: Random) -> Rows:
    """A maze with few chests, so that right calls are common, and with many doors, so that keys matter.

    It mixes both spellings of the tiles, such as `T` and `t`.
    """
    height, width = rng.randint(1, 3), rng.randint(2, 4)
    tiles = [rng.choice("Ee"), *rng.choices("#. TTTtXxGgRrBb", k=height * width - 1)]
    rng.shuffle(tiles)
    return tuple("".join(tiles[start : start + width]) for start in range(0, len(tiles), width))


def _chests(state: State) -> int:
    return "".join(card_of(state.context, state.hunt).rows).count("T") if state.hunt else 0
