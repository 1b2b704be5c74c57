"""What tickets, tiles, partners and finish cards pay in each of many futures."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.game.movement import Bytes
from bot.game.pieces import MAX_PLAYERS, RACERS, Card, Pile, Ticket
from bot.game.scoring import finish_prize, ticket_pays
from bot.game.state import Game, Player
from bot.players.futures import Futures

Coins = NDArray[np.int32]
Right = NDArray[np.bool_]

_RACERS = np.arange(len(RACERS), dtype=np.uint8)[:, None]
_PRIZES = np.array([finish_prize(before) for before in range(MAX_PLAYERS * len(RACERS))], dtype=np.int32)


def ticket_takings(ticket: Ticket, places: Bytes) -> Coins:
    takings: Coins = pays_by_place(ticket.value).take(places[RACERS.index(ticket.camel)])
    return takings


@cache
def pays_by_place(value: int) -> Coins:
    return np.array([ticket_pays(value, place) for place in range(len(RACERS))], dtype=np.int32)


def best_reward(partner: Player, futures: Futures) -> Coins:
    """The most that could be copied from this partner."""
    best = np.full(len(futures), min(partner.pyramid_tickets, 1), dtype=np.int32)
    for ticket in partner.tickets:
        np.maximum(best, ticket_takings(ticket, futures.places), out=best)
    return best


def card_takings(right: Right, right_before: Bytes | int) -> Coins:
    takings: Coins = (_PRIZES.take(right_before) + 1) * right - 1
    return takings


def after_leg(game: Game, futures: Futures) -> Coins:
    """Each seat's coins once this leg is settled, if nothing more were taken in it."""
    coins = np.empty((len(game.players), len(futures)), dtype=np.int32)
    for purse, player in zip(coins, game.players, strict=True):
        purse[:] = player.coins + player.pyramid_tickets + (player.copied or 0)
        for ticket in player.tickets:
            purse += ticket_takings(ticket, futures.places)
        if player.tile:
            purse += futures.landings(player.tile.space)
        if player.partner is not None and player.copied is None:
            purse += best_reward(game.players[player.partner], futures)
    return np.maximum(coins, 0)


class Piles:
    """The finish piles, turned over in each future. Each card has one colour, or one for each future."""

    def __init__(self, cards: Sequence[Card], colours: Sequence[Bytes | int], futures: Futures) -> None:
        self._cards, self._colours = cards, colours
        self.right_cards = {pile: np.zeros(len(futures), dtype=np.uint8) for pile in Pile}
        self._takings: list[tuple[int, Coins]] = []
        for pile, right_cards in self.right_cards.items():
            answer = (futures.right(pile) * _RACERS).sum(axis=0, dtype=np.uint8)
            for card, colour in zip(cards, colours, strict=True):
                if card.pile is pile:
                    self._takings.append((card.seat, card_takings(answer == colour, right_cards)))
                    right_cards += answer == colour

    def redo(self, futures: Futures) -> "Piles":
        return Piles(self._cards, self._colours, futures)

    def pay(self, coins: Coins) -> Coins:
        coins = coins.copy()
        for seat, takings in self._takings:
            np.maximum(coins[seat] + takings, 0, out=coins[seat])
        return coins
