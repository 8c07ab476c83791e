"""The PettingZoo adapter, under PettingZoo's own tests and ours."""

import copy
import pickle
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from boardrules import BoardRulesError, FormatError, IllegalAction, read_log, write_log
from boardrules.adapters.pettingzoo import env as make
from boardrules.games import labyrinth
from tests.adapters.support import GAMES, leaks, setups, spring_leaks

pytestmark = pytest.mark.heavy


def play(env, seed=0):
    """Random play to the end. For each agent, its last reward and whether it was terminated or truncated."""
    rng, ends = np.random.default_rng(seed), {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
        env.step(None if agent in ends else rng.choice(np.flatnonzero(observation["action_mask"])))
    return ends


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_tests_pass_without_a_warning(name):
    for players, rules in setups(name, 4):
        api_test(make(name, players, rules), num_cycles=1000)
        seed_test(lambda: make(name, players, rules))  # noqa: B023 (called at once)
    api_test(make(name, 3, max_steps=5))
    render_test(lambda render_mode: make(name, 3, render_mode=render_mode))


@pytest.mark.parametrize("name", GAMES)
def test_an_episode_pays_its_winners_and_can_be_logged(name, tmp_path):
    env = make(name, 3)
    env.reset(seed=1)
    ends = play(env)
    write_log(env.match, tmp_path / "episode.jsonl")
    winners = read_log(tmp_path / "episode.jsonl").winners
    assert [agent for agent, end in ends.items() if end[0] > 0] == [f"player_{seat}" for seat in winners]
    assert [end[1:] for end in ends.values()] == [(True, False)] * 3
    assert sum(end[0] for end in ends.values()) == pytest.approx(0)


def test_the_cap_truncates_with_no_reward():
    env = make("paper-safari", 2, max_steps=7)
    env.reset(seed=0)
    assert play(env) == {"player_0": (0, False, True), "player_1": (0, False, True)}
    assert len(env.match.actions) == 7


def test_a_seed_fixes_a_run_of_different_deals_however_they_are_played():
    def deals(seed, policy):
        env, found = make("labyrinth", 2), []
        for episode in range(3):
            env.reset(seed=None if episode else seed)
            found.append(env.match.state)
            play(env, policy)
        return found

    assert deals(5, 0) == deals(np.int64(5), 1)
    assert len({*deals(5, 0), *deals(-5, 0), *deals(None, 0), *deals(None, 0)}) == 12


def test_no_seat_is_favoured_in_a_race():
    env, takers = make("labyrinth", 3, {"deck": [["E.T"]] * 13}), Counter()
    for seed in range(900):
        env.reset(seed=seed)
        env.step(0)
        for seat in range(3):
            env.step(env.action_table(env.agent_selection).index(labyrinth.Call(seat, 1)))
        takers[env.match.scores.index(1)] += 1
    assert all(abs(takers[seat] - 300) < 50 for seat in range(3))  # 3.5 standard deviations.


@pytest.mark.parametrize(
    ("action", "error"),
    [(6, IllegalAction), (-1, FormatError), (22, FormatError), (None, FormatError), (np.True_, FormatError)],
)
def test_a_refused_id_changes_nothing(action, error):
    env, control = make("paper-safari", 3), make("paper-safari", 3)
    for each in (env, control):
        each.reset(seed=0)
        each.step(np.array(0))
    with pytest.raises(error, match=r"^action"):
        env.step(action)
    assert (play(env), env.match) == (play(control), control.match)


def test_calls_out_of_order_say_what_to_do():
    env = make("labyrinth", 2, max_steps=1, render_mode="ansi")
    for call in (env.last, env.agent_iter, env.render, lambda: env.step(0), lambda: env.observe("player_0")):
        with pytest.raises(BoardRulesError, match="Call reset first"):
            call()
    env.reset()
    env.step(0)
    with pytest.raises(BoardRulesError, match="Step each agent with None"):
        env.step(0)
    play(env)
    with pytest.raises(BoardRulesError, match="Call reset"):
        env.step(None)


def test_unknown_words_are_refused():
    with pytest.raises(FormatError, match="Use one of: ansi, human"):
        make("labyrinth", 2, render_mode="rgb_array")
    with pytest.raises(FormatError, match='no "player_2"'):
        make("labyrinth", 2).action_space("player_2")


def test_the_human_mode_prints_the_table_when_it_changes(capsys):
    env, silent = (make("paper-safari", 2, render_mode=mode) for mode in ("human", "ansi"))
    for each in (env, silent):
        each.reset(seed=0)
        each.step(0)
    assert capsys.readouterr().out == silent.render() + "\n\n"


def test_a_copy_plays_on_by_itself():
    env = make("motley-west", 3, max_steps=30)
    env.reset(seed=0)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    play(env)
    for each in copies:
        assert not each.match.actions
        play(each)
        assert each.match == env.match


def roads(match, seat, rules, rng):
    env, agent = make(match.game.name, len(match.players), rules, render_mode="ansi"), f"player_{seat}"
    env.reset(options={"match": match})
    while seat in match.active_seats and env.agent_selection != agent:
        env.step(rng.choice(list(np.flatnonzero(env.last()[0]["action_mask"]))))
    given = {name: numbers.tolist() for name, numbers in env.observe(agent).items()}
    return {**given, "info": env.infos[agent], "reward": env.rewards[agent], "rendering": env.render()}


@pytest.mark.parametrize("name", GAMES)
def test_nothing_leaks(name):
    assert leaks(name, roads) == set()


def test_a_leak_would_be_found(monkeypatch):
    spring_leaks(monkeypatch)
    assert leaks("paper-safari", roads) == {"observation", "rendering"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_bots_fill_the_other_seats(name):
    def with_bots():
        return make(name, 3, bots=["heuristic", None, "random"])

    api_test(with_bots(), num_cycles=300)
    seed_test(with_bots)
    env = with_bots()
    env.reset(seed=0)
    ends = play(env)
    assert list(ends) == env.possible_agents == ["player_1"]
    assert (ends["player_1"][0] > 0) == (1 in env.match.winners)
    assert {action.seat for action in env.match.actions} >= {0, 2}


def test_an_episode_may_end_before_an_agent_is_asked():
    env = make("labyrinth", 2, max_steps=1, bots=["random", None])
    env.reset()
    assert play(env) == {"player_1": (0, False, True)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("max_steps", [9, 2000])
@pytest.mark.parametrize("name", GAMES)
def test_a_reward_gets_the_views_from_one_choice_to_the_next(name, max_steps):
    calls = []

    def reward(*arguments):
        calls.append(arguments)
        return len(calls)

    env = make(name, 3, bots=[None, "heuristic", None], reward=reward, max_steps=max_steps)
    env.reset(seed=0)
    assert not calls
    chose_on, rng = {seat: env.match.view(seat) for seat in (0, 2)}, np.random.default_rng(0)
    for number, agent in enumerate(env.agent_iter()):
        observation, paid, terminated, truncated, _ = env.last()
        seat = int(agent[-1])
        if number:
            assert paid > 0
            assert calls[int(paid) - 1] == (chose_on[seat], env.match.view(seat), seat)
        chose_on[seat] = env.match.view(seat)
        env.step(None if terminated or truncated else rng.choice(np.flatnonzero(observation["action_mask"])))
    assert len(calls) == number
    api_test(env, num_cycles=100)
