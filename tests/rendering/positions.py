"""Games and positions to draw."""

from dataclasses import replace
from random import Random

from bot.game import track
from bot.game.events import LegSettled, Rolled
from bot.game.legal import choices
from bot.game.moves import Bet, PlaceTile, Roll, Shake
from bot.game.pieces import CAMELS, PIPS, RACERS, SPACES, Camel, Pile, Side, Tile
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


def ending(record):
    """The arguments of `draw_finale`."""
    *_, last = record.steps()
    return seen_by(last.after), record.players, last.events[-1].reveals


def all_cards_played(names=NAMES):
    """The longest ending: eight players turn forty cards, after a tall stack's four hops."""
    start = stacks("13:red,white,blue,green,yellow,purple 3:black")
    bets = [Bet(n % 8, list(Pile)[n % 3 % 2], RACERS[(n // 8 + n % 8) % 5]) for n in range(40)]
    return Record(names, start, (*bets, PlaceTile(0, 16, Side.CHEER), Roll(1, Camel.RED, 3)))


def spaces(text):
    return {int(space): rest for space, rest in (part.split(":") for part in text.split())}


def stacks(text):
    return {space: tuple(map(Camel, camels.split(","))) for space, camels in spaces(text).items()}


def tiles(text):
    return {space: Side(side) for space, side in spaces(text).items()}


def after(camels, sides, roll):
    """The arguments of `draw_board` after one roll in a position written as text."""
    face, pips = roll.split()
    return rolled(stacks(camels), tiles(sides), Camel(face), int(pips))


def rolled(start, sides, face, pips):
    moved, run = track.run(start, sides, face, pips)
    players = [Player(tile=Tile(*tile)) for tile in sides.items()]
    players += [Player()] * (len(NAMES) - len(players))
    return seen_by(Game(moved, tuple(players), runs=(run,))), NAMES, run


def finished(coins):
    game = Game(stacks("3:black,white 12:red,blue 15:yellow 18:purple,green"), (), over=True)
    return seen_by(replace(game, players=tuple(map(Player, coins))))


def scattered(seed):
    """One roll in a random position: anywhere on the track, with stacks of every height and many tiles."""
    rng = Random(seed)
    spots = rng.sample(SPACES, rng.randint(1, 7))
    if rng.random() < 0.5:
        spots = rng.choice([(1, 2), (15, 16), (1, 2, 3, 4), (7, 8, 9, 10), (13, 14, 15, 16)])
    start = {}
    for camel in rng.sample(CAMELS, len(CAMELS)):
        space = rng.choice(spots)
        start[space] = (*start.get(space, ()), camel)
    sides = {}
    for space in rng.sample(SPACES, rng.randint(0, 16)):
        if not track.tile_rule(start, sides, space):
            sides[space] = rng.choice(list(Side))
    return rolled(start, sides, rng.choice(CAMELS), rng.choice(PIPS))


def endless(legs):
    """A finished record in which every racer is booed back to space 1 for so many legs."""
    start = stacks("1:red,blue,green,yellow,purple 15:white,black")
    game, moves = Game.begin(start, 3), []
    while not game.over:
        if game.leg <= legs and not game.tiles:
            move = PlaceTile(game.turn, 2, Side.BOO)
        else:
            move = Roll(game.turn, Camel(game.pyramid[0]), 1 if game.leg <= legs else 3)
        moves.append(move)
        game, _ = play(game, move)
    return Record(NAMES[:3], start, tuple(moves))


def chances(record):
    """Made-up chances that follow the camels, as `draw_chart` takes them."""
    positions = [record.start, *(step.after.stacks for step in record.steps() if isinstance(step.move, Roll))]
    weights = [{camel: 2.0 ** track.space_of(each, camel) for camel in RACERS} for each in positions]
    return [{camel: weight / sum(each.values()) for camel, weight in each.items()} for each in weights]
