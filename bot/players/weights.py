"""The numbers behind `hard`, which `scripts/fit_hard.py` fits by self-play and keeps in weights.json."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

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
        """For one position, or for a row each."""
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
        parts = self._asdict() | self.network._asdict()
        del parts["network"]
        lines = (f'"{name}": {json.dumps(np.round(part, 4).tolist())}' for name, part in parts.items())
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


@cache
def load(file: Path = FILE) -> Weights:
    parts = json.loads(file.read_bytes())
    return Weights(parts["sharpness"], Network(*(np.array(parts[n]) for n in Network._fields)))
