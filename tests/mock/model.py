"""What there is in Discord: servers, channels, messages and interactions, and the JSON of each."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

TOKEN = "the.right.token"
APPLICATION, OWNER = 100, 500
DISCORD_EPOCH = 1420070400
TEXT, DM, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 11, 12
EPHEMERAL, LOADING, SILENT = 64, 128, 4096
INVITED = 309237763072
"""The permissions that the bot's invite asks for."""
VIEW_CHANNEL, SEND_MESSAGES, ATTACH_FILES, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 38
MANAGE_SERVER, MANAGE_MESSAGES, READ_HISTORY, CREATE_THREADS = 1 << 5, 1 << 13, 1 << 16, 1 << 35


def created_at(snowflake):
    return (snowflake >> 22) / 1000 + DISCORD_EPOCH


def iso(moment):
    return moment and datetime.fromtimestamp(moment, UTC).isoformat()


def user_json(user, name):
    return {
        "id": str(user),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user == APPLICATION,
    }


BOT = user_json(APPLICATION, "Dromedary")


def member_json(user, permissions=0):
    return {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": str(permissions)}


@dataclass(eq=False)
class Server:
    """A guild. Without `has_bot`, its commands were installed and no bot member was."""

    id: int
    has_bot: bool = True
    locale: str = "en-US"
    channels: list = field(default_factory=list)
    timed_out_until: float = 0
    departed: set = field(default_factory=set)
    """People who have left it."""

    def bot_json(self):
        return member_json(BOT) | {"communication_disabled_until": iso(self.timed_out_until or None)}

    def json(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(INVITED), "colors": {}}
        return {
            "id": str(self.id),
            "unavailable": False,
            "preferred_locale": self.locale,
            "roles": [everyone],
            "members": [self.bot_json()],
            "channels": [channel.json() for channel in self.channels if not channel.parent],
            "threads": [channel.json() for channel in self.channels if channel.parent and channel.has_bot],
        }


class Shown(NamedTuple):
    """A message as it was once posted or edited, without the bulk of its buttons."""

    at: float
    id: int
    edited: bool
    text: str
    turn: int | None
    alt: str | None
    files: list


@dataclass(eq=False)
class Channel:
    """A text channel, a thread or a DM, with all that stands in it."""

    id: int
    server: Server | None
    type: int = TEXT
    name: str = "camels"
    parent: "Channel | None" = None
    recipient: object = None
    has_bot: bool = True
    """False for a private thread that nobody has added the bot to."""
    archived: bool = False
    locked: bool = False
    denied: int = 0
    """Permissions that an overwrite takes from the bot."""
    stored: dict = field(default_factory=dict, repr=False)
    history: list = field(default_factory=list, repr=False)
    """Every version of the bot's public messages."""
    notifications: list = field(default_factory=list, repr=False)
    """Whom each post notified, in order."""
    board: "Message | None" = field(default=None, repr=False)
    """The newest lobby, board or result to have been posted or edited."""
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def permissions(self):
        return INVITED & ~(self.parent or self).denied

    @property
    def messages(self):
        """What everyone sees, oldest first."""
        return [message for message in list(self.stored.values()) if not message.private]

    def private_messages(self, person):
        return [
            message for message in list(self.stored.values()) if message.private and message.reader is person
        ]

    def said(self, pattern):
        return [message for message in self.messages if re.search(pattern, message.text)]

    async def until(self, condition):
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    def json(self):
        about = {"id": str(self.id), "type": self.type}
        if not self.server:
            return about | {"recipients": [self.recipient.json]}
        about |= {"guild_id": str(self.server.id), "name": self.name}
        if not self.parent:
            overwrite = {"id": str(APPLICATION), "type": 1, "allow": "0", "deny": str(self.denied)}
            return about | {"position": 0, "permission_overwrites": [overwrite] if self.denied else []}
        state = {"archived": self.archived, "locked": self.locked, "auto_archive_duration": 1440}
        about |= {"parent_id": str(self.parent.id), "owner_id": str(OWNER), "message_count": 0}
        about |= {"member_count": 1, "thread_metadata": state | {"archive_timestamp": iso(DISCORD_EPOCH)}}
        return about | (
            {"member": {"join_timestamp": iso(DISCORD_EPOCH), "flags": 0}} if self.has_bot else {}
        )


@dataclass(eq=False, slots=True)
class Message:
    """A message as it is now. One that was deleted can still be tapped, as on a phone that lags."""

    id: int
    channel: Channel = field(repr=False)
    author: dict = field(repr=False)
    text: str = ""
    components: list = field(default_factory=list, repr=False)
    attachments: list = field(default_factory=list, repr=False)
    flags: int = 0
    reply_to: int | None = None
    interaction: "Interaction | None" = field(default=None, repr=False)
    """The one through whose token it was posted."""
    notified: frozenset = frozenset()
    nonce: str | None = None

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def reader(self):
        return self.interaction and self.interaction.person

    @property
    def deleted(self):
        return self.id not in self.channel.stored

    @property
    def orphaned(self):
        """Discord heads it "Original message was deleted"."""
        return self.reply_to is not None and self.reply_to not in self.channel.stored

    @property
    def files(self):
        return [file["filename"] for file in self.attachments]

    @property
    def mentions(self):
        return [int(user) for user in re.findall(r"<@(\d+)>", self.text)]

    @property
    def controls(self):
        """The buttons and menus that can be used, by their verb."""
        found = defaultdict(list)
        for row in self.components:
            for control in row["components"]:
                if "custom_id" in control and not control.get("disabled"):
                    found[control["custom_id"].partition(":")[0]].append(control)
        return dict(found)

    @property
    def is_board(self):
        """A lobby, a race's board or its result. A board that has become a receipt is none."""
        return not self.private and bool({"menu", "record"} & self.controls.keys())

    @property
    def turn(self):
        """How many moves a race's board shows."""
        rolls = self.controls.get("roll")
        return int(rolls[0]["custom_id"].split(":")[2]) if rolls else None

    def json(self):
        about = {"id": str(self.id), "channel_id": str(self.channel.id), "author": self.author, "type": 0}
        about |= {"content": self.text, "flags": self.flags, "components": self.components}
        about |= {"attachments": self.attachments, "nonce": self.nonce}
        if self.channel.server:
            about["guild_id"] = str(self.channel.server.id)
        if self.interaction:
            about |= {"webhook_id": str(APPLICATION), "application_id": str(APPLICATION)}
        if self.reply_to:
            about["message_reference"] = {"message_id": str(self.reply_to), "channel_id": about["channel_id"]}
        return about


@dataclass(eq=False, slots=True)
class Interaction:
    """A command or a tap, and what came of it."""

    id: int
    person: object
    channel: Channel = field(repr=False)
    sent: float
    tapped: Message | None = None
    acknowledged: float | None = None
    """When the bot sent an acknowledgement that Discord took."""
    original: Message | None = None
    """What `@original` names: the message that was tapped, or else the response."""
    answer: Message | None = None
    """The private message that it last posted or edited."""
    choices: list | None = None

    @property
    def token(self):
        return f"token{self.id}"
