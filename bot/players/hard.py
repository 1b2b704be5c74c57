"""Plays whatever does the most for its chance of winning."""

from collections.abc import Sequence

import numpy as np

from bot.game.moves import Choice, PlaceTile
from bot.game.pieces import ROLLS_PER_LEG
from bot.game.state import View
from bot.players.appraisal import Appraisal


def choose(view: View, options: Sequence[Choice], rng: np.random.Generator) -> Choice:
    if view.players[view.turn].tile and _dawdling(view):
        options = [choice for choice in options if not isinstance(choice, PlaceTile)]
    return Appraisal(view, view.turn, rng, to_win=True).ranked(options)[0][0]


def _dawdling(view: View) -> bool:
    """Moving a tile is the one action that never runs out, so it stops while the table is slow to roll."""
    rolls = (view.leg - 1) * ROLLS_PER_LEG + len(view.runs)
    return view.moves_played > (rolls + 3) * (2 + len(view.players) / 2)
