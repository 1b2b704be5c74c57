"""People coming and going. Mid-race a seat keeps its turn, tickets and bets whoever plays it."""

from dataclasses import replace

from bot.engine.limits import LATECOMERS_PER_TABLE, MISSES_TO_AWAY
from bot.engine.refusals import Reason, Refused
from bot.engine.table import lobby
from bot.engine.table.log import SeatEvent, SeatLine
from bot.engine.table.notices import Alert, SeatRequest, Subject
from bot.engine.table.seat import Person, Predecessor, Presence, Seat
from bot.engine.table.state import Phase, Table

FORGOTTEN = "Former player"
"""As records have it. Messages say it in their own language."""


def show_up(table: Table, person: Person) -> Table:
    """Bring a person's seat up to date after any press, and end their being away."""
    number = table.seat_of(person.user)
    if number is None or not table.is_open:
        return table
    seat = table.seats[number]
    name = person.name if person.server == table.place.server else seat.name  # A DM knows no nickname.
    seat = replace(seat, name=name, language=person.language, preferences=person.preferences)
    if seat.presence in (Presence.HERE, Presence.AWAY):
        seat = replace(seat, presence=Presence.HERE, misses=0)
    return table.with_seat(number, seat)


def come_back(table: Table, user: int) -> Table:
    """Seat someone again who left, and asks at the table. With no host, whoever runs it decides that."""
    back = reseat(table, user)
    if back != table:
        table.require_hosted(Reason.ALREADY_LEFT)
    return back


def reseat(table: Table, user: int) -> Table:
    number = table.seat_of(user)
    if number is None or not table.is_open or table.seats[number].presence is not Presence.LEFT:
        return table
    table = table.with_seat(number, replace(table.seats[number], presence=Presence.HERE, misses=0))
    return logged(table, number, SeatEvent.RETURNED)


def miss(table: Table, number: int) -> Table:
    seat = replace(table.seats[number], misses=table.seats[number].misses + 1)
    table = table.with_seat(number, seat)
    return mark_away(table, number) if seat.misses >= MISSES_TO_AWAY else table


def mark_away(table: Table, number: int) -> Table:
    """Have a stand-in play a seat without waiting, and tell its owner so."""
    seat = table.seats[number]
    table = table.with_seat(number, replace(seat, presence=Presence.AWAY))
    return table.with_notice(Alert(Subject.AWAY, (seat,)))


def join(table: Table, person: Person) -> Table:
    """Sit down in the lobby; mid-race, take one's own seat back or ask for a computer's."""
    table.require_open()
    table.require_not_removed(person.user)
    table.require_time_left()
    if table.phase is Phase.LOBBY:
        return lobby.sit(table, Seat.of(person))
    number = table.seat_of(person.user)
    if number is not None and (table.options.hosted or table.seats[number].playing):
        return come_back(table, person.user)
    if not any(seat.level for seat in table.seats):
        raise Refused(Reason.NO_SEAT_TO_TAKE)
    if table.host is None:
        raise Refused(Reason.NOBODY_TO_ASK)
    requests = (notice for notice in table.notices.values() if isinstance(notice, SeatRequest))
    earlier = next((request for request in requests if request.user == person.user), None)
    if not earlier and len(table.latecomers) == LATECOMERS_PER_TABLE:
        raise Refused(Reason.TOO_MANY_WAITING)
    return ask_host(table, Seat.of(person), ping=not earlier or earlier.move < table.view().moves_played)


def ask_host(table: Table, latecomer: Seat, *, ping: bool = True) -> Table:
    """The request takes the place of any earlier one."""
    assert latecomer.user
    request = SeatRequest(latecomer.user, table.view().moves_played, ping)
    table = _without_request(table, latecomer.user).with_notice(request)
    return replace(table, latecomers=(*table.latecomers, latecomer))


def turn_down_all(table: Table) -> Table:
    if not table.latecomers:
        return table
    return replace(table.with_notice(Alert(Subject.TURNED_DOWN, table.latecomers)), latecomers=())


def answer_request(table: Table, host: int, user: int, number: int | None) -> Table:
    """Give a latecomer this computer's seat, or with None turn them down."""
    latecomer = next((seat for seat in table.latecomers if seat.user == user), None)
    if not latecomer:
        raise Refused(Reason.REQUEST_CLOSED)
    table.require_host(host)
    table = _without_request(table, user)
    if number is None:
        return table.with_notice(Alert(Subject.TURNED_DOWN, (latecomer,)))
    if not table.seats[number].level:
        raise Refused(Reason.SEAT_TAKEN)
    predecessor = Predecessor(table.seats[number].name, table.view().moves_played)
    table = table.with_seat(number, replace(latecomer, from_start=False, predecessor=predecessor))
    table = logged(table, number, SeatEvent.TOOK_OVER).with_notice(Alert(Subject.ADMITTED, (latecomer,)))
    return table if any(seat.level for seat in table.seats) else turn_down_all(table)


def leave(table: Table, user: int) -> Table:
    """Give up a seat, or withdraw a request for one."""
    if any(seat.user == user for seat in table.latecomers):
        return _without_request(table, user)
    number = table.require_seat(user)
    if table.seats[number].presence is Presence.LEFT:
        raise Refused(Reason.ALREADY_LEFT)
    return _vacate(logged(table, number, SeatEvent.LEFT), number, Presence.LEFT)


def remove(table: Table, number: int, *, by_player: bool) -> Table:
    """Take a seat from its owner for good. `hosting.kick` says who may."""
    seat = table.seats[number]
    table = table.with_seat(number, replace(seat, ousted=by_player))
    if seat.user is not None:
        table = logged(table, number, SeatEvent.REMOVED)
        if table.phase is Phase.LOBBY:
            table = replace(table, barred=(*table.barred, seat.user))
    return _vacate(table, number, Presence.REMOVED)


def forget(table: Table, user: int) -> Table:
    """Take a person's id and name out, and leave the game whole."""
    table = _without_request(table, user)
    notices = {
        number: replace(notice, people=tuple(seat for seat in notice.people if seat.user != user))
        if isinstance(notice, Alert)
        else notice
        for number, notice in table.notices.items()
    }
    table = replace(
        table,
        host=None if table.host == user else table.host,
        end_votes=tuple(voter for voter in table.end_votes if voter != user),
        barred=tuple(barred for barred in table.barred if barred != user),
        log=tuple(line for line in table.log if not (isinstance(line, SeatLine) and line.user == user)),
        notices=notices,
    ).without_notices(lambda n, notice: isinstance(notice, Alert) and not notice.people)
    number = table.seat_of(user)
    if number is None:
        return table
    if not table.game:
        return lobby.stand(table, number)
    seat = table.seats[number]
    nobody = Seat(FORGOTTEN, presence=Presence.LEFT, from_start=seat.from_start, moved=seat.moved)
    nobody = replace(nobody, turns=seat.turns, stood_in=seat.stood_in, ousted=seat.ousted)
    return table.with_seat(number, replace(nobody, predecessor=seat.predecessor))


def logged(table: Table, number: int, event: SeatEvent) -> Table:
    seat = table.seats[number]
    assert seat.user is not None
    return table.with_log_line(
        SeatLine(event, seat.user, seat.name, table.game.moves_played if table.game else None)
    )


def _vacate(table: Table, number: int, presence: Presence) -> Table:
    if table.phase is Phase.LOBBY:
        return lobby.stand(table, number)
    return table.with_seat(number, replace(table.seats[number], presence=presence))


def _without_request(table: Table, user: int) -> Table:
    table = table.without_notices(lambda n, notice: isinstance(notice, SeatRequest) and notice.user == user)
    return replace(table, latecomers=tuple(seat for seat in table.latecomers if seat.user != user))
