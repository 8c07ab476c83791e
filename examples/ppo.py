"""Train MaskablePPO against the heuristic bot, at single rounds of Paper Safari, and count its wins.

    python examples/ppo.py --reward margin --steps 300000

It needs the extra `gymnasium` and the package sb3-contrib.
"""

import argparse
from functools import partial
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from boardrules.adapters import gymnasium
from boardrules.adapters.policies import policy_bot
from boardrules.bots import simulate
from boardrules.games.paper_safari import View

RULES = {"tokens_to_win": 1}
HIDDEN_CARD = 5  # This is close to the mean value of a card.


def margin(view: View, seat: int) -> float:
    """By how many points the seat is ahead of the other, as far as it can see. A lower sum is better."""
    grids = view.last_round.grids if view.last_round else view.grids
    sums = [sum(card if isinstance(card, int) else HIDDEN_CARD for card in grid) for grid in grids]
    return sums[1 - seat] - sums[seat]


def margin_gained(before: View, after: View, seat: int) -> float:
    return (margin(after, seat) - margin(before, seat)) / 10


def train(reward: Any, steps: int, seed: int) -> Any:
    make = partial(gymnasium.env, "paper-safari", 2, RULES, reward=reward, max_steps=200)
    envs = DummyVecEnv([make] * 32)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        learning_rate=1e-3,
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        gae_lambda=0.8,
        seed=seed,
    )
    return model.learn(steps)


def as_bot(model: Any) -> Any:
    def ppo(observation: list[float], legal_ids: list[int]) -> int:
        mask = np.isin(np.arange(model.action_space.n), legal_ids)
        return int(model.predict(np.array(observation), action_masks=mask, deterministic=True)[0])

    return policy_bot("paper-safari", 2, ppo, RULES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--reward", choices=["default", "margin"], default="margin")
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--games", type=int, default=2_000, help="how many games to play after training")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(1)  # The network is too small to gain from more threads.
    model = train(margin_gained if args.reward == "margin" else None, args.steps, args.seed)
    bots = [as_bot(model), "heuristic"]
    results = simulate("paper-safari", bots, games=args.games, rules=RULES, seed=args.seed, rotate=True)
    low, high = results.intervals[0]
    print(f"The agent won {results.win_rates[0]:.1%} of {results.games} games ({low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    main()
