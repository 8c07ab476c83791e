"""Train both editions' networks by self-play, and write their weights: `python -m tools.network`.

It is seeded, so on one machine it always writes the same file.
"""

import json
import time
from pathlib import Path

import numpy as np

from .chances import FEATURES, NETWORK, SIGHT, UNITS
from .play import self_play
from .rounds import ROUND, seed

WEIGHTS = Path(__file__).parents[2] / "src" / "boardrules" / "games" / "paper_safari" / "_weights.json"

STEPS = 50_000
ROUNDS_A_STEP = 3
TABLES = (2, 2, 2, 2, 3, 4, 4, 5)
EXPLORING_ROUNDS = 1 / 3
MEMORY, BATCH = 2**17, 256  # In moves.
LEARNING_RATE = 0.005


def gradient(network: np.void, batch: np.ndarray) -> np.ndarray:
    """Of the cross-entropy, in the order of the fields of `NETWORK`."""
    features, targets = batch[:, :FEATURES], batch[:, FEATURES]
    hidden = np.maximum(features @ network["hidden_weights"] + network["hidden_biases"], 0)
    output = hidden @ network["output_weights"] + network["output_bias"]
    errors = (0.5 + np.tanh(output / 2) / 2 - targets) / len(batch)
    hidden_errors = np.outer(errors, network["output_weights"]) * (hidden > 0)
    parts = features.T @ hidden_errors, hidden_errors.sum(axis=0), errors @ hidden, errors.sum()
    return np.concatenate(parts, axis=None)


def train(is_full: bool, steps: int = STEPS) -> np.void:
    """Play a few rounds, take one step of Adam on a batch of the latest moves, and repeat."""
    seed(1)
    rng = np.random.default_rng(1)
    weights = rng.uniform(-0.15, 0.15, (FEATURES + 2) * UNITS + 1).astype(np.float32)
    network, round, sights = weights.view(NETWORK)[0], np.zeros(1, ROUND)[0], np.zeros(2, SIGHT)
    memory, moves = np.zeros((MEMORY, FEATURES + 1), np.float32), 0
    momentum, scale = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(steps):
        for _ in range(ROUNDS_A_STEP):
            players = TABLES[rng.integers(len(TABLES))]
            explorer = rng.integers(players) if rng.random() < EXPLORING_ROUNDS else -1
            rows = self_play(round, players, is_full, explorer, sights, network)
            memory[np.arange(moves, moves + len(rows)) % MEMORY] = rows
            moves += len(rows)
        slope = gradient(network, memory[rng.integers(min(moves, MEMORY), size=BATCH)])
        momentum += 0.1 * (slope - momentum)
        scale += 0.005 * (slope**2 - scale)
        rate = LEARNING_RATE * min(1, step / 300) * (1 - step / steps) ** 2
        weights -= rate * momentum / (np.sqrt(scale) + 1e-6)
    print(f"Learnt from {moves:,} moves, after {time.process_time():.0f} s of CPU time in all.")
    return network


def main() -> None:
    networks = {edition: train(edition == "full") for edition in ("basic", "full")}
    data = {
        edition: {name: np.round(network[name].astype(float), 4).tolist() for name in NETWORK.names}
        for edition, network in networks.items()
    }
    WEIGHTS.write_text(json.dumps(data, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
