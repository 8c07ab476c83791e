"""Times the maze solver against OpenCV and a plain search. Run it as `python -m benchmarks.maze`.

Each contender takes a maze's text and returns the four answers, on one thread. Every round has new mazes, so
no contender sees a text twice, and no result is cached. Within a round, the contenders take turns on the same
texts, in an order that rotates, and their answers must agree. Time is `time.process_time`. A ratio is the
median of the rounds' ratios. If it is above 1, boardrules is faster.

- boardrules runs `Maze.parse(text).solutions()`. It is the only contender that also validates the text.
- OpenCV gets an array from `bytes.translate`, and runs one `floodFill` for each of the four sets of keys.
  The array is reused. The chests are located once, and then read by index.
- The plain search is the tests' breadth-first search over (row, column) pairs, once for each set of keys.

Cards come from the generator, at medium difficulty. The other shapes are in `tests/maze/shapes.py`.

Growth compares each shape at 205 and at 649 tiles a side, which is ten times as many tiles. It uses the best
time of several mazes, and the peak memory of one as `tracemalloc` measures it. The exit status is 1 if a
floor or a limit is missed.
"""

import gc
import platform
import sys
import time
import tracemalloc
from operator import itemgetter
from statistics import median

import cv2
import numpy as np

from benchmarks.timing import print_table
from boardrules.maze import Maze, generate_deck
from tests.maze import twin
from tests.maze.shapes import SHAPES

SCALING_SIDES, SCALING_LIMIT = (205, 649), 15
PASSABLE = [bytes(byte in tiles for byte in range(256)) for tiles in (b".ET", b".ETG", b".ETGR", b".ETGRB")]
UINT8 = np.dtype(np.uint8)


def ours(text):
    return Maze.parse(text).solutions()


def opencv(text):
    tiles = bytearray(text + "\n", "ascii")
    stride = tiles.find(10) + 1
    entrance = divmod(tiles.find(69), stride)[::-1]
    chests, at = [], -1
    while (at := tiles.find(84, at + 1)) >= 0:
        chests.append(at)
    # `itemgetter` returns a tuple only for two or more indexes, so the final newline is added twice.
    at_chests = itemgetter(-1, -1, *chests)
    pixels = bytearray(len(tiles))
    image = np.ndarray((len(tiles) // stride, stride), UINT8, pixels)
    answers = []
    for table in PASSABLE:
        pixels[:] = tiles.translate(table)
        cv2.floodFill(image, None, entrance, 2)
        answers.append(at_chests(pixels).count(2))
    return tuple(answers)


def plain_search(text):
    return twin.solutions(text.split("\n"))


def timed(solve, texts):
    """The seconds per maze, and the answers."""
    gc.collect()
    began = time.process_time()
    answers = [solve(text) for text in texts]
    return (time.process_time() - began) / len(texts), answers


def race(rounds):
    """Our median time, and our speed divided by OpenCV's and by the plain search's."""
    times = {ours: [], opencv: [], plain_search: []}
    order = list(times)
    for texts in rounds:
        answers = []
        for solve in order:
            seconds, found = timed(solve, texts)
            times[solve].append(seconds)
            answers.append(found)
        if any(found != answers[0] for found in answers):
            sys.exit("The contenders disagree.")
        order.append(order.pop(0))
    ratios = [
        median(theirs / own for theirs, own in zip(times[peer], times[ours], strict=True))
        for peer in (opencv, plain_search)
    ]
    return median(times[ours]), *ratios


def cards(size, rounds=27, each=50):
    texts = [str(card) for card in generate_deck("benchmark", rounds * each, size=size)]
    return [texts[first::rounds] for first in range(rounds)]


def maps(shape, rounds=3, each=3):
    return ([SHAPES[shape](513, number * each + seed) for seed in range(each)] for number in range(rounds))


def speed_table():
    """Print the ratios, and return whether all reach their floors."""
    rows, passed = [], True
    for name, rounds, opencv_floor, aim, plain_floor in (
        ("Card, 15 by 15", cards(15), 1.2, 2, 8),
        ("Card, 21 by 21", cards(21), 1, "", 0),
        ("Corridors, 513 by 513", maps("corridors"), 0.25, "", 0),
        ("One room, 513 by 513", maps("room"), 0.5, "", 0),
        ("Mixed, 513 by 513", maps("mixed"), 0, "", 0),
    ):
        seconds, peer, plain = race(rounds)
        passed &= peer >= opencv_floor and plain >= plain_floor
        took = f"{seconds * 1e6:.1f} µs" if seconds < 1e-4 else f"{seconds * 1e3:.2f} ms"
        rows.append([name, took, f"{peer:.2f}", opencv_floor or "", aim, f"{plain:.0f}", plain_floor or ""])
    print_table(["Maze", "Time", "Ratio to OpenCV", "Floor", "Aim", "Ratio to a plain search", "Floor"], rows)
    return passed


def peak_memory(text):
    tracemalloc.start()
    ours(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling(mazes=5):
    """Print the growth for ten times as many tiles, and return whether it is within the limit."""
    growths = []
    for shape in SHAPES.values():
        pairs = [[shape(side, seed) for side in SCALING_SIDES] for seed in range(mazes + 1)]
        small, large = map(peak_memory, pairs.pop())
        times = [[timed(ours, [text])[0] for text in pair] for pair in pairs]
        quick, slow = map(min, zip(*times, strict=True))
        growths.append((slow / quick, large / small))
    in_time, in_memory = map(max, zip(*growths, strict=True))
    print(
        f"Over {len(SHAPES)} shapes, growth is at most {in_time:.1f} in time and {in_memory:.1f} in memory."
    )
    return max(in_time, in_memory) <= SCALING_LIMIT


def main():
    cv2.setNumThreads(1)
    for solve in ours, opencv, plain_search:
        solve("E.\n.T")  # A warm-up, so that loading is not timed.
    print(f"Python {platform.python_version()}, OpenCV {cv2.__version__}, {platform.machine()}\n")
    fast = speed_table()
    linear = scaling()
    print()
    if not (fast and linear):
        sys.exit("A ratio misses its floor or its limit.")


if __name__ == "__main__":
    main()
