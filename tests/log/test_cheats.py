"""Impossible records, each with the rule that its last line breaks, and with an honest line instead."""

import io
import json
import random

import pytest

from boardrules import ReplayError
from boardrules.games import pix
from boardrules.log import read_record
from tests.support import error_of


def line(kind, **fields):
    return {"type": kind, **fields}


def read(header, *lines, game=None):
    lines = [{"format": "boardrules-record", "version": 1, **header}, *lines]
    return read_record(io.BytesIO("\n".join(map(json.dumps, lines)).encode()), game=game)


def safari(seat=None, **rules):
    return {"game": "paper-safari", "players": 2, "seat": seat, "rules": rules}


def opening(discard, *cards, **dealt):
    flips = (line("flipped", seat=seat, slot=0, card=card) for seat, card in enumerate(cards))
    return [line("dealt", discard=discard, **dealt), *flips]


def turn(seat, card):
    return [line("drew", seat=seat, source="deck"), line("discarded", seat=seat, card=card)]


GRIDS = [[1, 1, 1, 1, 3, 3], [2, 2, 2, 2, 3, 3]]
SHORT = [safari(turn_limit=1), *opening(9, 1, 2), *turn(0, 8)]
THIN = [safari(deck=[1, 2, 3, 4] + [5] * 10), *opening(1, 2, 3), *turn(0, 4)]
SECRET = [
    safari(deck=[], turn_limit=1),
    *opening(9, 1, 2, deck_size=1),
    *turn(0, 8),
    line("round_ended", grids=GRIDS),
]

HAT = {"type": "bounty", "shows": "hat", "color": "red", "reward": 4000}
BANDIT = {"type": "outlaw", "hat": "red", "scarf": "red", "armed": False}
WEST = {"game": "motley-west", "players": 3}


def slapped(other):
    return [
        WEST,
        line("flipped", seat=0, card=HAT),
        line("flipped", seat=1, card=other),
        line("slapped", seat=2),
    ]


MAZE = [{"game": "labyrinth", "players": 3, "rules": {"deck": []}}, line("drew", seat=0, maze=["ETGT"])]


def side(subject, hint="thing", *aliases):
    return {"subject": subject, "hint": hint, "aliases": aliases}


def card(upper, lower):
    return {"upper": side(upper), "lower": side(lower)}


def pixels(deck, *done, rounds=1):
    """The teams are seats 0 and 3, and 1 and 2. Seat 0 is done first."""
    header = {"game": "pix", "players": 4, "rules": {"deck": deck, "rounds": rounds}}
    return [
        header,
        line("round_started", seat=0, side="upper"),
        *done,
        line("built", seat=0),
        line("timed_out"),
    ]


def shown(artist, *rows):
    return line("picture_shown", artist=artist, picture=rows)


def guess(text, right):
    return line("guessed", seat=1, text=text, right=right)


def ended(subject, *pictures):
    return line("turn_ended", subject=subject, hint="thing", pictures=pictures or [["#"], None])


DECK = [card("cat", "dog"), card("sun", "sea")]
UP, SECRET_UP = ([*pixels(deck), shown(0, "#")] for deck in (DECK, []))
DRAFTED = pixels([], line("drafted"))
HINT = [*SECRET_UP, line("timed_out"), line("hint_given", hint="thing")]

# The lines so far, an honest next line, a dishonest one, and the rule that this breaks.
CHEATS = {
    "a fifth copy": (
        [safari(), *opening(7, 7, 7), *turn(0, 7), turn(1, 0)[0]],
        turn(1, 8)[1],
        turn(1, 7)[1],
        "PS-1.5",
    ),
    "no deal": ([safari()], *opening(1, 2), "PS-2.2"),
    "out of turn": ([safari(), *opening(1, 2, 3)], turn(0, 0)[0], turn(1, 0)[0], "PS-4.1"),
    "a wrong sum": (
        SHORT,
        line("round_ended", grids=GRIDS, sums=[10, 14]),
        line("round_ended", grids=GRIDS, sums=[9, 14]),
        "PS-6.2",
    ),
    "a face-up card that changed": (
        SHORT,
        line("round_ended", grids=GRIDS),
        line("round_ended", grids=[[0, *GRIDS[0][1:]], GRIDS[1]]),
        "PS-6.1",
    ),
    "five cards": (
        SHORT,
        line("round_ended", grids=GRIDS),
        line("round_ended", grids=[GRIDS[0], GRIDS[1][:5]]),
        "PS-2.1",
    ),
    "play after the round": (SHORT, line("round_ended", grids=GRIDS), turn(1, 0)[0], "PS-6.1"),
    "an early win": (
        [*SHORT, line("round_ended", grids=GRIDS)],
        line("dealt", discard=0),
        line("game_ended"),
        "PS-2.2",
    ),
    "a card that a spectator cannot see": (
        [safari(), *opening(1, 2, 3)],
        line("drew", seat=0, source="deck", card=None),
        line("drew", seat=0, source="deck", card=4),
        "PS-4.4",
    ),
    "another card than the one drawn": (
        [safari(0), *opening(1, 2, 3), line("drew", seat=0, source="deck", card=4)],
        turn(0, 4)[1],
        turn(0, 5)[1],
        "PS-4.2",
    ),
    "a card that was not reshuffled": ([*THIN, turn(1, 0)[0]], turn(1, 1)[1], turn(1, 5)[1], "PS-1.5"),
    "a secret deck that changes": (SECRET, line("dealt", discard=3), line("dealt", discard=4), "PS-1.5"),
    "an animal in the basic edition": (
        [safari(deck=[])],
        line("dealt", discard=77, deck_size=1),
        line("dealt", discard="wild", deck_size=1),
        "PS-1.4",
    ),
    "a peek without an elephant left": (
        [
            safari(edition="full"),
            *opening("elephant", "elephant", "elephant"),
            *turn(0, "elephant"),
            turn(1, 0)[0],
        ],
        turn(1, 0)[1],
        line("peeked", seat=1, slot=1),
        "PS-1.5",
    ),
    "a second rich bounty": (
        [WEST, line("flipped", seat=0, card=HAT)],
        line("flipped", seat=1, card=BANDIT),
        line("flipped", seat=1, card=HAT),
        "MW-1.6",
    ),
    "a flip out of turn": (
        [WEST],
        line("flipped", seat=0, card=HAT),
        line("flipped", seat=1, card=HAT),
        "MW-3.1",
    ),
    "a good arrest denied": (
        slapped(BANDIT),
        line("arrested", seat=2, suspects=[0, 1], points=5),
        line("arrest_failed", seat=2, suspects=[0, 1]),
        "MW-5.1",
    ),
    "a false arrest allowed": (
        slapped(BANDIT | {"armed": True}),
        line("arrest_failed", seat=2, suspects=[0, 1]),
        line("arrested", seat=2, suspects=[0, 1]),
        "MW-5.1",
    ),
    "a wrong call allowed": (
        MAZE,
        line("called", seat=1, count=2, right=False),
        line("called", seat=1, count=2, right=True),
        "LAB-4.2",
    ),
    "a card for the wrong player": (
        [*MAZE, line("called", seat=1, count=1)],
        line("took", seat=1),
        line("took", seat=0),
        "LAB-4.3",
    ),
    "a maze from another deck": (
        [{"game": "labyrinth", "players": 2, "rules": {"deck": [["ET"]] * 9}}],
        line("drew", seat=0, maze=["et"]),
        line("drew", seat=0, maze=["TE"]),
        "LAB-2.1",
    ),
    "a guess that no card makes right": (UP, guess("sun", True), guess("dog", True), "PIX-8.1"),
    "a guess that is right at the built-in deck": (
        [*pixels("en"), shown(0, "#")],
        guess("xyzzy", False),
        guess("xyzzy", True),
        "PIX-8.1",
    ),
    "every card denied": ([*UP, guess("cat", False)], guess("sun", True), guess("SUN!", False), "PIX-8.1"),
    "a right guess denied": (
        [*UP, guess("cat", False), line("accepted", guesser=1)],
        ended("sun"),
        ended("cat"),
        "PIX-8.1",
    ),
    "a card dealt twice": (
        [*UP, guess("cat", True), ended("cat"), line("hint_given", hint="thing"), line("timed_out")],
        ended("sun", None, None),
        ended("cat", None, None),
        "PIX-4.3",
    ),
    "a secret subject that was denied": (
        [*SECRET_UP, guess("Cat", False), guess("puss", True)],
        ended("lion"),
        ended("cat"),
        "PIX-8.1",
    ),
    "two verdicts on one word": (
        [*SECRET_UP, guess("Cat", False)],
        guess("puss", True),
        guess("cat!", True),
        "PIX-8.1",
    ),
    "a board that nobody drafted": ([*SECRET_UP, line("timed_out")], HINT[-1], shown(3, "##"), "PIX-5.5"),
    "a dear picture before a cheap one": (
        [*DRAFTED, shown(0, "##"), line("timed_out")],
        shown(3, "##"),
        shown(3, "#"),
        "PIX-6.3",
    ),
    "a cheap picture held back": (
        [*DRAFTED, shown(0, "##"), guess("cat", True)],
        ended("cat", ["##"], ["R"]),
        ended("cat", ["##"], ["#"]),
        "PIX-6.3",
    ),
    "a board after the hint": (
        [*DRAFTED, *HINT[-3:], line("timed_out")],
        ended("cat"),
        ended("cat", ["#"], ["R"]),
        "PIX-7.5",
    ),
    "a finished picture skipped": (pixels([]), shown(0, "#"), line("hint_given", hint="thing"), "PIX-7.1"),
    "the wrong team first": (DRAFTED, shown(3, "#"), shown(1, "#"), "PIX-6.1"),
    "a picture by nobody": (DRAFTED, shown(3, "#"), shown(9, "#"), "PIX-6.1"),
    "a window skipped": (DRAFTED, shown(3, "#") | {"window": 1}, shown(3, "#") | {"window": 2}, "PIX-7.7"),
    "a guess at no time": (SECRET_UP, guess("cat", False), guess("cat", False) | {"at": None}, "CORE-6.2"),
    "too many magnets": (pixels([]), shown(0, "R"), shown(0, "RR"), "PIX-5.3"),
    "a guess after the hourglass": (
        SECRET_UP,
        guess("cat", False) | {"at": 59_999},
        guess("cat", False) | {"at": 60_000},
        "PIX-2.3",
    ),
}


@pytest.mark.parametrize(("before", "honest", "dishonest", "rule"), CHEATS.values(), ids=CHEATS)
def test_a_cheat_is_refused_at_its_line(before, honest, dishonest, rule):
    read(*before, honest)
    error = error_of(ReplayError, read, *before, dishonest)
    assert (error.line, error.rule) == (len(before) + 1, rule)
    assert f"line {error.line}: " in error.message


def test_a_card_is_moved_on_when_a_later_round_needs_it():
    """Two cards have a cat on top, and round 2 shows which of them round 1 had."""
    for kept, other in (("dog", "eel"), ("eel", "dog")):
        deck = [card("cat", "dog"), card("cat", "eel"), card("sun", "sea"), card("oak", "elm")]
        hint = [line("hint_given", hint="thing"), line("timed_out")]
        first = [
            *pixels(deck, rounds=2),
            shown(0, "#"),
            guess("cat", True),
            ended("cat"),
            *hint,
            ended("sun", None, None),
        ]
        second = [line("round_started", seat=0, side="lower"), *pixels(deck)[2:], shown(0, "#")]
        second += [line("guessed", seat=2, text=kept, right=True), ended(kept), *hint]
        assert read(*first, *second, ended("elm", None, None)).is_over
        assert error_of(ReplayError, read, *first, *second, ended(other, None, None)).rule == "PIX-4.3"


def test_a_house_rule_is_not_asked_about_a_secret_deck():
    class Lenient(pix.Pix):
        def is_close_enough(self, text, side):
            return True

    assert read(*SECRET_UP, guess("cat", False), game=Lenient()).scores == (0, 0, 0, 0)
    assert error_of(ReplayError, read, *UP, guess("xyzzy", False), game=Lenient()).rule == "PIX-8.1"


def test_a_house_rule_rules_out_cards_of_a_listed_deck():
    class Plurals(pix.Pix):
        def is_close_enough(self, text, side):
            return text == side.subject + "s"

    for first, last in (("cats", "sun"), ("suns", "cat")):
        lines = [*UP, guess(first, False), guess(last, False)]
        assert read(*lines).awaited is None
        assert error_of(ReplayError, read, *lines, game=Plurals()).line == len(lines)


@pytest.mark.parametrize(
    "order", [sorted, reversed, lambda words: random.Random(1).sample(words, len(words))]
)
def test_guessing_through_the_whole_deck_folds_a_few_texts_for_each_guess(order, monkeypatch):
    words = [f"word {number:03}" for number in range(300)]
    deck, folded = [card(word, "other") for word in [*words[:150], "last", *words[150:]]], []
    fold = pix._folding.fold_unchecked
    for module in (pix._rules, pix._folding):
        monkeypatch.setattr(module, "fold_unchecked", lambda *args: folded.append(args) or fold(*args))
    read(*pixels(deck), shown(0, "#"), *(guess(word, False) for word in order(words)), guess("last", True))
    assert len(words) < len(folded) < 20 * len(words)


def test_the_hint_is_not_said_to_be_due_while_an_unseen_draft_could_go_up():
    for start, due in ((pixels([]), "hint_given"), (DRAFTED, "picture_shown or hint_given")):
        assert read(*start).awaited == "picture_shown"
        lines = [*start, shown(0, "#"), line("timed_out")]
        assert read(*lines).awaited == due
        assert error_of(ReplayError, read, *lines, guess("cat", False)).details["awaited"] == due


@pytest.mark.parametrize("kind", ["drafted", "built"])
@pytest.mark.parametrize("fields", [{}, {"picture": None}])
def test_the_viewer_cannot_build_again_even_with_no_picture(kind, fields):
    header = {"game": "pix", "players": 4, "seat": 0, "rules": {"deck": []}}
    start = line("round_started", seat=0, side="upper", subjects=["cat", None], hints=["pet", None])
    lines = [header, start, line("built", seat=0, picture=["#"]), line(kind, seat=0, **fields)]
    error = error_of(ReplayError, read, *lines)
    assert (error.line, error.code) == (4, "already_done")
