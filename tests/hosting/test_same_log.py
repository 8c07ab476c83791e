"""The same requests at the same times give the same log, however the host keeps and polls its table."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import HOST, IllegalAction, game_names, get_game, to_data
from boardrules.bots import bot_names
from boardrules.hosting import Table, TableError
from boardrules.log import to_lines
from tests.hosting.tables import count, filled, new_match, new_table, reloaded, send

GAPS = st.sampled_from([0, 0, 1, 700, 2_500, 9_000, 40_000])


def bots_of(name):
    """Every bot, at its usual speed and at none. The slow ones take few samples, to keep the test quick."""
    usual = [f"{bot}:samples=2" if bot in ("search", "expert") else bot for bot in bot_names(name)]
    return [*usual, "heuristic:reaction_ms=0"]


def carry_out(table, request):
    """The next table, and the refusal if there is one."""
    method, arguments, keywords = request
    try:
        return getattr(table, method)(*arguments, **keywords), None
    except (TableError, IllegalAction) as error:
        return table, to_data(error)


def draw_requests(draw, table, any_bot):
    """Moves from old and new screens, resends, and changes of seat, in order of time."""
    requests, screens, now = [], [table], table.time
    for number in range(10):
        now += draw(GAPS)
        screens.append(table := table.advance(now))
        screen = screens[-draw(st.sampled_from([1, 1, 1, 2]))]
        buttons = [(who, each) for who in (*range(len(table.bots)), HOST) for each in screen.offers(who)]
        kind = draw(st.sampled_from(["move"] * 6 + ["resend", "seat"]))
        if kind == "move" and buttons:
            sender, offer = draw(st.sampled_from(buttons))
            request = "receive", (sender, filled(offer)), {"id": str(number), "moves_seen": count(screen)}
        elif kind == "resend" and requests:
            request = draw(st.sampled_from(requests))
        else:
            request = "seat", (draw(st.integers(0, len(table.bots) - 1)), draw(any_bot)), {}
        requests.append((*request[:2], request[2] | {"now": now}))
        table, _ = carry_out(table, requests[-1])
    return requests


def outcome(table, requests, *, polls=0, keep=lambda table: table):
    """All that a host can observe, if it polls this often before each request, and keeps its table so."""
    refusals, before = [], table.time
    for request in requests:
        now = request[2]["now"]
        for poll in range(polls):
            table = keep(table).advance(before + (now - before) * (poll + 1) // polls)
        table, refusal = carry_out(keep(table), request)
        refusals.append(refusal)
        before = now
    table = keep(table).advance(before + 10_000)
    return to_lines(table.match), table.seating, table.time, table.due, refusals


@pytest.mark.parametrize("name", game_names())
@settings(max_examples=12)
@given(data=st.data())
def test_polling_and_loading_change_nothing(name, data):
    any_bot = st.sampled_from([*bots_of(name), None, None])
    seats = get_game(name).min_players
    bots = data.draw(st.lists(any_bot, min_size=seats, max_size=seats + 1))
    seed, now = data.draw(st.integers(0, 999)), data.draw(st.sampled_from([0, 1_800_000_000_000]))
    match = new_match(name, len(bots), seed=seed, **({"rounds": 2} if name == "pix" else {}))
    new = partial(Table.open, match, bots, now=now)
    requests = draw_requests(data.draw, new(), any_bot)

    expected = outcome(new(), requests)
    assert outcome(new(), requests, polls=100) == expected  # That is a thousand polls in all.
    assert outcome(new(), requests, polls=1, keep=reloaded) == expected


@pytest.mark.parametrize(
    ("name", "bots", "rules"),
    [
        ("labyrinth", ["heuristic:error_rate=0.6", "random", "heuristic"], {}),
        ("motley-west", ["heuristic", "random:reaction_ms=9000", "heuristic"], {"last_call": True}),
        ("paper-safari", ["search:samples=4", "expert:samples=2", "heuristic"], {"tokens_to_win": 2}),
        ("paper-safari", ["search:samples=4", "expert:samples=4"], {"tokens_to_win": 1, "turn_limit": 40}),
        ("pix", ["heuristic", "random:reaction_ms=20000", "heuristic", "heuristic"], {"rounds": 2}),
    ],
)
def test_a_table_loaded_at_any_move_of_a_whole_game_plays_the_same_next_move(name, bots, rules):
    whole = new_table(name, bots, **rules).advance(10**9)
    assert whole.match.is_over
    lines = to_lines(whole.match)
    for moves in range(0, count(whole), max(count(whole) // 25, 1)):
        table = Table.load(lines[: moves + 1], whole.seating)
        assert to_lines(table.advance(10**9, limit=2).match, moves + 1) == lines[moves + 1 : moves + 3]


def test_an_old_table_can_be_used_again_and_again():
    def start():
        return new_table("motley-west", [None, "heuristic", "heuristic"])

    def branch(table, now):
        table = send(table, 0, "flip", now=now).advance(60_000)
        return to_lines(send(table, 0, "flip", now=60_000).advance(120_000).match)

    times, table = [1, 2, 3, 1] * 2, start()
    expected = [branch(start(), now) for now in times]
    assert [branch(table, now) for now in times] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(branch, [table] * len(times), times)) == expected
    assert table == start()


def test_two_futures_of_one_table_do_not_share_their_bots():
    def start():
        return new_table("motley-west", ["heuristic:error_rate=0.5"] * 3).advance(10**9, limit=20)

    table = start()
    expected = start().advance(10**9)
    first, second = table.advance(10**9, limit=1), table.advance(10**9, limit=1)
    assert first.advance(10**9) == second.advance(10**9) == expected


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_is_the_same_value(clone):
    table = send(new_table("labyrinth", [None, "heuristic"]), 0, "draw", id="a")
    assert table.due
    other = clone(table)
    assert (other, hash(other), other.due, other.played(0, "a")) == (table, hash(table), table.due, 1)
    assert other.advance(10**6) == table.advance(10**6) != table


def test_a_table_cannot_be_changed_or_made_directly():
    table = new_table("pix")
    for name in ("match", "bots", "time", "due", "seating", "other"):
        with pytest.raises(AttributeError):
            setattr(table, name, None)
    with pytest.raises(TypeError, match=r"Table\.open"):
        Table()
