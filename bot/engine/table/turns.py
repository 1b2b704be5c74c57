"""Moves at a table: the rules, plus what must be logged and told."""

from dataclasses import replace
from random import Random

from bot.engine.refusals import Reason, Refused
from bot.engine.table.log import TurnLine
from bot.engine.table.notices import Receipt
from bot.engine.table.state import Phase, RaceResult, Table
from bot.game import legal, rules
from bot.game.events import LegSettled, Partnered, RaceFinished
from bot.game.moves import Choice, Copy, Move
from bot.game.scoring import rewards
from bot.storage.games import Played


def on_turn(table: Table, user: int, moves_played: int | None = None) -> int:
    """The seat of a person who may take a turn now. A button passes the move count that it was made for."""
    game, seat = table.require_race().game, table.require_seat(user)
    table.require_access()
    if moves_played not in (None, game.moves_played):
        raise Refused(Reason.TURN_OVER)
    _require_running(table)
    if game.copying:
        raise Refused(Reason.REWARDS_FIRST)
    if seat != game.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
    return seat


def copying(table: Table, user: int, leg: int | None) -> int:
    """The seat of a person who has a reward to choose in this leg."""
    game, seat = table.require_race().game, table.require_seat(user)
    table.require_access()
    legal.require_partnerships(game)
    if leg not in (None, game.leg):
        raise Refused(Reason.LEG_SETTLED)
    if seat not in game.copying:
        empty_handed = game.copying and game.players[seat].partner is not None and not rewards(game, seat)
        raise Refused(Reason.NOTHING_TO_COPY if empty_handed else Reason.NO_REWARD)
    _require_running(table)
    return seat


def play(table: Table, choice: Choice, rng: Random, *, by_owner: bool = True) -> Table:
    return _apply(table, rules.resolve(table.require_race().game, choice, rng), by_owner=by_owner)


def copy_best(table: Table, seat: int) -> Table:
    return _apply(table, Copy(seat, rewards(table.require_race().game, seat)[0]), by_owner=False)


def _apply(table: Table, move: Move, *, by_owner: bool) -> Table:
    race = table.require_race()
    game, events = rules.play(race.game, move)
    seat, played = table.seats[move.seat], Played(game.moves_played, move, by_owner)
    table = replace(table, race=replace(race, game=game), unsaved=(*table.unsaved, played))
    if not seat.level:
        if played.is_turn and not table.out_of_time:
            seat = seat.after_turn(by_owner=by_owner)
        table = table.with_seat(move.seat, replace(seat, moved=seat.moved or by_owner))
    for event in events:
        if isinstance(event, RaceFinished):
            table = replace(table, phase=Phase.FINISHED, result=RaceResult(event.reveals))
        elif isinstance(event, LegSettled):
            table = _settle(table, event)
        else:
            table = table.with_log_line(
                TurnLine.of(event, race.game, game, stand_in=not (by_owner or seat.level))
            )
            if isinstance(event, Partnered):
                table = table.with_notice(event)
    return table


def _settle(table: Table, leg: LegSettled) -> Table:
    race = table.require_race()
    seats = tuple(
        replace(
            seat,
            tickets=seat.tickets + len(payout.tickets),
            tickets_paid=seat.tickets_paid + sum(paid > 0 for _, paid in payout.tickets),
        )
        for seat, payout in zip(table.seats, leg.payouts, strict=True)
    )
    race = replace(race, leg_began=race.game.moves_played, last_paid=leg.gains)
    return replace(table, seats=seats, race=race, end_votes=()).with_notice(Receipt(leg, table.turns[-1]))


def _require_running(table: Table) -> None:
    table.require_time_left()
    if table.paused:
        raise Refused(Reason.PAUSED)
