"""The solver's short cuts change no answer, so these tests look at the work that is done."""

from unittest.mock import Mock

import pytest

from boardrules.maze import Maze, _maze, _solve


def room(height, width):
    return Maze(["E" + "." * (width - 1), *["." * width] * (height - 1)])


def spy_on(monkeypatch, module, name):
    spy = Mock(wraps=getattr(module, name))
    monkeypatch.setattr(module, name, spy)
    return spy


# With their newlines, 13 by 76 tiles are 1,000 bytes and 6 by 166 are 1,001.
@pytest.mark.parametrize(
    ("maze", "is_swept"),
    [(room(13, 76), False), (room(6, 166), True), (Maze(["E#" + ".#" * 20] + [".#" * 21] * 40), False)],
)
def test_only_a_large_maze_of_rooms_is_listed_by_sweeping(monkeypatch, maze, is_swept):
    flood = spy_on(monkeypatch, _solve, "flood")
    maze.reachable()
    assert flood.called is is_swept


@pytest.mark.parametrize(("width", "is_cached"), [(130 * 130, True), (130 * 130 + 1, False)])
def test_pairs_are_cached_only_up_to_the_limit(monkeypatch, width, is_cached):
    cached = spy_on(monkeypatch, _solve, "_cached_pairs")
    assert _solve.reach(b"E" + b"#" * (width - 1), width + 1, 0) == {(0, 0)}
    assert cached.called is is_cached


def test_the_pairs_that_are_cached_are_those_of_the_rows_and_their_newlines():
    assert _solve._cached_pairs(len("E.\n.."), 3) == ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2))


def test_a_list_of_known_keys_is_not_checked_name_by_name(monkeypatch):
    check = spy_on(monkeypatch, _maze, "key_names")
    assert Maze(["EGT"]).count_chests(["green"]) == 1
    assert not check.called


def test_a_room_with_straight_walls_is_swept_with_three_reads_a_row():
    class Floor(bytearray):
        reads = 0

        def __getitem__(self, at):
            self.reads += 1
            return super().__getitem__(at)

        def find(self, byte, *span):
            searches.append(byte)
            return super().find(byte, *span)

    searches = []
    floor = Floor(b"\1\1\1\0" * 100 + bytes(4))
    _solve._wipe(floor, 4, 0)
    assert not any(floor)
    assert floor.reads < 3 * 100 + 10  # The run's first tile, and the wall at either end.
    assert searches.count(1) < 10  # No row is searched for floor.
