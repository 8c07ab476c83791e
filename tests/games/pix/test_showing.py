"""Narration and pictures."""

import re
from xml.etree import ElementTree

import pytest

from boardrules import Match
from boardrules.games import pix
from boardrules.games.pix import Accept, Build, Card, Guess, Side, Timeout
from boardrules.render import plain, width
from tests.games.pix.table import DECK, NAMES, START, play

GAME = pix.GAME
MOVES = (
    START,
    Build(1, ("", ".R"), done=False),
    Build(0, ("#^",)),
    Timeout(),
    Guess(2, "cats"),
    Accept(2),
    Timeout(),
    Guess(0, "Luna"),
)


def told(match, seat):
    events = [
        (move, pix.redact(event, seat))
        for move in range(len(match.moves))
        for event in match.moves[move].events
    ]
    return [GAME.narrate(event, match.after(move + 1).view(seat), match.players) for move, event in events]


def as_text(match, seat=None):
    return plain(GAME.draw_text(match.view(seat), match.players))


def svg_texts(match, seat=None):
    picture = ElementTree.fromstring(GAME.draw_svg(match.view(seat), match.players))
    return [node.text or "" for node in picture.iter("{http://www.w3.org/2000/svg}text")]


def test_a_spectator_is_told_the_game():
    assert told(play(*MOVES), None) == [
        "Ana starts round 1 with the upper subjects. The teams: Ana and 小明; Bo and 민지.",
        "",
        "Ana is done. The others have 30 seconds.",
        "The hourglass runs out.",
        "Ana's picture is shown. The picture has 1 black magnet and the L (worth 2), and so costs 3.",
        '민지 guesses "cats": wrong.',
        "민지's guess was nearly right, and the players accept it.",
        "민지 scores 1 for the guess, and Ana scores 1 for the picture.",
        'Ana and 小明 had "cat" (hint: "purrs").',
        "Bo's picture is shown. The picture has the red magnet (worth 4), and so costs 4.",
        "The hourglass runs out.",
        'Bo and 민지 give their hint: "night".',
        'Ana guesses "Luna": right.',
        "Only Ana scores 1, because the hint was needed.",
        'Bo and 민지 had "moon" (hint: "night").',
        "Round 1 ends, with these points: Ana: 2 points. 민지: 1 point. Bo: 0 points. 小明: 0 points.",
        "Ana wins the game.",
    ]


def test_whole_events_tell_what_was_hidden():
    match = play(*MOVES[:3], Build(2, (), done=False))
    assert [GAME.narrate(event, match.view(None), NAMES) for event in match.events] == [
        "Ana, Bo, 민지 and 小明 play 1 round of Pix, with an hourglass of 30 seconds.",
        "The cards to be played, by their positions in the deck: 0 and 1.",
        "Ana starts round 1 with the upper subjects. The teams: "
        'Ana and 小明; Bo and 민지. Ana and 小明 have "cat" (hint: "purrs"). '
        'Bo and 민지 have "moon" (hint: "night").',
        "",
        "Ana is done. The others have 30 seconds. "
        "The picture has 1 black magnet and the L (worth 2), and so costs 3.",
        "",
    ]


@pytest.mark.parametrize(
    ("timer_ms", "words"),
    [
        (1, "0.001 seconds"),
        (1000, "1 second"),
        (1500, "1.5 seconds"),
        (100_000, "1 minute 40 seconds"),
        (86_400_000, "1 day"),
        (180_059_999, "2 days 2 hours 59.999 seconds"),
    ],
)
def test_the_hourglass_is_told_exactly(timer_ms, words):
    match = Match.start(GAME, 4, rules={"timer_ms": timer_ms})
    assert GAME.narrate(match.events[0], match.view(None), NAMES).endswith(f" of {words}.")


def test_a_replay_stops_when_a_picture_goes_up_or_a_turn_ends():
    stops = [any(map(GAME.is_milestone, move.events)) for move in play(*MOVES).moves]
    assert stops == [False, False, False, True, False, True, False, True]


def test_every_magnet_looks_different_without_colour():
    matches = [play(START, Build(0, (magnet,)), Timeout()) for magnet in "#R^>v<"]
    assert len({as_text(match).splitlines()[-10] for match in matches}) == 6
    shapes = {
        re.sub(r'(fill|stroke)="#\w+"|cost \d+', "", GAME.draw_svg(match.view(None), NAMES))
        for match in matches
    }
    assert len(shapes) == 6


def test_a_builder_sees_the_subject_and_the_magnets_left():
    match = play(*MOVES[:2])
    brief = ["Subject: moon", "Hint: night", "Left: 20 black, 0 red, 1 L"]
    assert as_text(match, 1).splitlines()[-3:] == brief
    assert set(brief) <= set(svg_texts(match, 1))
    assert "RR" in as_text(match, 1)
    assert "RR" not in as_text(match, 2)


def test_the_end_of_a_turn_shows_its_boards_beside_the_next_picture():
    assert "|██^^· · · · · · · |   |· · · · · · · · · |" in as_text(play(*MOVES[:6]))
    assert "^^" not in as_text(play(*MOVES[:7]))


def test_a_board_is_called_empty_only_once_the_viewer_knows_that():
    def status(match, seat):
        (row,) = (line for line in as_text(match, seat).splitlines() if "小明" in line)
        return row.split()[-1]

    showing = play(*MOVES[:4])
    assert [status(showing, 1), status(showing, 3)] == ["hidden", "empty"]
    assert status(showing.play(Timeout()), 1) == "empty"


def test_wide_names_line_up():
    rows = [row for row in as_text(play(START)).splitlines() if "points" in row]
    assert len(rows) == 4
    assert len({width(row[: row.index("building")]) for row in rows}) == 1


def test_long_wide_texts_fit_the_terminal_and_a_hint_is_given_in_full():
    side = Side("곰" * 200, "貓" * 60)
    match = Match.start(GAME, ["小" * 50] * 9, rules=pix.Rules(deck=(Card(side, side),) * 4, rounds=1))
    for action in (
        START,
        *[Build(seat, ("#",)) for seat in range(9)],
        Guess(0, "공" * 200),
        *[Timeout()] * 3,
    ):
        match = match.play(action)
        assert max(map(width, as_text(match, 0).splitlines())) < 80
    assert "貓" * 60 in as_text(match).replace("\n", "")
    assert "貓" * 60 in "".join(svg_texts(match))


def test_guesses_and_cards_stay_text():
    nasty = "<b>\x1b[2J\n"
    deck = (Card(Side(nasty, nasty), Side("a", "b")), DECK[1])
    match = play(START, Build(0, ("#",)), Timeout(), Timeout(), Guess(1, f"x{nasty}"), deck=deck)
    spans = [text for line in GAME.draw_text(match.view(0), NAMES) for text, _ in line]
    assert all(text.isprintable() for text in [*told(match, 0), *spans])
    assert r"<b>\x1b[2J\n" in svg_texts(match, 0)


def test_a_view_draws_itself():
    assert "Player 4" in play().view(0)._repr_svg_()
