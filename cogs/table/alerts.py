"""Messages for the people who have to act on something."""

from discord import ButtonStyle

from bot.engine.delivery.state import TableView
from bot.engine.table.notices import Alert, SeatRequest, Subject
from bot.i18n import _, ngettext
from cogs.transport.message import Message
from cogs.ui import fmt, refusals
from cogs.ui.buttons import Verb, button
from cogs.ui.names import escape, names_of


def alert(table: TableView, notice: Alert) -> Message:
    pings = fmt.to_ping(notice.people)
    who = fmt.addressed(notice.people, pings)
    match notice.subject:
        case Subject.NEW_HOST if not table.game:
            text = _("🔑 {who} You are now the host. Press **Start** when everyone is in.", who=who)
        case Subject.NEW_HOST:
            text = _("🔑 {who} You are now the host. The pace and breaks are under **More…**", who=who)
        case Subject.READY:
            text = _("🔔 {who} There are enough players. Press **Start** when everyone is in.", who=who)
        case Subject.STARTED:
            text = _("🏁 {who} The race has started by itself. Good luck!", who=who)
        case Subject.ADMITTED:
            text = _("👋 {who} You’re in: the seat is yours, with its coins and bets.", who=who)
        case Subject.TURNED_DOWN:
            text = ngettext(
                "🚪 {who} There is no seat for you this time. Join the next race!",
                "🚪 {who} There are no seats for you this time. Join the next race!",
                len(notice.people),
                who=who,
            )
        case Subject.AWAY:
            text = _(
                "💤 {who} A stand-in plays for you, with no more pings. Tap the board to return.", who=who
            )
        case Subject.FINISHED:
            text = _("🏁 {who} The race is over.", who=who)
        case Subject.REMOVED:
            text = _("🚫 {who} You were removed from this game.", who=who)
        case Subject.REMATCH:
            text = ngettext(
                "🔁 {who} You have a seat in the rematch. Press **Leave** if you’d rather not.",
                "🔁 {who} You each have a seat in the rematch. Press **Leave** if you’d rather not.",
                len(notice.people),
                who=who,
            )
    return Message(text, pings=pings)


def seat_request(table: TableView, request: SeatRequest) -> Message:
    user = request.user
    name, names = next(seat.name for seat in table.latecomers if seat.user == user), names_of(table)
    seats = [
        button(
            _("{name}’s seat", name=names[number]),
            Verb.ADMIT,
            table.id,
            user,
            number,
            style=ButtonStyle.success,
        )
        for number, seat in enumerate(table.seats)
        if seat.level
    ]
    host = [seat for seat in table.seats if seat.user and seat.user == table.host]
    pings = fmt.to_ping(host) if request.ping else []
    asks = _(
        "**{name}** would like to take over a computer’s seat, with its coins and bets.", name=escape(name)
    )
    return Message(
        fmt.sentences("🚪", fmt.addressed(host, pings), asks),
        [seats[:4], seats[4:], [button(_("Not this time"), Verb.ADMIT, table.id, user)]],
        pings=pings,
    )


def blocked(table: TableView) -> Message:
    assert table.failures
    return Message(
        fmt.sentences(
            _("⏸️ Your Camel Up game in {channel} is paused.", channel=fmt.link_to(table.place)),
            refusals.obstacle(table.failures.obstacle),
            _("Nothing is lost. It carries on once that is fixed; `/camel board` there tries at once."),
        )
    )
