"""The message in a channel that points to a game's thread."""

from bot.engine.delivery.state import TableView
from bot.i18n import _
from cogs.table import result
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.names import escape, fitted, names_of


def starter(host: str) -> Message:
    return Message(_("🐪 **{name}** has opened a game of Camel Up. Join in the thread!", name=escape(host)))


def outcome(table: TableView) -> Message:
    """What the starter says once the game is over."""
    where = _("🐪 The game in {thread}:", thread=f"<#{table.place.channel}>")
    if not table.result:
        return Message(fmt.sentences(where, result.ending(table)))
    return Message(fitted(lambda names: fmt.sentences(where, result.headline(table, names)), names_of(table)))
