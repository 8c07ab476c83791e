"""`boardrules simulate`."""

import argparse
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from ..bots import MAX_ACTIONS, Results, simulate
from ..core import Game, SetupError, get_game, quote, require_extra, to_data
from ..render import counted, table
from ._arguments import add_rules_arguments, listing, output, rules_from, whole_number
from ._output import Output


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME")
    add(
        "--bots",
        type=listing,
        metavar="LIST",
        help="one a seat, such as heuristic,random (default: all random)",
    )
    add("--games", type=whole_number(1), default=1000, metavar="K", help="how many to play (default 1000)")
    add("--seed", default="0", metavar="S", help="game k has the seed S-k (default 0)")
    add(
        "--jobs",
        type=whole_number(1, 256),
        default=1,
        metavar="J",
        help="how many processes play (default 1)",
    )
    add("--dask", metavar="ADDRESS", help="play on the Dask cluster whose scheduler is here")
    add(
        "--max-actions",
        type=whole_number(1),
        default=MAX_ACTIONS,
        metavar="N",
        help=f"stop a game there (default {MAX_ACTIONS})",
    )
    add("--logs", type=output, metavar="FOLDER", help="write each game's log there")
    add("--json", action="store_true", help="print the results as one JSON object")
    add_rules_arguments(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    game = get_game(args.game)
    bots, rules = args.bots or ["random"] * game.min_players, rules_from(args, game)
    try:
        with _executor(args) as (executor, workers), err.progress("Playing", args.games) as advance:
            results = simulate(
                game,
                bots,
                games=args.games,
                seed=args.seed,
                rules=rules,
                max_actions=args.max_actions,
                executor=executor,
                in_flight=8 * workers,
                logs=args.logs,
                progress=advance,
            )
    except (BrokenExecutor, CancelledError):
        raise SetupError("workers_lost", "The workers were lost before the games were finished.") from None
    if args.json:
        out.json(
            to_data({"game": game.name, "bots": bots, "seed": args.seed, "rules": rules} | _figures(results))
        )
    else:
        _report(game, bots, results, out)
    return 0


@contextmanager
def _executor(args: argparse.Namespace) -> Iterator[tuple[Executor | None, int]]:
    """Where to play, and how many can play there at once."""
    if args.dask:
        require_extra("distributed", "dask")
        from distributed import Client

        try:
            client = Client(args.dask, timeout=10)
        except (OSError, ValueError, RuntimeError):
            message = f"No Dask scheduler answers at {quote(args.dask)}. Start one with: dask scheduler"
            raise SetupError("no_cluster", message, {"address": args.dask}) from None
        with client:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 8)
    elif args.jobs > 1:
        # Ctrl-C reaches the workers too. They leave it to this process, or each would print a traceback.
        with ProcessPoolExecutor(
            args.jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
        ) as pool:
            yield pool, args.jobs
    else:
        yield None, 1


def _figures(results: Results) -> dict[str, Any]:
    return {
        "games": results.games,
        "wins": results.wins,
        "win_rates": results.win_rates,
        "intervals": results.intervals,
        "shared": results.shared,
        "capped": results.capped,
        "length": {
            "min": results.lengths[0][0],
            "median": results.median_length,
            "mean": results.mean_length,
            "max": results.lengths[-1][0],
        },
    }


def _report(game: Game, bots: list[str], results: Results, out: Output) -> None:
    out.line(f"{counted(results.games, 'game')} of {game.title}", "bold")
    seats = zip(bots, results.wins, results.win_rates, results.intervals, strict=True)
    rows = [
        [str(seat), bot, str(wins), f"{rate:.1%}", f"{low:.1%} to {high:.1%}"]
        for seat, (bot, wins, rate, (low, high)) in enumerate(seats)
    ]
    out.lines(table([["Seat", "Bot", "Wins", "Rate", "95% interval"], *rows]))
    span = f"from {results.lengths[0][0]} to {results.lengths[-1][0]}"
    out.line(f"Actions in a game: mean {results.mean_length:.1f}, median {results.median_length}, {span}.")
    out.line(f"Shared wins: {results.shared}. Stopped at the cap: {results.capped}.")
