"""Custom decks: from Python, from files, and at their limit."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import BoardRulesError, FormatError, Match, to_data
from boardrules.games.labyrinth import GAME, Draw, Rules, read_deck
from boardrules.log import from_lines, to_lines
from boardrules.maze import Maze

DECK = (("#E#", "T.T"), ("E.GT",))
TEXT = "#E#\nT.T\n\nE.GT\n"
LARGEST = [["E", *["T"] * 1999]] * 500  # Rows of one tile make the longest JSON.


def read(text, encoding="utf-8"):
    return read_deck(io.BytesIO(text.encode(encoding)))


def refusal(make):
    with pytest.raises(FormatError) as caught:
        make()
    return caught.value


def test_mazes_and_lists_make_the_same_options_as_json():
    rules = Rules(deck=[Maze.parse("e t"), ["E.T"]] * 5, handicaps=["none", "no_keys"])
    data = {"deck": [["E.T"]] * 10, "first": 0, "handicaps": ["none", "no_keys"]}
    assert to_data(rules) == data
    assert {rules} == {Match.start(GAME, 2, rules=data).rules} == {Match.start(GAME, 2, rules=rules).rules}


@pytest.mark.rules("LAB-1.2")
def test_a_malformed_maze_is_named_by_card_row_and_column():
    error = refusal(lambda: GAME.setup(2, seed=1, rules=Rules(deck=[["E"], ["E"], ["E..", ".?."]])))
    assert error.details == {"path": ["rules", "deck"], "card": 3, "row": 2, "column": 2, "tile": "?"}
    assert "card 3: At row 2, column 2" in error.message


@pytest.mark.parametrize("deck", [7, ["E.T"], [[1]], [None], {"E": 1}])
def test_typed_options_are_checked_like_json(deck):
    assert refusal(lambda: GAME.setup(2, seed=1, rules=Rules(deck=deck))).code == "wrong_type"


@pytest.mark.rules("LAB-1.4")
def test_the_largest_deck_fits_in_a_log():
    match = Match.start(GAME, 2, rules={"deck": LARGEST}).play(Draw(0))
    lines = to_lines(match)
    assert len(lines[0]) < 11 * 2**20  # This leaves room for names, a deal and `meta`.
    assert from_lines(lines).state == match.state


@pytest.mark.rules("LAB-1.4")
def test_one_tile_more_is_refused():
    error = refusal(lambda: GAME.setup(2, seed=1, rules={"deck": [*LARGEST, ["E"]]}))
    assert (error.code, error.details["limit"]) == ("too_large", 1_000_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.rstrip(),
        TEXT.replace("\n", "\r\n"),
        TEXT.lower().replace(".", " "),
        TEXT.replace("#\n", "#  \n"),
        "\n\n" + TEXT.replace("\n\n", "\n\n \t\n\n") + "\n\n",
        json.dumps(DECK),
        "\n" + json.dumps(DECK, indent=2).lower(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text, encoding) == DECK


def test_a_path_and_a_named_encoding(tmp_path):
    (tmp_path / "deck.txt").write_bytes(TEXT.encode("cp500"))
    assert GAME.read_deck(tmp_path / "deck.txt", encoding="cp500") == DECK


def test_spaces_as_wide_as_the_maze_are_a_row_of_corridor():
    assert read("   \nE#T\n   \n   \n#T#\n\nET") == (("...", "E#T", "...", "...", "#T#"), ("ET",))


def test_a_fault_in_a_text_names_its_line_and_its_card():
    error = refusal(lambda: read("\n" + TEXT + "\n\nE..\n.?.\n"))
    assert (error.line, error.details["card"], error.details["row"], error.details["column"]) == (9, 3, 2, 2)
    assert error.message.startswith("line 9: card 3: At row 2, column 2")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("[]", "empty"),
        ('["E.T"]', "wrong_type"),
        ('{"deck": []}', "wrong_type"),
        ('[["E.T"]', "bad_json"),
        ('[["E.T"], ["T"]]', "no_entrance"),
        ("E.T\nE.T", "two_entrances"),
        pytest.param(json.dumps([["T"] * 2001] * 500), "too_large", id="rows"),
        pytest.param("E\n\n" * 10_001, "too_large", id="cards"),
        pytest.param("\n" * 1_100_001 + "E\n", "too_large", id="lines"),
        pytest.param(("E" + "." * 1999 + "\n\n") * 501, "too_large", id="tiles"),
    ],
)
def test_a_file_that_is_not_a_deck_is_refused(text, code):
    assert refusal(lambda: read(text)).code == code


@given(st.text('#.ET g\t\n\n\r[]",'))
def test_any_text_is_a_deck_or_a_clear_error(text):
    try:
        deck = read(text)
    except BoardRulesError:
        return
    assert read("\n\n".join(str(Maze(rows)) for rows in deck)) == deck
