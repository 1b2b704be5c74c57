"""How well a player chose in a finished game, judged only on what they could know at each turn."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from bot.game.moves import Bet, Choice, Partner, PlaceTile, TakeTicket, as_choice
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
    costliest: tuple[tuple[int, float], ...]
    """The number, counted from 1, and the cost of the costliest move of each kind, worst first."""

    @property
    def lost_per_turn(self) -> float:
        return self.coins_lost / self.turns if self.turns else 0

    @property
    def accuracy(self) -> float:
        """A share that is 1 if no turn lost anything, and halves with about every 0.7 coins lost a turn."""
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


class _Miss(NamedTuple):
    """An action that was better than the one played, and by how much."""

    chance: object
    choice: Choice
    coins: float


def performance(record: Record, seat: int, skip: Collection[int] = ()) -> Performance:
    """Judge a seat's moves, but for those whose numbers from 1 are in `skip`, which a computer made.

    The turns that missed one chance share what was lost on it, and the worst of them is charged first.
    """
    turns, lost = _misses(record, seat, skip)
    total, lessons = 0.0, dict[object, tuple[int, float]]()
    for number in sorted(filter(turns.get, turns), key=lambda number: -turns[number][0].coins):
        miss = max(turns[number], key=lambda miss: min(miss.coins, lost[miss.chance]))
        cost = min(miss.coins, lost[miss.chance])
        lost[miss.chance] -= cost
        total += cost
        kind = miss.choice.pile if isinstance(miss.choice, Bet) else type(miss.choice)
        if miss is turns[number][0] and cost >= lessons.get(kind, (0, SLIGHTEST_COST))[1]:
            lessons[kind] = number, cost
    costliest = sorted(lessons.values(), key=lambda turn: -turn[1])[:MOST_COSTLY_TURNS]
    return Performance(len(turns), total, tuple(costliest))


def _misses(
    record: Record, seat: int, skip: Collection[int]
) -> tuple[dict[int, list[_Miss]], dict[object, float]]:
    """Each turn's misses, worst first, and what was lost on each chance.

    That is the most that taking it would have gained on any turn, less what it gained if it was taken later.
    """
    turns, lost, taken = dict[int, list[_Miss]](), defaultdict[object, float](float), Counter[object]()
    for number, (before, move, _, _) in enumerate(record.steps(), 1):
        if move.seat != seat or number in skip:
            continue
        view, played, turns[number] = seen_by(before, seat), as_choice(move), []
        adviser, best = Adviser(view, seat), dict[object, tuple[Choice, float]]()
        for choice, worth in adviser.ranked:
            best.setdefault(_chance(view, choice), (choice, worth))
        for name, (choice, worth) in best.items():
            # A card that is never played is worth nothing in hand, so keeping it is no excuse.
            chance, at_stake = (name, taken[name]), max(worth, adviser.gain(choice))
            if choice == played:
                instead = max((theirs for other, theirs in best.values() if other != played), default=worth)
                lost[chance] = max(0, lost[chance] - max(0, at_stake - instead))
                taken[name] += 1
            elif worth > (own := adviser.worth(played)):
                turns[number].append(_Miss(chance, choice, worth - own))
                lost[chance] = max(lost[chance], at_stake - own)
    return turns, lost


def _chance(view: View, choice: Choice) -> object:
    """The same for the actions that seize one chance, on every turn for as long as it lasts."""
    match choice:
        case Bet(_, pile):
            return pile
        case TakeTicket(_, camel):
            return view.leg, camel
        case PlaceTile() | Partner():
            return view.leg, type(choice)
    return view.moves_played
