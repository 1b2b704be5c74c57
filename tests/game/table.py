"""A game played in short words, so that tests read like the rulebook."""

from bot.game.moves import Bet, Copy, Partner, PlaceTile, Roll, TakeTicket
from bot.game.pieces import Camel, Pile, Side
from bot.game.rules import play
from bot.game.state import Game
from tests.game.positions import stacks

SPREAD = "1:purple 2:yellow 3:green 4:blue 8:red 15:white 16:black"
QUIET_LEG = "roll red 1", "roll blue 1", "roll green 1", "roll yellow 1", "roll purple 1"
"""Five rolls that keep the order of `SPREAD`: red, blue, green, yellow, purple."""


class Table:
    def __init__(self, camels=SPREAD, players=3):
        self.game = Game.begin(stacks(camels), players)
        self.events = []

    def play(self, *moves):
        """Moves such as "ticket red" fall to the seat on turn, and "4: copy 5" to the seat named."""
        for text in moves:
            seat, _, words = text.rpartition(":")
            self.game, self.events = play(self.game, _move(int(seat or self.game.turn), words.split()))
        return self


def _move(seat, words):
    match words:
        case ["ticket", camel]:
            return TakeTicket(seat, Camel(camel))
        case ["tile", space, side]:
            return PlaceTile(seat, int(space), Side(side))
        case ["roll", face, pips]:
            return Roll(seat, Camel(face), int(pips))
        case ["bet", pile, camel]:
            return Bet(seat, Pile(pile), Camel(camel))
        case ["partner", other]:
            return Partner(seat, int(other))
        case ["copy", reward]:
            return Copy(seat, int(reward))
    raise ValueError(words)
