"""What a move leaves for the others: who gets the good tickets before and just after the next roll."""

import numpy as np

from bot.game.pieces import CAMELS, PIPS, RACERS, TICKET_VALUES
from bot.game.state import Game
from bot.players.futures import Floats, Futures
from bot.players.takings import pays_by_place

RIVAL_ROLLS_BELOW = 1.0
"""A rival is expected to roll once no ticket is worth more than this."""
OWN_ROLLS_BELOW = 0.5
USUAL_TURN = 1.6
AROUND_A_ROLL = (-0.6, 0.6, 0.1)
"""Beyond the look-ahead: what a roll and the turns after it are worth above a usual turn."""
TRUST = 1.0

_PAYS = np.array([pays_by_place(value) for value in TICKET_VALUES], dtype=np.float32)
_TICKETS = np.arange(len(TICKET_VALUES))
_GONE = -9.0


class Tempo:
    """Plays on with everyone taking the best ticket left, and counts the coins by `stakes`.

    `stakes` is what a coin to each seat is worth to the player: 1 for their own, less than 0 for a rival's.
    """

    def __init__(self, futures: Futures, stakes: Floats) -> None:
        self._stakes = stakes
        self._bars = np.where(stakes > 0, OWN_ROLLS_BELOW, RIVAL_ROLLS_BELOW)
        outcome = futures.dice.faces[0] * len(PIPS) + futures.dice.pips[0] - 1
        shown = (outcome == np.arange(len(CAMELS) * len(PIPS), dtype=np.uint8)[:, None]).astype(np.float32)
        shown = shown[shown.any(axis=1)]
        self._chances = shown.mean(axis=1)
        self._means = shown / shown.sum(axis=1, keepdims=True)
        self._race_goes_on = self._means @ (futures.rolls > 1).astype(np.float32)
        self._new_leg = len(futures.landed) == 1
        seats = len(stakes)
        turns = USUAL_TURN * (1 - np.arange(seats) / seats)
        turns[: len(AROUND_A_ROLL)] += AROUND_A_ROLL
        self._beyond = stakes[np.add.outer(np.arange(seats), np.arange(seats)) % seats] @ turns

    def tickets(self, futures: Futures) -> tuple[Floats, Floats]:
        """What every ticket is worth now (racer, ticket), and after each next roll (roll, racer, ticket)."""
        worth = self._worth(futures.places)
        now = np.tensordot(self._chances, worth, 1)
        return now, self._worth(futures.next_places) if self._new_leg else worth

    def _worth(self, places):  # type: ignore
        first, second = ((places == place).astype(np.float32) @ self._means.T for place in (0, 1))
        chances = np.stack([first, second, 1 - first - second]).T
        return chances @ _PAYS[:, :3].T

    def after(self, game: Game, tickets: tuple[Floats, Floats], *, rolling: bool = False) -> float:
        """The worth of what follows when it is `game.turn`'s move, who may already have chosen to roll."""
        now, later = tickets
        taken = np.zeros(len(RACERS), dtype=int)
        for player in game.players:
            for ticket in player.tickets:
                taken[RACERS.index(ticket.camel)] += 1
        seats, seat, total = len(self._stakes), game.turn, 0.0
        left = np.where(taken[:, None] <= _TICKETS, now, _GONE)
        while not rolling and (best := left.max()) > self._bars[seat]:
            racer = left.argmax() // len(TICKET_VALUES)
            left[racer, taken[racer]] = _GONE
            taken[racer] += 1
            total += self._stakes[seat] * best
            seat = (seat + 1) % seats
        total += self._stakes[seat]

        if not self._new_leg:
            later = np.where(taken[:, None] <= _TICKETS, later, _GONE)
        offers = -np.sort(-later.reshape(len(later), -1), axis=1)
        takers = (seat + 1 + np.arange(offers.shape[1] + 1)) % seats
        took = np.logical_and.accumulate(offers > self._bars[takers[:-1]], axis=1)
        then = (offers * took) @ self._stakes[takers[:-1]] + self._beyond[takers[took.sum(axis=1)]]
        return TRUST * float(total + (then * self._race_goes_on) @ self._chances)
