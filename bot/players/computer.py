"""A computer player's move."""

import numpy as np

from bot.game.legal import choices
from bot.game.moves import Bet, Choice
from bot.game.state import View
from bot.players import easy, hard, medium
from bot.players.levels import Level
from bot.players.weights import Weights

_PLAYERS = {Level.EASY: easy.choose, Level.MEDIUM: medium.choose, Level.HARD: hard.choose}


def choose(view: View, seat: int, level: Level | Weights, seed: int, *, finish_cards: bool = True) -> Choice:
    """What an awaited seat does, from its own view. A stand-in leaves the finish cards alone.

    Weights in place of a level are played by `hard`, so that new ones can be measured.
    """
    options = [choice for choice in choices(view, seat) if finish_cards or not isinstance(choice, Bet)]
    if not options:
        raise ValueError(f"Seat {seat} has no move to make.")
    if view.copying:
        return options[0]  # The best reward.
    if isinstance(level, Weights):
        return hard.choose(view, options, rng_for_move(view, seed), level)
    return _PLAYERS[level](view, options, rng_for_move(view, seed))


def rng_for_move(view: View, seed: int) -> np.random.Generator:
    """A different generator for every move, even if a whole game has one seed."""
    return np.random.default_rng([seed % 2**64, view.moves_played])
