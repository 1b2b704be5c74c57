"""What each action is worth to one seat, against its rivals. Behind `hard`, the hints and the review."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bot.game.moves import Bet, Choice, Copy, PlaceTile, Shake
from bot.game.pieces import RACERS
from bot.game.rules import play
from bot.game.state import View
from bot.players.futures import Floats, sample
from bot.players.guessing import guess_piles
from bot.players.takings import Coins, after_leg, card_takings
from bot.players.tempo import Tempo

RACES = 1440
FEWEST_LANDINGS = 0.2
"""A tile on a space that is hit less often than this is not worth weighing."""
STILL_TIME = (0.0, 0.2, 0.55, 0.75, 0.85, 0.9)
"""By the rolls left in the race: the chance of still getting a card down later, knowing it to be right."""
PRIZE_KEPT = (0.45, 0.55, 0.65, 0.8, 1.0)
"""By the cards on a pile: the share of its next prize that will still be on offer then."""
LATER_TURN = 1.0
DENIAL = 1.0
DOUBT = (0.6, 1.1)
ROLL_BIAS = 0.0
TILE_BIAS = 0.0


class Appraisal:
    """Scores every action in the same sampled futures, so that their differences are more than noise.

    Worth is in coins gained on the rivals, next to letting the turn go by. With `to_win`, a coin counts for
    more in the futures where the finish is close, and against the rivals who are close.
    """

    def __init__(self, view: View, seat: int, rng: np.random.Generator, *, to_win: bool = False) -> None:
        self.view, self.seat, self._to_win = view, seat, to_win
        self.futures = sample(view, RACES, rng)
        if view.copying:
            return
        self.piles = guess_piles(view, self.futures, rng)
        self._doubt = DOUBT[0] + DOUBT[1] * np.sqrt(self.futures.rolls)
        leg = after_leg(view, self.futures)
        self._scores = self.piles.pay(leg)
        self._cards = self._scores - leg
        self._standing = self._value(self._scores)
        seats = np.eye(len(view.players), dtype=np.int32)[:, :, None]
        slopes = np.array([self._value(self._scores + coin) - self._standing for coin in seats])
        self._coin = slopes[seat]
        stakes = slopes / (self._coin - slopes.sum())
        stakes[seat] = 1
        self._tempo = Tempo(self.futures, stakes)
        self._tickets = self._tempo.tickets(self.futures)
        self._idle = self._tempo.after(replace(view, turn=(seat + 1) % len(view.players)), self._tickets)

    def ranked(self, options: Iterable[Choice]) -> list[tuple[Choice, float]]:
        """The options that are worth weighing, best first."""
        landings = self.futures.expected_landings()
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
                return ROLL_BIAS + self._tempo.after(self.view, self._tickets, rolling=True) - self._idle
            case Bet():
                return self._bet(choice)
        game, _ = play(self.view, choice)
        futures, tickets, cards, bias = self.futures, self._tickets, self._cards, 0.0
        if isinstance(choice, PlaceTile):
            futures = futures.with_tiles(game.tiles)
            tickets = self._tempo.tickets(futures)
            bias = TILE_BIAS
            if (futures.final_places != self.futures.final_places).any():
                leg = after_leg(game, futures)
                cards = self.piles.redo(futures).pay(leg) - leg
        gain = self._gain(after_leg(game, futures) + cards)
        return bias + gain + self._tempo.after(game, tickets) - self._idle

    def _bet(self, bet: Bet) -> float:
        """What the card gains now, less what holding it could still gain."""
        right = self.futures.right(bet.pile)[RACERS.index(bet.camel)]
        takings = card_takings(right, self.piles.right_cards[bet.pile])
        if takings.sum() < -0.5 * len(takings):
            return float(takings.mean())
        kept = PRIZE_KEPT[min(len(self.view.pile(bet.pile)), len(PRIZE_KEPT) - 1)]
        time = np.take(STILL_TIME, self.futures.rolls, mode="clip") * right
        later = time * np.maximum(takings * kept - LATER_TURN, 0)
        denied = DENIAL * time * takings * (1 - kept) / (len(self.view.players) - 1)
        now, held = self._scores.astype(float), self._scores.astype(float)
        now[self.seat] += takings + denied
        held[self.seat] += later
        return self._gain(now) - self._gain(held)

    def _gain(self, scores: Coins | Floats) -> float:
        return float((self._value(scores) - self._standing) / self._coin)

    def _value(self, scores: Coins | Floats) -> float:
        behind = scores - scores[self.seat]
        lead = -float(behind.sum()) / (behind.size - len(self.futures))
        if not self._to_win:
            return lead
        chance = 1 / np.exp(behind / self._doubt).sum(axis=0)
        return float(chance.mean()) + 0.002 * lead
