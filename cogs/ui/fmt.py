"""Labels and layout that several messages share."""

from collections.abc import Callable, Collection, Sequence

from bot.engine.delivery.state import TableView
from bot.engine.limits import TIMINGS, Pace
from bot.engine.table.seat import Presence, Seat
from bot.engine.table.state import Place
from bot.game.pieces import Camel
from bot.game.state import Player, View
from bot.i18n import _, duration, listed, ngettext, paragraph, pgettext
from bot.players.levels import Level
from bot.wording.names import seat_label
from bot.wording.pieces import camel_mark, camel_name
from cogs.ui.names import NAME_WIDTHS, escaped, fits
from rendering.names import can_draw

SQUARES = dict(zip(Camel, "🟥🟦🟩🟨🟪⬜⬛", strict=True))


def camel(colour: Camel) -> str:
    return f"{SQUARES[colour]} {camel_name(colour)}"


def marked_square(colour: Camel) -> str:
    return f"{SQUARES[colour]}{camel_mark(colour)}"


def coins(count: int) -> str:
    return ngettext("{count} coin", "{count} coins", count)


def games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def some_of(named: Sequence[str], total: int) -> str:
    """As in "Ada, Bo and 3 others"."""
    rest = total - len(named)
    # Translators: the last item in a list of people, as in "Ada, Bo and 3 others".
    return listed([*named, ngettext("{count} other", "{count} others", rest)] if rest else named)


def champions(named: Sequence[str], total: int, score: int) -> str:
    who = some_of(named, total)
    if total == 1:
        return _("👑 Last month’s champion: {name}, with {points}.", name=who, points=points(score))
    return _("👑 Last month’s champions: {names}, with {points} each.", names=who, points=points(score))


def list_of_games(heading: str, rows: Sequence[str]) -> str:
    """List as many games as fit a message, and say how many are left out."""

    def text(hidden: int) -> str:
        rest = ngettext("…and {count} more game.", "…and {count} more games.", hidden) if hidden else None
        return lines(heading, *rows[: len(rows) - hidden], rest)

    return next(filter(fits, map(text, range(len(rows) + 1))))


def lines(*parts: str | None) -> str:
    """Put the parts one under the other, leaving out None."""
    return "\n".join(part for part in parts if part is not None)


def sentences(*parts: str | None) -> str:
    return paragraph(part for part in parts if part)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def tickets(player: Player, name: Callable[[Camel], str] = camel_name) -> list[str]:
    """Each colour once: "Red 5+3"."""
    colours = dict.fromkeys(ticket.camel for ticket in player.tickets)
    return [f"{name(c)} {'+'.join(str(t.value) for t in player.tickets if t.camel is c)}" for c in colours]


def holdings(view: View, seat: int, names: Sequence[str]) -> list[str | None]:
    """The items of a player's line that follow their coins."""
    player, cards = view.players[seat], sum(card.seat == seat for card in view.cards)
    return [
        " ".join(tickets(player, marked_square)) or None,
        f"🎲 +{player.pyramid_tickets}" if player.pyramid_tickets else None,
        None if player.partner is None else f"🤝 {names[player.partner]}",
        f"🃏 {cards}" if cards else None,
    ]


def rolls(count: int) -> str:
    # Translators: an item on a receipt. Each roll pays one coin.
    return ngettext("{count} roll +{count}", "{count} rolls +{count}", count)


def level_name(level: Level) -> str:
    return {
        Level.EASY: pgettext("computer level", "easy"),
        Level.MEDIUM: pgettext("computer level", "medium"),
        Level.HARD: pgettext("computer level", "hard"),
    }[level]


def pace_name(pace: Pace) -> str:
    return {
        Pace.QUICK: pgettext("pace", "Quick"),
        Pace.LIVE: pgettext("pace", "Live"),
        Pace.SLOW: pgettext("pace", "Slow"),
        Pace.OFF: pgettext("pace", "Off"),
    }[pace]


def turn_time(pace: Pace) -> str:
    turn = TIMINGS[pace].turn
    return _("{time} a turn", time=duration(turn)) if turn else _("no turn clock")


def pace(chosen: Pace) -> str:
    # Translators: such as "Pace: Live (90 seconds a turn)".
    return _("Pace: {name} ({clock})", name=pace_name(chosen), clock=turn_time(chosen))


def how_tickets_pay() -> str:
    return _("Tap a colour for its ticket. It pays its number if 1st when the leg ends, 1 if 2nd, else −1.")


def odds(on: bool) -> str:
    return _("Odds are on") if on else _("Odds are off")


def as_pictured(table: TableView, seat: int, name: str) -> str:
    """A name, with the label that the pictures use instead if they can't draw it."""
    return name if not table.game or can_draw(table.seats[seat].name) else f"{name} ({seat_label(seat)})"


def marked(table: TableView, seat: int, name: str) -> str:
    """A name, with who really plays the seat."""
    who, name = table.seats[seat], as_pictured(table, seat, name)
    if who.level:
        return f"{name} 🤖 {level_name(who.level)}"
    match who.presence:
        case Presence.AWAY:
            return _("{name} 💤 away", name=name)
        case Presence.LEFT:
            return _("{name} 🚪 left", name=name)
        case Presence.REMOVED:
            return _("{name} 🚫 removed", name=name)
    # Translators: it must suit anyone, so a verb or a phrase may do better than a noun.
    return _("{name} (host)", name=name) if who.user == table.host else name


def mentions(users: list[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def addressed(seats: Sequence[Seat], pings: Collection[int]) -> str:
    """Mention people. Those who aren't pinged are named too, or a large server may show a raw id."""
    names = escaped([seat.name for seat in seats], NAME_WIDTHS[2] if len(seats) > 1 else NAME_WIDTHS[0])
    return " ".join(
        f"<@{seat.user}>" if seat.user in pings else f"{name} (<@{seat.user}>)"
        for seat, name in zip(seats, names, strict=True)
        if seat.user
    )


def to_ping(seats: Sequence[Seat]) -> list[int]:
    return [seat.user for seat in seats if seat.user and seat.preferences.pings]


def timestamp(unix_time: float) -> str:
    """A time that Discord shows in the reader's language, as in "in 2 minutes"."""
    return f"<t:{round(unix_time)}:R>"


def link_to(place: Place, message: int | None = None) -> str:
    channel = f"https://discord.com/channels/{place.server}/{place.channel}"
    return f"{channel}/{message}" if message else channel
