"""How fast mazes are solved, beside OpenCV and a plain search. Run it as `python -m benchmarks.maze`.

Method. Each contender takes a maze's text and gives the four answers, on one thread. Every round has new
mazes, so that no contender sees a text twice, and nothing is kept between mazes. Within a round the
contenders take turns, in an order that rotates, on the same texts, timed by `time.process_time`, and their
answers must agree. A ratio is the median of the rounds' ratios; above 1, boardrules is the faster.

- boardrules is `Maze.parse(text).solutions()`, so it alone also checks the text.
- OpenCV is `bytes.translate` into one array and one `floodFill` for each of the four key sets. The array is
  reused, and the chests are found once and read by index.
- The baseline is the tests' breadth-first search over (row, column) pairs, once for each key set.

Cards come from the generator, at medium difficulty. The other shapes are in `tests/maze/shapes.py`.

Scaling compares each shape at 205 and at 649 tiles a side, ten times the tiles: the least time of several
mazes, and the peak memory of one by `tracemalloc`. A missed floor or limit makes the exit status 1.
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
    at_chests = itemgetter(-1, -1, *chests)  # With the last newline twice, the result is always a tuple.
    pixels = bytearray(len(tiles))
    image = np.ndarray((len(tiles) // stride, stride), UINT8, pixels)
    answers = []
    for table in PASSABLE:
        pixels[:] = tiles.translate(table)
        cv2.floodFill(image, None, entrance, 2)
        answers.append(at_chests(pixels).count(2))
    return tuple(answers)


def baseline(text):
    return twin.solutions(text.split("\n"))


def timed(solve, texts):
    """The seconds a maze, and the answers."""
    gc.collect()
    began = time.process_time()
    answers = [solve(text) for text in texts]
    return (time.process_time() - began) / len(texts), answers


def race(rounds):
    """Our median time, and how many times as long OpenCV and the baseline take."""
    times = {ours: [], opencv: [], baseline: []}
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
        for peer in (opencv, baseline)
    ]
    return median(times[ours]), *ratios


def cards(size, rounds=9, each=150):
    texts = [str(card) for card in generate_deck("benchmark", rounds * each, size=size)]
    return [texts[first::rounds] for first in range(rounds)]


def maps(shape, rounds=3, each=3):
    return ([SHAPES[shape](513, number * each + seed) for seed in range(each)] for number in range(rounds))


def speed_table():
    """Print the ratios, and return whether all reach their floors."""
    print("| `solutions` | Time | To OpenCV | Floor | To a plain search | Floor |")
    print("|---|---|---|---|---|---|")
    passed = True
    for name, rounds, over_opencv, over_baseline in (
        ("15, card", cards(15), 1.5, 8),
        ("21, card", cards(21), 1, 0),
        ("513, all corridors", maps("corridors"), 0.25, 0),
        ("513, one room", maps("room"), 0.5, 0),
        ("513, mixed", maps("mixed"), 0, 0),
    ):
        seconds, peer, plain = race(rounds)
        passed &= peer >= over_opencv and plain >= over_baseline
        took = f"{seconds * 1e6:.1f} µs" if seconds < 1e-4 else f"{seconds * 1e3:.2f} ms"
        print(f"| {name} | {took} | {peer:.2f} | {over_opencv or ''} | {plain:.0f} | {over_baseline or ''} |")
    return passed


def peak_memory(text):
    tracemalloc.start()
    ours(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling(mazes=5):
    """Print what ten times the tiles cost, and return whether that is within the limit."""
    growths = []
    for shape in SHAPES.values():
        pairs = [[shape(side, seed) for side in SCALING_SIDES] for seed in range(mazes + 1)]
        small, large = map(peak_memory, pairs.pop())
        times = [[timed(ours, [text])[0] for text in pair] for pair in pairs]
        quick, slow = map(min, zip(*times, strict=True))
        growths.append((slow / quick, large / small))
    in_time, in_memory = map(max, zip(*growths, strict=True))
    print(f"In {len(SHAPES)} shapes, growth is at most {in_time:.1f}, and {in_memory:.1f} in memory.")
    return max(in_time, in_memory) <= SCALING_LIMIT


def main():
    cv2.setNumThreads(1)
    for solve in ours, opencv, baseline:
        solve("E.\n.T")  # The first call pays for loading, which is not being measured.
    print(f"Python {platform.python_version()}, OpenCV {cv2.__version__}, {platform.machine()}\n")
    fast = speed_table()
    print()
    linear = scaling()
    print()
    if not (fast and linear):
        sys.exit("A ratio misses its floor or its limit.")


if __name__ == "__main__":
    main()
