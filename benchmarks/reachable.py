"""Times `Maze.reachable` against OpenCV. Run it as `python -m benchmarks.reachable`.

Each contender has parsed the maze beforehand. On one thread, it returns the frozenset of the (row, column)
pairs that are within reach with all three keys. The two sets must agree. Every round has new mazes. A ratio
is the median of the rounds' ratios, timed as in `timing.py`. If it is above 1, boardrules is faster.

- boardrules runs `maze.reachable(KEYS)`. Mazes of the same size, up to 129 tiles a side, share cached pairs.
- OpenCV gets an array from `bytes.translate`, runs `floodFill`, and builds the set with `nonzero` and
  `tolist`. It is given the width and the entrance.

The last column is the ratio for `solutions` on the same mazes, measured from their text as in `maze.py`.
Cards come from the generator, and the other mazes from `tests/maze/shapes.py`.

The exit status is 1 if a floor is missed, or if our growth is above both the limit and OpenCV's growth. The
limit alone is not enough: a set that is larger than the CPU cache costs more per tile for either contender.
"""

import sys
from statistics import median

import cv2
import numpy as np

from benchmarks import maze as solving
from benchmarks.timing import interleave, print_table, speedup
from boardrules.maze import KEYS, Maze, generate_deck
from tests.maze.shapes import MAPS

ROUNDS = 7
CARD_FLOOR, MAP_FLOOR, SCALING_LIMIT = 0.9, 0.6, 15
# The keys are the lengths of a side. A side of 512 gives ten times as many tiles as a side of 162.
MAPS_PER_ROUND = {64: 24, 162: 4, 256: 2, 512: 1}


def ours(maze):
    return maze.reachable(KEYS)


def opencv(read):
    tiles, shape, entrance = read
    image = np.ndarray(shape, solving.UINT8, tiles.translate(solving.PASSABLE[-1]))
    cv2.floodFill(image, None, entrance, 2)
    rows, columns = (image == 2).nonzero()
    return frozenset(zip(rows.tolist(), columns.tolist()))  # noqa: B905  # The check would slow the peer.


def read_for_opencv(text):
    maze = Maze.parse(text)
    return bytearray(text + "\n", "ascii"), (maze.height, maze.width + 1), maze.entrance[::-1]


def contender(solve, read, rounds):
    mazes = [list(map(read, texts)) for texts in rounds]

    def run(number):
        for maze in mazes[number]:
            solve(maze)
        return len(mazes[number])

    return run


def race(texts):
    rounds = [texts[first :: ROUNDS + 1] for first in range(ROUNDS + 1)]
    if any(ours(Maze.parse(text)) != opencv(read_for_opencv(text)) for text in rounds[0]):
        sys.exit("The contenders disagree.")
    contenders = {
        "ours": contender(ours, Maze.parse, rounds),
        "opencv": contender(opencv, read_for_opencv, rounds),
        "our answers": contender(solving.ours, str, rounds),
        "opencv's answers": contender(solving.opencv, str, rounds),
    }
    return interleave(contenders, ROUNDS)


def span(ratios):
    return " to ".join(dict.fromkeys(f"{ratio:.2f}" for ratio in (min(ratios), max(ratios))))


def main():
    cv2.setNumThreads(1)
    kinds = {"Card, 15 by 15": {15: race([str(card) for card in generate_deck("reach", 200 * (ROUNDS + 1))])}}
    for name, shape in MAPS.items():
        kinds[f"{name.capitalize()}, 64 to 512 a side"] = {
            side: race([shape(side, seed) for seed in range(each * (ROUNDS + 1))])
            for side, each in MAPS_PER_ROUND.items()
        }
    rows, passed = [], True
    for name, races in kinds.items():
        ratios = [speedup(seconds, "ours", "opencv") for seconds in races.values()]
        answers = [speedup(seconds, "our answers", "opencv's answers") for seconds in races.values()]
        floor, aim, growth = CARD_FLOOR, 1.5, ""
        if len(races) > 1:
            own, peers = (median(races[512][who]) / median(races[162][who]) for who in ("ours", "opencv"))
            floor, aim, growth = MAP_FLOOR, 1, f"{own:.0f} ({peers:.0f})"
            passed &= own <= max(SCALING_LIMIT, peers)
        passed &= min(ratios) >= floor
        rows.append([name, span(ratios), floor, aim, growth, span(answers) if growth else ""])
    print_table(
        ["Maze", "Ratio to OpenCV", "Floor", "Aim", "Growth (OpenCV's)", "Ratio for `solutions`"], rows
    )
    if not passed:
        sys.exit("A ratio misses its floor or its limit.")


if __name__ == "__main__":
    main()
