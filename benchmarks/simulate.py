"""How `simulate` scales over processes and Dask workers. Run it as `python -m benchmarks.simulate`.

The work is two-player Paper Safari, `heuristic` against `random`. Time is the least wall-clock time of three
tries, with the workers already started. Memory is the peak in this process, by `tracemalloc`.
"""

import os
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext

from distributed import Client, LocalCluster

from benchmarks.timing import print_table
from boardrules.bots import simulate

GAMES, BOTS = 800, ["heuristic", "random"]


@contextmanager
def dask(workers):
    with (
        LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor(pure=False)


def timed(place):
    with place as executor:
        simulate("paper-safari", BOTS, games=16, executor=executor)
        times = []
        for _ in range(3):
            began = time.perf_counter()
            results = simulate("paper-safari", BOTS, games=GAMES, executor=executor)
            times.append(time.perf_counter() - began)
    return min(times), results


def peak(games):
    tracemalloc.start()
    simulate("labyrinth", ["random"] * 2, games=games)
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size


def main():
    alone, expected = timed(nullcontext())
    rows = [["This process", f"{GAMES / alone:.0f}", "1.00"]]
    for name, make in (("processes", ProcessPoolExecutor), ("Dask workers", dask)):
        for workers in sorted({1, 2, os.cpu_count() or 1}):
            seconds, results = timed(make(workers))
            if results != expected:
                sys.exit("The results differ.")
            rows.append(
                [f"{name.capitalize()}: {workers}", f"{GAMES / seconds:.0f}", f"{alone / seconds:.2f}"]
            )
    print_table(["Where", "Games a second", "Times this process"], rows)
    peak(300)  # Fills the caches, which are bounded.
    print(f"3,000 games of Labyrinth peak at {peak(3000) / peak(300):.2f} times the memory of 300.")


if __name__ == "__main__":
    main()
