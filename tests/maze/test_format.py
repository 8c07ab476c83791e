"""Mazes as people save them, and mazes that are broken."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules.core import FormatError
from boardrules.maze import MAX_SIDE, Maze
from boardrules.maze._format import tiles_of_text
from tests.maze.strategies import grids

CLEAN = "#E###\n#.GT#\n#XRB#\n#####"
SPACED = CLEAN.replace(".", " ")


def refusal(read, given):
    with pytest.raises(FormatError) as caught:
        read(given)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "\n",
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n") + "\r\n",
        CLEAN.replace("\n", "\r"),
        CLEAN.lower(),
        SPACED,
        f"\n \n\t\n{CLEAN}\n  \n\n        ",
        CLEAN + "  ",
        CLEAN.replace("\n", " \n"),
        CLEAN.replace("\n", "\t\n") + "\t",
        SPACED.replace("\n", "   \n") + " ",
    ],
)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16", "utf-32"])
def test_a_saved_maze_reads_like_the_clean_one(text, encoding):
    assert str(Maze.read(io.BytesIO(text.encode(encoding))) if encoding else Maze.parse(text)) == CLEAN


def test_a_file_is_read_by_its_path(tmp_path):
    path = tmp_path / "card.maze"
    path.write_text(CLEAN)
    assert Maze.read(path) == Maze.read(str(path)) == Maze.parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("E# \nT# ", ("E#.", "T#.")),
        ("E# \r\nT# \r\n", ("E#.", "T#.")),
        ("E    \n #T", ("E..", ".#T")),
        ("E#    \nT  ", ("E#.", "T..")),
        ("   \nE#T", ("...", "E#T")),
        ("\nE#T  \n###\n   \n\n", ("E#T", "###", "...")),
        ("E#T\n     \n###", ("E#T", "...", "###")),
        ("E  ", ("E..",)),
    ],
)
def test_spaces_that_fit_the_rectangle_are_corridors(text, rows):
    assert Maze.parse(text).rows == rows


@given(grids(), st.sampled_from(["\n", "\r\n"]), st.sampled_from(". "), st.integers(0, 2))
def test_any_maze_survives_any_spelling(rows, newline, corridor, blanks):
    text = newline * blanks + newline.join(rows).replace(".", corridor).lower() + newline * blanks
    assert Maze.parse(text).rows == tuple(rows)


@pytest.mark.parametrize(
    ("text", "code", "row", "column"),
    [
        ("", "empty", 1, 1),
        (" \n\n", "empty", 1, 1),
        ("E.\n.?", "unknown_tile", 2, 2),
        ("E.\n\t.", "unknown_tile", 2, 1),
        ("E\u2028T", "unknown_tile", 1, 2),
        ("E\ud800", "unknown_tile", 1, 2),
        ("E.\n.\0", "unknown_tile", 2, 2),
        ("E..\n..\n...", "ragged_row", 2, 3),
        ("E..\n...\n....", "ragged_row", 3, 4),
        ("E.\n...\n...", "ragged_row", 1, 3),
        ("E.. \n...  \n.....\n...", "ragged_row", 3, 4),
        ("E..\n\n...", "ragged_row", 2, 1),
        ("E..\n.\n.\n...", "ragged_row", 2, 2),
        ("E  \n # \n#\nT# ", "ragged_row", 3, 2),
        ("..\n.T", "no_entrance", 1, 1),
        ("..E\n.e.", "two_entrances", 2, 2),
        ("E" + "." * MAX_SIDE + "\n" + "." * (MAX_SIDE + 1), "too_large", 1, MAX_SIDE + 1),
        ("E" + "\n." * MAX_SIDE, "too_large", MAX_SIDE + 1, 1),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_an_error_names_its_row_and_column(text, code, row, column):
    error = refusal(Maze.parse, text)
    assert (error.code, error.details["row"], error.details["column"]) == (code, row, column)
    assert f"row {row}, column {column}:" in error.message


def test_an_error_says_what_is_wrong():
    assert "empty" in refusal(Maze.parse, "").message
    assert refusal(Maze.parse, "E..\n.").details == {"row": 2, "column": 2, "length": 1, "width": 3}
    error = refusal(Maze.parse, "E\x1b")
    assert error.details["tile"] == "\x1b"
    assert error.message.isprintable()


def test_an_error_gives_the_line_of_the_file():
    error = refusal(Maze.read, io.BytesIO(b"\r\n\r\nE.\r\n.?\r\n"))
    assert (error.line, error.details["row"]) == (4, 2)
    assert error.message.startswith("line 4: ")
    assert refusal(Maze.read, io.BytesIO(b"E.\n\0\1")).code == "binary"


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("E.T", "bad_maze"),
        ({"E": 1}, "bad_maze"),
        ([], "empty"),
        ([""], "empty"),
        (["E", 1], "bad_row"),
        (["", "E."], "ragged_row"),
        (["E. ", ".."], "ragged_row"),
        (["E.\n.."], "unknown_tile"),
        (["\ufeffE"], "unknown_tile"),
    ],
)
def test_stored_rows_are_strict(rows, code):
    error = refusal(Maze.from_rows, rows)
    assert (error.code, error.line) == (code, None)


@pytest.mark.parametrize("text", [None, b"E", ["E"]])
def test_only_text_is_parsed(text):
    assert refusal(Maze.parse, text).code == "bad_maze"


def test_the_limit_itself_is_allowed():
    assert Maze.parse("E" + "\n." * (MAX_SIDE - 1)).height == MAX_SIDE
    assert Maze.parse("E" + "." * (MAX_SIDE - 1)).width == MAX_SIDE


def test_a_flood_of_text_is_refused():
    for text in "E" + "\n" * 10_000 + ".", "E" + " " * 10_000_000:
        assert refusal(Maze.parse, text).code == "too_large"
        assert refusal(Maze.read, io.BytesIO(text.encode())).code == "too_large"


def outcome(read, text):
    try:
        return read(text)
    except FormatError as error:
        return error.code, error.details


@st.composite
def damaged(draw):
    text = "\n".join(draw(grids(side=4)))
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at] + draw(st.text("E. \n\r\t\ufeff?", max_size=2)) + text[at + draw(st.integers(0, 1)) :]
        )
    return text


@settings(max_examples=400)
@given(damaged() | st.text("E. \n\t") | st.text())
def test_any_text_is_a_maze_or_a_format_error_and_the_short_cut_changes_nothing(text):
    assert outcome(Maze.parse, text) == outcome(lambda text: Maze._of(*tiles_of_text(text)), text)


@given(st.binary() | damaged().map(str.encode))
def test_any_file_is_a_maze_or_a_format_error(data):
    result = outcome(Maze.read, io.BytesIO(data))
    assert isinstance(result, tuple) or Maze.from_rows(result.rows) == result
