"""Guessing face-down colours from how the race looked when each card was played."""

from functools import lru_cache
from itertools import permutations

import numpy as np

from bot.game.movement import Bytes
from bot.game.pieces import RACERS, Camel, Card, Die, Pile
from bot.game.state import View
from bot.odds.race import RaceOdds, race_odds
from bot.players.payouts import Piles
from bot.players.rollouts import Floats, Rollouts

_RACES = 600
_SENSE = 4
"""How surely players back the favourite: twice the chance makes a colour 2⁴ times as likely to be played."""
_WHIM = 0.02
"""Keeps a bluff or a slip possible."""


def guess_piles(view: View, rollouts: Rollouts, rng: np.random.Generator) -> Piles:
    """Deal each hidden card a likely colour in each rollout. Nobody plays one colour twice."""
    colours: dict[int, Bytes] = {}
    for seat in sorted({card.seat for card in view.cards}):
        cards = {number: card for number, card in enumerate(view.cards) if card.seat == seat}
        deals = np.array(list(permutations(range(len(RACERS)), len(cards))), dtype=np.uint8).T
        chances = np.prod([_appeal(card)[deal] for card, deal in zip(cards.values(), deals, strict=True)], 0)
        dealt = rng.multinomial(len(rollouts), chances / chances.sum())
        order = rng.permutation(np.arange(len(dealt)).repeat(dealt))
        colours |= dict(zip(cards, deals.take(order, axis=1), strict=True))
    return Piles(view.cards, [colours[number] for number in range(len(view.cards))], rollouts)


def _appeal(card: Card) -> Floats:
    if card.camel:
        return np.array([float(camel is card.camel) for camel in RACERS])
    if not card.stacks:
        return np.ones(len(RACERS))
    odds = _odds_then(tuple(sorted(card.stacks.items())), card.pyramid)
    chances = odds.winner if card.pile is Pile.WINNER else odds.loser
    return np.array([(chances[camel] + _WHIM) ** _SENSE for camel in RACERS])


@lru_cache(maxsize=4096)
def _odds_then(stacks: tuple[tuple[int, tuple[Camel, ...]], ...], pyramid: tuple[Die, ...]) -> RaceOdds:
    return race_odds(dict(stacks), {}, pyramid, _RACES, np.random.default_rng(0))
