"""Paper Safari's `search` bot against `heuristic`. Run it as `python -m benchmarks.search`.

The bots play the basic edition, and change seats after each game. A shared win does not count as a win. The
seed was not used to tune the bot. The exit status is 1 if the floor is missed.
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
