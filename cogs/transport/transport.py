"""The parts of the transport that outlive one press."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.client import CamelBot
from cogs.transport.history import ChannelHistory
from cogs.transport.messenger import Messenger
from cogs.transport.private import PrivateMessages
from cogs.transport.throttle import Throttle


class Transport(commands.Cog):
    """Holds them for each `Context`, and keeps the channels' history up to date."""

    def __init__(self, bot: CamelBot) -> None:
        self.history = ChannelHistory()
        self.messenger = Messenger(bot, self.history)
        self.private = PrivateMessages(bot.tasks)
        self.throttle = Throttle()
        self.redirects: list[Callable[..., Awaitable[bool]]] = []
        """Each is given a `Context` and its `Refused`, and says whether it has given a better answer."""
        self._bot = bot

    @classmethod
    def of(cls, bot: CamelBot) -> "Transport":
        transport = bot.get_cog(cls.__name__)
        assert isinstance(transport, cls)
        return transport

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.history.add(message, own=message.author == self._bot.user)
