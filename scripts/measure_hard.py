"""Measure weights in the arena: `uv run python scripts/measure_hard.py FILE medium medium medium`.

A seat is a level, or a file of weights for `hard` to play. The games are those of `camelup arena`, played at
low priority. It prints how the first seat has done so far, ± one standard error.
"""

import argparse
import os
import sys
from pathlib import Path

import numpy as np

from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS
from bot.players.arena import match
from bot.players.levels import Level
from bot.players.rollouts import Floats
from bot.players.weights import Weights, load


def summary(results: Floats) -> str:
    """From each game's `arena.Result` for each seat. The lead is over the average rival."""
    wins, leads = results[:, 0, 0], results[:, 0, 1] - results[:, 1:, 1].mean(axis=1)
    win_error, lead_error = np.std([wins, leads], axis=1) / np.sqrt(max(len(wins) - 1, 1))
    return (
        f"{len(wins):,} games: wins {wins.mean():.1%} ± {100 * win_error:.1f}, "
        f"leads by {leads.mean():+.2f} ± {lead_error:.2f} coins"
    )


def _seat(word: str) -> Level | Weights:
    try:
        return Level(word) if word in list(Level) else load(Path(word))
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(
            f"{word} is neither a level nor a file of weights: {error}"
        ) from None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seats", type=_seat, nargs="+")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if not MIN_PLAYERS <= len(arguments.seats) <= MAX_PLAYERS:
        parser.error(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} seats")
    if sys.platform != "win32":
        os.nice(19)
    results = []
    for game in match(arguments.seats, arguments.games, arguments.seed):
        results.append(game)
        if len(results) % 100 == 0 or len(results) == arguments.games:
            print(summary(np.array(results)), flush=True)


if __name__ == "__main__":
    main()
