"""What a move leaves for the others: who gets the good tickets before the next roll, and just after it."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, PIPS, RACERS, TICKET_VALUES
from bot.game.state import Game
from bot.players.payouts import pays_by_place
from bot.players.rollouts import Floats, Rollouts

RIVALS_ROLL_BELOW = 1.0
"""A rival is expected to roll once no ticket is worth more than this."""
OWN_ROLL_BELOW = 0.8
USUAL_TURN = 1.2
"""Each turn counts for what it is worth above this, so that lines of different lengths compare."""
LATER_ROLL = 0.95
"""What a roll is worth at the end of the look-ahead, after what it gives away."""
TRUST = 0.9
"""Rivals don't always play as foreseen."""

_PAYS = np.array([pays_by_place(value) for value in TICKET_VALUES], dtype=float).T
_ROLLS = len(CAMELS) * len(PIPS)
_CELLS = len(RACERS) ** 2


class Offers(NamedTuple):
    """What every ticket is worth, by racer and by its place in the racer's pile."""

    now: Floats
    after_roll: Floats
    """The same after each roll that could come next."""


class Lookahead:
    """Plays on, with everyone taking the best ticket left or rolling, and counts the coins by `stakes`.

    `stakes` is what a coin to each seat is worth to the player: 1 for their own, below 0 for a rival's.
    """

    def __init__(self, rollouts: Rollouts, stakes: Floats) -> None:
        self._stakes = stakes
        self._bars = np.where(stakes == 1, OWN_ROLL_BELOW, RIVALS_ROLL_BELOW)
        self._ends_leg = len(rollouts.landed) == 1
        faces, pips = rollouts.dice.unpack()
        roll = faces[0].astype(np.intp) * len(PIPS) + pips[0] - 1
        self._cells = roll * _CELLS + np.arange(0, _CELLS, len(RACERS))[:, None]
        self._counts = np.bincount(roll, minlength=_ROLLS)
        self._going_on = np.bincount(roll, rollouts.rolls > 1, minlength=_ROLLS) / len(rollouts)

    def offers(self, rollouts: Rollouts) -> Offers:
        totals = self._totals(rollouts.places)
        later = self._totals(rollouts.next_places) if self._ends_leg else totals
        return Offers(totals.sum(axis=0) / len(rollouts), later / self._counts.clip(1)[:, None, None])

    def after(self, game: Game, offers: Offers) -> float:
        """The worth of the turns that follow, starting with `game.turn`'s."""
        left, seat, total = _tickets_left(game), game.turn, 0.0
        while (best := (offered := offers.now * left).max()) > self._bars[seat]:
            left.flat[offered.argmax()] = 0
            total += self._stakes[seat] * (best - USUAL_TURN)
            seat = (seat + 1) % len(self._stakes)
        return float(
            TRUST * (total + self._stakes[seat] * (1 - USUAL_TURN) + self._rolled(seat, left, offers))
        )

    def after_roll(self, game: Game, offers: Offers) -> float:
        """The worth of the turns that follow a roll by `game.turn`."""
        return TRUST * self._rolled(game.turn, _tickets_left(game), offers)

    def _rolled(self, roller: int, left: Floats, offers: Offers) -> float:
        offered = offers.after_roll if self._ends_leg else offers.after_roll * left
        best_first = np.sort(offered.reshape(_ROLLS, -1))[:, ::-1]
        takers = (roller + 1 + np.arange(best_first.shape[1] + 1)) % len(self._stakes)
        taken = np.logical_and.accumulate(best_first > self._bars[takers[:-1]], axis=1)
        stakes = self._stakes[takers]
        totals = (best_first - USUAL_TURN) * taken @ stakes[:-1]
        totals += stakes[taken.sum(axis=1)] * (LATER_ROLL - USUAL_TURN)
        return float(totals @ self._going_on)

    def _totals(self, places: Bytes) -> Floats:
        """What each ticket pays in all the rollouts that begin with each roll."""
        counts = np.bincount((self._cells + places).ravel(), minlength=_ROLLS * _CELLS)
        totals: Floats = (counts.reshape(-1, len(RACERS)) @ _PAYS).reshape(_ROLLS, len(RACERS), -1)
        return totals


def _tickets_left(game: Game) -> Floats:
    """1 for each ticket that is still on its pile, else 0."""
    taken = Counter(ticket.camel for player in game.players for ticket in player.tickets)
    return np.array([[float(n >= taken[racer]) for n in range(len(TICKET_VALUES))] for racer in RACERS])
