"""What tickets, tiles, partners and finish cards pay in each of many rollouts."""

from collections.abc import Sequence
from copy import copy
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.game.movement import Bytes
from bot.game.pieces import MAX_PLAYERS, RACERS, Card, Pile, Ticket, ticket_pays
from bot.game.scoring import finish_prize
from bot.game.state import Game, Player
from bot.players.rollouts import Rollouts

Coins = NDArray[np.int32]
Right = NDArray[np.bool_]

_PRIZES = np.array([finish_prize(before) for before in range(MAX_PLAYERS * len(RACERS))], dtype=np.int32)


def ticket_payout(ticket: Ticket, places: Bytes) -> Coins:
    payouts: Coins = _pays_by_place(ticket.value).take(places[RACERS.index(ticket.camel)])
    return payouts


@cache
def _pays_by_place(value: int) -> Coins:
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
        self._rollouts = rollouts
        self._cards: tuple[tuple[Card, Bytes | int, Coins], ...] = ()
        self.right_cards = {pile: np.zeros(len(rollouts), dtype=np.uint8) for pile in Pile}
        """How many of each pile's cards are right."""
        self._prizes: dict[Pile, list[float]] = {}
        for card, colour in zip(cards, colours, strict=True):
            self._add(card, colour)

    def with_card(self, card: Card, colour: int) -> "Piles":
        piles = copy(self)
        piles._add(card, colour)
        return piles

    def in_rollouts(self, rollouts: Rollouts) -> "Piles":
        """The same cards in other rollouts."""
        if rollouts.answers is self._rollouts.answers:
            return self
        return Piles([card for card, _, _ in self._cards], [colour for _, colour, _ in self._cards], rollouts)

    def next_prizes(self, pile: Pile) -> list[float]:
        """By racer, the average prize of one more card on this pile, counting 0 when it is wrong."""
        if pile not in self._prizes:
            self._prizes[pile] = self._rollouts.mean_by_answer(pile, _PRIZES.take(self.right_cards[pile]))
        return self._prizes[pile]

    def pay(self, coins: Coins) -> Coins:
        """The coins after both piles, the winner's first."""
        coins = coins.copy()
        for pile in Pile:
            for card, _, payout in self._cards:
                if card.pile is pile:
                    purse = coins[card.seat]
                    purse += payout
                    np.maximum(purse, 0, out=purse)
        return coins

    def _add(self, card: Card, colour: Bytes | int) -> None:
        """Changes nothing in place, since copies share their parts."""
        right, before = self._rollouts.answers[card.pile] == colour, self.right_cards[card.pile]
        self._cards += ((card, colour, card_payout(right, before)),)
        self.right_cards = self.right_cards | {card.pile: before + right}
        self._prizes = {pile: prizes for pile, prizes in self._prizes.items() if pile is not card.pile}
