"""The yardstick: whatever is worth the most coins in 110 sampled races. Its play must never change."""

from collections.abc import Sequence

import numpy as np

from bot.game.moves import Bet, Choice, Partner, PlaceTile, TakeTicket
from bot.game.pieces import RACERS, Pile, Side
from bot.game.state import View
from bot.players.payouts import best_reward, card_payout, ticket_payout
from bot.players.rollouts import sample

RACES = 110


def choose(view: View, options: Sequence[Choice], rng: np.random.Generator) -> Choice:
    rollouts = sample(view, RACES, rng, stratified=False)
    landings = rollouts.expected_landings
    cards = {pile: card_payout(rollouts.right(pile), len(view.pile(pile))).sum(axis=1) for pile in Pile}

    def worth(choice: Choice) -> float:
        match choice:
            case PlaceTile(seat, space, side):
                return landings[space] if side is Side.BOO and not view.players[seat].tile else -np.inf
            case Bet(_, pile, camel):
                return float(cards[pile][RACERS.index(camel)] / RACES)
            case TakeTicket(_, camel) if ticket := view.top_ticket(camel):
                return float(ticket_payout(ticket, rollouts.places).sum() / RACES)
            case Partner(_, partner):
                return float(best_reward(view.players[partner], rollouts).sum() / RACES)
        return 1  # A roll.

    return max(options, key=worth)
