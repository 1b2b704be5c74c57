"""What each action is worth to one seat, against its rivals. Behind `hard`, the hints and the review."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bot.game.moves import Bet, Choice, Copy, PlaceTile, Shake
from bot.game.pieces import RACERS
from bot.game.rules import play
from bot.game.state import Game, View
from bot.players.guessing import guess_piles
from bot.players.lookahead import features
from bot.players.payouts import Coins, Piles, after_leg
from bot.players.rollouts import Floats, Rollouts, sample
from bot.players.utility import lead
from bot.players.weights import Weights, load

RACES = 2880
"""Twice the orders that a leg's dice can come in."""
FEWEST_LANDINGS, LEAST_CHANCE = 0.12, 0.03
"""A tile that is hit less often, or a finish card that is right less often, is not worth weighing."""


class Outcome(NamedTuple):
    """Where an action leaves a seat."""

    game: Game
    rollouts: Rollouts
    piles: Piles
    scores: Coins
    """Everyone's final coins in each rollout, if only the dice moved from here on."""
    features: Floats
    later: float
    """The coins that the seat can expect to gain on its rivals in later turns, judged from the features."""


class Appraisal:
    """Tries every action in the same rollouts, so that their differences are more than noise.

    Worth is in coins gained on the average rival, next to letting the turn go by. It has two parts: what the
    action pays, and what it does to later turns, such as the tickets it leaves or the card it uses up.
    """

    def __init__(
        self,
        view: View,
        seat: int,
        rng: np.random.Generator,
        races: int | Rollouts = RACES,
        weights: Weights | None = None,
    ) -> None:
        self.view, self.seat, self._weights = view, seat, weights or load()
        self.rollouts = races if isinstance(races, Rollouts) else sample(view, races, rng)
        self.piles = guess_piles(view, self.rollouts, self._weights.sharpness, rng)
        self._leg = after_leg(view, self.rollouts)
        self._scores = self.piles.pay(self._leg)
        self._lead = lead(self._scores, seat)
        self._outcomes: dict[Choice, Outcome] = {}

    def ranked(self, options: Iterable[Choice]) -> list[tuple[Choice, float]]:
        """The options that are worth weighing, with their worth, best first."""
        return sorted(
            ((choice, self.worth(choice)) for choice in self.shortlist(options)), key=lambda pair: -pair[1]
        )

    def shortlist(self, options: Iterable[Choice]) -> list[Choice]:
        """The options that are worth weighing."""
        return [choice for choice in options if not self._hopeless(choice)]

    def worth(self, choice: Choice) -> float:
        if isinstance(choice, Copy):
            return choice.reward
        return self.gain(choice) + self.outcome(choice).later - self.idle.later

    def gain(self, choice: Choice) -> float:
        """The part of its worth that the action itself pays."""
        if isinstance(choice, Copy):
            return choice.reward
        return lead(self.outcome(choice).scores, self.seat) - self._lead

    @cached_property
    def idle(self) -> Outcome:
        """The outcome of letting the turn go by."""
        return self._outcome(self.view, self._scores, self.rollouts, self.piles)

    def outcome(self, choice: Choice) -> Outcome:
        """Where an action leaves the game. It must not be a copy."""
        if choice not in self._outcomes:
            self._outcomes[choice] = self._try(choice)
        return self._outcomes[choice]

    def _try(self, choice: Choice) -> Outcome:
        rollouts, piles = self.rollouts, self.piles
        if isinstance(choice, Shake):
            scores = self._scores.copy()
            scores[self.seat] += 1
            return self._outcome(self.view, scores, rollouts, piles, rolling=True)
        game, _ = play(self.view, choice)
        if isinstance(choice, Bet):
            piles = piles.with_card(game.cards[-1], RACERS.index(choice.camel))
            return self._outcome(game, piles.pay(self._leg), rollouts, piles)
        if isinstance(choice, PlaceTile):
            rollouts = rollouts.with_tiles(game.tiles)
            piles = piles.in_rollouts(rollouts)
        return self._outcome(game, piles.pay(after_leg(game, rollouts)), rollouts, piles)

    def _outcome(
        self, game: Game, scores: Coins, rollouts: Rollouts, piles: Piles, *, rolling: bool = False
    ) -> Outcome:
        numbers = np.array(features(game, self.seat, rollouts, piles, rolling=rolling))
        return Outcome(game, rollouts, piles, scores, numbers, float(self._weights.network(numbers)))

    def _hopeless(self, choice: Choice) -> bool:
        match choice:
            case PlaceTile(_, space):
                return self.rollouts.expected_landings[space] < FEWEST_LANDINGS
            case Bet(_, pile, camel):
                return self.rollouts.race_chances[pile][RACERS.index(camel)] < LEAST_CHANCE
        return False
