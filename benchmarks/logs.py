"""Reading logs and histories back. Run it as `python -m benchmarks.logs`.

The logs are whole games of random play, saved with their events. `read_log` opens each file, judges every
move and checks every event. The peer is python-chess's `read_game`, which opens a PGN file of random games
and judges every move. One line of ours is compared with one of its moves.

No file is read twice, and the files are made in another process, so no cache has seen a game before it is
timed. Different games do share lines, and `read_log` caches those. The row "cache emptied" shows the speed
without that help: the cache of lines is emptied before every file.

`game.from_events` judges the events of such games. It is compared with `reduce` on their actions, from a new
set-up. A missed floor makes the exit status 1.
"""

import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from pathlib import Path
from random import Random

import chess.pgn

from benchmarks.timing import interleave, print_table, speedup
from boardrules import Match, get_game, read_log
from boardrules.bots import make_bot, play_out
from boardrules.log import to_lines
from boardrules.log._log_file import _fast_reader

LINES, ROUNDS, HISTORY_FLOOR = 1500, 15, 1 / 3
CHESS_GAMES, CHESS_MOVES = 10, 150
FLOORS = {"paper-safari": 1.5, "motley-west": 1.1, "labyrinth": 0.7, "pix": 0.25}


def as_written(lines):
    return lines


def with_meta(lines):
    """As a host saves them, with a request id on every move."""
    marked = (
        line.replace(', "events": ', f', "meta": "request-{n}", "events": ') for n, line in enumerate(lines)
    )
    return [lines[0], *list(marked)[1:]]


def reformatted(lines):
    """As another implementation might save them."""
    return [json.dumps(json.loads(line), separators=(",", ":"), sort_keys=True) for line in lines]


def random_matches(name, seed):
    players, total, matches = max(get_game(name).min_players, 3), 0, []
    while total < LINES:
        bots = [make_bot(name, "random", f"{seed}-{total}-{seat}") for seat in range(players)]
        matches.append(play_out(Match.start(name, players, seed=f"{seed}-{total}"), bots, seed=seed))
        total += len(matches[-1].actions) + 1
    return matches


def write_logs(name, reformat, folder, seed):
    """Write each round's logs, and return their paths by round."""
    rounds = [[] for _ in range(ROUNDS + 1)]
    for number, paths in enumerate(rounds):
        for index, match in enumerate(random_matches(name, f"{seed}-{number}")):
            paths.append(folder / f"{number}-{index}.jsonl")
            paths[-1].write_text("\n".join(reformat(to_lines(match))) + "\n", encoding="utf-8")
    return rounds


def write_chess_games(folder):
    """Write a PGN file of random games for each round, and return the paths."""
    paths = [folder / f"{number}.pgn" for number in range(ROUNDS + 1)]
    for number, path in enumerate(paths):
        choice, games = Random(number).choice, []
        for _ in range(CHESS_GAMES):
            board = chess.Board()
            while board.ply() < CHESS_MOVES and (moves := list(board.legal_moves)):
                board.push(choice(moves))
            games.append(str(chess.pgn.Game.from_board(board)))
        path.write_text("\n\n".join(games), encoding="utf-8")
    return paths


def in_another_process(function, *arguments):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def race(name, folder, chess_files, reformat=as_written, *, empty_cache=False):
    seed = f"{reformat.__name__}-{empty_cache}"  # Each race has games of its own.
    logs = in_another_process(write_logs, name, reformat, folder, seed)

    def ours(number):
        lines = 0
        for path in logs[number]:
            if empty_cache:
                _fast_reader.cache_clear()
            lines += len(read_log(path).actions) + 1
        return lines

    def peer(number):
        moves = 0
        with chess_files[number].open(encoding="utf-8") as file:
            while game := chess.pgn.read_game(file):
                moves += sum(1 for _ in game.mainline_moves())
        return moves

    return speedup(interleave({"ours": ours, "peer": peer}, ROUNDS), "ours", "peer")


def history_race(name):
    game = get_game(name)
    rounds = [
        [(tuple(match.events), tuple(match.actions)) for match in random_matches(name, number)]
        for number in range(ROUNDS + 1)
    ]

    def ours(number):
        for events, _ in rounds[number]:
            game.from_events(events)
        return 1

    def peer(number):
        for (setup, *_), actions in rounds[number]:
            reduce(game.reduce, actions, game.from_events(game.setup(setup.players, seed=setup.seed)))
        return 1

    return speedup(interleave({"ours": ours, "peer": peer}, ROUNDS), "ours", "peer")


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        chess_files = write_chess_games(folder)
        logs = {name: race(name, folder, chess_files) for name in FLOORS}
        uncached = {name: race(name, folder, chess_files, empty_cache=True) for name in FLOORS}
        marked, foreign = (
            race("paper-safari", folder, chess_files, each) for each in (with_meta, reformatted)
        )
    histories = {name: history_race(name) for name in FLOORS}
    rows = {"`read_log`": logs, "Its floor": FLOORS, "Cache emptied": uncached, "`from_events`": histories}
    print_table(
        ["Ratio", *FLOORS],
        [[label, *(f"{ratio:.2f}" for ratio in ratios.values())] for label, ratios in rows.items()],
    )
    print(
        f"Paper Safari's ratio is {marked:.2f} with `meta` on every line, and {foreign:.2f} if reformatted.\n"
    )
    if any(logs[name] < floor for name, floor in FLOORS.items()) or min(histories.values()) < HISTORY_FLOOR:
        sys.exit("A ratio misses its floor.")


if __name__ == "__main__":
    main()
