"""Computer players against each other."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from random import Random
from typing import NamedTuple

from bot.game.record import Record
from bot.game.rules import play, resolve
from bot.game.state import Game, seen_by
from bot.game.track import line_up
from bot.players.computer import choose
from bot.players.levels import Level
from bot.players.review import review
from bot.players.weights import Weights
from bot.runtime.processes import Processes


class Result(NamedTuple):
    """One entrant's game."""

    win: float
    """A shared win is split."""
    coins: int
    judgement: float = 0
    luck: float = 0


def play_game(levels: Sequence[Level | Weights], seed: int | str) -> Record:
    dice = Random(seed)
    start, minds = line_up(dice), dice.getrandbits(64)
    game, moves = Game.begin(start, len(levels)), []
    while not game.over:
        seat = game.awaited[0]
        moves.append(resolve(game, choose(seen_by(game, seat), seat, levels[seat], minds), dice))
        game, _ = play(game, moves[-1])
    names = tuple((Level.HARD if isinstance(level, Weights) else level).value for level in levels)
    return Record(names, start, tuple(moves), game.coins)


def contest(entrants: Sequence[Level | Weights], seed: int, reviewed: bool, number: int) -> list[Result]:
    """One game of a match, with its results in the entrants' order. Each game moves everyone one seat on."""
    seats = [(entrant + number) % len(entrants) for entrant in range(len(entrants))]
    record = play_game([entrants[seats.index(seat)] for seat in sorted(seats)], f"{seed}/{number}")
    game = record.replay()
    results = [Result((seat in game.winners) / len(game.winners), game.coins[seat]) for seat in seats]
    if not reviewed:
        return results
    accounts = review(record).accounts
    return [
        result._replace(judgement=accounts[seat].judgement, luck=accounts[seat].luck)
        for seat, result in zip(seats, results, strict=True)
    ]


def match(
    entrants: Sequence[Level | Weights], games: int, seed: int, *, reviewed: bool = False
) -> Iterator[list[Result]]:
    """Every game's results in order, played on all cores."""
    cores = os.cpu_count() or 1
    # Only a few are handed out at a time, so that Ctrl-C has little to wait for.
    playing: deque[Future[list[Result]]] = deque()
    with Processes(cores) as pool:
        for number in range(games):
            playing.append(pool.submit(contest, entrants, seed, reviewed, number))
            if len(playing) > 2 * cores:
                yield playing.popleft().result()
        yield from (game.result() for game in playing)
