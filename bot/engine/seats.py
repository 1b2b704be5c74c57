"""People coming and going. Mid-race a seat keeps its turn, tickets and bets whoever plays it."""

from dataclasses import replace

from bot.engine import hosting, lobby
from bot.engine.errors import Refused, Stale
from bot.engine.limits import KNOCKS_PER_TABLE, MISSES_TO_AWAY
from bot.engine.table import Knock, Pause, Phase, Presence, Redraw, Seat, Stake, Table

FORGOTTEN = "Former player"


def show_up(table: Table, user: int, *, to_play: bool) -> Table:
    """Any press ends being away. Someone who chose to leave is seated again only by trying to play."""
    number = table.seat_of(user)
    if number is None or table.phase is not Phase.RACING:
        return table
    seat = table.seats[number]
    if seat.kicked or (seat.presence is Presence.LEFT and not to_play):
        return table
    table = table.with_seat(number, replace(seat, presence=Presence.HERE, misses=0))
    return replace(
        table, host=table.host or user, paused=None if table.paused is Pause.DESERTED else table.paused
    )


def miss(table: Table, number: int) -> Table:
    seat = table.seats[number]
    presence = Presence.AWAY if seat.misses + 1 >= MISSES_TO_AWAY else seat.presence
    return table.with_seat(number, replace(seat, misses=seat.misses + 1, presence=presence))


def join(table: Table, newcomer: Seat) -> Table:
    """Sit down in the lobby; mid-race, take one's own seat back or knock for a computer's."""
    assert newcomer.user is not None
    if table.phase is not Phase.RACING:
        return lobby.sit(table, newcomer)
    if table.seat_of(newcomer.user) is not None:
        if table.seats[table.require_seat(newcomer.user)].attended:
            raise Refused("You already have a seat in this game.")
        return show_up(table, newcomer.user, to_play=True)
    if not any(seat.level for seat in table.seats):
        raise Refused("This race has started and has no computer's seat to take. Join the rematch!")
    if newcomer.user in table.users:
        raise Refused("You have already asked for a seat in this race; it is up to the host.")
    if table.host is None:
        raise Refused(
            "Every player is away, so nobody can let you in. `/camel new` says when you can start afresh."
        )
    if len(table.latecomers) == KNOCKS_PER_TABLE:
        raise Refused(f"{KNOCKS_PER_TABLE} people are already waiting for the host's answer.")
    return replace(
        table, latecomers=(*table.latecomers, newcomer), notices=(*table.notices, Knock(newcomer.user))
    )


def answer_knock(table: Table, host: int, user: int, number: int | None) -> Table:
    """Give a latecomer this computer's seat, or with None turn them down."""
    table.require_host(host, "let a latecomer in")
    latecomer = next((seat for seat in table.latecomers if seat.user == user), None)
    if not latecomer:
        raise Stale("That request has already been answered.")
    if number is not None:
        if not table.seats[number].level:
            raise Refused("A person has taken that seat since. Pick another, or say no.")
        table = replace(table.with_seat(number, replace(latecomer, stake=Stake.OUT)), redraw=Redraw.POST)
    return _without_knock(table, user)


def leave(table: Table, user: int) -> Table:
    number = table.require_seat(user)
    if table.phase is Phase.LOBBY:
        return lobby.stand(table, number)
    if table.seats[number].presence is Presence.LEFT:
        raise Refused("You have already left. `/camel join` takes your seat back.")
    return table.with_seat(number, replace(table.seats[number], presence=Presence.LEFT))


def kick(table: Table, user: int, number: int, *, moderator: bool) -> Table:
    table.require_host(user, "remove a player (a moderator can too)", moderator=moderator)
    target = table.seats[number]
    if target.kicked:
        raise Refused("That player is already out of this game.")
    if target.user == user:
        raise Refused("To give up your own seat, use `/camel leave`.")
    if table.phase is Phase.LOBBY:
        return lobby.stand(table, number)
    if target.user is None:
        raise Refused("A computer already plays that seat, and a race keeps all of its seats.")
    # In the first leg the host could end the game anyway. A rival whom they remove has lost nothing yet.
    excused = target.attended and table.view().leg == 1
    table = table.with_seat(
        number, replace(target, kicked=True, stake=Stake.OUT if excused else target.stake)
    )
    if target.attended and table.seat_of(user) is not None and hosting.too_many_kicked(table):
        raise Refused(
            "In a rated game, removing half of the active players takes a moderator who isn't playing."
            " For someone absent, a turn clock brings in a stand-in: `/camel pace`."
        )
    return table


def forget(table: Table, user: int) -> Table:
    """Take a person's id and name out, and leave the game whole."""
    table = _without_knock(table, user)
    table = replace(
        table,
        host=None if table.host == user else table.host,
        end_votes=tuple(voter for voter in table.end_votes if voter != user),
    )
    number = table.seat_of(user)
    if number is None:
        return table
    if not table.game:
        return lobby.stand(table, number)
    # A new board, as the old one's picture may show the name.
    redraw = Redraw.POST if table.is_open else table.redraw
    nobody = Seat(FORGOTTEN, presence=Presence.LEFT, stake=table.seats[number].stake)
    return replace(table.with_seat(number, nobody), redraw=redraw)


def pass_host(table: Table) -> Table:
    """To the next person round the table who is here, if there is one."""
    after = 0 if table.host is None else table.seat_of(table.host) or 0
    others = (
        s.user for s in table.seats[after:] + table.seats[:after] if s.attended and s.user != table.host
    )
    return replace(table, host=next(others, None))


def _without_knock(table: Table, user: int) -> Table:
    return replace(
        table,
        latecomers=tuple(seat for seat in table.latecomers if seat.user != user),
        notices=tuple(notice for notice in table.notices if notice != Knock(user)),
    )
