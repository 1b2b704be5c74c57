"""Discord's own state, and the events that each change to it sends."""

from tests.mock.limits import Refusal
from tests.mock.model import BOT, DISCORD_EPOCH, DM, LOADING, SILENT, Channel, Message, Shown


class Store:
    """Its methods run on the mock's event loop."""

    def __init__(self, now):
        self.now, self.gateway = now, None
        self.servers, self.channels, self.people, self.interactions = {}, {}, {}, {}
        self.commands = []
        self._last_id = 0

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int((self.now() - DISCORD_EPOCH) * 1000) << 22)
        return self._last_id

    def add_channel(self, channel):
        self.channels[channel.id] = channel
        if channel.server:
            channel.server.channels.append(channel)
            self.announce(channel, "CREATE")
        return channel

    def announce(self, channel, change):
        if channel.server.has_bot and channel.has_bot:
            self.gateway.dispatch(f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}", channel.json())

    def dm_with(self, person):
        person.dm = person.dm or self.add_channel(Channel(self.snowflake(), None, DM, recipient=person))
        return person.dm

    def post(self, channel, body, *, author=BOT, interaction=None, reply_to=None):
        message = Message(self.snowflake(), channel, author, flags=body.get("flags") or 0)
        message.interaction, message.reply_to, message.nonce = interaction, reply_to, body.get("nonce")
        _fill(message, body)
        channel.stored[message.id] = message
        if not message.private and not message.flags & SILENT:
            message.notified = _notified(message, body.get("allowed_mentions"))
            channel.notifications += sorted(message.notified)
        self._publish(message, "MESSAGE_CREATE")
        return message

    def edit(self, message, body):
        message.flags &= ~LOADING
        _fill(message, body)
        self._publish(message, "MESSAGE_UPDATE")
        return message

    def delete(self, message):
        channel = message.channel
        del channel.stored[message.id]
        if not message.private and channel.server:
            ids = {"id": str(message.id), "channel_id": str(channel.id), "guild_id": str(channel.server.id)}
            self._dispatch(channel, "MESSAGE_DELETE", ids)
        channel.changed.set()

    def _publish(self, message, event):
        channel = message.channel
        if not message.private:
            if message.author is BOT:
                alt = next((file.get("description") for file in message.attachments), None)
                edited = event == "MESSAGE_UPDATE"
                channel.history.append(
                    Shown(self.now(), message.id, edited, message.text, message.turn, alt, message.files)
                )
                if message.is_board:
                    channel.board = message
            # Without the message content intent, a bot reads only its own messages.
            self._dispatch(
                channel, event, message.json() | ({} if message.author is BOT else {"content": ""})
            )
        channel.changed.set()

    def _dispatch(self, channel, event, data):
        if channel.server and channel.server.has_bot and channel.has_bot:
            self.gateway.dispatch(event, data)


def _fill(message, body):
    """A field that is left out stays as it is. An attachment is a new file, or the id of one to keep."""
    text = (body.get("content") or "") if "content" in body else message.text
    components = (body.get("components") or []) if "components" in body else message.components
    attachments = message.attachments
    if "attachments" in body:
        kept = {file["id"]: file for file in message.attachments}
        new = {"id": str(message.id), "size": 0, "url": "", "proxy_url": ""}
        attachments = [kept.get(str(file["id"])) or file | new for file in body["attachments"]]
    if not (text or components or attachments or body.get("embeds") or message.flags & LOADING):
        raise Refusal(400, 50006)
    message.text, message.components, message.attachments = text, components, attachments


def _notified(message, allowed):
    if recipient := message.channel.recipient:
        return frozenset({recipient.id})
    if allowed is None or "users" in allowed.get("parse", ()):
        return frozenset(message.mentions)
    return frozenset(message.mentions) & frozenset(map(int, allowed.get("users", ())))
