"""The Gymnasium adapter, under Gymnasium's own checks and ours."""

import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from boardrules import BoardRulesError, FormatError
from boardrules.adapters import pettingzoo
from boardrules.adapters.gymnasium import env as make
from tests.adapters.support import GAMES, setups

pytestmark = pytest.mark.heavy


def play(env, seed=0):
    """Random play to the end. It returns what each step returned."""
    rng, steps = np.random.default_rng(seed), []
    while not steps or not any(steps[-1][2:4]):
        steps.append(env.step(rng.choice(np.flatnonzero(env.action_masks()))))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_gymnasiums_own_check_passes_without_a_warning(name):
    for players, rules in setups(name, 3):
        # With a spec, the check also makes the environment in each render mode.
        arguments = {"name": name, "players": players, "rules": rules}
        spec = gymnasium.envs.registration.EnvSpec("Trial-v0", make, kwargs=arguments)
        check_env(gymnasium.make(spec).unwrapped)
    env = make(name, 3)
    assert env.unwrapped is env


@pytest.mark.parametrize("reward", [None, lambda before, after, seat: hash((before, after, seat)) % 1000])
@pytest.mark.parametrize("name", GAMES)
def test_an_episode_is_the_same_as_in_pettingzoo(name, reward):
    env = make(name, 3, seat=1, bot="random", reward=reward)
    zoo = pettingzoo.env(name, 3, bots=["random", None, "random"], reward=reward)
    zoo.reset(seed=4)
    observation, info = env.reset(seed=4)
    outcome, rng = [0, False, False], np.random.default_rng(0)
    for _ in zoo.agent_iter():
        seen, *expected, _ = zoo.last()
        assert (observation.tolist(), outcome) == (seen["observation"].tolist(), expected)
        assert info["action_mask"].tolist() == env.action_masks().tolist() == seen["action_mask"].tolist()
        if any(outcome[1:]):
            break
        action = rng.choice(np.flatnonzero(info["action_mask"]))
        zoo.step(action)
        observation, *outcome, info = env.step(action)
    assert env.match.is_over
    assert (env.match, env.action_table()) == (zoo.match, zoo.action_table("player_1"))


def test_each_episode_draws_a_seat_and_a_seed_fixes_them():
    def seats(seed):
        env = make("labyrinth", 3, bot="random")
        return [env.reset(seed=None if episode else seed) and env.seat for episode in range(150)]

    assert seats(1) == seats(1) != seats(2)
    assert all(abs(Counter(seats(1))[seat] - 50) < 20 for seat in range(3))  # 3.5 standard deviations.


def test_the_reward_goes_to_the_seat_that_was_drawn():
    env = make("paper-safari", 2, {"tokens_to_win": 1})
    for seed in range(6):
        env.reset(seed=seed)
        *earlier, last = play(env)
        assert {step[1] for step in earlier} == {0}
        assert last[1] == {(env.seat,): 1, (1 - env.seat,): -1, (0, 1): 0}[env.match.winners]


def test_an_illegal_id_plays_nothing_and_counts_towards_the_limit():
    env = make("paper-safari", 2, seat=0, max_steps=3, reward=lambda *_: 7)
    first, _ = env.reset(seed=0)
    for is_last in (False, False, True):
        observation, *outcome, info = env.step(6)  # Nobody may draw before the first flip.
        assert (observation.tolist(), outcome, info["illegal"]) == (first.tolist(), [0, False, is_last], True)
        assert info["action_mask"].any() != is_last
    assert not env.match.actions
    with pytest.raises(BoardRulesError, match="Call reset"):
        env.step(0)
    env.reset(seed=0)
    _, *outcome, info = env.step(0)
    assert (outcome, info["illegal"]) == ([7, False, False], False)


@pytest.mark.parametrize("action", [-1, 22, None, 1.5])
def test_a_value_that_is_no_id_is_refused(action):
    env = make("paper-safari", 2)
    env.reset(seed=0)
    with pytest.raises(FormatError, match=r"^action"):
        env.step(action)


def test_a_step_before_reset_says_what_to_do():
    with pytest.raises(BoardRulesError, match="Call reset first"):
        make("labyrinth", 2).step(0)


def test_an_episode_that_ends_during_reset_is_reported_by_the_first_step():
    env = make("labyrinth", 2, seat=1, max_steps=1)
    env.reset()
    _, *outcome, info = env.step(0)
    assert (outcome, info["illegal"]) == ([0, False, True], False)


def test_a_reward_that_is_no_number_is_named():
    env = make("labyrinth", 2, seat=0, reward=lambda *_: None)
    env.reset()
    with pytest.raises(FormatError, match=r"^reward: The function must return a number, not null"):
        env.step(0)


def test_a_copy_plays_on_by_itself():
    env = make("motley-west", 3, max_steps=30)
    env.reset(seed=0)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    play(env)
    for each in copies:
        play(each)
        assert each.match == env.match


def test_a_vector_of_environments_resets_by_itself():
    envs = gymnasium.vector.SyncVectorEnv([lambda: make("labyrinth", 2, max_steps=10)] * 2)
    _, infos = envs.reset(seed=0)
    ends = 0
    for _ in range(30):
        *_, terminated, truncated, infos = envs.step(infos["action_mask"].argmax(axis=1))
        ends += (terminated | truncated).sum()
    assert ends >= 4
