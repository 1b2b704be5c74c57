"""The numbers behind `hard`, which are kept in weights.json.

The shipped ones were fitted to games played by compiled code that is not in the project, so
`scripts/fit_hard.py` makes others.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.players.lookahead import FEATURES
from bot.players.rollouts import Floats

FILE = Path(__file__).with_name("weights.json")


class Network(NamedTuple):
    """From `lookahead.features` to the coins that a seat will go on to gain on its rivals.

    It is a linear model plus one hidden layer.
    """

    bias: Floats
    linear: Floats
    hidden_bias: Floats
    hidden: Floats
    output: Floats

    def __call__(self, features: Floats) -> Floats:
        """Estimate the coins for one position, or for a row each."""
        coins: Floats = self.bias + features @ self.linear + self.activations(features) @ self.output
        return coins

    def activations(self, features: Floats) -> Floats:
        activations: Floats = np.tanh(self.hidden_bias + features @ self.hidden)
        return activations


class Weights(NamedTuple):
    """Everything that is fitted."""

    sharpness: float
    """How surely players put their finish card on the favourite. See `guessing.guess_piles`."""
    network: Network

    def save(self, file: Path) -> None:
        """Write a line for each feature: its name, its linear weight, and its weight in each hidden unit."""
        bias, linear, hidden_bias, hidden, output = self.network
        parts: dict[str, float | Floats] = {"sharpness": self.sharpness, "bias": bias}
        parts |= {"hidden_bias": hidden_bias, "output": output}
        parts |= zip(FEATURES, np.column_stack([linear, hidden]), strict=True)
        lines = (f'"{name}": {json.dumps(np.round(part, 4).tolist())}' for name, part in parts.items())
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


@cache
def load(file: Path = FILE) -> Weights:
    """Read the weights by name. They must have been fitted to the features that there are now."""
    parts = json.loads(file.read_bytes())
    if strays := parts.keys() ^ {"sharpness", "bias", "hidden_bias", "output", *FEATURES}:
        raise ValueError(f"{file} and the features differ in {', '.join(sorted(strays))}. Fit new weights.")
    bias, hidden_bias, output = (np.array(parts[name]) for name in ("bias", "hidden_bias", "output"))
    rows = np.array([parts[name] for name in FEATURES])
    return Weights(parts["sharpness"], Network(bias, rows[:, 0], hidden_bias, rows[:, 1:], output))
