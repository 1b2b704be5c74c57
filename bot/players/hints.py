"""The best few actions for a player, each with a reason that a newcomer can follow."""

from dataclasses import dataclass, replace

from bot.game.legal import choices
from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import RACERS, Pile
from bot.game.rules import play
from bot.game.state import View
from bot.odds.leg import leg_odds
from bot.players.appraisal import Appraisal
from bot.players.computer import thoughts
from bot.players.takings import after_leg, best_reward, card_takings
from bot.players.wording import percent

MOST_HINTS = 3
_NOTABLE = 0.3
"""The coins that a side effect must be worth to get a mention."""


@dataclass(frozen=True, slots=True)
class Advice:
    choice: Choice
    worth: float
    """Roughly the coins that it gains on the other players, counting what it leaves for them."""
    reason: str


def advise(view: View, seat: int, seed: int) -> tuple[Advice, ...]:
    """Best first, and empty unless the seat is awaited."""
    return Adviser(view, seat, seed).best(MOST_HINTS) if seat in view.awaited else ()


class Adviser(Appraisal):
    """An appraisal in plain coins, which can say why."""

    def __init__(self, view: View, seat: int, seed: int) -> None:
        super().__init__(view, seat, thoughts(view, seed))

    def best(self, count: int) -> tuple[Advice, ...]:
        """One tile and one partner at most, since the second best of either adds nothing."""
        distinct: dict[object, tuple[Choice, float]] = {}
        for choice, worth in self.ranked(choices(self.view, self.seat)):
            kind = type(choice) if isinstance(choice, PlaceTile | Partner) else choice
            distinct.setdefault(kind, (choice, worth))
        best = list(distinct.values())[:count]
        return tuple(Advice(choice, worth, self._reason(choice, worth)) for choice, worth in best)

    def _reason(self, choice: Choice, worth: float) -> str:
        view = self.view
        match choice:
            case TakeTicket(_, camel):
                first, second, *_ = leg_odds(view.stacks, view.tiles, view.pyramid).places[camel]
                if second > 0 and first == 0:
                    return f"Comes second in this leg {percent(second)} of the time, which pays 1"
                leads = f"Leads this leg {percent(first)} of the time"
                return f"{leads}, and is second {percent(second)}" if first < 0.5 and second > 0.1 else leads
            case Bet():
                return self._bet_reason(choice)
            case PlaceTile():
                return self._tile_reason(choice)
            case Partner(_, partner):
                reward = best_reward(view.players[partner], self.futures).mean()
                return f"Lets you copy their best ticket, worth about {reward:.1f} so far"
            case Shake():
                return (
                    "A sure coin, but the others act on the roll first"
                    if worth < 1 - _NOTABLE
                    else "A sure coin"
                )
            case Copy(_, reward):
                return "The bank pays it, so it costs your partner nothing" if reward else "Pays nothing"

    def _bet_reason(self, bet: Bet) -> str:
        right = self.futures.right(bet.pile)[RACERS.index(bet.camel)]
        ends = "Wins the race" if bet.pile is Pile.WINNER else "Finishes the race last"
        chance = f"{ends} about {percent(right.mean())} of the time"
        if not right.any():
            return chance
        prize = card_takings(right, self.piles.right_cards[bet.pile])[right].mean()
        return f"{chance}, and would pay about {prize:.0f}"

    def _tile_reason(self, tile: PlaceTile) -> str:
        futures = self.futures.with_tiles(play(self.view, tile)[0].tiles)
        hit = (futures.landings(tile.space) > 0).mean()
        pays = f"A camel lands there and pays you {percent(hit)} of the time"
        tickets = replace(
            self.view, players=tuple(replace(player, tile=None) for player in self.view.players)
        )
        change = (after_leg(tickets, futures) - after_leg(tickets, self.futures)).mean(axis=1)
        if change[tile.seat] > _NOTABLE:
            return f"{pays}, and it helps your tickets"
        return (
            f"{pays}, and it hurts the others' tickets"
            if change[tile.seat] - change.sum() > _NOTABLE
            else pays
        )
