"""Tables as plain values, changed as the engine changes them but with no bot, clock or database."""

from dataclasses import replace

import pytest

from bot.engine.limits import Pace
from bot.engine.refusals import Refused
from bot.engine.table import lobby, turns
from bot.engine.table.after_change import after_change
from bot.engine.table.notices import Alert
from bot.engine.table.seat import Person, Seat
from bot.engine.table.state import Options, Place, Table, Timers
from bot.game.moves import Partner, Shake, TakeTicket
from bot.game.pieces import Camel
from bot.players.levels import Level
from tests.cogs.playing import QUIET_LEG, SPREAD
from tests.game.positions import stacks
from tests.sim import NAMES, Dice

ADA, BO, CY, DI = range(1, 5)
"""User ids. Ada is host, and they sit in this order."""
STRANGER = 99
PLACE = Place(server=1, channel=2)


def person(user, **traits):
    return Person(user, NAMES[user - 1] if user <= len(NAMES) else f"User {user}", server=1, **traits)


def after(table, change, *args, by=None, now=0, **options):
    """The table once this change, and all that follows from it, is made."""
    return after_change(table, change(table, *args, **options), now, by)


def does(table, user, change, *args, **options):
    return after(table, change, user, *args, by=user, **options)


def refusal(change, *args, **options):
    with pytest.raises(Refused) as refused:
        change(*args, **options)
    return refused.value.reason


def in_lobby(people=3, computers=0, *, pace=Pace.LIVE, **options):
    """`people` is how many, or their ids."""
    users = range(1, people + 1) if isinstance(people, int) else people
    seats = tuple(Seat.of(person(user)) for user in users)
    options = Options(pace, **options)
    table = Table(1, PLACE, options, seats, seats[0].user if options.hosted else None, Timers(0, 0))
    for _ in range(computers):
        table = does(table, ADA, lobby.add_computer, Level.EASY)
    return table


def racing(people=3, computers=0, *, start=SPREAD, **options):
    table = after(in_lobby(people, computers, **options), lobby.begin_race, Dice())
    game = replace(table.game, stacks=stacks(start))
    return replace(table, race=replace(table.race, start=game.stacks, game=game))


def move(table, choice, *, by_owner=True, die=None):
    dice = Dice()
    if die:
        dice.load(die)
    by = table.seats[choice.seat].user if by_owner else None
    return after(table, turns.play, choice, dice, by_owner=by_owner, by=by)


def ticket(table, camel, **options):
    return move(table, TakeTicket(table.game.turn, Camel(camel)), **options)


def rolled(table, *dice, **options):
    for die in dice:
        table = move(table, Shake(table.game.turn), die=die, **options)
    return table


def in_second_leg(people=3, **options):
    return rolled(racing(people, **options), *QUIET_LEG)


def choosing_rewards(**options):
    """A leg has just ended. Ada may copy Bo's 5, and Bo Ada's 1."""
    return rolled(ticket(move(racing(6, **options), Partner(0, 1)), "red"), *QUIET_LEG)


def notices(table, kind):
    return [notice for notice in table.notices.values() if isinstance(notice, kind)]


def alerted(table, subject):
    return [seat.user for alert in notices(table, Alert) if alert.subject is subject for seat in alert.people]
