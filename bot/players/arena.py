"""Computer players against each other."""

from collections.abc import Sequence
from random import Random

from bot.game.record import Record
from bot.game.rules import play, resolve
from bot.game.state import Game, seen_by
from bot.game.track import line_up
from bot.players.computer import choose
from bot.players.levels import Level


def play_game(levels: Sequence[Level], seed: int | str) -> Record:
    dice = Random(seed)
    start, minds = line_up(dice), dice.getrandbits(64)
    game, moves = Game.begin(start, len(levels)), []
    while not game.over:
        seat = game.awaited[0]
        moves.append(resolve(game, choose(seen_by(game, seat), seat, levels[seat], minds), dice))
        game, _ = play(game, moves[-1])
    return Record(tuple(level.value for level in levels), start, tuple(moves), game.coins)
