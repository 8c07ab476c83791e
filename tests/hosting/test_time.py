"""When bots and timers move, and what happens when a bot fails."""

import sys
from functools import partial

import pytest

import high_card
from boardrules import FormatError, IllegalAction, SetupError, game_names, to_data
from boardrules.bots import BotError, Decision, make_bot, play_out
from boardrules.core._match import history
from boardrules.core._match import match as match_module
from boardrules.games import labyrinth, motley_west, paper_safari
from boardrules.games.paper_safari._search import RoundSimulator
from boardrules.hosting import Table, _table
from boardrules.log import to_lines
from tests.hosting.tables import (
    count,
    new_match,
    new_table,
    pix_building,
    pix_guessing,
    reloaded,
    send,
    west_table,
)
from tests.support import error_of

YEAR = 365 * 86_400_000


def times(table):
    return [move.meta["at"] for move in table.match.moves]


# The clock


def test_a_bot_falls_due_although_the_table_is_loaded_for_every_poll():
    table = new_table("paper-safari", [None, "heuristic"], now=500)
    for now in range(500, 1_500, 111):
        table = reloaded(table).advance(now)
        assert (count(table), table.due, table.time) == (0, 1_500, 500)
    table = reloaded(table).advance(1_500)
    assert (count(table), table.due, table.time) == (1, None, 1_500)


def test_each_move_is_played_at_its_own_time_and_limit_counts_them():
    table = new_table("paper-safari", ["heuristic"] * 2)
    assert times(table.advance(3_999)) == times(table.advance(YEAR, limit=3)) == [1_000, 2_000, 3_000]
    assert table.advance(YEAR, limit=0) is table.advance(999) is table


@pytest.mark.parametrize("name", game_names())
def test_a_clock_that_stands_still_plays_nothing(name):
    table = new_table(name, ["heuristic:reaction_ms=0"] * 4, now=7)
    assert table.advance(7) is table
    assert times(table.advance(10)) == [8, 9, 10]


def test_an_earlier_time_counts_as_the_tables_time():
    table = new_table("paper-safari", now=100)
    assert table.advance(-5) is table
    assert times(send(send(table, 0, "flip", slot=0, now=-5), 1, "flip", slot=0, now=99)) == [100, 100]
    assert table.seat(0, "heuristic", now=0).due == 1_100


def test_the_hourglass_runs_out_at_its_deadline_however_late_the_host_is():
    table = pix_guessing()
    assert (table.due, table.advance(29_999)) == (30_000, table)
    end = table.advance(YEAR)  # Each of two teams has two pictures and a hint.
    assert [action.at for action in end.match.actions[5:]] == [30_000 * n for n in range(1, 7)]
    assert (end.match.is_over, end.due, end.time) == (True, None, 180_000)


def test_a_bot_that_would_move_at_the_deadline_loses_to_the_hourglass():
    table = pix_guessing().seat(1, "random:reaction_ms=0", now=29_999)
    assert to_data(table.advance(30_000).match.actions[5:]) == [{"type": "timeout", "at": 30_000}]


def test_a_deadline_that_passed_before_the_table_opened_is_due_at_once():
    table = Table.open(pix_guessing().match, now=50_000)
    assert (table.due, table.advance(50_001).match.deadline) == (50_001, 80_001)


def test_a_deadline_that_the_rules_never_reach_is_not_due():
    table = send(pix_building(), 0, "build", picture=["#"], now=2**52 - 1)
    assert (table.due, table.advance(2**53 - 1)) == (None, table)


@pytest.mark.parametrize("game", [*game_names(), high_card.GAME], ids=str)
def test_bots_finish_their_game_during_an_outage(game):
    bot = "random" if game is high_card.GAME else "heuristic"
    table = new_table(game, [bot] * 4, now=1_800_000_000_000).advance(2**53 - 1)
    assert (table.match.is_over, table.due, table.waiting_for) == (True, None, ())
    assert table.time < 1_800_000_000_000 + YEAR
    assert reloaded(table) == table
    assert error_of(IllegalAction, table.match.play, table.match.actions[-1]).code == "game_over"


def test_a_request_is_refused_while_too_many_moves_are_due(monkeypatch):
    assert _table.MAX_MOVES == Table.advance.__kwdefaults__["limit"] == 10_000
    monkeypatch.setattr(_table, "MAX_MOVES", 20)
    table = pix_guessing().seat(1, "random:reaction_ms=0", now=0)  # It guesses every millisecond.
    assert count(send(table, 2, "guess", text="dog", now=20)) == 5 + 20 + 1
    for call in (partial(send, table, 2, "guess", text="dog"), partial(table.seat, 1, None)):
        assert error_of(FormatError, call, now=21).code == "too_large"
    assert count(table.advance(21, limit=1).seat(1, None, now=21)) == 5 + 21


# Changes of seat


def test_a_change_of_seat_comes_after_the_moves_that_are_due():
    table = new_table("paper-safari", ["heuristic", None]).seat(0, None, now=5_000)
    assert (times(table), table.bots, table.time, table.due) == ([1_000], (None, None), 5_000, None)
    assert table.seat(1, "heuristic", now=9_000).due == 10_000


def test_giving_a_seat_to_whoever_has_it_changes_nothing():
    table = new_table("paper-safari", ["heuristic", None])
    assert table.seat(0, "heuristic", now=900) is table.seat(1, None, now=900) is table
    assert table.seat(1, None, now=1_000) == table.advance(1_000)


@pytest.mark.parametrize("name", game_names())
def test_bots_can_take_over_from_people_at_any_move(name):
    whole = new_table(name, ["random:reaction_ms=20000"] * 4).advance(YEAR, limit=24).match
    for moves in range(len(whole.moves)):
        table = Table.open(whole.after(moves), now=0)
        for seat in range(4):
            table = table.seat(seat, "heuristic", now=0)
        later = table.advance(YEAR, limit=3)
        assert later.match.is_over or count(later) == moves + 3


# How bots are made


def spied(base):
    """A variant with the bot `spy`, and a list that gets each spy's first random number and its sights."""
    spies = []

    class Spy:
        def __init__(self, rng):
            self.number, self.sights, self.bot = rng.random(), [], make_bot(base(), "heuristic", 1)

        def act(self, sight):
            if not self.sights:
                spies.append(self)
            self.sights.append(sight)
            return self.bot.act(sight)

    return type("Spied", (base,), {"name": "spied", "bots": lambda self: {"spy": Spy}})(), spies


def test_bots_are_made_anew_at_each_result_and_asked_once_after_each_move():
    game, spies = spied(labyrinth.Labyrinth)
    table = new_table(game, ["spy", "spy"])
    while table.due:
        table = table.advance(table.due - 1).advance(table.due)
    hunts = count(table) // 2
    assert len(spies) == len({spy.number for spy in spies}) == 2 * hunts
    asked = sorted(sight.now for spy in spies for sight in spy.sights)
    draws, calls = times(table)[::2], times(table)[1:-1:2]
    assert asked == sorted(
        [0, *draws, *draws, *calls]
    )  # After a draw both may call, and otherwise one draws.


def test_a_wrong_call_is_no_public_result_while_the_hunt_goes_on():
    game, spies = spied(labyrinth.Labyrinth)
    table = send(new_table(game, [None, None, "spy"]), 0, "draw")
    table = send(table, 0, "call", count=99, now=1)
    assert table.due
    assert [len(spy.sights) for spy in spies] == [2]


def test_motley_wests_bots_keep_their_memory_at_a_result_but_not_at_a_change_of_seat():
    game, spies = spied(motley_west.MotleyWest)
    table = new_table(game, ["spy"] * 3).advance(YEAR, limit=60)
    assert (len(spies), sum(table.match.view(None).arrests) > 1) == (3, True)
    assert reloaded(table).due == table.due
    assert [len(spy.sights) for spy in spies[3:]] == [len(spy.sights) for spy in spies[:3]]
    assert table.seat(0, None, now=0).due
    assert len({spy.number for spy in spies}) == 3 + 2


def test_the_bots_choices_follow_from_the_seed():
    def numbers(seed):
        game, spies = spied(labyrinth.Labyrinth)
        new_table(game, ["spy", "spy"], seed=seed).advance(YEAR, limit=2)
        return {spy.number for spy in spies}

    assert numbers("a") == numbers("a")
    assert numbers("a").isdisjoint(numbers("b"))


def test_loading_does_not_search_again_for_the_moves_in_the_log(monkeypatch):
    searches, best = [], RoundSimulator.best
    monkeypatch.setattr(RoundSimulator, "best", lambda *arguments: searches.append(1) or best(*arguments))
    end = new_table("paper-safari", ["search:samples=2"] * 3, tokens_to_win=1).advance(YEAR)
    assert len(searches) > 1
    searches.clear()
    assert Table.load(to_lines(end.match)[:-1], end.seating).due == end.time
    assert len(searches) <= 1


@pytest.mark.parametrize(
    ("bot", "rules"), [("search", {}), ("expert", {}), ("expert", {"turn_limit": 99})], ids=str
)
def test_a_bot_remembers_the_same_whether_it_searches_or_not(bot, rules):
    def memory(bot):
        parts = {name: part for name, part in vars(bot).items() if name != "_rng"}
        return parts | {"_memory": vars(parts["_memory"]) if parts.get("_memory") else None}

    searching, skipping = (make_bot("paper-safari", f"{bot}:samples=1:reaction_ms=7", 0) for _ in range(2))

    class Both:
        def act(self, sight):
            decision = searching.act(sight)
            assert skipping.act_without_search(sight).delay_ms == decision.delay_ms
            assert memory(skipping) == memory(searching)
            return decision

    match = new_match("paper-safari", 2, **rules)
    assert play_out(match, [Both(), make_bot(match.game, "heuristic", 0)], max_actions=70).view(0).round > 1


def test_an_early_due_tells_that_a_bot_has_seen_an_arrest():
    table = west_table(bots=["heuristic:error_rate=0", None, None])
    assert table.advance(table.due).match.actions[-1].type == "slap"
    assert west_table(flips=4, bots=["heuristic:error_rate=0", None, None]).due is None


@pytest.mark.parametrize(
    ("bot", "setting", "limit"),
    [
        ("search:samples=1000000000", "samples", 1_000),
        ("expert: samples = 1_001", "samples", 1_000),
        ("search:samples=5:samples=1001", "samples", 1_000),
        (f"random:reaction_ms={10**15 + 1}", "reaction_ms", 10**15),
    ],
)
def test_a_table_limits_a_bots_settings_and_the_bot_does_not(bot, setting, limit):
    make_bot("paper-safari", bot)
    table = new_table("paper-safari")
    for call in (partial(Table.open, table.match, [None, None, bot]), partial(table.seat, 0, bot)):
        error = error_of(SetupError, call, now=0)
        assert (error.code, error.details) == ("bad_setting", {"setting": setting, "limit": limit})
    assert table.seat(0, f"{bot.partition(':')[0]}:{setting}={limit}", now=0).advance(2**52, limit=1) != table


@pytest.mark.parametrize("bot", ["", "clever", "os:system", "random" + " " * 195])
def test_an_unknown_bot_is_refused(bot):
    assert error_of(SetupError, new_table("pix").seat, 0, bot, now=0).code == "unknown_bot"


# Bots that fail


class Fragile(labyrinth.Labyrinth):
    """Each of these bots draws at once, and fails in its own way when it should call."""

    name = "fragile"

    def bots(self):
        failures = {
            "raises": lambda: 1 / 0,
            "exits": sys.exit,
            "stops": lambda: next(iter(())),
            "lacks": lambda: None.missing,
            "babbles": lambda: "call",
            "cheats": lambda: Decision(labyrinth.Draw(0), 50),
        }
        return {**super().bots(), **{name: partial(Failing, how) for name, how in failures.items()}} | {
            "unborn": lambda rng: 1 / 0,
            "waits": partial(Failing, lambda: None),
        }


class Failing:
    def __init__(self, fail, rng):
        self.fail = fail

    def act(self, sight):
        return Decision(labyrinth.Draw(sight.seat), 10) if sight.view.phase == "draw" else self.fail()


@pytest.mark.parametrize("bot", ["raises", "exits", "stops", "lacks", "babbles", "cheats"])
def test_a_bot_that_fails_can_be_replaced_and_the_moves_before_it_are_kept(bot):
    table = new_table(Fragile(), [bot, None])
    polled = reloaded(table.advance(10))
    assert (count(polled), polled.due) == (1, 60 if bot == "cheats" else 11)
    for each in (table, polled):
        for call in (each.advance, lambda now, each=each: send(each, 1, "call", count=0, now=now)):
            error = error_of(BotError, call, 100)
            assert (error.details, error.match) == ({"seat": 0}, polled.match)
    mended = table.seat(0, "heuristic", now=100)
    assert mended == polled.seat(0, "heuristic", now=100) == reloaded(mended)
    assert (mended.match, mended.time, count(mended.advance(30_000, limit=1))) == (polled.match, 100, 2)


def test_a_bot_that_cannot_be_made_can_be_replaced():
    table = reloaded(new_table(Fragile(), ["unborn", None]))
    assert error_of(BotError, table.advance, 1).code == "crashed"
    assert count(send(table.seat(0, None, now=1), 0, "draw")) == 1


def test_bots_that_all_wait_can_be_replaced():
    table = new_table(Fragile(), ["waits", "waits"])
    assert error_of(BotError, table.advance, 100).code == "stuck"
    assert table.seat(1, None, now=100).waiting_for == (0, 1)


def test_seating_the_same_bot_starts_it_afresh_after_a_failure():
    table = new_table(Fragile(), ["cheats", None]).seat(0, "cheats", now=100)
    assert (count(table), table.time, table.due) == (1, 100, 150)


def test_a_bot_that_fails_on_an_earlier_move_loses_no_move():
    table = Table.open(new_match(Fragile(), 3), ["raises", None, None], now=0).advance(10)
    table = reloaded(send(table, 1, "call", count=99, now=10))
    assert error_of(BotError, table.advance, 11).match == table.match == table.seat(0, None, now=11).match


def test_new_bots_get_all_earlier_events_but_these_are_not_redacted_again(monkeypatch):
    monkeypatch.setattr(history, "CHUNK_SIZE", 8)
    monkeypatch.setattr(match_module, "CHUNK_SIZE", 8)
    calls, first_sights = [], []

    class Counting(paper_safari.PaperSafari):
        def redact(self, event, seat):
            calls.append(event)
            return super().redact(event, seat)

        def bots(self):
            return {"first": First}

    class First:
        def __init__(self, rng):
            self.is_new = True

        def act(self, sight):
            if self.is_new:
                first_sights.append(sight)
            self.is_new = False
            return Decision(sight.legal_actions[0])

    table = new_table(Counting(), ["first", "first"], turn_limit=2, tokens_to_win=1000).advance(30)
    early = len(calls)
    table = table.advance(300)
    assert (count(table), len(calls) <= 15 * early) == (300, True)
    assert len(first_sights) > 50
    for sight in first_sights:  # Each move takes 1 ms, so the time is the number of moves.
        assert sight.events == table.match.after(sight.now).events_for(sight.seat)
