"""Both ways of listing the tiles within reach, against the slow twin."""

from itertools import product
from random import Random

import pytest

from boardrules.maze import Maze
from boardrules.maze._solve import FLOOR, flood, walked_tiles
from tests.maze import twin
from tests.maze.shapes import MAPS, SHAPES
from tests.maze.strategies import MIXES


def check_both_ways(rows):
    tiles, stride = "\n".join(rows).encode(), len(rows[0]) + 1
    arguments = tiles.translate(FLOOR), stride, tiles.index(b"E")
    expected = {row * stride + column for row, column in twin.distances(rows, ())}
    walked = set(walked_tiles(*arguments, range(len(tiles))))
    assert walked == {at for at, wet in enumerate(flood(*arguments)) if wet} == expected, rows


def test_every_arrangement_of_walls_in_three_by_four():
    for start, tiles in product((0, 5), product("#.", repeat=11)):
        text = "".join([*tiles[:start], "E", *tiles[start:]])
        check_both_ways([text[:4], text[4:8], text[8:]])


def test_seeded_grids_of_every_density():
    rng = Random(0)
    for mix in MIXES * 30:
        height, width = rng.randint(1, 14), rng.randint(1, 14)
        grid = [rng.choices(mix, k=width) for _ in range(height)]
        grid[rng.randrange(height)][rng.randrange(width)] = "E"
        check_both_ways(["".join(row) for row in grid])


@pytest.mark.parametrize("side", [41, 131])  # Below and above the size up to which pairs are kept.
@pytest.mark.parametrize("shape", [*MAPS.values(), SHAPES["corridors"], SHAPES["pillars"]])
def test_maps_agree_with_the_twin(shape, side):
    rows = shape(side, 1).split("\n")
    for keys in (), ["blue", "green"], ("green", "red", "blue"):
        assert Maze(rows).reachable(keys) == twin.distances(rows, keys).keys()


def test_mazes_with_as_many_tiles_in_another_shape_do_not_share_their_pairs():
    assert Maze(["E.", ".."]).reachable() == {(0, 0), (0, 1), (1, 0), (1, 1)}
    assert Maze(["E...."]).reachable() == {(0, column) for column in range(5)}
    assert Maze(["E", ".", "."]).reachable() == {(0, 0), (1, 0), (2, 0)}
