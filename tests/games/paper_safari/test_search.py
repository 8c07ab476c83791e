"""The bot that searches."""

import pytest

from boardrules import Match, SetupError
from boardrules.bots import Scheduler, bot_names, make_bot, simulate
from boardrules.games import paper_safari as safari
from tests.support import error_of


def endgame(game, mine, theirs, drawn):
    """Both seats have only slot 5 face down, and seat 0 holds `drawn`."""
    swaps = [card for pair in zip(mine[1:], theirs[1:], strict=True) for card in pair]
    top = [mine[0], 9, 9, 9, 9, 5, theirs[0], 4, 4, 3, 3, 5, 10, *swaps, drawn]
    match = (
        Match.start(game, 2, seed=0, deal={"round-1": top}).play(safari.Flip(0, 0)).play(safari.Flip(1, 0))
    )
    for slot in range(1, 5):
        for seat in range(2):
            match = match.play(safari.Draw(seat, "deck")).play(safari.Swap(seat, slot))
    return match.play(safari.Draw(0, "deck"))


def choice(match, bot):
    return Scheduler([make_bot(match.game, bot, 0), None]).plan(match).action


def test_it_ends_a_round_that_it_will_probably_win_where_the_heuristic_waits():
    # 5 against 2 and a hidden card: most of the cards that are left are above 3.
    match = endgame(safari.GAME, (0, -2, 0, 2, 3), (-2, 2, 1, 0, 1), drawn=2)
    assert choice(match, "heuristic") != safari.Swap(0, 5)
    assert choice(match, "search") == safari.Swap(0, 5)


def test_it_does_not_end_a_round_that_it_has_lost():
    match = endgame(safari.GAME, (7, 7, 6, 6, 4), (-2, -2, 0, 0, 1), drawn=3)
    assert choice(match, "search") in (safari.Swap(0, 0), safari.Swap(0, 1))


def test_it_does_the_same_under_a_house_rule_that_mirrors_the_cards():
    class Mirrored(safari.PaperSafari):
        name = title = "mirrored"

        def sum_of(self, cards, rules):
            return sum(8 - card for card in cards)

    match = endgame(Mirrored(), (8, 10, 8, 6, 5), (10, 6, 7, 8, 7), drawn=6)
    assert choice(match, "heuristic") != safari.Swap(0, 5)
    assert choice(match, "search") == safari.Swap(0, 5)


def test_the_heuristic_is_still_the_default():
    assert bot_names(safari.GAME) == ("random", "search", "expert", "heuristic")


@pytest.mark.parametrize(
    "rules",
    [{"edition": "full"}, {"turn_limit": 21}, {"deck": [*range(20)]}, {"edition": "full", "first": 2}],
)
def test_it_plays_any_options_to_the_end(rules):
    bots = ["search:samples=3", "random", "search:samples=20"]
    assert simulate(safari.GAME, bots, games=3, rules=rules).capped == 0


def test_it_needs_a_sample():
    error_of(SetupError, make_bot, safari.GAME, "search:samples=0")
