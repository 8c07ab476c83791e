"""The OpenSpiel adapter, under OpenSpiel's own tests and ours."""

import copy
import gc
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

from boardrules import BoardRulesError, FormatError, IllegalAction, get_game, read_log, write_log
from boardrules.adapters.openspiel import load
from boardrules.bots import Decision
from tests.adapters.support import GAMES, leaks, setups, spring_leaks

pytestmark = pytest.mark.heavy

SEED_BYTES = 16


def advance(state, rng, moves=10**6):
    """Random play in place. Every chance node is uniform."""
    for _ in range(moves):
        if state.is_terminal():
            break
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def dealt(game, seed=0, moves=0):
    return advance(game.new_initial_state(), Random(seed), SEED_BYTES + moves)


def everything(state):
    recalls = [state.information_state_string(player) for player in range(state.num_players())]
    return str(state.get_game()), state.history(), state.match, state.legal_actions(), recalls


def custom(name):
    return next(load(name, *setup) for setup in setups(name, 9)[1:] if setup[1].deck != "standard")


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_test_passes(name):
    games = [load(name, *setup, max_steps=150) for setup in setups(name, 5)]
    for game in [*games, custom(name), load(name, 3, max_steps=2)]:
        pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_an_episode_pays_its_winners_and_can_be_logged(name, tmp_path):
    game = load(name, 3)
    state = advance(game.new_initial_state(), Random(1))
    write_log(state.match, tmp_path / "episode.jsonl")
    winners = read_log(tmp_path / "episode.jsonl").winners
    assert tuple(seat for seat, value in enumerate(state.returns()) if value > 0) == winners
    again = game.new_initial_state()
    for action in state.history():
        again.apply_action(action)
    assert everything(again) == everything(state)


COPIES = {
    "clone": lambda state: state.clone(),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda state: pickle.loads(pickle.dumps(state)),
    "serialize": lambda state: pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(state.get_game(), state)
    )[1],
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("way", COPIES)
def test_a_copy_with_a_custom_deck_is_equal_and_independent(name, way):
    for moves in range(6):  # Some of these are in the middle of a race.
        state = dealt(custom(name), moves=moves)
        before, other = everything(state), COPIES[way](state)
        gc.collect()
        assert everything(other) == before
        advance(other, Random(1), 30)
        assert everything(state) == before
        assert everything(advance(state, Random(1), 30)) == everything(other)


def test_a_child_leaves_its_parent_alone():
    state = dealt(load("paper-safari", 2), moves=1)
    before = everything(state)
    children = [state.child(action) for action in state.legal_actions()]
    assert everything(state) == before
    assert len({child.information_state_string(1) for child in children}) == 7  # Six flips and a wait.


def test_a_state_travels_to_another_process():
    state = dealt(custom("labyrinth"), moves=2)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(0))"
    result = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert result.stdout.decode().strip() == state.information_state_string(0)


def test_a_game_loads_by_openspiels_own_means():
    assert str(pyspiel.load_game("boardrules(game=labyrinth,players=4)")) == str(load("labyrinth", 4))
    params = {"game": "paper-safari", "players": 2, "rules": '{"edition": "full"}'}
    assert dealt(pyspiel.load_game("boardrules", params)).match.rules.edition == "full"


def test_every_chance_node_of_the_deal_counts_and_none_shows():
    game, deals = load("paper-safari", 2), set()
    for changed in range(SEED_BYTES + 1):
        state = game.new_initial_state()
        for node in range(SEED_BYTES):
            assert state.chance_outcomes() == [(outcome, 1 / 256) for outcome in range(256)]
            assert state.information_state_string(0) == game.new_initial_state().information_state_string(0)
            state.apply_action(int(node == changed))
        deals.add(state.match.events[1].deck)
        assert state.match.events[0].seed not in state.information_state_string(0) + str(state)
    assert len(deals) == SEED_BYTES + 1


def test_no_seat_is_favoured_in_a_race():
    state = dealt(load("paper-safari", 3)).child(0).child(0).child(0)
    assert state.chance_outcomes() == [(0, 1 / 3), (1, 1 / 3), (2, 1 / 3)]
    assert state.child(1).chance_outcomes() == [(0, 1 / 2), (2, 1 / 2)]
    assert [action.seat for action in state.child(1).child(2).match.actions] == [1, 2, 0]


@pytest.mark.parametrize("call", ["apply_action", "child"])
@pytest.mark.parametrize(
    ("answers", "action", "error"),
    [
        *((0, action, FormatError) for action in (-1, 22, 2**70, "0", None, True)),
        (0, 6, IllegalAction),
        (2, 2, FormatError),  # A lot, for a seat that is not there.
    ],
)
def test_a_refused_id_changes_nothing(call, answers, action, error):
    state = dealt(load("paper-safari", 2))
    for _ in range(answers):
        state.apply_action(0)
    before = everything(state)
    with pytest.raises(error, match=r"^action"):
        getattr(state, call)(action)
    assert everything(state) == before


def test_nothing_can_be_done_before_the_deal_or_after_the_end():
    state = load("labyrinth", 2).new_initial_state()
    with pytest.raises(FormatError, match="256 is not among the chance outcomes"):
        state.apply_action(256)
    with pytest.raises(BoardRulesError, match="Nothing has been dealt"):
        state.match  # noqa: B018
    with pytest.raises(IllegalAction, match="over"):
        advance(state, Random(0)).apply_action(0)


def test_an_observer_is_one_seats_and_no_other_kind_is_offered():
    game = load("paper-safari", 2)
    state = dealt(game).child(0).child(0).child(0).child(6)  # Both flip, and seat 0 draws from the deck.
    views = [json.loads(observation.make_observation(game).string_from(state, seat)) for seat in range(2)]
    assert [view["held"] is not None for view in views] == [True, False]
    kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    assert observation.make_observation(game, kind) is None


def test_openspiel_can_write_a_playthrough():
    text = generate_playthrough.playthrough("boardrules(game=labyrinth,players=2,max_steps=3)", None, seed=0)
    assert "IsTerminal() = True" in text


def test_the_learning_environment_deals_anew_each_episode():
    env, rng, deals = rl_environment.Environment(load("paper-safari", 2, max_steps=10)), Random(0), set()
    env.seed(0)
    for _ in range(20):
        step = env.reset()
        deals.add(env.get_state.match.events[1].deck)
        while not step.last():
            step = env.step([rng.choice(step.observations["legal_actions"][step.current_player()])])
    assert len(deals) == 20


def ask(game, match, seat, rng):
    state = game.state_from_match(match)
    while seat in match.active_seats and state.current_player() != seat:
        advance(state, rng, 1)
    return state


def roads(match, seat, rules, rng):
    state = ask(load(match.game.name, len(match.players), rules), match, seat, rng)
    return {
        "information state": state.information_state_string(seat),
        "observation": (state.observation_string(seat), state.observation_tensor(seat)),
        "mask": state.legal_actions_mask(seat),
        "rendering": str(state),
        "sample": state.resample_from_infostate(seat, Random(0).random).match,
    }


@pytest.mark.parametrize("name", GAMES)
def test_nothing_leaks(name):
    assert leaks(name, roads) == set()


def test_a_leak_would_be_found(monkeypatch):
    spring_leaks(monkeypatch)
    assert leaks("paper-safari", roads) == {"information state", "observation", "rendering"}


@pytest.mark.parametrize("name", GAMES)
def test_samples_differ_but_the_player_cannot_tell(name):
    game, sampler = load(name, 3), pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    for moves in (-9, 0, 2, 3, 4, 25):
        state = dealt(game, moves=moves)
        samples = [state.resample_from_infostate(1, sampler) for _ in range(3)]
        assert {each.information_state_string(1) for each in samples} == {state.information_state_string(1)}
        assert {each.current_player() for each in samples} == {state.current_player()}
        assert len({advance(each, Random(0), 9).match.events[0].seed for each in [state, *samples]}) == 4


@pytest.mark.parametrize("name", GAMES)
def test_the_python_ismcts_bot_plays(name):
    game, numbers = load(name, get_game(name).min_players, max_steps=12), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, numbers), 1.4, 15, random_state=numbers)
    bot.set_resampler(
        lambda state, player: state.resample_from_infostate(player, numbers.uniform)
    )  # Its own is unseeded.
    state = dealt(game)
    while not state.is_terminal():
        state.apply_action(
            numbers.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state)
        )
    assert state.match.is_over or len(state.match.actions) == 12


def test_the_example_prints_its_result():
    script = Path(__file__).parents[2] / "examples" / "ismcts.py"
    command = [sys.executable, script, "--games", "2", "--simulations", "10"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert sum(map(int, re.search(r"won (\d+), lost (\d+) and tied (\d+)", output).groups())) == 2


@pytest.mark.parametrize("name", GAMES)
def test_the_shortcuts_give_what_cpp_would(name):
    state, rng = load(name, 3, max_steps=30).new_initial_state(), Random(0)
    while True:
        assert state.legal_actions() == pyspiel.State.legal_actions(state)
        assert state.is_chance_node() == pyspiel.State.is_chance_node(state)
        for seat in range(3):
            assert state.legal_actions(seat) == pyspiel.State.legal_actions(state, seat)
            state.observation_tensor(seat).clear()  # The caller owns the list, so this changes no cache.
            assert state.observation_tensor(seat) == pyspiel.State.observation_tensor(state, seat)
        if state.is_terminal():
            break
        if not state.is_chance_node():
            assert state.observation_tensor() == pyspiel.State.observation_tensor(state)
        advance(state, rng, 1)


@pytest.mark.parametrize("name", GAMES)
def test_a_states_match_gives_back_every_information_state(name):
    game, rng = load(name, 3, max_steps=40), Random(0)
    state = dealt(game)
    while not state.is_terminal():
        assert everything(game.state_from_match(state.match))[2:] == everything(state)[2:]
        advance(state, rng, 1)
    assert not load(name, 3).state_from_match(state.match).is_terminal() or state.match.is_over


def test_a_bot_plays_game_after_game_under_openspiels_own_loop():
    game = load("labyrinth", 2)
    bots = [game.bot(0, "heuristic:error_rate=0", seed=0), pyspiel.make_uniform_random_bot(1, 0)]
    returns = [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] for seed in range(10)]
    assert returns == [1] * 10


def test_a_bot_forgets_a_game_that_the_state_does_not_follow():
    told = []

    class Listens:
        def __init__(self, rng):
            self.events = []

        def act(self, sight):
            self.events += sight.events
            told.append(tuple(self.events))
            return Decision(sight.legal_actions[0])

    game = load("labyrinth", 2)
    bot, start = game.bot(0, Listens), dealt(game)
    for state in (start, start.child(0), start, dealt(game, seed=1).child(0)):
        bot.step(state)
        assert told[-1] == state.match.events_for(0)
    with pytest.raises(BoardRulesError, match="current player is 1"):
        bot.step(start.child(0).child(1))
