"""Generated cards, and the standard deck."""

import json
from collections import Counter
from hashlib import sha256
from importlib.resources import files

import pytest

from boardrules.core import FormatError
from boardrules.maze import DIFFICULTIES, Maze, generate, generate_deck
from tests.maze import twin

STORED = json.loads(files("boardrules.specs").joinpath("labyrinth/decks/standard.json").read_text("utf-8"))


def check_card(rows, size):
    text = "".join(rows)
    assert [len(row) for row in rows] == [size] * size
    assert text.count("T") == 10
    assert set("GRBX") <= set(text)
    assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#", "E"}
    answers = twin.solutions(rows)
    assert 0 < answers[0] < answers[3] < 10
    assert twin.solutions([row.replace("X", ".") for row in rows])[3] == 10, "only skulls cut chests off"


def check_deck(deck, commonest):
    answers = [twin.solutions(rows) for rows in deck]
    for keys in range(4):
        assert max(Counter(answer[keys] for answer in answers).values()) <= commonest * len(deck)
    for keys in range(3):
        assert sum(answer[keys] < answer[keys + 1] for answer in answers) >= 0.8 * len(deck)


def test_the_standard_deck_is_the_generators():
    assert [Maze.from_rows(rows) for rows in STORED] == list(generate_deck("standard-147", 35))


def test_the_standard_deck_is_worth_playing():
    assert len({tuple(rows) for rows in STORED}) == len(STORED) == 35
    for rows in STORED:
        check_card(rows, 15)
    check_deck(STORED, commonest=0.25)


def test_any_deck_is_worth_playing():
    check_deck([card.rows for card in generate_deck("any", 120)], commonest=1 / 3)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("size", [11, 12, 15, 22, 41])
def test_cards_of_every_size_and_difficulty(size, difficulty):
    for card in generate_deck(size, 3, size=size, difficulty=difficulty):
        check_card(card.rows, size)


def test_harder_cards_have_more_doors_and_skulls():
    texts = [str(generate(0, difficulty=difficulty)) for difficulty in DIFFICULTIES]
    assert [[text.count(tile) for tile in "GRBX"] for text in texts] == [[1] * 4, [2] * 4, [3] * 4]


# These values come from the first release. If one differs, a stored seed no longer gives the same cards.
@pytest.mark.parametrize(
    ("seed", "size", "difficulty", "digest"),
    [
        ("demo", 15, "easy", "918ba6e17543cf27"),
        ("demo", 15, "medium", "3e5879533c07b54a"),
        ("demo", 15, "hard", "13f9c04de9bcb2f0"),
        (7, 11, "medium", "5a0f769d49dc9c3e"),
        ("미로", 20, "hard", "bc9262395157ae58"),
        ("", 41, "easy", "c46f297e23d2e558"),
    ],
)
def test_a_seed_gives_the_same_card_in_every_release(seed, size, difficulty, digest):
    card = generate(seed, size=size, difficulty=difficulty)
    assert sha256(str(card).encode()).hexdigest()[:16] == digest


def test_seeds():
    assert generate(5) == generate("5") != generate(-5)
    assert generate_deck("a", 3)[:2] == generate_deck("a", 2)
    assert generate_deck("a", 1) == (generate("a"),)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"seed": None}, "bad_seed"),
        ({"seed": True}, "bad_seed"),
        ({"seed": 1 << 20_000}, "bad_seed"),
        ({"size": 10}, "bad_size"),
        ({"size": 514}, "bad_size"),
        ({"size": 15.5}, "bad_size"),
        ({"count": 0}, "bad_count"),
        ({"count": 10_001}, "bad_count"),
        ({"count": 16, "size": 513}, "bad_count"),
        ({"difficulty": "hrad"}, "unknown_difficulty"),
    ],
)
def test_bad_requests_are_refused(change, code):
    with pytest.raises(FormatError) as caught:
        generate_deck(**{"seed": "a", "count": 1, **change})
    assert caught.value.code == code
