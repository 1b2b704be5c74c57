"""Plays by eye: it backs whoever is in front, likes to roll, and never works out any odds."""

from collections.abc import Sequence

import numpy as np

from bot.game.moves import Bet, Choice, Partner, PlaceTile, TakeTicket
from bot.game.pieces import SPACES, Pile
from bot.game.state import View
from bot.game.track import space_of

_ROLL = 6.0
_TICKET_BY_PLACE = (2.0, 1.5, 0.7, 0.0, 0.0)
_BET_BY_PLACE = (1.0, 0.6, 0.0, 0.0, 0.0)


def choose(view: View, options: Sequence[Choice], rng: np.random.Generator) -> Choice:
    ranking = view.ranking
    front, rear = space_of(view.stacks, ranking[0]), space_of(view.stacks, ranking[-1])

    def weight(choice: Choice) -> float:
        player = view.players[choice.seat]
        match choice:
            case TakeTicket(_, camel):
                return _TICKET_BY_PLACE[ranking.index(camel)]
            case PlaceTile(_, space) if not player.tile and rear < space <= front + 3:
                return 0.15
            case Bet(seat, pile, camel) if all(card.seat != seat for card in view.pile(pile)):
                place = (ranking if pile is Pile.WINNER else ranking[::-1]).index(camel)
                return _BET_BY_PLACE[place] * front / len(SPACES)
            case Partner(_, partner) if view.players[partner].tickets:
                return 0.4
            case PlaceTile() | Bet() | Partner():
                return 0
        return _ROLL

    weights = np.array([weight(choice) for choice in options])
    return options[rng.choice(len(options), p=weights / weights.sum())]
