"""How well a player chose in a finished game, judged only on what they could know at each turn."""

from collections.abc import Collection
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from bot.game.moves import Choice, as_choice
from bot.game.record import Record
from bot.game.state import View, seen_by
from bot.players.hints import Advice, Adviser

MOST_COSTLY_TURNS = 3
SLIGHTEST_COST = 0.5
"""A smaller cost is within the error of the advice."""


@dataclass(frozen=True, slots=True)
class Performance:
    """One player's turns in one game, next to the best action at each."""

    turns: int
    coins_lost: float
    costliest: tuple[int, ...]
    """The numbers of the costliest moves, counted from 1, worst first."""

    @property
    def lost_per_turn(self) -> float:
        return self.coins_lost / self.turns if self.turns else 0

    @property
    def accuracy(self) -> float:
        """1 when no turn lost anything. It halves with about every 0.7 coins lost per turn."""
        return exp(-self.lost_per_turn)


class Comparison(NamedTuple):
    """Some actions in one position, next to the best."""

    best: Advice
    others: tuple[Advice, ...]

    def cost(self, other: Advice) -> float:
        return max(0, round(self.best.worth - other.worth, 1))


def compare(view: View, *choices: Choice) -> Comparison:
    adviser = Adviser(view, choices[0].seat)
    return Comparison(adviser.advice(adviser.ranked[0][0]), tuple(map(adviser.advice, choices)))


def performance(record: Record, seat: int, skip: Collection[int] = ()) -> Performance:
    """`skip` has the numbers, counted from 1, of the moves that a computer made in this seat."""
    costs: dict[int, float] = {}
    for number, (before, move, _, _) in enumerate(record.steps(), 1):
        if move.seat == seat and number not in skip:
            adviser = Adviser(seen_by(before, seat), seat)
            costs[number] = max(0, float(adviser.ranked[0][1] - adviser.worth(as_choice(move))))
    worst = sorted(costs, key=costs.__getitem__, reverse=True)[:MOST_COSTLY_TURNS]
    return Performance(len(costs), sum(costs.values()), tuple(n for n in worst if costs[n] >= SLIGHTEST_COST))
