"""Both ways of counting, each against answers worked out from the rules and against the slow twin."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings

from boardrules.maze import Maze, _solve
from boardrules.maze._solve import sweep, walk
from tests.maze import twin
from tests.maze.shapes import SHAPES
from tests.maze.strategies import MIXES, grids

both_ways = pytest.mark.parametrize("way", [walk, sweep])


def arguments(rows):
    tiles = "\n".join(rows).encode()
    return tiles, len(rows[0]) + 1, tiles.index(b"E")


def orientations(rows):
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield rows
        yield rows[::-1]


@both_ways
@pytest.mark.parametrize(
    ("picture", "answers"),
    [
        pytest.param("E", (0, 0, 0, 0), id="the entrance alone"),
        pytest.param("TTET", (3, 3, 3, 3), id="past a chest"),
        pytest.param("T#EXT", (0, 0, 0, 0), id="wall and skull"),
        pytest.param("ETGTRTBT", (1, 2, 3, 4), id="doors in order"),
        pytest.param("EBTRTGT", (0, 0, 0, 3), id="doors in reverse"),
        pytest.param("EGGTRRTGRTBBTGRBT", (0, 1, 3, 5), id="doors side by side"),
        pytest.param("E#GT/##RT/##BT", (0, 0, 0, 0), id="doors out of reach"),
        pytest.param("EB.GT", (0, 0, 0, 1), id="a door unlocked before it is reached"),
        pytest.param("E#/#T", (0, 0, 0, 0), id="no diagonal"),
        pytest.param("#E/T#", (0, 0, 0, 0), id="no wrapping round the side"),
        pytest.param("E/#/G/T", (0, 0, 0, 0), id="no wrapping round the end"),
        pytest.param("E../.#./.T.", (1, 1, 1, 1), id="a loop counts a chest once"),
        pytest.param("E../.#./...", (0, 0, 0, 0), id="a bare loop ends"),
        pytest.param("E../.#./.G./#T#", (0, 1, 1, 1), id="a door reached from two sides"),
        pytest.param("EBT/G#./...", (0, 1, 1, 1), id="a way round a door"),
        pytest.param("#E#T/#.#./T...", (2, 2, 2, 2), id="back up beyond an overhang"),
        pytest.param("#T#/ERT/#T#", (0, 0, 3, 3), id="a door at a crossing"),
        pytest.param("TTT/TET/TTT", (8, 8, 8, 8), id="a room of chests"),
    ],
)
def test_small_mazes_in_every_orientation(way, picture, answers):
    for rows in orientations(picture.split("/")):
        assert way(*arguments(rows)) == answers, rows


@both_ways
def test_every_arrangement_of_walls_in_three_by_four(way):
    for start in 0, 5:
        for tiles in product("#T", repeat=11):
            text = "".join([*tiles[:start], "E", *tiles[start:]])
            rows = [text[:4], text[4:8], text[8:]]
            assert way(*arguments(rows)) == (twin.count_chests(rows, ()),) * 4, rows


def test_seeded_grids_of_every_density():
    rng = Random(0)
    for mix in MIXES * 60:
        height, width = rng.randint(1, 14), rng.randint(1, 14)
        grid = [rng.choices(mix, k=width) for _ in range(height)]
        grid[rng.randrange(height)][rng.randrange(width)] = "E"
        rows = ["".join(row) for row in grid]
        assert walk(*arguments(rows)) == sweep(*arguments(rows)) == twin.solutions(rows), rows


@settings(max_examples=300)
@given(grids())
def test_any_grid_agrees_with_the_twin(rows):
    assert walk(*arguments(rows)) == sweep(*arguments(rows)) == twin.solutions(rows)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_agrees_with_the_twin(shape):
    rows = SHAPES[shape](75, 1).split("\n")
    assert walk(*arguments(rows)) == sweep(*arguments(rows)) == Maze(rows).solutions() == twin.solutions(rows)


def chosen(rows, monkeypatch):
    monkeypatch.setattr(_solve, "walk", lambda *_: "walk")
    monkeypatch.setattr(_solve, "sweep", lambda *_: "sweep")
    return _solve.count(*arguments(rows))


@pytest.mark.parametrize(
    ("shape", "way"),
    [("room", "sweep"), ("pillars", "sweep"), ("corridors", "walk"), ("comb", "walk"), ("snake", "walk")],
)
def test_rooms_are_swept_and_corridors_walked(shape, way, monkeypatch):
    assert chosen(SHAPES[shape](75, 1).split("\n"), monkeypatch) == way


def test_a_maze_of_up_to_a_thousand_tiles_is_walked_unseen(monkeypatch):
    assert chosen(["E" + "." * 999], monkeypatch) == "walk"
    assert chosen(["E" + "." * 1000], monkeypatch) == "sweep"


def test_runs_longer_than_three_are_roomy():
    assert not _solve.is_roomy(b"\n".join([b"...#" * 9] * 40), 37)
    assert _solve.is_roomy(b"\n".join([b"...#" * 8 + b"...."] * 39 + [b"#" * 36]), 37)


@pytest.mark.parametrize("height", [32, 47, 160])
def test_the_sample_is_two_rows_from_the_middle_of_each_eighth(height):
    middles = [int((eighth + 0.5) * height / 8) for eighth in range(8)]
    sampled = [
        row
        for row in range(height)
        if _solve.is_roomy(b"\n".join(b"......#" if r == row else b"#######" for r in range(height)), 8)
    ]
    assert sampled == [middle + offset for middle in middles for offset in (0, 1)]
