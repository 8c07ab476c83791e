"""Times what hosts, simulations, search and learning call. Run it as `python -m benchmarks.uses`.

Three players play whole games at random. For us and for the peer, the time includes the set-up, dealing and
chance nodes, and is divided by the number of moves or decisions. The contenders take short turns over many
rounds. A row that names no game shows the slowest of the three games.

- A hosted move parses an action from JSON text, calls `play`, and writes each seat's view and new events as
  JSON text. `boardgame-io/safari.js` plays the same games, and reports the CPU time of Node.
- An OpenSpiel decision is `legal_actions`, `current_player` and `apply_action`. In the row with a tensor,
  both we and the peer also call `observation_tensor`.
- A PettingZoo step is `last` and `step`. `connect_four` keeps its default wrappers.
- States are sampled after 120 moves.

Growth is the time for one long match divided by the time for a match with a tenth of the moves. The table
shows the game with the highest growth. The exit status is 1 if a floor or the limit on growth is missed.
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

PLAYERS, ROUNDS, LONG_ROUNDS, SHORT, MAX_GROWTH = 3, 31, 5, 400, 15
SAFARI, GAMES = "paper-safari", ("paper-safari", "motley-west", "labyrinth")
ENDLESS = {"tokens_to_win": 10**6}


@cache
def safari_match(seed, moves=None):
    """A whole game of random play. With `moves`, it is the first moves of a game that never ends."""
    match = Match.start(SAFARI, PLAYERS, seed=seed, rules=ENDLESS if moves else None)
    players = [make_bot(SAFARI, "random", f"{seed}/{seat}") for seat in range(PLAYERS)]
    return play_out(match, players, seed=seed, max_actions=moves or 10_000)


@cache
def requests(seed, moves=None):
    return [json.dumps(to_data(action)) for action in safari_match(seed, moves).actions]


def host(number, moves=None):
    match = Match.start(SAFARI, PLAYERS, seed=str(number), rules=ENDLESS if moves else None)
    events_sent = [0] * PLAYERS
    for text in requests(str(number), moves):
        action = json.loads(text)
        match = match.play(action, by=action["seat"])
        for seat in range(PLAYERS):
            events = match.events_for(seat, events_sent[seat])
            events_sent[seat] += len(events)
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


def play_openspiel(game, number, least=800, *, observes=False):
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


def play_pettingzoo(env, number, least=300):
    choice, steps = Random(number).choice, 0
    while steps < least:
        env.reset(seed=number * least + steps)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choice(observation["action_mask"].nonzero()[0]))
                steps += 1
    return steps


def sampled(number, moves=120, count=1000):
    """The time includes reading the history, which is done once for all of the samples."""
    sample, rng = sampler(SAFARI, safari_match(str(number), moves).events_for(0), 0), Random(number)
    for _ in range(count):
        sample(rng)
    return count


@cache
def spiel_states(number, moves):
    """The state after this many moves, and the 20 states that follow it."""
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
    """Resample for a seat that was already resampled earlier in the same game, as a search does."""
    (first, *states), rng = spiel_states(number, 120), Random(number)
    first.resample_from_infostate(1, rng.random)
    began = time.process_time()
    for state in states:
        state.resample_from_infostate(1, rng.random)
    return len(states), time.process_time() - began


def speeds():
    for number in range(ROUNDS + 1):  # Fill the caches of inputs before the timing starts.
        requests(str(number), None), spiel_states(number, 120)
    kuhn = pyspiel.load_game("python_kuhn_poker")
    command = ["node", Path(__file__).parent / "boardgame-io" / "safari.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for number in range(ROUNDS * 3):  # Warm up Node's JIT compiler.
            host_in_node(node, number % ROUNDS)
        contenders = {
            "boardgame.io": partial(host_in_node, node),
            ("host", SAFARI): host,
            **{("simulate", name): partial(simulated, name) for name in GAMES},
            "`python_kuhn_poker`": partial(play_openspiel, kuhn),
            **{("spiel", name): partial(play_openspiel, openspiel.load(name, PLAYERS)) for name in GAMES},
            ("sample", SAFARI): sampled,
            ("resample", SAFARI): first_resample,
            ("later resamples", SAFARI): later_resamples,
            "`python_kuhn_poker` with its tensor": partial(play_openspiel, kuhn, least=300, observes=True),
            **{
                ("tensor", name): partial(
                    play_openspiel, openspiel.load(name, PLAYERS), least=300, observes=True
                )
                for name in GAMES
            },
            "`connect_four`": partial(play_pettingzoo, connect_four.env()),
            **{("zoo", name): partial(play_pettingzoo, pettingzoo.env(name, PLAYERS)) for name in GAMES},
        }
        return interleave(contenders, ROUNDS)


def long_game(name, moves):
    """A game and options with which random play lasts for this many moves."""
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
        game, rules = long_game(name, moves)
        loaded = openspiel.load(game, PLAYERS, rules, max_steps=moves)
        work["simulate", name] = partial(simulated, game, games=1, rules=rules, max_actions=moves)
        work["spiel", name] = partial(play_openspiel, loaded, least=1)
        work["zoo", name] = partial(
            play_pettingzoo, pettingzoo.env(game, PLAYERS, rules, max_steps=moves), least=1
        )
        work["tensor", name] = partial(play_openspiel, loaded, least=1, observes=True)
    return work


def growths():
    short, long = long_work(SHORT), long_work(10 * SHORT)
    found = {}
    for key in short:
        seconds = interleave({"short": short[key], "long": long[key]}, LONG_ROUNDS)
        found[key] = 10 * speedup(seconds, "short", "long")
    return found


# For each row: the key of its contenders, its title, the peer, the floor and the aim.
ROWS = (
    ("host", "Hosted move, Paper Safari", "boardgame.io", 1.2, 2),
    ("simulate", "Move in `simulate`", "`python_kuhn_poker`", 0.42, 0.7),
    ("spiel", "OpenSpiel decision", "`python_kuhn_poker`", 0.65, 1.2),
    ("tensor", "OpenSpiel decision with its tensor", "`python_kuhn_poker` with its tensor", 0.45, 0.8),
    ("zoo", "PettingZoo step", "`connect_four`", 1.6, 2.5),
    ("sample", "State from `sampler`, Paper Safari", "`python_kuhn_poker`", 0.5, 1.5),
)


def main():
    seconds, growth, rows, passed = speeds(), growths(), [], True
    for kind, work, peer, floor, aim in ROWS:
        keys = [key for key in growth if key[0] == kind]
        ratio, slowest = min((speedup(seconds, key, peer), key) for key in keys)
        grows = max(growth[key] for key in keys)
        passed &= ratio >= floor and grows <= MAX_GROWTH
        rows.append([work, micro(seconds, slowest), peer, f"{ratio:.2f}", floor, aim, f"{grows:.1f}"])
    print_table(["Work", "Time", "Peer", "Ratio", "Floor", "Aim", "Growth"], rows)
    key = "resample", SAFARI
    first, later = median(seconds[key]) * 120, median(seconds["later resamples", SAFARI])
    print(
        f"`resample_from_infostate` takes {first * 1e3:.1f} ms the first time in a game "
        f"(growth {growth[key]:.1f}), and {later * 1e3:.1f} ms after that.\n"
    )
    if not passed or growth[key] > MAX_GROWTH:
        sys.exit("A ratio is below its floor, or growth is above its limit.")


if __name__ == "__main__":
    main()
