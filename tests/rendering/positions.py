"""Games and positions to draw."""

from dataclasses import replace
from random import Random

from bot.game import track
from bot.game.events import LegSettled, Rolled
from bot.game.legal import choices
from bot.game.moves import Shake
from bot.game.pieces import Camel, Side, Tile
from bot.game.record import Record
from bot.game.rules import play, resolve
from bot.game.state import Game, Player, seen_by

NAMES = ("Maya", "Oliver", "Bartholomew the Magnificent 1234", "Zoë 🐪", "山田太郎", "שרה", "W" * 32, "Maya")


def played(seed, players=4, start=None, rolling=0.45):
    """The record of a random game."""
    rng = Random(seed)
    start = start or track.line_up(rng)
    game, moves = Game.begin(start, players), []
    while not game.over:
        options = choices(game, game.awaited[0])
        if isinstance(options[0], Shake) and rng.random() < rolling:
            kind = Shake
        else:
            kind = rng.choice(list(dict.fromkeys(map(type, options))))
        moves.append(resolve(game, rng.choice([option for option in options if type(option) is kind]), rng))
        game, _ = play(game, moves[-1])
    return Record(NAMES[:players], start, tuple(moves))


def boards(record):
    """The arguments of `draw_board` for each move of a record."""
    for step in record.steps():
        run = next((event.run for event in step.events if isinstance(event, Rolled)), None)
        view = next((event.board for event in step.events if isinstance(event, LegSettled)), None)
        yield view or seen_by(step.after), record.players, run


def spaces(text):
    return {int(space): rest for space, rest in (part.split(":") for part in text.split())}


def stacks(text):
    return {space: tuple(map(Camel, camels.split(","))) for space, camels in spaces(text).items()}


def tiles(text):
    return {space: Side(side) for space, side in spaces(text).items()}


def after(camels, sides, roll):
    """The arguments of `draw_board` after one roll in a position written as text."""
    face, pips = roll.split()
    moved, run = track.run(stacks(camels), tiles(sides), Camel(face), int(pips))
    players = [Player(tile=Tile(*tile)) for tile in tiles(sides).items()]
    players += [Player()] * (len(NAMES) - len(players))
    return seen_by(Game(moved, tuple(players), runs=(run,))), NAMES, run


def finished(coins):
    game = played(1, len(coins)).replay()
    return seen_by(replace(game, players=tuple(Player(n) for n in coins)))
