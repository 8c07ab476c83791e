"""Train both editions' networks by self-play, and write their weights: `python -m tools.network`.

It is seeded, so on one machine it always writes the same file.
"""

import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from .chances import FEATURES, NETWORK, SIGHT, UNITS
from .library import write_networks
from .play import self_play
from .rounds import ROUND, deal, seed

STEPS = 250_000
TABLES = (2, 2, 2, 3, 4, 4, 4, 5)
MEMORY, BATCH = 2**20, 256  # In moves.
LEARNING_RATE = 0.005


def gradient(network: np.void, batch: np.ndarray) -> np.ndarray:
    """The gradient of the cross-entropy, in the order of the fields of `NETWORK`."""
    features, targets = batch[:, :FEATURES], batch[:, FEATURES]
    hidden = np.maximum(features @ network["hidden_weights"] + network["hidden_biases"], 0)
    output = hidden @ network["output_weights"] + network["output_bias"]
    errors = (0.5 + np.tanh(output / 2) / 2 - targets) / len(batch)
    hidden_errors = np.outer(errors, network["output_weights"]) * (hidden > 0)
    parts = features.T @ hidden_errors, hidden_errors.sum(axis=0), errors @ hidden, errors.sum()
    return np.concatenate(parts, axis=None)


def train(is_full: bool, steps: int = STEPS) -> np.void:
    """Play three rounds, take one step of Adam on a batch of the latest moves, and repeat."""
    seed(1)
    rng = np.random.default_rng(1)
    weights = rng.uniform(-0.15, 0.15, (FEATURES + 2) * UNITS + 1).astype(np.float32)
    network, round, sights = weights.view(NETWORK)[0], np.zeros(1, ROUND)[0], np.zeros(2, SIGHT)
    memory, moves = np.zeros((MEMORY, FEATURES + 1), np.float32), 0
    momentum, scale = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(steps):
        players = TABLES[step % len(TABLES)]
        # One round has good play only, one has a seat that explores, and one has a careless start.
        for explorer, careless_turns in (-1, 0), (rng.integers(players), 0), (-1, rng.integers(6 * players)):
            deal(round, players, is_full)
            rows = self_play(round, explorer, careless_turns, sights, network)
            memory[np.arange(moves, moves + len(rows)) % MEMORY] = rows
            moves += len(rows)
        # Older moves were played and judged by a weaker network, so only the latest quarter is used.
        ages = rng.integers(min(moves // 4 + 1, MEMORY), size=BATCH)
        slope = gradient(network, memory[(moves - 1 - ages) % MEMORY])
        momentum += 0.1 * (slope - momentum)
        scale += 0.005 * (slope**2 - scale)
        rate = LEARNING_RATE * min(1, step / 300) * (1 - step / steps) ** 2
        weights -= rate * momentum / (np.sqrt(scale) + 1e-6)
    print(f"Learnt from {moves:,} moves, after {time.process_time():.0f} s of CPU time.")
    return network


def main() -> None:
    with ProcessPoolExecutor() as pool:
        basic, full = pool.map(train, (False, True))
    write_networks({"basic": basic, "full": full})


if __name__ == "__main__":
    main()
