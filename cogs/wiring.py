"""Puts the bot together: the transport, the engine that shows its tables through it, and the cogs."""

import discord

from bot.client import CamelBot
from bot.engine.engine import Engine
from cogs.commands.admin import AdminCommands
from cogs.commands.camel import CamelCommands
from cogs.commands.help import HelpCommand
from cogs.commands.learn import LearnCommands
from cogs.commands.me import MeCommands
from cogs.cups.actions import redirect
from cogs.cups.commands import CupCommands
from cogs.cups.events import CupEvents
from cogs.events import ServerEvents
from cogs.greeter import Greeter
from cogs.learning.services import Learning
from cogs.taps import Taps
from cogs.transport.context import on_command_error
from cogs.transport.presenter import DiscordPresenter
from cogs.transport.transport import Transport
from rendering.board import warm_up


async def setup(bot: CamelBot) -> None:
    transport = Transport(bot)
    bot.engine = Engine(
        bot.db,
        DiscordPresenter(transport.messenger, transport.history, bot.budget, bot.crowd),
        bot.workers,
        bot.tasks,
        unix_time=lambda: discord.utils.utcnow().timestamp(),
        rng=bot.rng,
        computer_delay=bot.settings.camelup_computer_delay,
    )
    await bot.engine.open()
    bot.on_close.push_async_callback(bot.engine.close)
    transport.redirects.append(redirect)
    bot.tree.error(on_command_error)
    for cog in (
        transport,
        Taps(),
        ServerEvents(bot),
        Greeter(bot),
        CamelCommands(),
        MeCommands(),
        Learning(bot),
        LearnCommands(),
        AdminCommands(),
        HelpCommand(),
        CupEvents(bot, transport),
        CupCommands(),
    ):
        await bot.add_cog(cog)
    bot.tasks.spawn(bot.workers.drawing.run(warm_up))
