"""The message in a channel that points to a game's thread."""

from bot.engine.table.state import TableView
from bot.i18n import _
from cogs.messages import result
from cogs.names import escape, fitted, names_of
from cogs.transport.message import Message


def invitation(host: str) -> Message:
    return Message(_("🐪 **{name}** has opened a game of Camel Up. Join in the thread!", name=escape(host)))


def outcome(table: TableView) -> Message:
    """What the invitation says once the game is over."""
    if not table.result:
        return Message(result.ending(table))
    return Message(fitted(lambda names: f"🐪 Camel Up: {result.headline(table, names)}", names_of(table)))
