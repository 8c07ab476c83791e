from xml.etree import ElementTree

import pytest

from boardrules import Match
from boardrules.games.labyrinth import GAME
from boardrules.maze import Maze, svg_fragment
from boardrules.render import plain, width
from tests.games.labyrinth.tables import STAIRS, hunt, start


def text(match, seat=None):
    return plain(GAME.draw_text(match.view(seat), match.players)).split("\n")


def picture(match, seat=None):
    return GAME.draw_svg(match.view(seat), match.players)


def words(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_before_the_first_card():
    match = start(first=1, handicaps=["green_key", "none", "no_keys"])
    assert text(match) == [
        "Bo to draw the first card",
        "Ana:   0 cards  green",
        "Bo:    0 cards  no key        to draw",
        "민지:  0 cards  no keys ever",
    ]
    assert {"to draw", "no keys ever"} <= set(words(picture(match)))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_during_a_hunt_only_a_wrong_caller_gets_the_back_and_the_marks(seat):
    match = hunt(start(), (0, 3))
    assert text(match, seat)[1] == f"T{'*' if seat == 0 else ' '}E G T R T T B T T T ██T"
    assert (svg_fragment(Maze(STAIRS), 0, 0, 336) in picture(match, seat)) == (seat != 0)
    assert ("1, 2, 4, 7" in "".join(text(match, seat))) == (seat == 0)
    assert [word for word in words(picture(match, seat)) if word and word in "?1247"] == list(
        "1247" if seat == 0 else "????"
    )


def test_a_taken_card_is_explained_by_the_keys_that_the_taker_had():
    match = hunt(hunt(hunt(start(), (1, 1)), (1, 1)), (1, 2))
    assert match.view(None).keys[1] == ("green", "red")
    assert text(match)[:4] == [
        "Bo takes maze 3",
        "T*E G T*R T T B T T T ██T",
        "Bo called 2, which is right.",
        "T*: Bo reaches 2 of 8 chests with the green key.",
    ]
    assert svg_fragment(Maze(STAIRS), 0, 0, 336, keys=["green"], routes=True) in picture(match)


def test_the_viewers_own_place_comes_first():
    assert [word for word in words(picture(start(), 2)) if word in ("Ana", "Bo", "민지")] == [
        "민지",
        "Ana",
        "Bo",
    ]


def test_a_wide_maze_gets_one_cell_a_tile():
    match = hunt(start(["TTE" + "#" * 70 + "T"]), (0, 2))
    assert text(match)[1] == "**E" + "█" * 70 + "T"


def test_a_replay_stops_when_a_card_is_drawn_and_when_it_is_taken():
    events = hunt(start(), (0, 3), (1, 1)).events
    assert [event.type for event in events if GAME.is_milestone(event)] == ["drew", "took"]


def test_a_whole_game_of_six_fits_a_terminal_and_keeps_names_as_text():
    match = Match.start(GAME, ["</svg>&", "\x1b[31m", "민" * 40, "W" * 90, "", "[bold]"], seed="wide")
    while not match.is_over:
        match = hunt(match, *[(seat, 99) for seat in range(1, 6)])
        assert all(width(line) < 80 and line.isprintable() for line in text(match, 1))
        assert "</svg>&" in words(picture(match))
        assert len(picture(match)) < 25_000
    assert text(match)[:2] == ["★ </svg>& wins the game.", "</svg>&, the last one left, takes maze 5"]


def test_a_view_draws_itself_in_a_notebook():
    assert "Player 3" in words(hunt(start()).view(0)._repr_svg_())
