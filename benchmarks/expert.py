"""Paper Safari's `expert` bot against `heuristic`. Run it as `python -m benchmarks.expert [--times N]`.

The games are to three tokens, with the seats rotated. A shared win is no win. The seed was not used in
training or tuning. A missed floor makes the exit status 1.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.timing import print_table
from boardrules.bots import simulate

# The edition, the number of players, the floor, and how many games. A result near its floor needs more games.
TABLES = [("basic", 2, 0.53, 400), ("full", 2, 0.75, 80), ("basic", 4, 0.35, 120), ("full", 4, 0.50, 60)]


def wins_alone(pool, edition, players, games):
    outcomes, bots = [], ["expert"] + ["heuristic"] * (players - 1)
    options = {"seed": "expert", "rules": {"edition": edition}, "rotate": True, "on_game": outcomes.append}
    simulate("paper-safari", bots, games=games, executor=pool, **options)
    return sum(outcome.won[0] and outcome.won.count(True) == 1 for outcome in outcomes)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--times", type=int, default=1, help="play this many times as many games")
    times, rows, missed = parser.parse_args().times, [], []
    with ProcessPoolExecutor() as pool:
        for edition, players, floor, games in TABLES:
            games *= times
            rate = wins_alone(pool, edition, players, games) / games
            error = (rate * (1 - rate) / games) ** 0.5
            rows.append(
                (f"{edition}, {players} players", games, f"{rate:.1%}", f"{error:.1%}", f"{floor:.0%}")
            )
            if rate < floor:
                missed.append(rows[-1][0])
    print_table(["Table", "Games", "`expert` wins", "Standard error", "Floor"], rows)
    if missed:
        sys.exit(f"That misses the floor for: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
