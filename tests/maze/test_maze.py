"""A maze as a value, and the checks on what its methods are given."""

import copy
import pickle
import subprocess
import sys

import pytest

from boardrules.core import FormatError
from boardrules.maze import Maze

ROWS = ("#.#T#", "TGERT", "#B#.X")
MAZE = Maze(ROWS)


def test_it_describes_itself():
    assert (MAZE.rows, MAZE.width, MAZE.height, MAZE.entrance, MAZE.chests) == (ROWS, 5, 3, (1, 2), 3)
    assert str(MAZE) == "#.#T#\nTGERT\n#B#.X"
    assert repr(MAZE) == "Maze(['#.#T#', 'TGERT', '#B#.X'])"
    assert repr(Maze(["E" + "." * 1999])) == "<Maze of 1 by 2000 tiles>"


def test_it_is_a_value():
    same = [Maze.from_rows(list(ROWS)), Maze.parse(str(MAZE).lower()), copy.deepcopy(MAZE)]
    same += [pickle.loads(pickle.dumps(MAZE, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    assert {MAZE, *same} == {MAZE}
    assert Maze(["E."]) != Maze(["E", "."])
    assert str(MAZE) != MAZE


@pytest.mark.parametrize("name", ["rows", "width", "entrance", "other"])
def test_it_is_frozen(name):
    with pytest.raises(AttributeError):
        setattr(MAZE, name, 1)


def test_keys_come_in_any_order_and_container():
    assert MAZE.count_chests() == 0
    assert MAZE.count_chests("green") == 1
    assert MAZE.count_chests(iter(["red", "red"])) == 2
    assert MAZE.count_chests({"red", "green"}) == 3
    assert MAZE.reachable() == {(1, 2)}
    assert MAZE.route((1, 2)) == ((1, 2),)
    assert MAZE.route([0, 3], ["red"]) == ((1, 2), (1, 3), (0, 3))


@pytest.mark.parametrize(
    ("keys", "code", "words"),
    [
        (["gren"], "unknown_key", 'There is no key called "gren". Did you mean "green"?'),
        ("G", "unknown_key", "Use one of: green, red, blue."),
        ([["red"]], "unknown_key", "a list"),
        (2, "bad_keys", "The keys must be a list of names, not 2."),
        (None, "bad_keys", "not null"),
    ],
)
def test_unknown_keys_are_refused(keys, code, words):
    for ask in MAZE.count_chests, MAZE.reachable, lambda keys: MAZE.route((9, 9), keys):
        with pytest.raises(FormatError) as caught:
            ask(keys)
        assert caught.value.code == code
        assert words in caught.value.message


@pytest.mark.parametrize("tile", [3, "ab", (1,), (1, 2, 3), (1.5, 2), (True, 2), None])
def test_a_route_needs_a_row_and_a_column(tile):
    with pytest.raises(FormatError, match="two whole numbers") as caught:
        MAZE.route(tile)
    assert caught.value.code == "bad_tile"


def test_a_route_far_longer_than_the_recursion_limit():
    maze = Maze(["E" + "." * 1999, "#" * 1999 + ".", "T" + "." * 1999])
    assert len(maze.route((2, 0))) == len(maze.reachable()) == 4001


def test_importing_it_loads_nothing_heavy():
    code = "import sys, boardrules.maze; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "boardrules.maze" in loaded.split()
    assert not {"numpy", "cv2", "rich", "hypothesis", "boardrules.games.labyrinth"} & set(loaded.split())
