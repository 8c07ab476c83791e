"""What the bots, the encoders and the adapters give for fixed seeds, found through public names alone.

`v1/results.json` has what the release e4b999a gave, and 871713f gives the same. To check this, put either
commit's `src` on `PYTHONPATH` and run `python -m tests.stored.results`, which prints the file.
"""

import hashlib
import json
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from boardrules import Match, get_game, read_log, to_data
from boardrules.bots import simulate

HERE = Path(__file__).parent
FULL = {"edition": "full", "tokens_to_win": 2}
LAST_CALL = {"last_call": True, "lost_fame": "discard", "first": 1}
HANDICAPS = {"handicaps": ["no_keys", "green_key", "none"]}

SIMULATIONS = [
    ("labyrinth", "random,random", None),
    ("labyrinth", "heuristic,heuristic", None),
    ("labyrinth", "heuristic:reaction_ms=800:error_rate=0.5,random:reaction_ms=900,heuristic", HANDICAPS),
    ("motley-west", "random,random,random", None),
    ("motley-west", "heuristic,heuristic,heuristic,heuristic", None),
    ("motley-west", "heuristic:reaction_ms=800:error_rate=0.5,random,heuristic", LAST_CALL),
    ("paper-safari", "random,random", None),
    ("paper-safari", "heuristic,heuristic", None),
    ("paper-safari", "heuristic,random,heuristic:reaction_ms=10", FULL),
    ("pix", "random,random,random,random", None),
    ("pix", "random,random,random,random,random:reaction_ms=20000", {"deck": "ko", "rounds": 1}),
]
TABLES = [
    ("labyrinth", 2, None),
    ("labyrinth", 3, HANDICAPS),
    ("motley-west", 3, None),
    ("motley-west", 4, LAST_CALL),
    ("paper-safari", 2, {"tokens_to_win": 1}),
    ("paper-safari", 3, {**FULL, "turn_limit": 12}),
]


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def digests(**parts):
    """One digest a part, so that a failure says which has changed."""
    return {name: digest(part) for name, part in parts.items()}


def data(values):
    """Actions, events or views as JSON. A new match may have newer rules, so their version is left out."""
    return [{key: part for key, part in to_data(each).items() if key != "rules_version"} for each in values]


def simulation(name, bots, rules):
    found = {}
    for seed in (0, "씨앗"):
        with TemporaryDirectory() as folder:
            results = simulate(name, bots.split(","), games=2, seed=seed, rules=rules, logs=folder)
            matches = [read_log(path) for path in sorted(Path(folder).iterdir())]
        found[f"seed {seed}"] = {
            "wins": list(results.wins),
            "shared": results.shared,
            "capped": results.capped,
            "lengths": [list(pair) for pair in results.lengths],
            **digests(
                actions=[data(match.actions) for match in matches],
                events=[data(match.events) for match in matches],
            ),
        }
    return found


def moments(match, count):
    """The match at about `count` points, evenly spread, and at its end."""
    length = len(match.actions)
    return [match.after(n) for n in (*range(0, length, max(1, length // count)), length)]


def what_seats_see(path):
    match = read_log(HERE / path)
    viewers = [None, *range(len(match.players))]
    return digests(
        events=[data(match.events_for(viewer)) for viewer in viewers],
        views=[data(map(moment.view, viewers)) for moment in moments(match, 40)],
    )


def rounded(numbers):
    """Learners get 32-bit floats, so the last bits of a 64-bit one are no promise."""
    return [round(float(number), 6) for number in numbers]


def encoding(name, players, rules):
    match, rng, seats = Match.start(name, players, seed="stored", rules=rules), Random(0), range(players)
    while not match.is_over and len(match.actions) < 300:
        match = match.play(pick(rng, match.legal_actions(pick(rng, match.active_seats))))
    encoder = get_game(name).encoder(players, match.rules)
    return {
        "size": encoder.size,
        **digests(
            ids=[data(encoder.actions(seat)) for seat in seats],
            observations=[
                rounded(encoder.observe(moment.view(seat), moment.events_for(seat)))
                for moment in moments(match, 60)
                for seat in seats
            ],
        ),
    }


def pick(rng, choices):
    """Only `random()` is promised to give the same numbers in every version of Python."""
    return choices[int(rng.random() * len(choices))]


def pettingzoo_episodes(name, players, rules):
    from boardrules.adapters import pettingzoo

    env, rng = pettingzoo.env(name, players, rules, max_steps=200), Random(0)
    turns, observations, masks, actions = [], [], [], []
    for seed in (1, None):  # The second deal follows from the first seed.
        env.reset(seed=seed)
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            turns.append([agent, *rounded([reward, terminated, truncated])])
            observations.append(rounded(seen["observation"]))
            masks.append(seen["action_mask"].nonzero()[0].tolist())
            env.step(None if terminated or truncated else pick(rng, masks[-1]))
        actions.append(data(env.match.actions))
    ids = [to_data(env.action_table(agent)) for agent in env.possible_agents]
    return {
        "steps": len(turns),
        **digests(ids=ids, turns=turns, observations=observations, masks=masks, actions=actions),
    }


def openspiel_episode(name, players, rules):
    from boardrules.adapters import openspiel

    game, rng, seats = openspiel.load(name, players, rules, max_steps=200), Random(0), range(players)
    state, turns, recalled, strings, tensors = game.new_initial_state(), [], [], [], []
    while not state.is_terminal():
        turns.append([int(state.current_player()), state.legal_actions()])
        state.apply_action(pick(rng, state.legal_actions()))
        recalled.append(digest([state.information_state_string(seat) for seat in seats]))
        strings.append([state.observation_string(seat) for seat in seats])
        tensors.append([rounded(state.observation_tensor(seat)) for seat in seats])
    return {
        "steps": len(turns),
        "returns": rounded(state.returns()),
        **digests(
            ids=[to_data(game.action_table(seat)) for seat in seats],
            turns=turns,
            information_states=recalled,
            observation_strings=strings,
            observation_tensors=tensors,
            actions=data(state.match.actions),
        ),
    }


def probes(find, rows):
    return {f"{find.__name__} {row[0]} {row[1]}": partial(find, *row) for row in rows}


LOGS = sorted(
    path.relative_to(HERE).as_posix()
    for folder in ("v1", "v1/custom")
    for path in HERE.glob(f"{folder}/*.jsonl")
)
QUICK = {
    **probes(simulation, SIMULATIONS),
    **probes(encoding, TABLES),
    **{f"what_seats_see {path}": partial(what_seats_see, path) for path in LOGS},
}
HEAVY = {**probes(pettingzoo_episodes, TABLES), **probes(openspiel_episode, TABLES)}


def released():
    """The stored results of every release."""
    files = (json.loads(path.read_bytes()) for path in HERE.glob("*/results.json"))
    return {key: result for file in files for key, result in file.items()}


def print_results(found):
    lines = (f"{json.dumps(key)}: {json.dumps(find())}" for key, find in found.items())
    print("{", ",\n".join(lines), "}", sep="\n")


if __name__ == "__main__":
    print_results(QUICK | HEAVY)
