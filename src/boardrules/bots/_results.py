"""What a simulation counts, and the statistics on it."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import sqrt

from attrs import frozen

from ..core import Match

_Z = 1.959963984540054  # The normal quantile for 95%.


@frozen
class Results:
    """Totals over some games. A shared win counts for each winner, and a capped game for nobody."""

    wins: tuple[int, ...]
    """One count a seat."""
    shared: int
    """Games with more than one winner."""
    capped: int
    """Games that were stopped at the cap on actions."""
    lengths: tuple[tuple[int, int], ...]
    """Pairs of a number of actions and how many games had it, ascending."""

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(count for _, count in self.lengths)

    @property
    def win_rates(self) -> tuple[float, ...]:
        """For each seat, the share of all games that it won."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """For each seat, Wilson's 95% confidence interval for its win rate."""
        return tuple(_wilson(wins, self.games) for wins in self.wins)

    @property
    def mean_length(self) -> float:
        """The mean number of actions in a game."""
        return sum(length * count for length, count in self.lengths) / self.games

    @property
    def median_length(self) -> int:
        """The median number of actions in a game; of two middle games, the shorter."""
        totals = accumulate(count for _, count in self.lengths)
        return self.lengths[bisect_left(list(totals), self.games / 2)][0]


def nothing(players: int) -> Results:
    return Results((0,) * players, 0, 0, ())


def result_of(match: Match) -> Results:
    wins = tuple(int(seat in match.winners) for seat in range(len(match.players)))
    return Results(wins, int(sum(wins) > 1), int(not match.is_over), ((len(match.actions), 1),))


def add(one: Results, other: Results) -> Results:
    wins = tuple(map(sum, zip(one.wins, other.wins, strict=True)))
    lengths = Counter(dict(one.lengths)) + Counter(dict(other.lengths))
    return Results(wins, one.shared + other.shared, one.capped + other.capped, tuple(sorted(lengths.items())))


def _wilson(wins: int, games: int) -> tuple[float, float]:
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)
