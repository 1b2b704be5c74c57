"""Guessing face-down colours from how the race looked when each card was played."""

from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from bot.game.movement import Bytes
from bot.game.pieces import RACERS, Camel, Card, Die, Pile
from bot.game.state import View
from bot.odds.race import RaceOdds, race_odds
from bot.players.payouts import Piles
from bot.players.rollouts import Floats, Rollouts

_RACES = 600
_LEAST_CHANCE = 0.02
"""Added to every chance, so that a bluff or a slip stays possible."""


def guess_piles(view: View, rollouts: Rollouts, sharpness: float, rng: np.random.Generator) -> Piles:
    """Deal each hidden card a likely colour in each rollout. Nobody plays one colour twice.

    A colour is played in proportion to its chance at the time, raised to the power `sharpness`.
    """
    colours: dict[int, Bytes | int] = {
        number: RACERS.index(card.camel) for number, card in enumerate(view.cards) if card.camel
    }
    for seat in sorted({card.seat for card in view.cards if not card.camel}):
        cards = {number: card for number, card in enumerate(view.cards) if card.seat == seat}
        deals = _deals(len(cards))
        chances = [chances_when_played(card)[deal] for card, deal in zip(cards.values(), deals, strict=True)]
        likelihoods = np.prod(chances, axis=0) ** sharpness
        dealt = rng.multinomial(len(rollouts), likelihoods / likelihoods.sum())
        order = rng.permutation(np.arange(len(dealt)).repeat(dealt))
        colours |= dict(zip(cards, deals.take(order, axis=1), strict=True))
    return Piles(view.cards, [colours[number] for number in range(len(view.cards))], rollouts)


def chances_when_played(card: Card) -> Floats:
    """Each colour's chance of being right, as the card's player saw it."""
    if not card.stacks:
        return np.ones(len(RACERS))
    odds = _odds_then(tuple(sorted(card.stacks.items())), card.pyramid)
    chances = odds.winner if card.pile is Pile.WINNER else odds.loser
    return np.array([chances[camel] + _LEAST_CHANCE for camel in RACERS])


@cache
def _deals(cards: int) -> Bytes:
    """A column for each way to give so many cards different colours."""
    return np.array(list(permutations(range(len(RACERS)), cards)), dtype=np.uint8).T


@lru_cache(maxsize=4096)
def _odds_then(stacks: tuple[tuple[int, tuple[Camel, ...]], ...], pyramid: tuple[Die, ...]) -> RaceOdds:
    return race_odds(dict(stacks), {}, pyramid, _RACES, np.random.default_rng(0))
