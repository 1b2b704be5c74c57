"""Following each seat's prospects through a finished game, and whether a decision or a die changed them.

A seat's prospects are the coins that it would end with on average if only the dice moved from here on.
No die can change that on average, which is why luck averages zero whatever the players do.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.game import movement
from bot.game.moves import Roll
from bot.game.pieces import RACERS, Camel, Pile
from bot.game.record import Record, Step
from bot.game.state import Game
from bot.players.payouts import Piles, after_leg
from bot.players.rollouts import Floats, Rollouts, sample

RACES = 3000


class Valuation(NamedTuple):
    """What one move did to everyone's prospects."""

    step: Step
    judgement: Floats
    """What the decision did to each seat's prospects."""
    luck: Floats
    """What the die then did to them, if it was to roll."""
    chances_before: Mapping[Camel, float]
    """Each racer's chance of winning."""
    chances: Mapping[Camel, float]


def ledger(record: Record) -> Iterator[Valuation]:
    game = Game.begin(record.start, len(record.players))
    rollouts = _rollouts(game)
    before = _prospects(game, rollouts)
    for step in record.steps():
        earlier = rollouts
        if (step.after.leg, step.after.runs, step.after.tiles) != (game.leg, game.runs, game.tiles):
            rollouts = _rollouts(step.after)
        decided = after = _prospects(step.after, rollouts)
        if isinstance(step.move, Roll):
            roller = game.players[game.turn]
            paid = game.with_player(game.turn, replace(roller, pyramid_tickets=roller.pyramid_tickets + 1))
            decided = _prospects(paid, earlier)
        yield Valuation(step, decided - before, after - decided, _chances(earlier), _chances(rollouts))
        game, before = step.after, after


def _rollouts(game: Game) -> Rollouts:
    """Seeded by the camels alone, so that a tile is judged with the same dice before and after."""
    return sample(game, RACES, np.random.default_rng(zlib.crc32(movement.pack(game.stacks).tobytes())))


def _prospects(game: Game, rollouts: Rollouts) -> Floats:
    if game.over:
        return np.array(game.coins, dtype=float)
    colours = [RACERS.index(card.camel) for card in game.cards]
    prospects: Floats = Piles(game.cards, colours, rollouts).pay(after_leg(game, rollouts)).mean(axis=1)
    return prospects


def _chances(rollouts: Rollouts) -> Mapping[Camel, float]:
    return dict(zip(RACERS, rollouts.race_chances[Pile.WINNER], strict=True))
