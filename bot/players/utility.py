"""What a seat wants from the final scores: coins over its rivals, or the win.

Scores have a row for each seat and a column for each rollout.
"""

import numpy as np
from numpy.typing import NDArray

from bot.players.payouts import Coins
from bot.players.rollouts import Floats

DOUBT = 1.15
"""In coins, times the root of the rolls left: how far later turns may upset a lead."""


def lead(scores: Coins | Floats, seat: int) -> float:
    """The coins that the seat ends ahead of its average rival."""
    totals: list[float] = scores.sum(axis=1).tolist()
    rollouts: int = scores.shape[1]
    return (len(totals) * totals[seat] - sum(totals)) / ((len(totals) - 1) * rollouts)


def win_chances(scores: Coins | Floats, rolls: NDArray[np.intp]) -> Floats:
    """Each seat's chance of winning. The more `rolls` a rollout has left, the less a lead in it is trusted.

    A coin then counts most in the rollouts with a close finish, and against the rivals who are close. That
    makes a player who is behind take risks, and one who is ahead avoid them.
    """
    odds = np.exp((scores - scores.max(axis=0)) / (DOUBT * np.sqrt(rolls)))
    chances: Floats = odds @ (1 / odds.sum(axis=0)) / len(rolls)
    return chances
