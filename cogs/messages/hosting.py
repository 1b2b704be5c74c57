"""Messages about running a table: its menu, latecomers, ending it, and being shut out."""

from discord import ButtonStyle, SelectOption

from bot.engine.limits import Pace
from bot.engine.lobby import odds_on
from bot.engine.table import Phase, Table
from cogs.buttons import Item, Verb, button, cancel, menu
from cogs.messages import words
from cogs.names import escape
from cogs.post import Post
from cogs.seating import handle


def table_menu(table: Table, user: int, *, moderator: bool) -> Post:
    """Everything that has no place on the board, as far as this person may do it."""
    game, seat, host = table.id, table.seat_of(user), user == table.host
    playing = seat is not None and table.seats[seat].attended
    own = [button("Leave", Verb.LEAVE, game) if playing else button("Join", Verb.JOIN, game)]
    own.append(button("Repost board", Verb.BOARD, game))
    if host and table.running:
        own.append(button("Pause", Verb.PAUSE, game))
    if host and table.phase is Phase.LOBBY:
        own.append(
            button(
                f"Turn odds {'off' if odds_on(table) else 'on'}", Verb.ALLOW_ODDS, game, not odds_on(table)
            )
        )
    if seat is not None or moderator:
        own.append(button("End game", Verb.END_CHECK, game, style=ButtonStyle.danger))
    rows: list[list[Item]] = [own]
    if host:
        paces = (SelectOption(label=pace.title(), value=pace, description=words.pace(pace)) for pace in Pace)
        rows.append([menu("Change the pace…", paces, Verb.PACE, game)])
    removable = [SelectOption(label=table.names[n], value=handle(table, n)) for n in table.removable_by(user)]
    if (host or moderator) and removable:
        rows.append([menu("Remove a player…", removable, Verb.KICK, game)])
    return Post(f"**Game {game}** · {table.options.pace} pace, {words.pace(table.options.pace)}", rows)


def knock(table: Table, user: int) -> Post:
    name = next(seat.name for seat in table.latecomers if seat.user == user)
    seats = [
        button(f"{table.names[number]}’s seat", Verb.ADMIT, table.id, user, number, style=ButtonStyle.success)
        for number, seat in enumerate(table.seats)
        if seat.level
    ]
    host = f"<@{table.host}>" if table.host else "Host:"
    return Post(
        f"🚪 {host} **{escape(name)}** would like to take over a computer’s seat, with its coins and bets.",
        [seats[:4], seats[4:], [button("Not this time", Verb.ADMIT, table.id, user)]],
        pings=[table.host] if table.host else [],
    )


def end_check(table: Table, *, outright: bool) -> Post:
    if outright:
        text, label = (
            "**End this game for everyone?** It can’t be resumed, and counts for nobody.",
            "End the game",
        )
    else:
        text, label = (
            "**Vote to end this game?** It is rated, so most of its players must agree.",
            "Vote to end",
        )
    return Post(text, [[button(label, Verb.END, table.id, style=ButtonStyle.danger), cancel("Keep playing")]])


def shut_out(table: Table) -> Post:
    assert table.trouble
    return Post(
        f"⏸️ Your Camel Up game in {words.channel_link(table)} is paused, because {table.trouble.cause}."
        " Nothing is lost. It carries on once that is fixed; `/camel board` there tries at once."
    )
