import pickle
from functools import partial

import pytest

from boardrules import HOST, Match, SetupError, game_names
from boardrules.bots import BotError, Decision, Scheduler, bot_names, last_time, make_bot, play_out, simulate
from tests.support import error_of


class First:
    """Always plays its first legal action, after a fixed delay."""

    def __init__(self, rng=None, delay_ms=0):
        self.delay_ms, self.sights = delay_ms, []

    def act(self, sight):
        self.sights.append(sight)
        return Decision(sight.legal_actions[0], self.delay_ms)


class Waits(First):
    def act(self, sight):
        return super().act(sight) if sight.must_act else None


class Never(First):
    def act(self, sight):
        return None


@pytest.mark.parametrize("name", game_names())
def test_every_bot_finishes_every_game_the_same_way_each_time(name):
    for bot in bot_names(name):
        quick = f"{bot}:samples=2" if bot in ("search", "expert") else bot
        one, other = (simulate(name, [quick] * 4, games=2, seed=3) for _ in range(2))
        assert (one, one.capped) == (other, 0)


def test_a_bot_is_shown_its_own_view_and_each_of_its_events_once():
    bots = [First(), First()]
    match = play_out(
        Match.start("paper-safari", 2, seed=1, rules={"tokens_to_win": 1, "turn_limit": 4}), bots
    )
    told = [event for sight in bots[1].sights for event in sight.events]
    assert told == list(match.after(len(match.actions) - 1).events_for(1))
    assert bots[1].sights[-1].view == match.after(len(match.actions) - 1).view(1)


@pytest.mark.parametrize("gap", [7, 127, 128, 300])
def test_a_bot_gets_each_event_once_however_many_moves_pass_between_its_turns(gap):
    start = Match.start("paper-safari", 2, seed=1, rules={"tokens_to_win": 1000})
    players = [make_bot("paper-safari", "random", seat) for seat in range(2)]
    match = play_out(start, players, seed=1, max_actions=620)
    bot = First()
    scheduler = Scheduler([bot, None])
    for moves in range(0, 620, gap):
        stage = match.after(moves)
        scheduler.plan(stage)
        if 0 in stage.active_seats:
            assert tuple(event for sight in bot.sights for event in sight.events) == stage.events_for(0)
    assert len(bot.sights) > 1


def test_the_quickest_bot_moves_and_a_person_is_waited_for():
    match = Match.start("paper-safari", 3)
    plan = Scheduler([First(delay_ms=30), First(delay_ms=20), None]).plan(match, now=100)
    assert (plan.by, plan.at) == (1, 120)
    assert Scheduler([Waits(), Waits(), None]).plan(match) is None


def test_bots_that_all_wait_are_made_to_act_or_else_reported():
    match = Match.start("paper-safari", 2)
    assert Scheduler([Waits(), Waits()]).plan(match) is not None
    assert error_of(BotError, Scheduler([Never(), Never()]).plan, match).code == "stuck"


def test_a_bot_that_takes_over_is_told_everything():
    match, scheduler, late = Match.start("paper-safari", 2), Scheduler([First(), None]), First()
    scheduler.plan(match)
    scheduler.seat(0, late)
    scheduler.plan(match)
    assert late.sights[0].events == match.events_for(0)


def test_the_hourglass_beats_a_slow_bot():
    match = Match.start("pix", 4).play({"type": "start_round", "seat": 0, "side": "upper"})
    match = match.play({"type": "build", "seat": 0, "picture": ["#"]}, at=5)
    plan = Scheduler([make_bot("pix", "random:reaction_ms=100000", seat) for seat in range(4)]).plan(match, 5)
    assert (plan.action, plan.by, plan.at) == ({"type": "timeout"}, HOST, 30_005)
    assert last_time(match.play({"type": "timeout"})) == 30_005


@pytest.mark.parametrize("bot", [First, "heuristic", "heuristic:reaction_ms=0"])
def test_identical_bots_win_labyrinth_equally_often_from_every_seat(bot):
    # Each count has a mean of 80 and a standard deviation of 7.3, so 55 to 105 is 3.4 of them either way.
    assert all(55 <= wins <= 105 for wins in simulate("labyrinth", [bot] * 3, games=240).wins)


@pytest.mark.parametrize(
    "name", ["clever", "random:speed=1", "random:reaction_ms=fast", "random:reaction_ms=-1"]
)
def test_a_bad_name_or_setting(name):
    error_of(SetupError, make_bot, "pix", name)


class Cheats(First):
    def act(self, sight):
        return Decision({"type": "flip", "seat": 1 - sight.seat, "slot": 0})


class Crashes(First):
    def act(self, sight):
        return 1 / 0


@pytest.mark.parametrize(
    ("bot", "code"),
    [(Cheats, "illegal_move"), (Crashes, "crashed"), (partial(First, delay_ms=None), "crashed")],
)
def test_a_faulty_bot_is_reported_with_the_seed_of_its_game(bot, code):
    error = pickle.loads(
        pickle.dumps(error_of(BotError, simulate, "paper-safari", ["random", bot], games=3, seed="s"))
    )
    assert (error.code, error.details) == (code, {"seat": 1, "seed": "s-1"})
    assert '"s-1"' in error.message
    assert error.match.events[0].seed == "s-1"
