"""What each action is worth to one seat, against its rivals. Behind `hard`, the hints and the review."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from bot.game.moves import Bet, Choice, Copy, PlaceTile, Shake
from bot.game.pieces import RACERS, Pile
from bot.game.rules import play
from bot.game.state import View
from bot.players.guessing import guess_piles
from bot.players.lookahead import Lookahead, Offers
from bot.players.payouts import after_leg, card_payout
from bot.players.rollouts import Floats, sample
from bot.players.utility import Utility

RACES = 2880
"""Twice the orders that a leg's dice can come in."""
FEWEST_LANDINGS = 0.12
"""A tile on a space that is hit less often than this is not worth weighing."""
PRIZE_KEPT = (0.4, 0.3, 0.27, 0.5, 0.8)
"""By the cards on a pile: the share of a right card's prize that can be had by waiting until it is clear."""
OTHER_PILE = 5.0
"""What a card could fetch on the other pile, should its camel end up there instead."""
ROLLS_TO_WAIT = 0.75
"""Per player. With about this many rolls to go, the race may well end before a held card is played."""
EDGE = 4.0
"""The coins that it expects to gain on its rivals in the turns to come, while the race has long to run."""
TEMPTING, DENIAL = 1.6, 0.5
"""A rival would play a card worth more than the first. Getting in first denies them the second's share."""


class Appraisal:
    """Scores every action in the same sampled rollouts, so that their differences are more than noise.

    Worth is in coins gained on the rivals, next to letting the turn go by.
    """

    def __init__(self, view: View, seat: int, rng: np.random.Generator, *, to_win: bool = False) -> None:
        self.view, self.seat = view, seat
        self.rollouts = sample(view, RACES, rng)
        self.piles = guess_piles(view, self.rollouts, rng)
        leg = after_leg(view, self.rollouts)
        scores = self.piles.pay(leg)
        self._cards = scores - leg
        self._utility = Utility(scores, seat, self.rollouts.rolls if to_win else None, EDGE * self._time)

    def ranked(self, options: Iterable[Choice]) -> list[tuple[Choice, float]]:
        """The options that are worth weighing, best first."""
        landings = self.rollouts.expected_landings()
        weighed = [
            (choice, self.worth(choice))
            for choice in options
            if not isinstance(choice, PlaceTile) or landings[choice.space] >= FEWEST_LANDINGS
        ]
        return sorted(weighed, key=lambda pair: -pair[1])

    def worth(self, choice: Choice) -> float:
        match choice:
            case Copy(_, reward):
                return reward
            case Shake():
                return 1 + self._lookahead.after_roll(self.view, self._offers) - self._idle
            case Bet():
                return self._bet(choice)
        game, _ = play(self.view, choice)
        if isinstance(choice, PlaceTile):
            rollouts = self.rollouts.with_tiles(game.tiles)
            offers, scores = self._lookahead.offers(rollouts), after_leg(game, rollouts)
            same_finish = np.array_equal(rollouts.final_places, self.rollouts.final_places)
            scores = scores + self._cards if same_finish else self.piles.redo(rollouts).pay(scores)
        else:
            offers, scores = self._offers, after_leg(game, self.rollouts) + self._cards
        return self._utility.gain(scores) + self._lookahead.after(game, offers) - self._idle

    def gain(self, choice: Choice) -> float:
        """The part of its worth that the action itself pays. The rest is its effect on later turns."""
        match choice:
            case Copy(_, reward):
                return reward
            case Shake():
                return 1
            case Bet(_, pile, camel):
                right = self.rollouts.right(pile)[RACERS.index(camel)]
                return self._utility.own_gain(card_payout(right, self.piles.right_cards[pile]))
        game, _ = play(self.view, choice)
        rollouts = self.rollouts.with_tiles(game.tiles) if isinstance(choice, PlaceTile) else self.rollouts
        return self._utility.gain(self.piles.redo(rollouts).pay(after_leg(game, rollouts)))

    def _bet(self, bet: Bet) -> float:
        """What the card gains now, less what it could still gain if it stayed in hand."""
        racer = RACERS.index(bet.camel)
        right = self.rollouts.right(bet.pile)[racer]
        payouts = card_payout(right, self.piles.right_cards[bet.pile])
        played = len(self.view.pile(bet.pile))
        kept = PRIZE_KEPT[min(played, len(PRIZE_KEPT) - 1)]
        other_pile = self.rollouts.right(Pile.LOSER if bet.pile is Pile.WINNER else Pile.WINNER)[racer]
        held = self._time * (kept * payouts * right + OTHER_PILE * other_pile)
        to_a_rival = card_payout(right, played).sum() / len(right)
        return self._utility.own_gain(payouts - held) + DENIAL * max(0, float(to_a_rival) - TEMPTING)

    @cached_property
    def _time(self) -> Floats:
        """In each rollout: near 1 while many turns are still to come, and near 0 at the line."""
        time: Floats = 1 - np.exp((0.5 - self.rollouts.rolls) / (ROLLS_TO_WAIT * len(self.view.players)))
        return time

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self.rollouts, self._utility.stakes)

    @cached_property
    def _offers(self) -> Offers:
        return self._lookahead.offers(self.rollouts)

    @cached_property
    def _idle(self) -> float:
        """The worth of what would follow if the turn went by."""
        return self._lookahead.after(
            replace(self.view, turn=(self.seat + 1) % len(self.view.players)), self._offers
        )
