"""What a simulation counts, and the statistics on it."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import sqrt

from attrs import frozen

_Z = 1.959963984540054  # The normal quantile for 95%.


@frozen
class Results:
    """Totals over some games. A shared win counts for each winner. Nobody wins a game that was stopped."""

    wins: tuple[int, ...]
    """Each bot's wins, in the order in which the bots were given. Without `rotate`, that is by seat."""
    shared: int
    """How many games had more than one winner."""
    capped: int
    """How many games were stopped because they reached `max_actions`."""
    lengths: tuple[tuple[int, int], ...]
    """A histogram of game lengths: pairs of a number of actions and a number of games, ascending."""

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(count for _, count in self.lengths)

    @property
    def win_rates(self) -> tuple[float, ...]:
        """For each bot, the share of all games that it won."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """For each bot, Wilson's 95% confidence interval for its win rate."""
        return tuple(wilson_interval(wins, self.games) for wins in self.wins)

    @property
    def mean_length(self) -> float:
        """The mean number of actions in a game."""
        return sum(length * count for length, count in self.lengths) / self.games

    @property
    def median_length(self) -> int:
        """The median number of actions in a game. If two games are in the middle, it is the shorter."""
        totals = accumulate(count for _, count in self.lengths)
        return self.lengths[bisect_left(list(totals), self.games / 2)][0]


@frozen(kw_only=True)
class Outcome:
    """One game of a simulation. Each tuple has an item for each bot, in the order given."""

    number: int
    """Which game it was, from 1."""
    seed: str
    seats: tuple[int, ...]
    """Where each bot sat."""
    scores: tuple[int, ...]
    won: tuple[bool, ...]
    length: int
    """How many actions were played."""
    capped: bool
    """Whether it was stopped because it reached `max_actions`."""


class Tally:
    """Adds up the outcomes of games as they finish."""

    def __init__(self, bots: int) -> None:
        self._wins, self._shared, self._capped = [0] * bots, 0, 0
        self._lengths: Counter[int] = Counter()

    def add(self, outcome: Outcome) -> None:
        self._wins = [wins + 1 if won else wins for wins, won in zip(self._wins, outcome.won, strict=True)]
        if outcome.won.count(True) > 1:
            self._shared += 1
        if outcome.capped:
            self._capped += 1
        self._lengths[outcome.length] += 1

    def results(self) -> Results:
        return Results(tuple(self._wins), self._shared, self._capped, tuple(sorted(self._lengths.items())))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)
