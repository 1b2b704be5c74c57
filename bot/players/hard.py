"""Plays whatever does the most for its chance of winning."""

from collections.abc import Sequence

import numpy as np

from bot.game.moves import Bet, Choice, PlaceTile
from bot.game.pieces import RACERS, ROLLS_PER_LEG
from bot.game.state import View
from bot.players.appraisal import Appraisal
from bot.players.utility import lead, win_chances
from bot.players.weights import Weights

RACES = 1440
"""The orders that a leg's dice can come in. More races make it no stronger."""
CONFIDENCE = 0.5
"""The share of its expected later gains that it counts on when it judges whether it is ahead."""
_TIE_BREAK = 0.001
"""The chance of winning that a coin counts for in itself, so that a decided game is still played well."""


def choose(
    view: View, options: Sequence[Choice], rng: np.random.Generator, weights: Weights | None = None
) -> Choice:
    appraisal = Appraisal(view, view.turn, rng, RACES, weights)
    return max(
        appraisal.shortlist(without_stalling(view, options)), key=lambda choice: _utility(appraisal, choice)
    )


def without_stalling(view: View, options: Sequence[Choice]) -> Sequence[Choice]:
    """Moving a tile is the one action that never runs out, so it stops while the table is slow to roll."""
    rolls = (view.leg - 1) * ROLLS_PER_LEG + len(view.runs)
    if view.players[view.turn].tile and view.moves_played > (rolls + 3) * (2 + len(view.players) / 2):
        return [choice for choice in options if not isinstance(choice, PlaceTile)]
    return options


def _utility(appraisal: Appraisal, choice: Choice) -> float:
    """The chance of winning after this action, with its effect on later turns counted as the seat's coins."""
    seat, rollouts, outcome = appraisal.seat, appraisal.rollouts, appraisal.outcome(choice)
    scores, effect = outcome.scores.astype(float), outcome.later - appraisal.idle.later
    scores[seat] += CONFIDENCE * appraisal.idle.later
    if isinstance(choice, Bet):
        # A card kept in hand would have paid only in the rollouts where it is right.
        right = rollouts.answers[choice.pile] == RACERS.index(choice.camel)
        scores[seat] += effect * right / right.mean()
    else:
        scores[seat] += effect
    return float(win_chances(scores, rollouts.rolls)[seat]) + _TIE_BREAK * lead(scores, seat)
