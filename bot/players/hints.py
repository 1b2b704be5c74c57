"""The odds of a position and the best few actions in it, each with a reason that a newcomer can follow."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.game.legal import choices
from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import RACERS, Pile
from bot.game.scoring import finish_prize
from bot.game.state import View
from bot.odds.leg import LegOdds, leg_odds
from bot.odds.race import RaceOdds, race_odds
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
    chance: float = 1
    """That a ticket's camel leads the leg, that a finish card is right, or that a tile is landed on."""
    prize: float = 0
    """What a ticket or a finish card then pays."""
    second: float = 0
    """The chance that a ticket's camel is second."""
    effects: tuple[tuple[Source, float], ...] = ()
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
        """The best actions, with one tile and one partner at most, as the second of either adds nothing."""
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
        direct = self._direct(choice)
        found = {} if isinstance(choice, Copy) else effects(self._appraisal, choice)
        shown = ((cause, round(float(coins), 1)) for cause, coins in found.items())
        return replace(direct, pays=round(direct.pays, 1), effects=tuple(each for each in shown if each[1]))

    def _direct(self, choice: Choice) -> Advice:
        """What the action itself pays on average, and the figures that this follows from."""
        rollouts = self._appraisal.rollouts
        match choice:
            case TakeTicket(_, camel):
                ticket = self._view.top_ticket(camel)
                assert ticket
                first, second = self.leg.places[camel][:2]
                return Advice(choice, self.leg.worth(ticket), first, ticket.value, second)
            case Bet(_, pile, camel):
                chance = (self.race.winner if pile is Pile.WINNER else self.race.loser)[camel]
                right = rollouts.right(pile)[RACERS.index(camel)]
                prizes = card_payout(right, self._appraisal.piles.right_cards[pile])[right]
                prize = round(float(prizes.mean()), 1) if prizes.size else finish_prize(0)
                return Advice(choice, chance * prize - (1 - chance), chance, prize)
            case PlaceTile(_, space):
                landings = self._appraisal.outcome(choice).rollouts.landings(space)
                return Advice(choice, float(landings.mean()), float((landings > 0).mean()))
            case Partner(_, partner):
                return Advice(choice, float(best_reward(self._view.players[partner], rollouts).mean()))
            case Shake():
                return Advice(choice, 1)
            case Copy(_, coins):
                return Advice(choice, coins)


def _leg_odds(view: View) -> LegOdds:
    return leg_odds(view.stacks, view.tiles, view.pyramid)


def _race_odds(view: View, seed: int) -> RaceOdds:
    return race_odds(view.stacks, view.tiles, view.pyramid, RACES, rng_for_move(view, seed))
