"""The rulebook's statements about counting chests hold for any maze."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.maze import KEYS, Maze
from tests.maze import twin
from tests.maze.strategies import grids, key_sets


def swapped(rows, old, new):
    return Maze([row.replace(old, new) for row in rows])


@pytest.mark.rules("LAB-3.1")
@given(grids(), key_sets)
def test_the_count_is_the_chests_on_the_tiles_joined_to_the_entrance(rows, keys):
    maze = Maze(rows)
    assert maze.reachable(keys) == twin.distances(rows, keys).keys()
    assert maze.count_chests(keys) == twin.count_chests(rows, keys)


@pytest.mark.rules("LAB-3.1")
@given(grids())
def test_a_skull_is_as_good_as_a_wall(rows):
    assert (
        swapped(rows, "X", "#").solutions() == swapped(rows, "#", "X").solutions() == Maze(rows).solutions()
    )


@pytest.mark.rules("LAB-3.2")
@given(grids(), key_sets, st.sampled_from(KEYS))
def test_a_key_never_lowers_the_count(rows, keys, another):
    assert Maze(rows).count_chests(keys) <= Maze(rows).count_chests({*keys, another})


@pytest.mark.rules("LAB-3.2")
@given(grids(), key_sets, st.sampled_from(KEYS))
def test_a_door_is_a_corridor_with_its_key_and_a_wall_without(rows, keys, colour):
    same = swapped(rows, twin.DOORS[colour], "." if colour in keys else "#")
    assert Maze(rows).count_chests(keys) == same.count_chests(keys)


@pytest.mark.rules("LAB-3.2")
@given(grids())
def test_the_four_answers_add_green_then_red_then_blue(rows):
    assert Maze(rows).solutions() == tuple(Maze(rows).count_chests(keys) for keys in twin.KEY_SETS)


@pytest.mark.rules("LAB-3.3")
@given(grids())
def test_turning_or_mirroring_a_card_changes_nothing(rows):
    turned = ["".join(column) for column in zip(*rows[::-1], strict=True)]
    assert Maze(turned).solutions() == Maze(rows[::-1]).solutions() == Maze(rows).solutions()


@pytest.mark.rules("LAB-3.3")
@given(grids(), key_sets)
def test_a_chest_does_not_block(rows, keys):
    assert swapped(rows, "T", ".").reachable(keys) == Maze(rows).reachable(keys)


@pytest.mark.rules("LAB-3.3")
@given(grids())
def test_the_outside_is_wall(rows):
    edge = "#" * (len(rows[0]) + 2)
    assert Maze([edge, *(f"#{row}#" for row in rows), edge]).solutions() == Maze(rows).solutions()


@pytest.mark.rules("LAB-3.3")
@given(grids(side=6), key_sets)
def test_a_route_is_a_shortest_way_by_orthogonal_steps(rows, keys):
    maze, distances = Maze(rows), twin.distances(rows, keys)
    for tile in ((r, c) for r in range(-2, maze.height + 2) for c in range(-2, maze.width + 2)):
        route = maze.route(tile, keys)
        if tile not in distances:
            assert route is None
            continue
        assert (route[0], route[-1]) == (maze.entrance, tile)
        assert [distances[step] for step in route] == list(range(distances[tile] + 1))
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(route))
