"""Timing contenders against each other on a machine whose speed drifts."""

import gc
import time
from statistics import median


def interleave(contenders, rounds):
    """Run each contender once a round, in an order that rotates, and give each one's seconds a unit by round.

    A contender takes the round's number, and returns how many units of work it did. Time is the CPU time of
    this process. A contender that works in another returns its units and its CPU time there.
    """
    order, seconds = list(contenders), {name: [] for name in contenders}
    gc.freeze()  # So that collecting between contenders is quick, and nobody pays for another's imports.
    for number in range(rounds + 1):
        for name in order:
            gc.collect()
            began = time.process_time()
            done = contenders[name](number)
            units, took = done if isinstance(done, tuple) else (done, time.process_time() - began)
            seconds[name].append(took / units)
        order.append(order.pop(0))
    gc.unfreeze()
    return {name: times[1:] for name, times in seconds.items()}  # The first round pays for loading.


def speedup(seconds, ours, peer):
    """The median over the rounds of how many times as fast as the peer we are."""
    return median(theirs / own for own, theirs in zip(seconds[ours], seconds[peer], strict=True))


def micro(seconds, name):
    return f"{median(seconds[name]) * 1e6:.1f} µs"


def print_table(head, rows):
    print("| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |")
    print()
