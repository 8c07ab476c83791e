"""Narration and pictures."""

from itertools import product
from xml.etree import ElementTree

import pytest

from boardrules.games import motley_west as west
from boardrules.render import plain, width
from tests.games.motley_west.table import ARMED, BANDIT, GUN, HAT, NOBODY, SCARF, arrest, table

GAME = west.GAME


def told(match):
    """The last move."""
    return [GAME.narrate(event, match.view(None), match.players) for event in match.moves[-1].events]


def text(match):
    return plain(GAME.draw_text(match.view(None), match.players))


def words_in_svg(match):
    picture = ElementTree.fromstring(GAME.draw_svg(match.view(None), match.players))
    return [element.text for element in picture.findall(".//{*}text")]


def test_the_deal_is_told_in_full_only_when_whole():
    match = table([HAT], [ARMED], [NOBODY], left_over=[GUN])
    hidden, whole = (
        GAME.narrate(events[1], match.view(None), match.players)
        for events in (match.events_for(0), match.events)
    )
    assert hidden == "Everyone is dealt 1 card, face down."
    assert "Bo's deck, from the top: an armed outlaw in a red hat and a blue scarf." in whole
    assert whole.endswith("Left over: a bounty of $5,000 on a gun.")


def test_a_game_is_told_move_by_move():
    match = table([HAT], [BANDIT], [NOBODY], flips=1, last_call=True)
    assert "Ana flips first" in GAME.narrate(match.events_for(None)[0], match.view(None), match.players)
    assert told(match) == ["Ana flips a bounty of $3,000 on a red hat."]
    match = match.play(west.Flip(1)).play(west.Flip(2))
    assert told(match)[0].endswith("last call!")
    assert told(match.play(west.Slap(1))) == ["Bo slaps the badge."]
    match = arrest(match, 1, 2, 0)
    assert told(match) == [
        "A false arrest by Bo! Ana's card is a bounty of $3,000 on a red hat. 민지's card is an outlaw in a "
        "green hat and a green scarf. The bounty is for a red hat, but the outlaw's is green. "
        "Bo loses one fame to the pool."
    ]
    match = arrest(match, 0, 0, 1)
    assert told(match)[0].endswith(
        "The outlaw is unarmed, and wears the hat on the bounty. "
        "Ana takes 4 points: 3 for the bounty, and 1 for the outlaw. Ana also takes 1 fame from the pool."
    )
    match = match.play(west.Pass(0)).play(west.Pass(1)).play(west.Pass(2))
    assert told(match) == [
        "민지 passes.",
        "Ana wins the game. The game is over, and each fame counts 2 points. "
        "Ana: 4 for cards + 8 for fame = 12. "
        "민지: 0 for cards + 6 for fame = 6. Bo: 0 for cards + 4 for fame = 4.",
    ]
    assert [event.type for event in match.events if GAME.is_milestone(event)] == ["arrested", "game_ended"]


def test_the_other_penalties_are_told():
    match = table([HAT], [NOBODY], [NOBODY], flips=2, lost_fame="discard")
    for _ in range(3):
        match = arrest(match, 2, 0, 1)
        assert told(match)[0].endswith("민지 loses one fame.")
    match = arrest(match, 2, 0, 1)
    assert told(match)[0].endswith("민지 has no fame to lose, and is out for now.")
    assert text(match).split("\n")[4].endswith("out")
    assert "Pool" not in text(match)


def test_the_table_as_text():
    assert text(arrest(table([SCARF], [ARMED], [NOBODY], flips=2), 0, 0, 1)).split("\n") == [
        "민지 to flip",
        "Seat  Player  Deck  Pile  Fame  Score",
        "0     Ana     0     1     2     4",
        "1     Bo      0     1     3     6",
        "2     민지    1     0     3     6",
        "Pool: 1 fame",
        "False arrest",
        "Only a gun bounty catches an armed outlaw.",
        "Ana [WANTED | blue scarf | $4,000]",
        "Bo  [red hat | blue scarf | gun]",
    ]


def test_every_kind_of_card_can_be_told_apart_without_colour():
    colors = ["red", "green", "blue"]
    cards = [west.Outlaw(*look) for look in product(colors, colors, [False, True])]
    cards += [GUN, *(west.Bounty(*look, 5000) for look in product(["hat", "scarf"], colors))]
    matches = [table([card], [NOBODY], [NOBODY], flips=1) for card in cards]
    assert len({text(match) for match in matches}) == len(cards)
    assert len({tuple(words_in_svg(match)) for match in matches}) == len(cards)


def test_a_covered_card_leaves_no_trace_in_a_picture():
    one, other = (table([card], [card], [card], flips=2).play(west.Slap(0)) for card in (ARMED, HAT))
    assert text(one) == text(other)
    assert one.view(0)._repr_svg_() == other.view(0)._repr_svg_()
    assert "Ana must accuse" in words_in_svg(one)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_hostile_names_and_huge_rewards_fit_and_stay_text(players):
    names = ["</svg>\x1b[2J", *(f"{seat}{'名' * 30}" for seat in range(5))]
    decks = [[west.Bounty("gun", None, 10**14)] * 2, *[[ARMED] * 2] * (players - 1)]
    match = arrest(table(*decks, flips=players, names=names), 0, 0, 1)
    for position in (match, match.play(west.Flip(0)).play(west.Slap(1))):
        assert max(map(width, text(position).split("\n"))) < 80
        assert "\x1b" not in text(position)
        assert any(words and words.startswith("</svg>") for words in words_in_svg(position))
    assert "Good arrest" in words_in_svg(match)


def test_a_view_draws_itself_in_a_notebook():
    view = table([HAT], [BANDIT], [NOBODY], flips=1).view(0)
    assert view._repr_svg_() == GAME.draw_svg(view, ("Player 1", "Player 2", "Player 3"))
