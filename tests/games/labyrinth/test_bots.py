from collections import Counter
from random import Random

import pytest

from boardrules import Match, SetupError
from boardrules.bots import Sight, make_bot, play_out
from boardrules.games.labyrinth import GAME, Call, Draw
from tests.games.labyrinth.tables import hunt, start


def heuristic(seed=0, **settings):
    return GAME.bots()["heuristic"](Random(seed), **settings)


def ask(bot, match, seat, **table):
    legal, types = match.legal_actions(seat), match.action_types(seat)
    return bot.act(
        Sight(seat=seat, view=match.view(seat), events=(), legal_actions=legal, action_types=types, **table)
    )


def test_it_counts_with_its_own_keys():
    match = hunt(start(handicaps=["none", "green_key", "none"]))
    assert [ask(heuristic(error_rate=0), match, seat).action for seat in (0, 1)] == [Call(0, 1), Call(1, 2)]


def test_by_default_a_person_has_fifteen_seconds_and_the_bot_sometimes_miscounts():
    match = hunt(start())
    decisions = [ask(heuristic(seed), match, 0) for seed in range(400)]
    delays = [decision.delay_ms for decision in decisions]
    assert 15_000 <= min(delays) < 16_000
    assert 24_000 < max(delays) <= 25_000
    counts = Counter(decision.action.count for decision in decisions)
    assert set(counts) == {0, 1, 2}
    assert 40 <= 400 - counts[1] <= 80


@pytest.mark.parametrize(("maze", "count"), [("E", 0), ("E#T", 1), ("ET", 0)])
def test_a_miscount_is_still_a_listed_call(maze, count):
    assert ask(heuristic(error_rate=1), hunt(start([maze])), 0).action == Call(0, count)


def test_it_goes_on_counting_after_a_wrong_call_and_starts_again_on_a_new_card():
    bot, match = heuristic(error_rate=0.5), hunt(start())
    first = ask(bot, match, 0, now=1_000)
    match = match.play(Call(1, 9))
    again = ask(bot, match, 0, now=6_000)
    assert (again.action, again.delay_ms) == (first.action, first.delay_ms - 5_000)
    assert ask(bot, match, 0, now=90_000, must_act=True).delay_ms == 0
    assert ask(bot, hunt(match.play(Call(2, 1))), 0, now=90_000).delay_ms >= 15_000


def test_it_draws_after_a_short_pause():
    decision = ask(heuristic(), start(), 0)
    assert (decision.action, decision.delay_ms) == (Draw(0), 2_000)


@pytest.mark.parametrize(
    "settings", [{"reaction_ms": -1}, {"reaction_ms": "9"}, {"error_rate": 1.5}, {"error_rate": float("nan")}]
)
def test_an_invalid_setting_is_refused(settings):
    with pytest.raises(SetupError, match=next(iter(settings))):
        heuristic(**settings)


def wins(bots, games):
    def play(game):
        players = [make_bot(GAME, bot, f"{game}-{seat}") for seat, bot in enumerate(bots)]
        return play_out(Match.start(GAME, len(bots), seed=game), players, seed=game)

    return Counter(play(game).winners[0] for game in range(games))


def test_identical_bots_win_about_equally_often():
    assert all(35 <= count <= 65 for count in map(wins(["heuristic"] * 3, 150).__getitem__, range(3)))


@pytest.mark.parametrize("rival", ["random", "heuristic:reaction_ms=40000", "heuristic:error_rate=1"])
def test_it_beats_a_guesser_a_slower_bot_and_a_careless_one(rival):
    assert wins([rival, "heuristic"], 30)[1] >= 27
