"""Records as people type them at a table. An error gives the player, the place and the cause."""

import io

import pytest

from boardrules import BoardRulesError
from boardrules.log import read_record
from tests.support import error_of

START = '{"format": "boardrules-record", "version": 1, '

SAFARI = f"""{START}"game": "paper-safari", "players": ["Ana", "Bo"], "rules": {{"turn_limit": 2}}}}
{{"type": "dealt", "discard": 6}}
{{"type": "flipped", "seat": 0, "slot": 0, "card": 9}}
{{"type": "flipped", "seat": 1, "slot": 5, "card": 10}}
{{"type": "drew", "seat": 0, "source": "deck"}}
{{"type": "swapped", "seat": 0, "slot": 0, "card": 0}}
{{"type": "drew", "seat": 1, "source": "discard"}}
{{"type": "swapped", "seat": 1, "slot": 5}}
{{"type": "round_ended", "grids": [[0, 1, 4, 6, 6, 6], [3, 8, 5, 5, -2, 9]]}}
"""

WEST = f"""{START}"game": "motley-west", "players": ["Ana", "Bo", "Cy"]}}
{{"type": "flipped", "seat": 0, "card": {{"type": "bounty", "shows": "hat", "color": "red", "reward": 4000}}}}
{{"type": "flipped", "seat": 1, "card": {{"type": "outlaw", "hat": "red", "scarf": "blue", "armed": false}}}}
{{"type": "slapped", "seat": 2}}
{{"type": "arrested", "seat": 2, "suspects": [0, 1]}}
"""

LABYRINTH = f"""{START}"game": "labyrinth", "players": ["Ana", "Bo", "Cy"], "rules": {{"deck": []}}}}
{{"type": "drew", "seat": 0, "maze": ["ETGT"]}}
{{"type": "called", "seat": 2, "count": 2, "right": false}}
{{"type": "called", "seat": 1, "count": 1, "right": true}}
{{"type": "drew", "seat": 1, "maze": ["ET"]}}
"""

PIX = f"""{START}"game": "pix", "players": ["Ana", "Bo", "Cy", "Di"], "rules": {{"deck": []}}}}
{{"type": "round_started", "seat": 0, "side": "upper"}}
{{"type": "built", "seat": 0}}
{{"type": "built", "seat": 3}}
{{"type": "timed_out"}}
{{"type": "picture_shown", "artist": 0, "picture": ["#"]}}
{{"type": "guessed", "seat": 1, "text": "dog", "right": false}}
{{"type": "guessed", "seat": 2, "text": "cat", "right": true}}
{{"type": "turn_ended", "subject": "cat", "hint": "pet", "pictures": [["#"], ["##"]]}}
"""

SKIP = None
SEATS = "Seats count from 0: Ana is 0, Bo is 1"

# The line to change, the text in it and what is typed instead; then the error's line, its code, and phrases
# that its message must have. The codes are those of release 0.2.0.
MISTAKES = {
    SAFARI: [
        (3, "9", '"elephant"', 3, "impossible", "Ana's top left card", '"edition": "full"'),
        (2, "}", ', "deck_size": 41}', 2, "diverged", "left to draw", '"edition"'),
        (2, "}", ', "starter": 1}', 2, "diverged", '"first" in the header'),
        (3, "9", "11", 3, "impossible", "Ana's top left card", "the deck has none"),
        (3, "9", '"9"', 3, "unknown_word", "Ana's top left card", "Write 9 without"),
        (3, "9", '"\uff19"', 3, "unknown_word", "Write 9 without"),
        (3, "9", '"elefant"', 3, "unknown_word", "Ana's top left card", 'Did you mean "elephant"'),
        (3, "9", "elephant", 3, "bad_json", "Put text in double quotes"),
        (3, "9", "\uff19", 3, "bad_json", 'Type "9" in place of'),
        (3, '"seat": 0', '"seat": "ana"', 3, "wrong_type", "not the name", SEATS),
        (3, '"seat": 0', '"player": 0', 3, "missing_field", SEATS),
        (3, '"type"', "\u201ctype\u201d", 3, "bad_json", "straight double quotes"),
        (3, '"flipped"', '"flipped\u201d', 3, "bad_json", "straight double quotes"),
        (3, '"type"', "'type'", 3, "bad_json", "straight double quotes"),
        (3, ", ", "\uff0c", 3, "bad_json", 'Type "," in place of "\uff0c"'),
        (3, ": ", "\uff1a", 3, "bad_json", 'Type ":" in place of'),
        (3, ": ", ":\u3000", 3, "bad_json", 'Type " " in place of "\\u3000"'),
        (3, ", ", " ", 3, "bad_json", "A comma or a quote may be missing"),
        (3, "}", ",}", 3, "bad_json", "Remove the comma"),
        (3, "}", "", 3, "bad_json", "may lack a closing bracket"),
        (1, "{", "```jsonl\n{", 1, "bad_json", "no Markdown fences"),
        (3, "}", "} // Ana", 3, "bad_json", "no comments"),
        (3, "flipped", "\uff46\uff4c\uff49\uff50", 3, "unknown_type", 'Did you mean "flipped"'),
        (9, "-2", "\u22122", 9, "bad_json", 'Type "-" in place of'),
        (4, '"seat": 1', '"seat": 2', 4, "no_such_seat", SEATS),
        (4, '"seat": 1', '"seat": 0', 4, "already_flipped", "Ana has", SEATS),
        (4, "5", "6", 4, "no_such_slot", "the top row is 0, 1 and 2"),
        (5, "}", ', "card": 0}', 5, "diverged", "The card that Ana drew", "hidden from a spectator"),
        (6, '"slot": 0', '"slot": 1', 6, "missing_field", "Ana's top middle card", "Check the slot"),
        (6, "}", ', "discarded": 8}', 6, "diverged", "Ana's top left card", "line 3", "Check the slot"),
        (8, "}", ', "card": 10}', 8, "diverged", "The card that Bo drew", "not the one that it replaces"),
        (9, "[[0", "[[1", 9, "diverged", "Ana's top left card", "line 6", "has 1", "give 0"),
        (9, "[3", "[6", 9, "impossible", "Bo's top left card", "the deck has only 4"),
        (9, "[3, ", "[", 9, "impossible", "Bo's grid", "needs 6"),
        (9, "[3", '["3"', 9, "unknown_word", "Bo's top left card", "Write 3 without"),
        (9, "}", ', "sums": [23, 27]}', 9, "diverged", "Bo's sum", "give 28"),
        (2, SKIP, SKIP, 2, "out_of_place", '"dealt" must come first'),
        (4, SKIP, SKIP, 4, "opening_not_over", '"flipped" line may be missing'),
        (5, SKIP, SKIP, 5, "nothing_drawn", "Ana", "A line may be missing"),
        (6, SKIP, SKIP, 6, "not_your_turn", "Bo must wait", "is missing", SEATS),
        (1, "2}", "3}", 9, "out_of_place", "all face up", "turn_limit"),
        (1, "2}", '"2"}', 1, "wrong_type", "turn_limit", "Write 2 without"),
        (1, '"rules"', '"seat": 2, "rules"', 1, "out_of_range", SEATS),
        (1, '"rules"', '"seat": "Bo", "rules"', 1, "wrong_type", "not the name", SEATS),
        (1, '"turn_limit": 2', '"edition": "full"', 4, "impossible", "Bo's bottom right", '"elephant"'),
    ],
    WEST: [
        (2, '"seat": 0', '"seat": 1', 2, "not_your_turn", "Bo must wait", SEATS),
        (1, "]}", ']}\n{"type": "dealt", "deck_size": 18}', 2, "diverged", "each player gets", '"players"'),
        (2, "4000", "9000", 2, "impossible", "Ana flipped", "9,000 for a red hat", "no such card"),
        (2, "4000", '"4000"', 2, "wrong_type", "Ana flipped, reward", "Write 4000 without"),
        (2, '"color": "red", ', "", 2, "impossible", "Ana flipped", 'needs a "color"'),
        (3, "false", '"false"', 3, "wrong_type", "Bo flipped, armed", "Write false without"),
        (3, "false", "False", 3, "bad_json", "lower case"),
        (3, "false", "true", 5, "out_of_place", "by Cy", '"arrest_failed"', "Bo's top card is an armed"),
        (4, "2", "3", 4, "no_such_seat", SEATS),
        (5, "0, 1", "1, 2", 5, "empty_pile", "Cy cannot", SEATS),
        (5, "0, 1", "1, 0", 5, "diverged", "Cy's", "lower seat first"),
        (5, "0, 1", '"Ana", "Bo"', 5, "wrong_type", "not the name", SEATS),
        (3, SKIP, SKIP, 3, "too_few_piles", '"flipped" line may be missing'),
        (4, SKIP, SKIP, 4, "not_slapped", "Cy", '"slapped" line'),
    ],
    LABYRINTH: [
        (1, ', "rules": {"deck": []}', "", 2, "impossible", "The maze that Ana drew", '"deck": []'),
        (2, '"seat": 0', '"seat": 1', 2, "not_your_turn", "Bo must wait", SEATS),
        (2, "ETGT", "ET?T", 2, "unknown_tile", "The maze that Ana drew"),
        (3, '"seat": 2', '"seat": 3', 3, "no_such_seat", SEATS),
        (3, "false", "true", 3, "diverged", "Cy holds 0 of the 3 keys, so the answer is 1"),
        (3, '"count": 2', '"count": "2"', 3, "wrong_type", "Cy's", "Write 2 without"),
        (4, '"seat": 1', '"seat": 2', 4, "already_out", "Cy has", SEATS),
        (2, SKIP, SKIP, 2, "no_hunt", '"drew" line may be missing'),
        (4, SKIP, SKIP, 4, "hunt_not_over", "Bo cannot", '"called" line'),
    ],
    PIX: [
        (1, '"rules"', '"seat": 1, "rules"', 2, "missing_field", "subjects", "a spectator"),
        (1, "[]", '"en"', 9, "impossible", "the team of Ana and Di", 'hint "pet"', '"deck": []'),
        (4, "3", "4", 4, "no_such_seat", SEATS),
        (6, "0", "1", 6, "impossible", "the team of Ana and Di, and Bo is not in it", SEATS),
        (6, '"#"', '"#x"', 6, "unknown_square", "Ana's picture, row 1"),
        (6, '"#"', '"RR"', 6, "impossible", "Ana's picture has 2 red magnets"),
        (7, '"seat": 1', '"seat": 3', 7, "own_team", "Di cannot", SEATS),
        (7, "dog", "Cat", 8, "impossible", "the team of Ana and Di", "judged wrong"),
        (9, '[["#"]', '[[".#"]', 9, "diverged", "Ana's picture, row 1"),
        (9, ', ["##"]', "", 9, "impossible", "the team of Ana and Di", "null for an empty one"),
        (9, '"hint": "pet", ', "", 9, "missing_field", "The hint of the team of Ana and Di"),
        (2, SKIP, SKIP, 2, "not_building", '"round_started" line may be missing'),
        (4, SKIP, SKIP, 8, "impossible", 'Di has a picture, but no "built" line'),
        (5, SKIP, SKIP, 5, "out_of_place", '"timed_out" line'),
        (6, SKIP, SKIP, 6, "out_of_place", "by Bo", '"picture_shown" must come first'),
    ],
}
CASES = [(text, *mistake) for text, mistakes in MISTAKES.items() for mistake in mistakes]


def read(text):
    return read_record(io.BytesIO(text.encode()))


def mistyped(text, number, right, wrong):
    lines = text.splitlines(keepends=True)
    lines[number - 1] = "" if right is SKIP else lines[number - 1].replace(right, wrong, 1)
    return "".join(lines)


def test_the_records_without_a_mistake_are_good():
    assert [read(text).awaited for text in MISTAKES] == ["dealt", None, None, "hint_given"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case[1:4]))
def test_a_mistake_is_explained(case):
    text, number, right, wrong, line, code, *phrases = case
    error = error_of(BoardRulesError, read, mistyped(text, number, right, wrong))
    assert (error.line, error.code) == (line, code)
    assert [phrase for phrase in phrases if phrase not in error.message] == [], error.message


def test_a_curly_quote_on_the_last_line_is_not_taken_for_a_cut_alone():
    last = '{"type": "drew", "seat": 0, "source": "deck\u201d}'
    assert "straight double quotes" in error_of(BoardRulesError, read, SAFARI + last).message
    assert "quotes" not in error_of(BoardRulesError, read, SAFARI + last[:-2]).message
