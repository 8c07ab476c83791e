"""What hosts, simulations, search and learning call, beside peers. Run it as `python -m benchmarks.uses`.

All play is random, with three players, and in whole games: set-up, dealing and chance nodes are timed, on
both sides, but only moves and decisions are counted. Every contender has a short turn in each of many rounds.
A row that names no game is the slowest of the three.

- A hosted move is an action from JSON text, `play`, and then each seat's view and new events as JSON text.
  `boardgame-io/safari.js` plays the same games, and is timed by node's own CPU time.
- An OpenSpiel decision is `legal_actions`, `current_player` and `apply_action`.
- A PettingZoo step is `last` and `step`. `connect_four` has the wrappers that it comes with.
- Samples are taken after 120 moves.

Growth is the cost of one long match over that of a match a tenth as long, for the game in which it is worst.
A missed floor, or growth past its limit, makes the exit status 1.
"""

import json
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median

import open_spiel.python.games.kuhn_poker  # noqa: F401 (importing it registers the game)
import pyspiel
from pettingzoo.classic.connect_four import connect_four

from benchmarks.timing import interleave, micro, print_table, speedup
from boardrules import Match, get_game, to_data
from boardrules.adapters import openspiel, pettingzoo
from boardrules.bots import make_bot, play_out, sampler, simulate

PLAYERS, ROUNDS, LONG_ROUNDS, SHORT, MOST_GROWTH = 3, 31, 5, 400, 15
SAFARI, GAMES = "paper-safari", ("paper-safari", "motley-west", "labyrinth")
ENDLESS = {"tokens_to_win": 10**6}


@cache
def safari_match(seed, moves=None):
    """A whole game of random play, or so many moves of one that goes on."""
    match = Match.start(SAFARI, PLAYERS, seed=seed, rules=moves and ENDLESS)
    players = [make_bot(SAFARI, "random", f"{seed}/{seat}") for seat in range(PLAYERS)]
    return play_out(match, players, seed=seed, max_actions=moves or 10_000)


@cache
def requests(seed, moves=None):
    return [json.dumps(to_data(action)) for action in safari_match(seed, moves).actions]


def host(number, moves=None):
    match = Match.start(SAFARI, PLAYERS, seed=str(number), rules=moves and ENDLESS)
    told = [0] * PLAYERS
    for text in requests(str(number), moves):
        action = json.loads(text)
        match = match.play(action, by=action["seat"])
        for seat in range(PLAYERS):
            events = match.events_for(seat, told[seat])
            told[seat] += len(events)
            json.dumps({"view": to_data(match.view(seat)), "events": to_data(events)})
    return len(match.actions)


def host_in_node(node, number):
    actions = requests(str(number), None)
    print(json.dumps([{"seed": str(number), "actions": actions}]), file=node.stdin, flush=True)
    reply, ours = json.loads(node.stdout.readline()), to_data(safari_match(str(number), None).view(0))
    if any(reply["views"][0][name] != ours[name] for name in ("round", "tokens", "last_round", "deck_size")):
        sys.exit("boardgame.io does not play the same game.")
    return len(actions), reply["seconds"]


def simulated(game, number, games=None, **options):
    games = games or {"paper-safari": 3, "motley-west": 3}.get(game, 32)
    results = simulate(game, ["random"] * PLAYERS, games=games, seed=number, **options)
    return results.mean_length * games


def spiel(game, number, least=800, *, observes=False):
    choice, decisions = Random(number).choice, 0
    while decisions < least:
        state = game.new_initial_state()
        while actions := state.legal_actions():
            if (player := state.current_player()) >= 0:
                decisions += 1
                if observes:
                    state.observation_tensor(player)
            state.apply_action(choice(actions))
    return decisions


def zoo(env, number, least=300):
    choice, steps = Random(number).choice, 0
    while steps < least:
        env.reset(seed=number * least + steps)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            steps += not (terminated or truncated)
            env.step(None if terminated or truncated else choice(observation["action_mask"].nonzero()[0]))
    return steps


def sampled(number, moves=120, count=1000):
    """Reading the history is timed too, once for all of the samples."""
    sample, rng = sampler(SAFARI, safari_match(str(number), moves).events_for(0), 0), Random(number)
    for _ in range(count):
        sample(rng)
    return count


@cache
def spiel_states(number, moves):
    """A state after so many moves, and the next 20."""
    state = openspiel.load(SAFARI, PLAYERS, ENDLESS, max_steps=2 * moves).new_initial_state()
    choice, states = Random(number).choice, []
    while len(states) <= 20:
        state.apply_action(choice(state.legal_actions()))
        if not state.is_chance_node() and len(state.match.moves) >= moves:
            states.append(state.clone())
    return states


def first_resample(number, moves=120):
    spiel_states(number, moves)[0].resample_from_infostate(0, Random(number).random)
    return moves


def later_resamples(number):
    """As in a search, the seat has been resampled earlier in the same game."""
    (first, *states), rng = spiel_states(number, 120), Random(number)
    first.resample_from_infostate(1, rng.random)
    began = time.process_time()
    for state in states:
        state.resample_from_infostate(1, rng.random)
    return len(states), time.process_time() - began


def speeds():
    for number in range(ROUNDS + 1):  # Outside the timing.
        requests(str(number), None), spiel_states(number, 120)
    kuhn = pyspiel.load_game("python_kuhn_poker")
    command = ["node", Path(__file__).parent / "boardgame-io" / "safari.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for number in range(ROUNDS * 3):  # Until node has compiled it.
            host_in_node(node, number % ROUNDS)
        contenders = {
            "boardgame.io": partial(host_in_node, node),
            ("host", SAFARI): host,
            **{("simulate", name): partial(simulated, name) for name in GAMES},
            "`python_kuhn_poker`": partial(spiel, kuhn),
            **{("spiel", name): partial(spiel, openspiel.load(name, PLAYERS)) for name in GAMES},
            ("sample", SAFARI): sampled,
            ("resample", SAFARI): first_resample,
            ("later resamples", SAFARI): later_resamples,
            "The same, likewise": partial(spiel, kuhn, least=300, observes=True),
            ("tensor", SAFARI): partial(spiel, openspiel.load(SAFARI, PLAYERS), least=300, observes=True),
            "`connect_four`": partial(zoo, connect_four.env()),
            **{("zoo", name): partial(zoo, pettingzoo.env(name, PLAYERS)) for name in GAMES},
        }
        return interleave(contenders, ROUNDS)


def lasting(name, moves):
    """A game and options with which random play goes on for this many moves."""
    game = get_game(name)
    match = Match.start(game, PLAYERS, seed="lasting")
    if name == "motley-west":
        return game, {"deck": Random(0).choices(match.events[1].decks[0], k=moves)}
    if name == "labyrinth":
        longer = type("Longer", (type(game),), {"name": "longer", "cards_to_win": moves // 6})
        maze = match.play(match.legal_actions(0)[0]).view(0).maze
        return longer(), {"deck": [maze] * (moves // 2)}
    return game, ENDLESS


def long_work(moves):
    requests("0", moves), [spiel_states(number, moves) for number in range(LONG_ROUNDS + 1)]
    work = {
        ("host", SAFARI): lambda _: host(0, moves),
        ("sample", SAFARI): lambda _: sampled(0, moves, count=moves),
        ("resample", SAFARI): partial(first_resample, moves=moves),
    }
    for name in GAMES:
        game, rules = lasting(name, moves)
        loaded = openspiel.load(game, PLAYERS, rules, max_steps=moves)
        work["simulate", name] = partial(simulated, game, games=1, rules=rules, max_actions=moves)
        work["spiel", name] = partial(spiel, loaded, least=1)
        work["zoo", name] = partial(zoo, pettingzoo.env(game, PLAYERS, rules, max_steps=moves), least=1)
        if name == SAFARI:
            work["tensor", name] = partial(spiel, loaded, least=1, observes=True)
    return work


def growths():
    short, long = long_work(SHORT), long_work(10 * SHORT)
    found = {}
    for key in short:
        seconds = interleave({"short": short[key], "long": long[key]}, LONG_ROUNDS)
        found[key] = 10 * speedup(seconds, "short", "long")
    return found


ROWS = (
    ("host", "Hosted move, Paper Safari", "boardgame.io", 1, 2),
    ("simulate", "Move in `simulate`", "`python_kuhn_poker`", 0.35, 1),
    ("spiel", "OpenSpiel decision", "`python_kuhn_poker`", 0.5, 1.2),
    ("tensor", "With its tensor, Paper Safari", "The same, likewise", 0.3, 1),
    ("zoo", "PettingZoo step", "`connect_four`", 1, 2),
    ("sample", "State from `sampler`, Paper Safari", "`python_kuhn_poker`", 0.5, 1.5),
)


def main():
    seconds, growth, rows, passed = speeds(), growths(), [], True
    for kind, work, peer, floor, aim in ROWS:
        keys = [key for key in growth if key[0] == kind]
        ratio, slowest = min((speedup(seconds, key, peer), key) for key in keys)
        grows = max(growth[key] for key in keys)
        passed &= ratio >= floor and grows <= MOST_GROWTH
        rows.append([work, micro(seconds, slowest), peer, f"{ratio:.2f}", floor, aim, f"{grows:.1f}"])
    print_table(["Work", "Time", "Peer", "Ratio", "Floor", "Aim", "Growth"], rows)
    key = "resample", SAFARI
    first, later = median(seconds[key]) * 120, median(seconds["later resamples", SAFARI])
    print(
        f"`resample_from_infostate` takes {first * 1e3:.1f} ms the first time in a game "
        f"(growth {growth[key]:.1f}), and then {later * 1e3:.1f} ms.\n"
    )
    if not passed or growth[key] > MOST_GROWTH:
        sys.exit("A ratio misses its floor, or grows past its limit.")


if __name__ == "__main__":
    main()
