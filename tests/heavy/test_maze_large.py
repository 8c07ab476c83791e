"""Mazes at the size limit."""

import pytest

from boardrules.maze import MAX_SIDE, Maze, draw_svg, draw_text, generate
from tests.maze import twin
from tests.maze.shapes import SHAPES

pytestmark = pytest.mark.heavy


def test_the_largest_room_as_windows_saves_it(tmp_path):
    rows = ["." * MAX_SIDE] * MAX_SIDE
    rows[0], rows[-2], rows[-1] = "E" + rows[0][1:], "R" * MAX_SIDE, "T" * MAX_SIDE
    path = tmp_path / "room.maze"
    path.write_bytes("\r\n".join(rows).encode("utf-16"))
    assert Maze.read(path).solutions() == (0, 0, MAX_SIDE, MAX_SIDE)


@pytest.mark.parametrize("shape", ["spiral", "comb", "snake"])
def test_all_keys_reach_every_chest_of_a_huge_maze_without_skulls(shape):
    assert Maze.parse(SHAPES[shape](MAX_SIDE - 1, 0)).solutions()[3] == 10


@pytest.mark.parametrize("shape", SHAPES)
def test_a_big_maze_agrees_with_the_twin_and_can_be_drawn(shape):
    maze = Maze.parse(SHAPES[shape](301, 0))
    assert maze.solutions() == twin.solutions(maze.rows)
    assert len(draw_text(maze, routes=True)) == 301
    assert len(draw_svg(maze, routes=True)) < 4 * 301**2


def test_the_largest_generated_card():
    card = generate("large", size=513, difficulty="hard")
    assert (card.width, card.height, card.chests) == (513, 513, 10)
    assert 0 < card.solutions()[0] < card.solutions()[3] < 10
