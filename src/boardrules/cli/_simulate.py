"""`boardrules simulate`."""

import argparse
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from ..bots import MAX_ACTIONS, Results, simulate
from ..core import Game, SetupError, to_data
from ..render import counted, table
from ._arguments import add_rules_arguments, comma_list, output, rules_from, whole_number
from ._cluster import cluster
from ._csv import csv_rows
from ._output import Output
from ._own_bots import OwnBot, from_flag
from ._own_code import GAME_HELP, is_own_game, load_game
from ._workers import Terminated, Workers, stopping_promptly


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=GAME_HELP)
    add(
        "--bots",
        type=comma_list,
        metavar="LIST",
        help="one bot for each seat, such as heuristic,random, or mybots:Thrifty for your own "
        "(default: all random)",
    )
    add(
        "--rotate",
        action="store_true",
        help="move every bot to the next seat after each game, and report by bot",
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
    add("--dask", metavar="ADDRESS", help="play on the Dask cluster whose scheduler has this address")
    add(
        "--max-actions",
        type=whole_number(1),
        default=MAX_ACTIONS,
        metavar="N",
        help=f"stop a game after N actions (default {MAX_ACTIONS})",
    )
    add("--logs", type=output, metavar="FOLDER", help="write each game's log to this folder")
    add("--csv", type=output, metavar="OUT", help="write a row for each game to this file")
    add("--json", action="store_true", help="print the results as one JSON object")
    add_rules_arguments(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    game = load_game(args.game)
    names, rules = args.bots or ["random"] * game.min_players, rules_from(args, game)
    bots = [from_flag(game, name) for name in names]
    try:
        with (
            stopping_promptly(),
            _executor(args, bots, err) as (executor, workers),
            csv_rows(args.csv, names) as write_row,
            err.progress("Playing", args.games) as advance,
        ):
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
                rotate=args.rotate,
                on_game=write_row,
            )
    except Terminated:
        return 128 + signal.SIGTERM
    except (BrokenExecutor, CancelledError):
        message = "The workers were lost before the games were finished. Was a process killed?"
        raise SetupError("workers_lost", message) from None
    if args.json:
        asked = {"game": game.name, "bots": names, "seed": args.seed, "rules": rules}
        out.json(to_data(asked | ({"rotate": True} if args.rotate else {}) | _figures(results)))
    else:
        _report(game, names, results, args.rotate, out)
    return 0


@contextmanager
def _executor(
    args: argparse.Namespace, bots: Sequence[str | OwnBot], err: Output
) -> Iterator[tuple[Executor | None, int]]:
    """Yield the executor (`None` to play in this process) and the number of tasks to run at once."""
    if args.dask:
        own_code = [bot.path for bot in bots if isinstance(bot, OwnBot)]
        if is_own_game(args.game):
            own_code.append(args.game.replace(" ", ""))
        with cluster(args.dask, own_code, err) as found:
            yield found
    elif args.jobs > 1:
        workers = Workers(args.jobs)
        with workers.running():
            yield workers, workers.count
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


def _report(game: Game, bots: list[str], results: Results, rotate: bool, out: Output) -> None:
    rotated = ", with the seats rotated" if rotate else ""
    out.line(f"{counted(results.games, 'game')} of {game.title}{rotated}", "bold")
    seats = zip(bots, results.wins, results.win_rates, results.intervals, strict=True)
    rows = [["Seat", "Bot", "Wins", "Rate", "95% interval"]] + [
        [str(seat), bot, str(wins), f"{rate:.1%}", f"{low:.1%} to {high:.1%}"]
        for seat, (bot, wins, rate, (low, high)) in enumerate(seats)
    ]
    out.lines(table([row[1:] for row in rows] if rotate else rows))
    span = f"from {results.lengths[0][0]} to {results.lengths[-1][0]}"
    out.line(f"Actions in a game: mean {results.mean_length:.1f}, median {results.median_length}, {span}.")
    out.line(f"Shared wins: {results.shared}. Stopped at the cap: {results.capped}.")
