"""The message in a channel that points to a game's thread."""

from bot.engine.table.state import TableView
from bot.i18n import _
from cogs.table import result
from cogs.transport.message import Message
from cogs.ui.names import escape, fitted, names_of


def invitation(host: str) -> Message:
    return Message(_("🐪 **{name}** has opened a game of Camel Up. Join in the thread!", name=escape(host)))


def outcome(table: TableView) -> Message:
    """What the invitation says once the game is over."""
    if not table.result:
        return Message(result.ending(table))
    return Message(fitted(lambda names: f"🐪 Camel Up: {result.headline(table, names)}", names_of(table)))
