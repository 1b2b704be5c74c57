"""The daily puzzle: a position from real play whose best action is clear, and is not the obvious one.

The date seeds the search, which is bounded by counts and never by time, so a slow machine finds the same one.
"""

from dataclasses import dataclass
from datetime import date
from random import Random

from bot.game.moves import Bet, Choice, PlaceTile, Shake, TakeTicket
from bot.game.record import Record
from bot.game.state import View
from bot.learning.candidates import LEAD, candidates
from bot.players.computer import choose
from bot.players.hints import Adviser
from bot.players.levels import Level

KINDS = (TakeTicket, PlaceTile, Bet, Shake)
LEAST_LEAD = 0.5
"""The best action leads by `LEAD` in the races that explain it, and by this in each other sample."""
SAMPLES = 4
PATIENCE = 60
"""After weighing this many positions, a puzzle of any kind will do."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A game so far, and the best action of the seat on turn."""

    day: date
    record: Record
    view: View
    """The position after the record's last move, as that seat sees it."""
    best: Choice


def kind_for(day: date) -> type[Choice]:
    """The kind of a day's answer. Every four days have each kind, shuffled, as an order would be a hint."""
    run, place = divmod(day.toordinal(), len(KINDS))
    return Random(f"kinds {run}").sample(KINDS, len(KINDS))[place]


def puzzle_for(day: date) -> Puzzle:
    kind = kind_for(day)
    rng, weighed = Random(f"puzzle {day}"), 0
    while True:
        wanted = kind if weighed < PATIENCE else None
        for record, view in candidates(wanted or rng.choice(KINDS), rng):
            weighed += 1
            if best := _solution(view, wanted):
                return Puzzle(day, record, view, best)


def _solution(view: View, kind: type[Choice] | None) -> Choice | None:
    """The action that leads in every sample of races, that `hard` plays, and that `medium` misses."""
    seat = view.turn
    best, lead = _leader(view, 0)
    if lead < LEAD or kind not in (None, type(best)):
        return None
    if any(choose(view, seat, Level.MEDIUM, seed) == best for seed in range(SAMPLES)):
        return None
    for seed in range(1, SAMPLES):
        again, lead = _leader(view, seed)
        if again != best or lead < LEAST_LEAD:
            return None
    return best if all(choose(view, seat, Level.HARD, seed) == best for seed in range(2)) else None


def _leader(view: View, seed: int) -> tuple[Choice, float]:
    (best, worth), *others = Adviser(view, view.turn, seed).ranked
    return best, worth - others[0][1] if others else 0
