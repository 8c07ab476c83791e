"""The small neural network that estimates a chance of winning a round. `tools/network` trains it."""

import json
from collections.abc import Sequence
from functools import cache
from math import exp
from operator import mul
from typing import NamedTuple

from ._values import Edition


class Network(NamedTuple):
    """One hidden layer of rectified linear units, and one logistic output."""

    # For each hidden unit: its input weights, its bias and its output weight.
    units: list[tuple[list[float], float, float]]
    output_bias: float

    def predict(self, features: Sequence[float]) -> float:
        output = self.output_bias
        for weights, bias, output_weight in self.units:
            activation = sum(map(mul, weights, features), bias)
            if activation > 0:
                output += output_weight * activation
        return sigmoid(output)


@cache
def network_for(edition: Edition) -> Network:
    from importlib.resources import files

    data = json.loads((files(__package__) / "_weights.json").read_bytes())[edition]
    weights_by_unit = map(list, zip(*data["hidden_weights"], strict=True))
    units = zip(weights_by_unit, data["hidden_biases"], data["output_weights"], strict=True)
    return Network(list(units), data["output_bias"])


def sigmoid(x: float) -> float:
    return 1 / (1 + exp(min(-x, 30)))
