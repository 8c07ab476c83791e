"""Mazes in the terminal, as SVG, and on the page to print."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules.core import FormatError
from boardrules.maze import (
    Maze,
    _pictures,
    draw_svg,
    draw_text,
    generate,
    generate_deck,
    print_page,
    svg_fragment,
)
from boardrules.render import plain, svg
from tests.maze import twin
from tests.maze.strategies import grids, key_sets

MAZE = Maze(["E..G.T", ".#T#R#", ".X#TB#"])


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({}, ["E     G   T", "  ██T ██R ██", "  X ██T B ██"]),
        ({"keys": ()}, ["E · · G   T", "· ██T*██R ██", "· X ██T B ██"]),
        ({"routes": True}, ["E + + G   T", "· ██T*██R ██", "· X ██T B ██"]),
        ({"keys": ["green"], "routes": True}, ["E + + G + T*", "· ██T*██R ██", "· X ██T B ██"]),
    ],
)
def test_the_text_reads_without_colour(options, lines):
    assert plain(draw_text(MAZE, **options)).split("\n") == lines


@settings(max_examples=50)
@given(grids(), key_sets, st.booleans())
def test_both_pictures_mark_the_chests_that_count(rows, keys, routes):
    maze, answer = Maze(rows), twin.count_chests(rows, keys)
    lines = ["".join(text for text, _ in line) for line in draw_text(maze, keys=keys, routes=routes)]
    assert [len(line) for line in lines] == [2 * maze.width] * maze.height
    assert all(char.isascii() or char in "█·" for char in "".join(lines))
    assert "".join(lines).count("T*") == answer
    picture = ElementTree.fromstring(draw_svg(maze, keys=iter(keys), routes=routes))
    assert sum(path.get("d").count("M") for path in picture.iterfind(f".//*[@fill='{svg.GOLD}']")) == answer
    assert f"{answer} within reach" in picture[0].text


def covered(picture, colour):
    """The tiles under the strokes of one colour."""
    tiles = set()
    for path in picture.iterfind(f".//*[@stroke='{colour}']"):
        for command, numbers in re.findall("([Mmhv])([^Mmhv]+)", path.get("d")):
            values = [float(number) for number in numbers.split()]
            if command == "M":
                x, y = values
            elif command == "m":
                x, y = x + values[0], y + values[1]
            else:
                dx, dy = command == "h", command == "v"
                for _ in range(int(values[0])):
                    tiles.add((y + dy / 2, x + dx / 2))
                    x, y = x + dx, y + dy
    return tiles


@given(grids(), key_sets)
def test_the_strokes_cover_exactly_the_walls_and_the_tiles_within_reach(rows, keys):
    picture = ElementTree.fromstring(draw_svg(Maze(rows), keys=keys))
    walls = {(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile == "#"}
    assert covered(picture, _pictures._WALL) == walls
    assert covered(picture, _pictures._REACHABLE) == twin.distances(rows, keys).keys()


def test_doors_differ_by_letter_and_shape():
    picture = ElementTree.fromstring(MAZE._repr_svg_())
    letters = picture.find(".//*[@stroke='#fff']").get("d").split("M")[1:]
    assert len({letter.partition("m")[2] for letter in letters}) == 4
    outlines = [picture.find(f".//*[@fill='{fill}']").get("d") for fill in (svg.GREEN, svg.RED, svg.BLUE)]
    assert len({outline.partition("m")[2] for outline in outlines}) == 3


def test_routes_share_their_common_part():
    picture = ElementTree.fromstring(draw_svg(MAZE, keys=["green"], routes=True))
    assert picture.find(f".//*[@stroke='{svg.ACCENT}']").get("d") == "M100 0h-100M40 20v-20"


def test_a_fragment_is_centred_in_its_square_and_small():
    group = ElementTree.fromstring(svg_fragment(MAZE, 100, 200, 60))
    assert (group.tag, group.get("transform")) == ("g", "translate(105 220) scale(0.5)")
    card = svg_fragment(generate(1), 0, 0, 300, keys=["green"], routes=True)
    assert len(card) < 3500
    assert " id=" not in card


def test_each_back_has_its_cards_answers():
    deck = generate_deck("print", 7)
    page = print_page(iter(deck))
    sides = [ElementTree.fromstring(side) for side in re.findall("<section.*?</section>", page)]
    assert [len(side) for side in sides] == [6, 6, 1, 1]
    for number, (card, back) in enumerate(zip(deck, [*sides[1], *sides[3]], strict=True), 1):
        numbers = [int(text.text) for text in back.iter("text") if text.text.isdigit()]
        assert numbers == [*twin.solutions(card.rows), number]
    assert not re.search("<script|src=|href=|url\\(", page)


def test_there_must_be_something_to_print():
    with pytest.raises(FormatError, match="empty"):
        print_page([])
