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


@dataclass(frozen=True, slots=True)
class Advice:
    choice: Choice
    worth: float
    """Roughly the coins that it gains on the other players, counting what it leaves for them."""
    reason: str


def advise(view: View, seat: int, seed: int) -> tuple[Advice, ...]:
    """Best first, and empty unless the seat is awaited."""
    options = choices(view, seat)
    if view.copying or not options:
        copies = [choice for choice in options if isinstance(choice, Copy)][:MOST_HINTS]
        return tuple(Advice(copy, copy.reward, copy_reason(copy)) for copy in copies)
    appraisal = Appraisal(view, seat, thoughts(view, seed))
    distinct: dict[object, tuple[Choice, float]] = {}
    for choice, worth in appraisal.ranked(options):
        distinct.setdefault(
            type(choice) if isinstance(choice, PlaceTile | Partner) else choice, (choice, worth)
        )
    best = list(distinct.values())[:MOST_HINTS]
    return tuple(Advice(choice, worth, reason(view, choice, appraisal)) for choice, worth in best)


def copy_reason(copy: Copy) -> str:
    return "The bank pays it, so it costs your partner nothing" if copy.reward else "Pays nothing"


def reason(view: View, choice: Choice, appraisal: Appraisal) -> str:
    futures = appraisal.futures
    match choice:
        case TakeTicket(_, camel):
            first, second, *_ = leg_odds(view.stacks, view.tiles, view.pyramid).places[camel]
            leads = f"Leads this leg {percent(first)} of the time"
            return f"{leads}, and is second {percent(second)}" if first < 0.5 and second >= 0.1 else leads
        case Bet(_, pile, camel):
            right = futures.right(pile)[RACERS.index(camel)]
            ends = (
                f"{'Wins the race' if pile is Pile.WINNER else 'Finishes last'} about {percent(right.mean())}"
            )
            if not right.any():
                return f"{ends} of the time"
            prize = card_takings(right, appraisal.piles.right_cards[pile])[right].mean()
            return f"{ends} of the time, and would pay about {prize:.0f}"
        case PlaceTile():
            return _tile_reason(view, choice, appraisal)
        case Partner(_, partner):
            reward = best_reward(view.players[partner], futures).mean()
            return f"Lets you copy their best ticket, worth about {reward:.1f} so far"
        case Shake():
            telling = appraisal.worth(choice) < 0.5
            return "A sure coin, though it helps the next player choose" if telling else "A sure coin"
        case Copy():
            return copy_reason(choice)


def _tile_reason(view: View, tile: PlaceTile, appraisal: Appraisal) -> str:
    game, _ = play(view, tile)
    futures = appraisal.futures.with_tiles(game.tiles)
    hit = f"Camels land there {percent(futures.landings(tile.space).astype(bool).mean())} of the time, paying you"
    without_tile = view.with_player(tile.seat, replace(view.players[tile.seat], tile=None))
    change = (after_leg(without_tile, futures) - after_leg(without_tile, appraisal.futures)).mean(axis=1)
    if change[tile.seat] > 0.2:
        return f"{hit}, and it helps your tickets"
    return f"{hit}, and it hurts the others' tickets" if change.sum() - change[tile.seat] < -0.4 else hit
