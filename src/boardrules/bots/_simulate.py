"""Many games between bots, in this process or on any executor, and the statistics on them."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from ..core import Game, Match, SetupError, as_game, check_range, parse_field, write_lines
from ..log import to_lines
from ._makers import BotMaker, bot_maker, make_bot
from ._scheduler import MAX_ACTIONS, BotError, play_out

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


if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Batch: TypeAlias = tuple[Results, list[tuple[int, list[str]]]]


def simulate(
    game: Game | str,
    bots: Sequence[str | BotMaker],
    *,
    games: int,
    seed: str | int = 0,
    rules: object = None,
    max_actions: int = MAX_ACTIONS,
    executor: Executor | None = None,
    in_flight: int = 64,
    logs: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Play `games` games between `bots`, one a seat. The result is the same on any `executor`, or none.

    Game k, from 1, has the seed `f"{seed}-{k}"`. At most `in_flight` batches of games are submitted at a
    time. `logs` is a folder to write each game to, and `progress` is told each number of games finished.
    """
    game, bots = as_game(game), bots.split(",") if isinstance(bots, str) else list(bots)
    for name, value in (("games", games), ("max_actions", max_actions), ("in_flight", in_flight)):
        check_range(name, parse_field(name, value, int), 1)
    if not game.min_players <= len(bots) <= game.max_players:
        span = f"{game.min_players} to {game.max_players}"
        message = f"{game.title} is for {span} players: give {span} bots, one a seat, not {len(bots)}."
        raise SetupError("bot_count", message, {"bots": len(bots)})
    for bot in bots:
        bot_maker(game, bot)
    first = Match.start(game, len(bots), seed=seed, rules=rules).events[0]
    job = _Job(game, tuple(bots), first.seed, first.rules, max_actions, keeps_logs=logs is not None)
    if logs is not None:
        os.makedirs(logs, exist_ok=True)
    # Large batches hide the cost of sending them. Logs come back with their batch, so those stay small.
    size = max(1, min(games // 32, 10 if job.keeps_logs else 100))
    batches = (range(start, min(start + size, games + 1)) for start in range(1, games + 1, size))
    total = nothing(len(bots))
    for results, played in (
        map(job.play, batches) if executor is None else _spread(job, batches, executor, in_flight)
    ):
        total = add(total, results)
        for number, lines in played:
            write_lines(os.path.join(logs or "", f"{game.name}-{number:0{len(str(games))}}.jsonl"), lines)
        if progress is not None:
            progress(results.games)
    return total


@frozen
class _Job:
    game: Game
    bots: tuple[str | BotMaker, ...]
    seed: str
    rules: Any
    max_actions: int
    keeps_logs: bool

    def play(self, numbers: range) -> _Batch:
        makers = [bot_maker(self.game, bot) for bot in self.bots]
        labels = [bot if isinstance(bot, str) else getattr(bot, "__name__", "bot") for bot in self.bots]
        names = [f"{label.partition(':')[0]} {seat}" for seat, label in enumerate(labels)]
        total, played = nothing(len(names)), []
        for number in numbers:
            seed = f"{self.seed}-{number}"
            match = Match.start(self.game, names, seed=seed, rules=self.rules, meta={"bots": labels})
            bots = [make_bot(self.game, maker, f"{seed}/{seat}") for seat, maker in enumerate(makers)]
            try:
                match = play_out(match, bots, seed=f"{seed}/races", max_actions=self.max_actions)
            except BotError as error:
                error.details["seed"] = seed
                raise error.within(f'game {number}, with the seed "{seed}"') from error.__cause__
            total = add(total, result_of(match))
            if self.keeps_logs:
                played.append((number, to_lines(match)))
        return total, played


def _spread(job: _Job, batches: Iterator[range], executor: Executor, in_flight: int) -> Iterator[_Batch]:
    """Like `executor.map`, which would submit every batch at once and so need memory for them all."""
    pending: deque[Future[_Batch]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(job.play, batch))
            if len(pending) == in_flight:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
