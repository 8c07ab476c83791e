"""What the features that 0.2.0 added give for fixed seeds, found through public names alone.

`0.2.0/results.json` has what the release 871713f gave. To check this, put that commit's `src` on
`PYTHONPATH` and run `python -m tests.stored.results_0_2_0`, which prints the file.
"""

from functools import partial
from random import Random

from boardrules import fair
from boardrules.adapters.policies import policy_bot
from boardrules.bots import Sight, rules_for_bots, simulate
from tests.stored.results import (
    FULL,
    TABLES,
    data,
    digests,
    pick,
    print_results,
    probes,
    rounded,
    simulation,
    what_seats_see,
)

SIMULATIONS = [
    ("paper-safari", "search:samples=10,heuristic", {"tokens_to_win": 1}),
    ("paper-safari", "heuristic,search:samples=5,random", {**FULL, "tokens_to_win": 1}),
    ("pix", "heuristic,heuristic,heuristic,heuristic", rules_for_bots("pix", {"rounds": 1})),
    (
        "pix",
        "heuristic:error_rate=0,heuristic:reaction_ms=900,random,heuristic",
        rules_for_bots("pix", {"rounds": 1}, language="ko"),
    ),
]


def rotation():
    results = simulate("labyrinth", ["heuristic", "random", "random"], games=6, seed=1, rotate=True)
    return {"wins": list(results.wins), "lengths": [list(pair) for pair in results.lengths]}


def fair_deal():
    secrets = [digit * 64 for digit in "01f"]
    return {"pledges": [fair.pledge(secret) for secret in secrets], "seed": fair.seed_from(secrets)}


class WithReleasedSight:
    """Gives a bot only the fields that a `Sight` had in 0.2.0.

    Without `active_seats`, a policy is offered the id for waiting on every turn, as it was then.
    tests/adapters/test_bots.py checks when it is offered today.
    """

    def __init__(self, maker, rng):
        self.bot = maker(rng)

    def act(self, sight):
        names = ("seat", "view", "events", "legal_actions", "action_types", "now", "must_act")
        return self.bot.act(Sight(**{name: getattr(sight, name) for name in names}))


def policy_game(name, players, rules):
    rng, asked = Random(0), []

    def policy(observation, legal_ids):
        asked.append([rounded(observation), legal_ids])
        return pick(rng, legal_ids)

    maker = partial(WithReleasedSight, policy_bot(name, players, policy, rules))
    bots = [maker, *["heuristic"] * (players - 1)]
    simulate(name, bots, games=1, rules=rules, max_actions=40)
    return {"questions": len(asked), **digests(asked=asked)}


def pettingzoo_with_bots(name, players, rules):
    from boardrules.adapters import pettingzoo

    env = pettingzoo.env(name, players, rules, bots=[None, *["heuristic"] * (players - 1)], max_steps=100)
    rng, turns = Random(0), []
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        turns.append(rounded([*seen["observation"], reward, terminated, truncated]))
        env.step(None if terminated or truncated else pick(rng, seen["action_mask"].nonzero()[0].tolist()))
    return {"steps": len(turns), **digests(turns=turns, actions=data(env.match.actions))}


QUICK = {
    **probes(simulation, SIMULATIONS),
    **probes(policy_game, TABLES),
    "what_seats_see v2/pix.jsonl": partial(what_seats_see, "v2/pix.jsonl"),
    "rotation": rotation,
    "fair_deal": fair_deal,
}
HEAVY = probes(pettingzoo_with_bots, TABLES)

if __name__ == "__main__":
    print_results(QUICK | HEAVY)
