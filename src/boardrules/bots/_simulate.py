"""Many games between bots, in this process or on any executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from ..core import Bot, Game, Match, SetupError, as_game, check_range, parse_field
from ..core._arguments import names_wrong_arguments
from ..core._codec.typed import as_int
from ..log import to_lines
from ..log._saving import SimulationLogs
from ._makers import BotMaker, bot_maker, make_bot
from ._results import Outcome, Results, Tally
from ._scheduler import MAX_ACTIONS, BotError, crashed, play_out

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Played: TypeAlias = tuple[Outcome, list[str]]  # The list has the lines of the log, if logs are wanted.
_Batch: TypeAlias = list[_Played]


@names_wrong_arguments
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
    """Play `games` games between `bots`, one in each seat. The result does not depend on the `executor`.

    Games are numbered from 1, and game k has the seed `f"{seed}-{k}"`. At most `in_flight` batches of games
    are submitted to the executor at a time. With `rotate`, every bot moves to the next seat after each game,
    and wins are counted by bot, not by seat.

    `logs` is a folder, which gets a log of each game. A log from an earlier simulation is replaced, but any
    other file with the same name is a `FormatError`. `progress` is called with the number of games that
    have just finished, and `on_game` with each game's `Outcome`, in order. Any failure in a bot is a
    `BotError`, with the game's `seed` in its details.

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
        message = f"{game.title} is for {span} players: give {span} bots, one for each seat, not {len(bots)}."
        raise SetupError("bot_count", message, {"bots": len(bots)})
    for bot in bots:
        bot_maker(game, bot)
    first = Match.start(game, len(bots), seed=seed, rules=rules).events[0]
    job = _Job(
        game, tuple(bots), first.seed, first.rules, max_actions, bool(rotate), keeps_logs=logs is not None
    )
    folder = None if logs is None else SimulationLogs(logs, game, games)
    # Larger batches mean fewer messages to the workers. A batch with logs stays small, to limit memory.
    size = max(1, min(games // 32, 10 if job.keeps_logs else 100))
    batches = (range(start, min(start + size, games + 1)) for start in range(1, games + 1, size))
    tally = Tally(len(bots))
    # `map` is avoided: a bot's StopIteration would end it silently, as if all games had been played.
    in_process = ([each] for each in job.one_by_one(range(1, games + 1)))
    finished = in_process if executor is None else _map_lazily(job, batches, executor, in_flight)
    with closing(finished):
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
    """All that a worker needs in order to play any of a simulation's games."""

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
        seed = f"{self.seed}-{number}"
        shift = (number - 1) % len(entrants) if self.rotate else 0
        seats = tuple((bot + shift) % len(entrants) for bot in range(len(entrants)))
        labels, makers = zip(*entrants[-shift:], *entrants[:-shift], strict=True)
        names = [f"{label.partition(':')[0]} {seat}" for seat, label in enumerate(labels)]
        match = Match.start(self.game, names, seed=seed, rules=self.rules, meta={"bots": list(labels)})
        try:
            bots = [seated(match, seat, maker, f"{seed}/{seat}") for seat, maker in enumerate(makers)]
            match = play_out(match, bots, seed=f"{seed}/races", max_actions=self.max_actions)
        except BotError as error:
            error.details["seed"] = seed
            raise error.within(f'game {number}, with the seed "{seed}"') from error.__cause__
        scores, winners = match.scores, match.winners
        outcome = Outcome(
            number=number,
            seed=seed,
            seats=seats,
            scores=tuple(scores[seat] for seat in seats),
            won=tuple(seat in winners for seat in seats),
            length=len(match.actions),
            capped=not match.is_over,
        )
        return outcome, to_lines(match) if self.keeps_logs else []


def _label(bot: str | BotMaker) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", "bot")


def seated(match: Match, seat: int, maker: BotMaker, seed: str) -> Bot:
    """Make the bot for a seat. If the maker fails, raise a `BotError`."""
    try:
        bot = make_bot(match.game, maker, seed)
        if not hasattr(bot, "act"):  # The scheduler would treat `None` as a person, and stop the game.
            raise TypeError(f"its maker returned a {type(bot).__name__}, which has no act method")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise crashed(match, seat, error) from error
    return bot


def _map_lazily(
    job: _Job, batches: Iterator[range], executor: Executor, in_flight: int
) -> Generator[_Batch, None, None]:
    """Like `executor.map`, but in constant memory: it never has more than `in_flight` batches submitted."""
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
