import copy
import pickle
import subprocess
import sys

import pytest

from boardrules import (
    HOST,
    BoardRulesError,
    FormatError,
    IllegalAction,
    Match,
    ReplayError,
    game_names,
    read_log,
    write_log,
)
from boardrules.games import paper_safari as safari
from boardrules.log import from_lines, to_lines
from high_card import HighCard
from tests.support import bot_game, error_of

FLIP = safari.Flip(seat=0, slot=2)


@pytest.fixture(scope="module")
def long():
    match = bot_game("paper-safari", 3, rules={"tokens_to_win": 9}, max_actions=400)
    assert len(match.actions) == 400
    return match


def test_play_leaves_the_old_match_unchanged_and_forks_are_independent():
    start = Match.start(safari.GAME, ["Ana", "Bo"], seed="demo")
    one, other = start.play(FLIP), start.play(safari.Flip(seat=1, slot=0))
    assert (start.actions, one.actions, other.actions) == ((), (FLIP,), (safari.Flip(1, 0),))
    assert start == one.after(0) != one


@pytest.mark.parametrize("n", [0, 1, 127, 128, 129, 256, 399, 400])
def test_after_is_the_match_that_was_played_so_far(long, n):
    replayed = long.after(0)
    for action in long.actions[:n]:
        replayed = replayed.play(action)
    earlier = long.after(n)
    assert (earlier, earlier.state, earlier.events_for(1)) == (
        replayed,
        replayed.state,
        replayed.events_for(1),
    )
    for action in long.actions[n:]:
        earlier = earlier.play(action)
    assert earlier.state == long.state


@pytest.mark.parametrize("n", [-1, 401, True, 1.5])
def test_after_refuses_a_moment_that_never_was(long, n):
    error_of(FormatError, long.after, n)


def test_since_skips_exactly_that_many_events(long):
    for seat in (0, None):
        everything = tuple(safari.redact(event, seat) for event in long.events)
        for since in range(len(everything) + 3):
            assert long.events_for(seat, since) == everything[since:]
    error_of(FormatError, long.events_for, 0, -1)


def test_since_counts_only_the_seats_own_events():
    class Quiet(type(safari.GAME)):
        def redact(self, event, seat):
            return (
                None if isinstance(event, safari.Drew) and event.seat != seat else safari.redact(event, seat)
            )

    match = bot_game(Quiet(), 3, rules={"tokens_to_win": 9}, max_actions=300)
    own = match.events_for(1)
    assert len(own) < len(match.events)
    assert all(match.events_for(1, since) == own[since:] for since in range(len(own) + 1))


def test_skipped_events_are_not_looked_at():
    looked = []

    class Watched(type(safari.GAME)):
        def redact(self, event, seat):
            looked.append(event)
            return safari.redact(event, seat)

    match = bot_game(Watched(), 2, rules={"tokens_to_win": 99}, max_actions=2000)
    looked.clear()
    assert len(match.events_for(0, len(match.events) - 1)) == 1
    assert len(looked) < 200


def test_the_history_behaves_like_a_tuple(long):
    for series in (long.actions, long.events, long.moves):
        whole = tuple(series)
        assert (series, len(series), hash(series)) == (whole, len(whole), hash(whole))
        for index in (
            0,
            -1,
            130,
            slice(None),
            slice(120, 140),
            slice(-3, None),
            slice(5, 2),
            slice(None, None, -7),
            slice(1, 300, 50),
        ):
            assert series[index] == whole[index]
        assert series + whole == whole + series == whole * 2
        assert pickle.loads(pickle.dumps(series)) == whole
        error_of(IndexError, series.__getitem__, len(whole))


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("seat", [-1, 9, True, "0", 0.5])
def test_a_seat_that_the_match_lacks_sees_nothing(name, seat):
    match = bot_game(name, max_actions=5)
    for ask in (match.view, match.events_for, match.legal_actions, match.action_types):
        error_of(BoardRulesError, ask, seat)
    if type(seat) is int:
        error_of(IllegalAction, match.game.view, match.state, seat)


def test_the_host_is_no_viewer_and_true_is_no_sender():
    match = Match.start(safari.GAME, 2)
    error_of(FormatError, match.view, HOST)
    error_of(FormatError, match.events_for, HOST)
    error_of(FormatError, match.play, safari.Flip(1, 0), by=True)


def test_a_refusal_names_players_and_braces_in_a_name_are_text():
    match = Match.start(safari.GAME, ["{seat}", "bo"]).play(FLIP).play(safari.Flip(1, 0))
    assert str(match.check(safari.Draw(1, "deck"))) == "bo must wait: it is {seat}'s turn."
    assert (
        str(error_of(IllegalAction, safari.decide, match.state, safari.Draw(1, "deck")))
        == "Seat 1 must wait: it is seat 0's turn."
    )


def test_meta_is_kept_apart_from_its_owner_and_from_the_seats():
    meta = {"id": [2**63, "marker"]}
    match = Match.start(safari.GAME, 2, meta=meta).play(FLIP, meta=meta)
    meta["id"].clear()
    match.meta["id"].clear()
    assert match.meta == match.moves[0].meta == {"id": [2**63, "marker"]}
    assert "marker" not in repr((match, match.events_for(0), match.view(0)))


def nested(depth):
    return [nested(depth - 1)] if depth else 0


CYCLE = []
CYCLE += [CYCLE, CYCLE]


@pytest.mark.parametrize(
    "meta", [{1: 2}, {1, 2}, float("inf"), "\0", 10**100, nested(65), "x" * 2**20, CYCLE], ids=range(8)
)
def test_meta_that_a_log_could_not_give_back_is_refused_at_once(meta):
    assert error_of(FormatError, Match.start(safari.GAME, 2).play, FLIP, meta=meta).details["path"] == [
        "meta"
    ]


def test_the_deepest_meta_survives_a_log():
    match = Match.start(safari.GAME, 2, meta=nested(64)).play(FLIP, meta=nested(64))
    assert from_lines(to_lines(match)) == match


def test_no_repr_shows_the_seed():
    match = Match.start(safari.GAME, ["Ana", "Bo"], seed="hush", deal={"round-1": [7]}).play(FLIP)
    assert repr(match) == "<Match of paper-safari between ['Ana', 'Bo'], 1 action>"
    assert "hush" not in repr((match.state, match.events, match.moves))


def test_errors_survive_pickle_and_deepcopy(long):
    errors = [
        long.check(safari.Flip(9, 0)),
        error_of(FormatError, long.play, {}),
        error_of(ReplayError, from_lines, [*to_lines(long), '{"type": "discard", "seat": 9}']),
    ]
    for error in errors:
        for twin in (pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
            assert (type(twin), vars(twin), str(twin)) == (type(error), vars(error), str(error))


def test_a_game_travels_as_itself():
    assert pickle.loads(pickle.dumps(Match.start(safari.GAME, 2))).game is safari.GAME
    assert pickle.loads(pickle.dumps(HOST)) is HOST
    assert type(pickle.loads(pickle.dumps(HighCard()))) is HighCard


def test_a_match_of_100_000_moves(tmp_path):
    match = Match.start(safari.GAME, 2, seed="long").play(FLIP).play(safari.Flip(1, 0))
    for turn in range(49_999):
        match = match.play(safari.Draw(turn % 2, "deck")).play(safari.Discard(turn % 2))
    write_log(match, tmp_path / "long.jsonl")
    for twin in (pickle.loads(pickle.dumps(match)), copy.deepcopy(match), read_log(tmp_path / "long.jsonl")):
        assert (len(twin.actions), twin.state, twin.moves[-1]) == (100_000, match.state, match.moves[-1])


def test_moves_that_repeat_in_a_long_match_keep_their_own_meta():
    match = Match.start(safari.GAME, 2, seed=1).play(FLIP).play(safari.Flip(1, 0))
    metas = [(None, 1, True, number)[number % 7 % 4] for number in range(1000)]
    for turn, meta in enumerate(metas):
        match = match.play(safari.Draw(turn % 2, "discard"), meta=meta).play(safari.Discard(turn % 2))
    assert repr([move.meta for move in match.moves[2::2]]) == repr(metas)


def test_importing_the_package_loads_no_game_and_no_extra():
    code = "import boardrules, sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    heavy = ("boardrules.games", "rich", "hypothesis", "pettingzoo", "pyspiel", "dask", "typing_extensions")
    assert [name for name in loaded if name.startswith(heavy)] == []
