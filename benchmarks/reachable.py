"""How fast the tiles within reach are listed, beside OpenCV. Run it as `python -m benchmarks.reachable`.

Method. Each contender has a maze that it has read beforehand, and gives the frozenset of (row, column) pairs
within reach with all three keys, on one thread. Their sets must agree. Every round has new mazes. The ratio
is the median of the rounds', interleaved and timed as in `timing.py`; above 1, boardrules is the faster.

- boardrules is `maze.reachable(KEYS)`. Between mazes of one size, up to 129 a side, it keeps the pairs.
- OpenCV is `bytes.translate` into an array, `floodFill`, and the set made from `nonzero` and `tolist`. It is
  told the width and the entrance.

The last column is the four answers from the text of the same mazes, as in `maze.py`. Cards come from the
generator, and the maps from `tests/maze/shapes.py`.

A missed floor makes the exit status 1. So does growth beyond both the limit and OpenCV's own: a set that
outgrows the processor's cache costs more for each tile, whoever builds it.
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
MAPS_A_ROUND = {64: 24, 162: 4, 256: 2, 512: 1}  # By side. The last has ten times the tiles of the second.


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
    kinds = {"15, card": {15: race([str(card) for card in generate_deck("reach", 200 * (ROUNDS + 1))])}}
    for name, shape in MAPS.items():
        kinds[f"64 to 512, {name}"] = {
            side: race([shape(side, seed) for seed in range(each * (ROUNDS + 1))])
            for side, each in MAPS_A_ROUND.items()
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
    print_table(["`reachable`", "To OpenCV", "Floor", "Aim", "Growth (OpenCV's)", "`solutions`"], rows)
    if not passed:
        sys.exit("A ratio misses its floor or its limit.")


if __name__ == "__main__":
    main()
