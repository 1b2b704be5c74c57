"""Private panels for running a table: its menu, removing a player, and ending it."""

from discord import ButtonStyle, SelectOption

from bot.engine.limits import Pace
from bot.engine.table import hosting
from bot.engine.table.seat import Presence
from bot.engine.table.state import Phase, TableView
from bot.i18n import _, pgettext
from cogs.buttons import Item, Verb, button, cancel, menu
from cogs.messages import words
from cogs.names import escape, names_of
from cogs.seating import handle
from cogs.transport.message import Message


def table_menu(table: TableView, user: int, *, moderator: bool) -> Message:
    """Everything that has no place on the board, as far as this person may do it."""
    game, seat, host = table.id, table.seat_of(user), user == table.host
    if any(latecomer.user == user for latecomer in table.latecomers):
        own = [button(_("Withdraw my request"), Verb.LEAVE, game)]
    elif seat is not None and table.seats[seat].playing:
        own = [button(_("Leave"), Verb.LEAVE, game)]
    elif user in table.barred or (seat is not None and table.seats[seat].presence is Presence.REMOVED):
        own = []
    else:
        own = [button(_("Join"), Verb.JOIN, game)]
    own.append(button(_("Repost board"), Verb.BOARD, game))
    if host and table.running:
        own.append(button(pgettext("button", "Pause"), Verb.PAUSE, game))
    if host and table.phase is Phase.LOBBY:
        label = _("Turn odds off") if table.odds else _("Turn odds on")
        own.append(button(label, Verb.ALLOW_ODDS, game, not table.odds))
    if hosting.may_end(table, user, moderator=moderator):
        own.append(button(_("End game"), Verb.END_CHECK, game, style=ButtonStyle.danger))
    rows: list[list[Item]] = [own]
    if host:
        paces = (
            SelectOption(label=words.pace_name(p), value=p, description=words.turn_time(p)) for p in Pace
        )
        rows.append([menu(_("Change the pace…"), paces, Verb.PACE, game)])
    if removable := hosting.removable_by(table, user, moderator=moderator):
        players = (SelectOption(label=names_of(table)[n], value=handle(table, n)) for n in removable)
        rows.append([menu(_("Remove a player…"), players, Verb.KICK, game)])
    return Message(words.dotted(_("**Game {number}**", number=game), words.pace(table.options.pace)), rows)


def kick_check(table: TableView, seat: int) -> Message:
    name = names_of(table)[seat]
    text = words.sentences(
        _("**Remove {name}?**", name=escape(name)),
        _("They can’t come back to this game.") if table.seats[seat].user else None,
    )
    remove = button(
        _("Remove {name}", name=name), Verb.REMOVE, table.id, handle(table, seat), style=ButtonStyle.danger
    )
    return Message(text, [[remove, cancel()]])


def end_check(table: TableView, *, outright: bool) -> Message:
    if not table.options.hosted:
        text = words.sentences(
            _("**End this race?** It can’t be resumed, and is not rated. The cup goes on."),
            _("As it is in its first leg, it is void, and nobody here earns cup points.")
            if table.view().leg == 1
            else _("Those who played it earn cup points by their coins as they stand."),
        )
    elif outright:
        text = _("**End this game for everyone?** It can’t be resumed, and counts for nobody.")
    else:
        text = _("**Vote to end this game?** It is rated, so most of those still playing must agree.")
    end = button(
        _("End the game") if outright else _("Vote to end"), Verb.END, table.id, style=ButtonStyle.danger
    )
    return Message(text, [[end, cancel(_("Keep playing"))]])
