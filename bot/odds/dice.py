"""Dice for many sampled legs at once."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import chain, permutations, product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, CRAZY, PIPS, ROLLS_PER_LEG, Camel, Die

Indices = NDArray[np.intp]
Packed = NDArray[np.uint64]

# A roll is one byte: four times the face, plus the pips.
_FACE, _PIPS = (np.array(n, dtype=np.uint8) for n in (4, 3))


class Dice(NamedTuple):
    """The rest of a leg in each of many races. A leg is packed in one number, to be fetched at once."""

    legs: Packed
    rolls: int

    @classmethod
    def random(cls, pyramid: Collection[Die], count: int, rng: np.random.Generator) -> Self:
        orders, pips = _orders(frozenset(pyramid)), _pips()
        legs = orders.take(rng.integers(len(orders), size=count))
        return cls(legs | pips.take(rng.integers(len(pips), size=count)), len(pyramid) - 1)

    @classmethod
    def stratified(cls, pyramid: Collection[Die], count: int, rng: np.random.Generator) -> Self:
        """Legs with every outcome close to its true share: as fair as `random`, with less noise."""
        orders, pips, each = _orders(frozenset(pyramid)), _pips(), np.arange(count)
        legs = orders.take((each * len(orders) + rng.integers(len(orders))) // count)
        return cls(legs | pips.take(each + rng.integers(len(pips)), mode="wrap"), len(pyramid) - 1)

    def of(self, races: Indices) -> Self:
        return self._replace(legs=self.legs.take(races))

    def unpack(self) -> tuple[Bytes, Bytes]:
        """The faces and the pips, with a row for each roll and a column for each race."""
        rolls = self.legs.view(np.uint8).reshape(-1, 8)[:, : self.rolls].T.copy()
        return rolls // _FACE, rolls & _PIPS


@cache
def _orders(pyramid: frozenset[Die]) -> Packed:
    """Each equally likely order of the colours shown."""
    shown = ([grey if die is Die.GREY else Camel(die) for die in sorted(pyramid)] for grey in CRAZY)
    white, black = (permutations([4 * CAMELS.index(face) for face in faces]) for faces in shown)
    return _packed(chain.from_iterable(zip(white, black, strict=True)))


@cache
def _pips() -> Packed:
    """Each run of numbers. The first roll changes fastest, so that neighbouring runs spread it evenly."""
    return _packed(run[::-1] for run in product(PIPS, repeat=ROLLS_PER_LEG))


def _packed(legs: Iterable[Iterable[int]]) -> Packed:
    return np.frombuffer(b"".join(bytes(leg).ljust(8, b"\0") for leg in legs), dtype=np.uint64)
