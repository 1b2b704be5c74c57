"""What one person sees, as data for the page to draw."""

from functools import lru_cache
from io import BytesIO

import discord
from PIL import Image
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Channel, Message
from simcord.enums import InteractionType, MessageType

from bot.demo.autoplay import Autoplay, awaited, join_id
from bot.demo.commands import Spec
from bot.demo.guild import Guild
from bot.demo.markdown import local_address, to_html
from bot.i18n import language_name, languages

FILES = "/files"
DM_TOPIC = "The bot writes here about partners and paused games. /camel-me and /camel-learn work here too."
LOADING = discord.MessageFlags.loading.flag


class Screens:
    """Builds each person's screen, and remembers what they have read and dismissed."""

    def __init__(self, guild: Guild, autoplay: Autoplay) -> None:
        self._guild, self._simulator, self._autoplay = guild, guild.simulator, autoplay
        self._read_to: dict[tuple[int, int], int] = {}
        self._dismissed: set[int] = set()
        # A screen is built again after every change, and most of it is as it was.
        self._html = lru_cache(2000)(lambda text: to_html(text, self._name))
        self._size = lru_cache(2000)(self._measure)

    def dismiss(self, message: Message) -> None:
        self._dismissed.add(message.id)
        self._simulator.changed()

    def look(self, person: int, channel: Channel) -> Spec:
        """Build a person's screen in a channel, and mark the channel as read."""
        messages = self._visible(person, channel)
        self._read_to[person, channel.id] = channel.last_message_id or 0
        dms = self._simulator.get_dm_channel(person)
        topic = DM_TOPIC if channel is dms else channel.topic
        waited_for = {other for message in messages for other in awaited(message)}
        return {
            "me": self._name(person),
            "channel": {"id": str(channel.id), "title": self._title(channel), "topic": topic},
            "channels": [self._listed(person, other) for other in (*self._guild.channels(), dms)],
            "people": [
                {"name": name, "automatic": other in self._autoplay.people, "awaited": other in waited_for}
                for name, other in self._guild.people.items()
            ],
            "joinable": any(map(join_id, messages)),
            "skipped": self._simulator.clock.elapsed,
            "language": self._guild.language,
            "languages": {code: language_name(code) for code in languages()},
            "messages": [self._message(person, message) for message in messages],
        }

    def _visible(self, person: int, channel: Channel) -> list[Message]:
        return [
            message
            for message in self._simulator.messages.get(channel.id, {}).values()
            if message.visible_to(person) and message.id not in self._dismissed
        ]

    def _listed(self, person: int, channel: Channel) -> Spec:
        read_to = self._read_to.get((person, channel.id), 0)
        news = [m for m in self._visible(person, channel) if m.id > read_to and not m.is_ephemeral]
        return {
            "id": str(channel.id),
            "title": self._title(channel),
            "kind": "thread" if channel.is_thread else "channel" if channel.guild_id else "dm",
            "news": bool(news),
            "pings": sum(self._pinged(person, message) for message in news),
        }

    def _message(self, person: int, message: Message) -> Spec:
        author = self._simulator.get_user(message.author_id)
        text = message.content
        if message.type == MessageType.THREAD_CREATED and message.system_metadata:
            text = f"-# Started a thread: <#{message.system_metadata.channel_id}>"
        elif message.flags & LOADING:
            text = f"-# {author.name} is thinking…"
        return {
            "id": str(message.id),
            "author": author.name,
            "bot": author.bot,
            "time": message.timestamp,
            "reply": self._reply_header(message),
            "html": self._html(text),
            "files": [self._file(file) for file in message.attachments],
            "rows": [list(map(_control, row.get("components", ()))) for row in message.components],
            "private": message.is_ephemeral,
            "mentioned": person in message.ping_user_ids,
            "pinged": self._pinged(person, message),
        }

    def _reply_header(self, message: Message) -> Spec | None:
        """The line above a reply. On Discord, answers to taps and follow-ups are replies too."""
        original = int(message.reference["message_id"]) if message.reference else None
        if message.interaction_metadata:
            interaction = self._simulator.interactions[int(message.interaction_metadata["id"])]
            first = message.id == interaction.message_id
            if first and interaction.type == InteractionType.APPLICATION_COMMAND:
                return {"text": f"{self._name(interaction.user_id)} used /{interaction.command_name}"}
            original = interaction.source_message_id if first else interaction.message_id
        if original is None:
            return None
        if replied := self._simulator.messages[message.channel_id].get(original):
            if replied.is_ephemeral and not message.is_ephemeral:
                return {"text": "Message could not be loaded"}
            start = replied.content.strip().partition("\n")[0]
            return {"html": self._html(start), "address": f"#{message.channel_id}/{original}"}
        return {"text": "Original message was deleted"}

    def _file(self, file: Spec) -> Spec:
        return {
            "name": file["filename"],
            "address": FILES + file["url"].removeprefix(CDN_BASE),
            "alt": file["description"],
            "size": self._size(file["url"]) if file["content_type"].startswith("image/") else None,
        }

    def _measure(self, url: str) -> tuple[int, int]:
        """A picture's size, so that the page can keep room for it before it has loaded."""
        return Image.open(BytesIO(self._simulator.cdn.get(url) or b"")).size

    def _pinged(self, person: int, message: Message) -> bool:
        return person in self._simulator.pinged.get(message.id, ())

    def _title(self, channel: Channel) -> str:
        if not channel.guild_id:
            return f"@{self._simulator.bot_user.name}"
        return str(channel.name) if channel.is_thread else f"#{channel.name}"

    def _name(self, snowflake: int) -> str | None:
        named = self._simulator.users.get(snowflake) or self._simulator.channels.get(snowflake)
        return named.name if named else None


def _control(control: Spec) -> Spec:
    return control | {"url": local_address(control["url"])} if "url" in control else control
