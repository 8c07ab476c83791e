"""Many games between bots, in this process or on any executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from ..core import Bot, Game, Match, SetupError, as_game, check_range, parse_field
from ..core._codec.typed import as_int
from ..log import SimulationLogs, to_lines
from ._makers import BotMaker, bot_maker, make_bot
from ._results import Outcome, Results, Tally
from ._scheduler import MAX_ACTIONS, BotError, crashed, play_out

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Played: TypeAlias = tuple[Outcome, list[str]]  # With the log's lines, if they are wanted.
_Batch: TypeAlias = list[_Played]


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
    rotate: bool = False,
    on_game: Callable[[Outcome], object] | None = None,
) -> Results:
    """Play `games` games between `bots`, one a seat. The result is the same on any `executor`, or none.

    Game k, from 1, has the seed `f"{seed}-{k}"`. At most `in_flight` batches of games are submitted at a
    time. `logs` is a folder to write each game to, and `progress` is told each number of games finished.
    Only a simulation's own logs are replaced: any other file in the way is a `FormatError`.
    With `rotate`, every bot moves on one seat after each game, and its wins go with it. `on_game` is told
    each game's `Outcome`, in order. Any failure in a bot is a `BotError`, with the `seed` in its details.

    >>> played = []
    >>> simulate("labyrinth", ["heuristic", "random"], games=4, rotate=True, on_game=played.append).games
    4
    >>> [outcome.seats for outcome in played]
    [(0, 1), (1, 0), (0, 1), (1, 0)]
    """
    game, bots = as_game(game), bots.split(",") if isinstance(bots, str) else list(bots)
    games, max_actions, in_flight = map(as_int, (games, max_actions, in_flight))
    for name, value in (("games", games), ("max_actions", max_actions), ("in_flight", in_flight)):
        check_range(name, parse_field(name, value, int), 1)
    if not game.min_players <= len(bots) <= game.max_players:
        span = f"{game.min_players} to {game.max_players}"
        message = f"{game.title} is for {span} players: give {span} bots, one a seat, not {len(bots)}."
        raise SetupError("bot_count", message, {"bots": len(bots)})
    for bot in bots:
        bot_maker(game, bot)
    first = Match.start(game, len(bots), seed=seed, rules=rules).events[0]
    job = _Job(
        game, tuple(bots), first.seed, first.rules, max_actions, bool(rotate), keeps_logs=logs is not None
    )
    folder = None if logs is None else SimulationLogs(logs, game, games)
    # Large batches hide the cost of sending them. Logs come back with their batch, so those stay small.
    size = max(1, min(games // 32, 10 if job.keeps_logs else 100))
    batches = (range(start, min(start + size, games + 1)) for start in range(1, games + 1, size))
    tally = Tally(len(bots))
    # Not `map`, which a stray StopIteration would end as if all the games had been played.
    here = ([each] for each in job.one_by_one(range(1, games + 1)))
    with closing(here if executor is None else _spread(job, batches, executor, in_flight)) as finished:
        for played in finished:
            for outcome, lines in played:
                tally.add(outcome)
                if folder is not None:
                    folder.write(outcome.number, lines)
                if on_game is not None:
                    on_game(outcome)
            if progress is not None:
                progress(len(played))
    return tally.results()


@frozen
class _Job:
    game: Game
    bots: tuple[str | BotMaker, ...]
    seed: str
    rules: Any
    max_actions: int
    rotate: bool
    keeps_logs: bool

    def play(self, numbers: range) -> _Batch:
        return list(self.one_by_one(numbers))

    def one_by_one(self, numbers: range) -> Iterator[_Played]:
        entrants = [(_label(bot), bot_maker(self.game, bot)) for bot in self.bots]
        return (self._play_one(number, entrants) for number in numbers)

    def _play_one(self, number: int, entrants: list[tuple[str, BotMaker]]) -> _Played:
        seed, turn = f"{self.seed}-{number}", (number - 1) % len(entrants) * self.rotate
        seats = tuple((bot + turn) % len(entrants) for bot in range(len(entrants)))
        labels, makers = zip(*entrants[-turn:], *entrants[:-turn], strict=True)
        names = [f"{label.partition(':')[0]} {seat}" for seat, label in enumerate(labels)]
        match = Match.start(self.game, names, seed=seed, rules=self.rules, meta={"bots": list(labels)})
        try:
            bots = [seated(match, seat, maker, f"{seed}/{seat}") for seat, maker in enumerate(makers)]
            match = play_out(match, bots, seed=f"{seed}/races", max_actions=self.max_actions)
        except BotError as error:
            error.details["seed"] = seed
            raise error.within(f'game {number}, with the seed "{seed}"') from error.__cause__
        outcome = Outcome(
            number=number,
            seed=seed,
            seats=seats,
            scores=tuple(match.scores[seat] for seat in seats),
            won=tuple(seat in match.winners for seat in seats),
            length=len(match.actions),
            capped=not match.is_over,
        )
        return outcome, to_lines(match) if self.keeps_logs else []


def _label(bot: str | BotMaker) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", "bot")


def seated(match: Match, seat: int, maker: BotMaker, seed: str) -> Bot:
    """The maker's bot, or else a `BotError`."""
    try:
        bot = make_bot(match.game, maker, seed)
        if not hasattr(bot, "act"):  # The scheduler would take `None` for a person, and stop the game.
            raise TypeError(f"its maker returned a {type(bot).__name__}, which has no act method")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise crashed(match, seat, error) from error
    return bot


def _spread(
    job: _Job, batches: Iterator[range], executor: Executor, in_flight: int
) -> Generator[_Batch, None, None]:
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
