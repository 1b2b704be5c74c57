"""What tickets, tiles, partners and finish cards pay in each of many rollouts."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.game.movement import Bytes
from bot.game.pieces import MAX_PLAYERS, RACERS, Card, Pile, Ticket
from bot.game.scoring import finish_prize, ticket_pays
from bot.game.state import Game, Player
from bot.players.rollouts import Rollouts

Coins = NDArray[np.int32]
Right = NDArray[np.bool_]

_RACERS = np.arange(len(RACERS), dtype=np.uint8)[:, None]
_PRIZES = np.array([finish_prize(before) for before in range(MAX_PLAYERS * len(RACERS))], dtype=np.int32)


def ticket_payout(ticket: Ticket, places: Bytes) -> Coins:
    payouts: Coins = pays_by_place(ticket.value).take(places[RACERS.index(ticket.camel)])
    return payouts


@cache
def pays_by_place(value: int) -> Coins:
    return np.array([ticket_pays(value, place) for place in range(len(RACERS))], dtype=np.int32)


def best_reward(partner: Player, rollouts: Rollouts) -> Coins:
    """The most that could be copied from this partner."""
    best = np.full(len(rollouts), min(partner.pyramid_tickets, 1), dtype=np.int32)
    for ticket in partner.tickets:
        np.maximum(best, ticket_payout(ticket, rollouts.places), out=best)
    return best


def card_payout(right: Right, right_before: Bytes | int) -> Coins:
    payouts: Coins = (_PRIZES.take(right_before) + 1) * right - 1
    return payouts


def after_leg(game: Game, rollouts: Rollouts) -> Coins:
    """Each seat's coins once this leg is settled, if nothing more were taken in it."""
    coins = np.empty((len(game.players), len(rollouts)), dtype=np.int32)
    for purse, player in zip(coins, game.players, strict=True):
        purse[:] = player.coins + player.pyramid_tickets + (player.copied or 0)
        for ticket in player.tickets:
            purse += ticket_payout(ticket, rollouts.places)
        if player.tile:
            purse += rollouts.landings(player.tile.space)
        if player.partner is not None and player.copied is None:
            purse += best_reward(game.players[player.partner], rollouts)
    return np.maximum(coins, 0)


class Piles:
    """The finish piles, turned over in each rollout. Each card has one colour, or one for each rollout."""

    def __init__(self, cards: Sequence[Card], colours: Sequence[Bytes | int], rollouts: Rollouts) -> None:
        self._cards, self._colours = cards, colours
        self.right_cards = {pile: np.zeros(len(rollouts), dtype=np.uint8) for pile in Pile}
        self._payouts: list[tuple[int, Coins]] = []
        for pile, right_cards in self.right_cards.items():
            answer = (rollouts.right(pile) * _RACERS).sum(axis=0, dtype=np.uint8)
            for card, colour in zip(cards, colours, strict=True):
                if card.pile is pile:
                    self._payouts.append((card.seat, card_payout(answer == colour, right_cards)))
                    right_cards += answer == colour

    def redo(self, rollouts: Rollouts) -> "Piles":
        return Piles(self._cards, self._colours, rollouts)

    def pay(self, coins: Coins) -> Coins:
        coins = coins.copy()
        for seat, payouts in self._payouts:
            np.maximum(coins[seat] + payouts, 0, out=coins[seat])
        return coins
