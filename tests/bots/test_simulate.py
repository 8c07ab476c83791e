from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from boardrules.bots import BotError, Results, simulate
from boardrules.games import labyrinth
from tests.bots import own_bots


def test_wilsons_interval_and_the_lengths():
    # Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263, and 0 to 0.1611 for 0 of 20.
    results = Results(wins=(81, 182), shared=0, capped=0, lengths=((10, 131), (20, 1), (90, 131)))
    assert results.intervals[0] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert Results((0, 20), 0, 0, ((1, 20),)).intervals == (
        pytest.approx((0, 0.1611), abs=5e-5),
        pytest.approx((0.8389, 1), abs=5e-5),
    )
    assert (results.games, results.median_length, results.mean_length) == (263, 20, 13120 / 263)


def test_a_shared_win_counts_for_each_winner():
    rules = {"deck": [0] * 14, "turn_limit": 1, "tokens_to_win": 1}
    assert simulate("paper-safari", ["random"] * 2, games=3, rules=rules) == Results((3, 3), 3, 0, ((4, 3),))


def test_any_executor_gives_the_same_result():
    with ThreadPoolExecutor(3) as pool:
        assert simulate("labyrinth", ["random"] * 2, games=70, executor=pool) == simulate(
            "labyrinth", ["random"] * 2, games=70
        )


def test_only_so_many_batches_are_in_flight():
    done, ahead = [], []

    class Counting(Executor):
        def submit(self, function, batch):
            ahead.append(batch.stop - 1 - sum(done))
            future = Future()
            future.set_result(function(batch))
            return future

    simulate(
        "labyrinth",
        ["random"] * 2,
        games=31,
        max_actions=1,
        executor=Counting(),
        in_flight=4,
        progress=done.append,
    )
    assert (max(ahead), sum(done)) == (4, 31)


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize(
    "name", ["stops", "exits_when_made", "forgets_to_return", "ExitsInPlay", "StopsInPlay"]
)
def test_any_failure_in_a_bot_is_a_bot_error_with_its_seed(name, threads):
    bots = ["random", getattr(own_bots, name)]
    with ThreadPoolExecutor(2) as pool, pytest.raises(BotError) as caught:
        simulate("labyrinth", bots, games=200, seed="s", executor=pool if threads else None)
    error = caught.value
    assert (error.code, error.details) == ("crashed", {"seat": 1, "seed": error.match.events[0].seed})
    assert error.details["seed"].startswith("s-")


def test_the_games_before_a_failure_are_all_told():
    played = []
    with pytest.raises(BotError) as caught:
        simulate("labyrinth", [own_bots.stops, "random"], games=3200, on_game=played.append)
    assert caught.value.details["seed"] == f"0-{played[-1].number + 1}"


def test_a_failure_in_a_bot_that_a_game_brings_is_a_bot_error_too():
    class Variant(type(labyrinth.GAME)):
        def bots(self):
            return {"broken": lambda rng: next(iter(()))}

    with pytest.raises(BotError, match='"0-1": The bot in seat 0 crashed: StopIteration'):
        simulate(Variant(), ["broken", "random"], games=2)


def test_a_stop_iteration_in_the_game_does_not_pass_for_the_end():
    class Variant(type(labyrinth.GAME)):
        def decide(self, state, action):
            raise StopIteration

    with pytest.raises(RuntimeError, match="StopIteration"):
        simulate(Variant(), ["random"] * 2, games=2)
