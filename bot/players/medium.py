"""The yardstick: whatever is worth the most coins in 110 sampled races. Its play must never change."""

from collections.abc import Sequence

import numpy as np

from bot.game.moves import Bet, Choice, Partner, PlaceTile, TakeTicket
from bot.game.pieces import RACERS, Pile, Side
from bot.game.state import View
from bot.players.futures import sample
from bot.players.takings import best_reward, card_takings, ticket_takings

RACES = 110


def choose(view: View, options: Sequence[Choice], rng: np.random.Generator) -> Choice:
    futures = sample(view, RACES, rng, spread=False)
    landings = futures.expected_landings()
    cards = {pile: card_takings(futures.right(pile), len(view.pile(pile))).sum(axis=1) for pile in Pile}

    def worth(choice: Choice) -> float:
        match choice:
            case PlaceTile(seat, space, side):
                return landings[space] if side is Side.BOO and not view.players[seat].tile else -np.inf
            case Bet(_, pile, camel):
                return float(cards[pile][RACERS.index(camel)] / RACES)
            case TakeTicket(_, camel) if ticket := view.top_ticket(camel):
                return float(ticket_takings(ticket, futures.places).sum() / RACES)
            case Partner(_, partner):
                return float(best_reward(view.players[partner], futures).sum() / RACES)
        return 1  # A roll.

    return max(options, key=worth)
