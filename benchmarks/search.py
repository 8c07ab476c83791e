"""Paper Safari's `search` bot against `heuristic`. Run it as `python -m benchmarks.search`.

The games are for two, in the basic edition, with the seats rotated. A shared win is no win. The seed
was not used in tuning the bot. A missed floor makes the exit status 1.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from boardrules.bots import simulate

GAMES, FLOOR = 400, 0.55


def main():
    began = time.perf_counter()
    with ProcessPoolExecutor() as pool:
        results = simulate(
            "paper-safari", ["search", "heuristic"], games=GAMES, seed="trial", rotate=True, executor=pool
        )
    won, lost = (wins - results.shared for wins in results.wins)
    print(
        f"In {GAMES} games against `heuristic`, `search` won {won} ({won / GAMES:.1%}), lost {lost} "
        f"and shared {results.shared}, in {time.perf_counter() - began:.0f} s.\n"
    )
    if won / GAMES < FLOOR:
        sys.exit(f"That misses the floor of {FLOOR:.0%}.")


if __name__ == "__main__":
    main()
