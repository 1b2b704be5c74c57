"""How much better off a seat is with one set of final scores than with another."""

import numpy as np
from numpy.typing import NDArray

from bot.players.payouts import Coins
from bot.players.rollouts import Floats

DOUBT_AT_THE_LINE, DOUBT_PER_ROLL = 0.3, 1.0
"""In coins: how far the turns to come may upset a projected lead. It grows with the root of the rolls."""
PRIDE = 0.001
"""What a coin of lead is worth for its own sake, so that a lost game is still played well."""


class Utility:
    """Turns final scores into a gain for one seat, in coins of lead over the average rival.

    Given the rolls left in each rollout, gains follow the chance of winning instead: a coin then counts for
    more in the rollouts where the finish is close, and against the rivals who are close. That is what makes a
    player who is behind take risks, and one who is ahead avoid them.
    """

    def __init__(self, scores: Coins, seat: int, rolls: NDArray[np.intp] | None, edge: Floats) -> None:
        self._scores, self._seat = scores, seat
        self._doubt = None if rolls is None else DOUBT_AT_THE_LINE + DOUBT_PER_ROLL * np.sqrt(rolls)
        self._edge = np.zeros(scores.shape)
        self._edge[seat] = edge
        self._now = self._value(scores)
        coins = np.eye(len(scores), dtype=np.int32)[:, :, None]
        slopes = np.array([self._value(scores + coin) - self._value(scores - coin) for coin in coins]) / 2
        self._coin = float(slopes[seat])
        self.stakes: Floats = slopes / self._coin
        """What a coin to each seat is worth: 1 for one's own, and about −1 shared among the rivals."""

    def gain(self, scores: Coins | Floats) -> float:
        return (self._value(scores) - self._now) / self._coin

    def own_gain(self, coins: Coins | Floats) -> float:
        scores = self._scores.astype(float)
        scores[self._seat] += coins
        return self.gain(scores)

    def _value(self, scores: Coins | Floats) -> float:
        seats, rollouts = len(scores), len(scores[0])
        scores = scores + self._edge
        behind = scores - scores[self._seat]
        lead = -float(behind.sum()) / ((seats - 1) * rollouts)
        if self._doubt is None:
            return lead
        wins = 1 / np.exp(behind / self._doubt).sum(axis=0)
        return float(wins.sum() / rollouts) + PRIDE * lead
