"""Times contenders against each other, on a machine whose speed varies from one moment to the next."""

import gc
import time
from statistics import median


def interleave(contenders, rounds):
    """For each contender, a list with its seconds per unit of work in each round.

    Every contender runs once in each round, in an order that rotates. It is a function that takes the round's
    number, and returns how many units of work it did. Time is the CPU time of this process. A contender that
    measures its own time, for example in another process, returns a pair: its units and its seconds.
    """
    order, seconds = list(contenders), {name: [] for name in contenders}
    gc.freeze()  # The collector then skips existing objects, so no contender pays for another's imports.
    for number in range(rounds + 1):
        for name in order:
            gc.collect()
            began = time.process_time()
            done = contenders[name](number)
            units, took = done if isinstance(done, tuple) else (done, time.process_time() - began)
            seconds[name].append(took / units)
        order.append(order.pop(0))
    gc.unfreeze()
    return {name: times[1:] for name, times in seconds.items()}  # The first round is a warm-up.


def speedup(seconds, ours, peer):
    """Our speed divided by the peer's, as the median of the rounds."""
    return median(theirs / own for own, theirs in zip(seconds[ours], seconds[peer], strict=True))


def micro(seconds, name):
    return f"{median(seconds[name]) * 1e6:.1f} µs"


def print_table(head, rows):
    print("| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |")
    print()
