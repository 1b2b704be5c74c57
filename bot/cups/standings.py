"""Points for a table's places, and the standings that they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.cups.limits import TOP_POINTS
from bot.cups.state import Cup, EntryStatus, RoundScore, Stage


class CupStanding(NamedTuple):
    """One line of the standings. Those who are level on points and coins share a place."""

    place: int
    entrant: int
    points: int
    coins: int
    played: int


def points(coins: Sequence[int]) -> list[int]:
    """Each player's share of the opponents beaten, a tie counting half. It averages the same at any table."""
    halves = [sum(2 * (own > other) + (own == other) for other in coins) - 1 for own in coins]
    return [TOP_POINTS * count // (2 * (len(coins) - 1)) for count in halves]


def standings(cup: Cup) -> list[CupStanding]:
    """Everyone but the removed, best first."""
    scores: dict[int, list[RoundScore]] = defaultdict(list)
    for heats in cup.rounds:
        for heat in heats:
            for number, score in (heat.scores or {}).items():
                scores[number].append(score)
    totals = {
        number: (sum(s.points for s in scores[number]), sum(s.coins for s in scores[number]))
        for number, entrant in cup.entrants.items()
        if entrant.status is not EntryStatus.REMOVED
    }
    places: dict[tuple[int, int], int] = {}
    return [
        CupStanding(places.setdefault(totals[number], place), number, *totals[number], len(scores[number]))
        for place, number in enumerate(sorted(totals, key=totals.__getitem__, reverse=True), 1)
    ]


def podium(cup: Cup) -> list[CupStanding]:
    """The first three places of a finished cup."""
    finished = cup.stage is Stage.FINISHED
    return [line for line in standings(cup) if line.place <= 3 and line.played] if finished else []


def champions(cup: Cup) -> list[int]:
    return [line.entrant for line in podium(cup) if line.place == 1]
