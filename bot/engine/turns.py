"""Moves at a table: the rules, plus what must be logged, told and answered for people."""

from dataclasses import replace
from random import Random

from bot.engine.errors import Refused, Stale
from bot.engine.table import CopyPrompt, Entry, Phase, Stake, Table
from bot.game import rules
from bot.game.events import Event, LegSettled, Partnered, RaceFinished
from bot.game.legal import require_partnerships
from bot.game.moves import Choice, Copy, Move
from bot.game.pieces import MAX_PLAYERS
from bot.game.scoring import rewards
from bot.storage.games import Played

RECAP_TRIES = 3


def on_turn(table: Table, user: int, moves_played: int | None = None) -> int:
    """The seat of a person who may take a turn now. A button passes the move count that it was made for."""
    game = table.require_race()
    seat = table.require_seat(user)
    table.require_access()
    if moves_played not in (None, game.moves_played):
        raise Stale("That turn has already been played. Use the newest board.")
    _require_running(table)
    if game.copying:
        raise Refused("The leg has ended: partners are choosing their rewards first.")
    if seat != game.turn:
        raise Refused("It isn't your turn yet. You'll be pinged when it is.")
    return seat


def copying(table: Table, user: int, leg: int | None) -> int:
    """The seat of a person who has a reward to choose in this leg."""
    game = table.require_race()
    seat = table.require_seat(user)
    table.require_access()
    require_partnerships(game)
    if leg not in (None, game.leg):
        raise Stale("That leg is already settled; its receipt shows what you got.")
    if seat not in game.copying:
        raise Refused("You have no reward left to choose in this leg.")
    _require_running(table)
    return seat


def play(table: Table, choice: Choice, rng: Random, *, by_owner: bool = True) -> Table:
    """Play a choice, and then the rewards that nobody needs to be asked about."""
    game = table.require_race()
    table = _apply(table, rules.resolve(game, choice, rng), by_owner=by_owner)
    if (mover := table.seats[choice.seat]).stake is Stake.UNASKED:
        table = table.with_seat(choice.seat, replace(mover, stake=Stake.IN if by_owner else Stake.OUT))
    if game.copying:
        return table
    for number in table.view().copying:
        seat = table.seats[number]
        if seat.attended and not seat.always_best:
            table = replace(table, notices=(*table.notices, CopyPrompt(number)))
        else:
            table = copy_best(table, number)
    return table


def copy_best(table: Table, seat: int) -> Table:
    return _apply(table, Copy(seat, rewards(table.require_race(), seat)[0]), by_owner=False)


def set_always_best(table: Table, user: int, on: bool) -> Table:
    number = table.require_seat(user)
    table = table.with_seat(number, replace(table.seats[number], always_best=on))
    return copy_best(table, number) if on and number in table.awaited and table.view().copying else table


def _apply(table: Table, move: Move, *, by_owner: bool) -> Table:
    before = table.require_race()
    game, events = rules.play(before, move)
    table = replace(table, game=game, unsaved=(*table.unsaved, Played(game.moves_played, move, by_owner)))
    if isinstance(move, Copy):
        table = replace(table, notices=tuple(n for n in table.notices if n != CopyPrompt(move.seat)))
    stand_in = not by_owner and not table.seats[move.seat].level
    for event in events:
        table = _note(table, event, before.leg, stand_in)
    return table


def _note(table: Table, event: Event, leg: int, stand_in: bool) -> Table:
    if isinstance(event, RaceFinished):
        return replace(table, phase=Phase.FINISHED, reveals=event.reveals, recap_tries=RECAP_TRIES)
    if isinstance(event, LegSettled):
        seats = tuple(
            replace(
                seat,
                tickets=seat.tickets + len(payout.tickets),
                tickets_paid=seat.tickets_paid + sum(paid > 0 for _, paid in payout.tickets),
            )
            for seat, payout in zip(table.seats, event.payouts, strict=True)
        )
        return replace(table, seats=seats, end_votes=(), notices=(*table.notices, event))
    if isinstance(event, Partnered):
        table = replace(table, notices=(*table.notices, event))
    # One round is the most that anyone can have missed.
    return replace(table, log=(*table.log, Entry(event, leg, stand_in))[-MAX_PLAYERS:])


def _require_running(table: Table) -> None:
    if table.paused:
        raise Refused("The game is paused. Any player can carry on with Resume or `/camel resume`.")
