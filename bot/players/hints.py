"""The odds of a position and the best few actions in it, each with a reason that a newcomer can follow."""

from dataclasses import dataclass
from functools import cached_property

from bot.game.legal import choices
from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import RACERS, Pile
from bot.game.rules import play
from bot.game.scoring import finish_prize
from bot.game.state import View
from bot.odds.leg import LegOdds, leg_odds
from bot.odds.race import RaceOdds, race_odds
from bot.players import reasons
from bot.players.appraisal import Appraisal
from bot.players.computer import rng_for_move
from bot.players.effects import Source, effects, later
from bot.players.payouts import best_reward, card_payout

MOST_HINTS = 3
RACES = 10_000


@dataclass(frozen=True, slots=True)
class Advice:
    """An action, what it is worth, and why. Coins are rounded to tenths, so that they add up as shown."""

    choice: Choice
    pays: float
    """What the action itself pays the player, on average."""
    reason: reasons.Reason
    effects: tuple[tuple[Source, float], ...]
    """What else it does, to the rivals or to later turns."""

    @property
    def worth(self) -> float:
        """Roughly the coins that it gains on the other players, counting what it leaves for them."""
        return round(self.pays + sum(coins for _, coins in self.effects), 1)


@dataclass(frozen=True, slots=True)
class Outlook:
    """A position's odds, and advice whose reasons quote those same odds."""

    leg: LegOdds
    race: RaceOdds
    advice: tuple[Advice, ...]
    """Best first, and empty unless the seat is awaited."""


def outlook(view: View, seat: int | None, *, with_advice: bool, seed: int = 0) -> Outlook:
    """Seeded by the position, so that asking twice gives one answer."""
    if with_advice and seat is not None and seat in view.awaited:
        adviser = Adviser(view, seat, seed)
        return Outlook(adviser.leg, adviser.race, adviser.best(MOST_HINTS))
    return Outlook(_leg_odds(view), _race_odds(view, seed), ())


class Adviser:
    """Weighs an awaited seat's actions in plain coins, and says why."""

    def __init__(self, view: View, seat: int, seed: int = 0) -> None:
        self._view, self._seat, self._seed = view, seat, seed
        self._appraisal = Appraisal(view, seat, rng_for_move(view, seed))

    @cached_property
    def leg(self) -> LegOdds:
        return _leg_odds(self._view)

    @cached_property
    def race(self) -> RaceOdds:
        return _race_odds(self._view, self._seed)

    @cached_property
    def ranked(self) -> list[tuple[Choice, float]]:
        """The actions that are worth weighing, with their worth, best first."""
        options = self._appraisal.shortlist(choices(self._view, self._seat))
        return sorted(((choice, self.worth(choice)) for choice in options), key=lambda pair: -pair[1])

    def best(self, count: int) -> tuple[Advice, ...]:
        """One tile and one partner at most, since the second best of either adds nothing."""
        distinct: dict[object, Choice] = {}
        for choice, _ in self.ranked:
            distinct.setdefault(type(choice) if isinstance(choice, PlaceTile | Partner) else choice, choice)
        found = map(self.advice, list(distinct.values())[:count])
        return tuple(sorted(found, key=lambda advice: -advice.worth))

    def worth(self, choice: Choice) -> float:
        return float(self.gain(choice) + later(self._appraisal, choice))

    def gain(self, choice: Choice) -> float:
        """Its worth without what it does to later turns."""
        return float(self._appraisal.gain(choice))

    def advice(self, choice: Choice) -> Advice:
        pays, reason = self._pays(choice)
        found = {} if isinstance(choice, Copy) else effects(self._appraisal, choice)
        shown = ((cause, round(float(coins), 1)) for cause, coins in found.items())
        return Advice(choice, round(pays, 1), reason, tuple(effect for effect in shown if effect[1]))

    def _pays(self, choice: Choice) -> tuple[float, reasons.Reason]:
        """What the action itself pays on average, and the figures that this follows from."""
        match choice:
            case TakeTicket(_, camel):
                ticket = self._view.top_ticket(camel)
                assert ticket
                first, second = self.leg.places[camel][:2]
                return self.leg.worth(ticket), reasons.LegChances(camel, ticket.value, first, second)
            case Bet():
                race = self._race_chance(choice)
                return race.chance * race.prize - (1 - race.chance), race
            case PlaceTile(_, space):
                tiles = play(self._view, choice)[0].tiles
                landings = self._appraisal.rollouts.with_tiles(tiles).landings(space)
                return float(landings.mean()), reasons.Landing(float((landings > 0).mean()))
            case Partner(_, partner):
                reward = float(best_reward(self._view.players[partner], self._appraisal.rollouts).mean())
                return reward, reasons.PartnersTicket(reward)
            case Shake():
                return 1, reasons.SureCoin()
            case Copy(_, coins):
                return coins, reasons.Reward(coins)

    def _race_chance(self, bet: Bet) -> reasons.RaceChance:
        chances = self.race.winner if bet.pile is Pile.WINNER else self.race.loser
        right = self._appraisal.rollouts.right(bet.pile)[RACERS.index(bet.camel)]
        prizes = card_payout(right, self._appraisal.piles.right_cards[bet.pile])[right]
        prize = round(float(prizes.mean()), 1) if prizes.size else finish_prize(0)
        return reasons.RaceChance(bet.camel, bet.pile, chances[bet.camel], prize)


def _leg_odds(view: View) -> LegOdds:
    return leg_odds(view.stacks, view.tiles, view.pyramid)


def _race_odds(view: View, seed: int) -> RaceOdds:
    return race_odds(view.stacks, view.tiles, view.pyramid, RACES, rng_for_move(view, seed))
