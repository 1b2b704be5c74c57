"""What an action does besides paying its player, cause by cause, in coins gained on the average rival."""

from enum import Enum, auto

import numpy as np

from bot.game.moves import Bet, Choice, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import RACERS, ROLLS_PER_LEG, Pile
from bot.players.appraisal import Appraisal, Outcome
from bot.players.payouts import best_reward, ticket_payout
from bot.players.rollouts import Floats

_OUT_OF_DEBT = 100
"""More coins than a seat's finish cards can lose."""


class Source(Enum):
    """The first group changes what is held now, and the second what later turns can get."""

    OLD_TILE = auto()
    OWN_TICKETS = auto()
    RIVALS_TICKETS = auto()
    RIVALS_TILES = auto()
    FINISH_CARDS = auto()
    COPIES = auto()
    PARTNERS_COPY = auto()
    NO_DEBT = auto()

    TICKET_GONE = auto()
    CARD_GONE = auto()
    TILE_PLACED = auto()
    TILE_MOVED = auto()
    PARTNER_TAKEN = auto()
    DIE_SEEN = auto()
    LEG_ENDS = auto()
    RACE_ENDS = auto()


def effects(appraisal: Appraisal, choice: Choice) -> dict[Source, float]:
    """An action's side effects, which with what it pays add up to its worth. It must not be a copy."""
    view, seat, rollouts = appraisal.view, appraisal.seat, appraisal.rollouts
    in_later_turns = {_later_cause(appraisal, choice): later(appraisal, choice)}
    if isinstance(choice, Shake):
        return in_later_turns
    change = _incomes(appraisal.outcome(choice)) - _incomes(appraisal.idle)
    own, rivals = change[seat], -np.delete(change, seat, axis=0).mean(axis=0)
    tickets, tiles, copies, cards = range(4)
    found = {Source.PARTNERS_COPY: rivals[copies]}
    if isinstance(choice, PlaceTile):
        old = view.players[seat].tile
        found = {
            Source.OLD_TILE: -rollouts.expected_landings[old.space] if old else 0,
            Source.OWN_TICKETS: own[tickets],
            Source.RIVALS_TICKETS: rivals[tickets],
            Source.RIVALS_TILES: rivals[tiles],
            Source.FINISH_CARDS: own[cards] + rivals[cards],
            Source.COPIES: own[copies] + rivals[copies],
        }
    return found | {Source.NO_DEBT: appraisal.gain(choice) - own.sum() - rivals.sum()} | in_later_turns


def later(appraisal: Appraisal, choice: Choice) -> float:
    """What the action does to later turns, held within what the thing that it uses up could win.

    The fitted estimate can stray outside that, as for a finish card that is nearly sure to be wrong.
    """
    view, rollouts = appraisal.view, appraisal.rollouts
    estimate, rivals = appraisal.worth(choice) - appraisal.gain(choice), len(view.players) - 1
    match choice:
        case TakeTicket(_, camel) if ticket := view.top_ticket(camel):
            to_self = to_rivals = float(ticket_payout(ticket, rollouts.places).clip(0).mean())
        case Bet(_, pile, camel):
            prizes = {each: appraisal.piles.next_prizes(each)[RACERS.index(camel)] for each in Pile}
            to_self, to_rivals = sum(prizes.values()), prizes[pile]
        case PlaceTile(seat, space):
            old, landings = view.players[seat].tile, rollouts.expected_landings
            to_rivals = sum(landings.get(closed, 0) for closed in (space - 1, space, space + 1))
            to_self = landings[space] + (landings[old.space] if old else 0)
        case _:
            return estimate
    return min(max(estimate, -to_self), to_rivals / rivals)


def _later_cause(appraisal: Appraisal, choice: Choice) -> Source:
    match choice:
        case TakeTicket():
            return Source.TICKET_GONE
        case Bet():
            return Source.CARD_GONE
        case PlaceTile(seat):
            return Source.TILE_MOVED if appraisal.view.players[seat].tile else Source.TILE_PLACED
        case Partner():
            return Source.PARTNER_TAKEN
    if appraisal.rollouts.over_within[1] >= 0.5:
        return Source.RACE_ENDS
    return Source.LEG_ENDS if len(appraisal.view.runs) == ROLLS_PER_LEG - 1 else Source.DIE_SEEN


def _incomes(outcome: Outcome) -> Floats:
    """A row for each seat: what its tickets, tile, copy and finish cards pay on average, debts and all."""
    game, rollouts, piles, *_ = outcome
    purses = np.full((len(game.players), len(rollouts)), _OUT_OF_DEBT, dtype=np.int32)
    rows = [
        (
            sum(ticket_payout(ticket, rollouts.places).mean() for ticket in player.tickets),
            rollouts.expected_landings[player.tile.space] if player.tile else 0,
            0 if player.partner is None else best_reward(game.players[player.partner], rollouts).mean(),
            cards,
        )
        for player, cards in zip(game.players, (piles.pay(purses) - purses).mean(axis=1), strict=True)
    ]
    return np.array(rows)
