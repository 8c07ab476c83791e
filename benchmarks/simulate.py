"""How `simulate` scales over processes and Dask workers. Run it as `python -m benchmarks.simulate`.

The work is two-player Paper Safari, `heuristic` against `random`. Time is the best wall-clock time of three
runs, with the workers already started. Memory is the peak in this process, as `tracemalloc` measures it.
"""

import os
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext

from distributed import Client, LocalCluster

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


def timed(executor_context):
    with executor_context as executor:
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
    workers, gains = os.cpu_count() or 1, []
    for make in (ProcessPoolExecutor, dask):
        seconds, results = timed(make(workers))
        if results != expected:
            sys.exit("The results differ.")
        gains.append(alone / seconds)
    print(
        f"`simulate` plays {GAMES / alone:.0f} games a second; {workers} processes are {gains[0]:.1f} times "
        f"as fast, and {workers} Dask workers are {gains[1]:.1f} times as fast."
    )
    peak(300)  # Fills the caches, which are bounded.
    print(f"3,000 games of Labyrinth peak at {peak(3000) / peak(300):.2f} times the memory of 300 games.\n")


if __name__ == "__main__":
    main()
