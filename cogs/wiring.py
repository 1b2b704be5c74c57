"""Builds every service, and hands each cog what it needs."""

from functools import partial
from random import Random

from bot.client import CamelBot
from bot.club.homes import Homes
from bot.club.invitations import Invitations
from bot.crowd import Crowd
from bot.cups.cups import Cups
from bot.engine.engine import Engine
from bot.learning.daily import DailyPuzzles
from bot.learning.reviews import Reviews
from bot.runtime.tasks import Tasks
from bot.runtime.workers import Pools, Workers
from bot.settings import Settings
from bot.storage.database import Database
from cogs.admin.hello import Greeter
from cogs.club.presenter import ClubPresenter
from cogs.commands.admin import AdminCommands
from cogs.commands.camel import CamelCommands
from cogs.commands.cup import CupCommands
from cogs.commands.help import HelpCommand
from cogs.commands.learn import LearnCommands
from cogs.commands.me import MeCommands
from cogs.commands.taps import Taps
from cogs.cups.presenter import DiscordCupPresenter
from cogs.learning.events import LearningEvents
from cogs.table.events import ServerEvents
from cogs.table.presenter import DiscordPresenter
from cogs.transport import tokens
from cogs.transport.messenger import Messenger
from cogs.transport.private import PrivateMessages
from cogs.ui.context import on_command_error
from cogs.ui.services import Services
from cogs.ui.throttle import Throttle
from rendering.board import warm_up

COMMANDS = (Taps, CamelCommands, MeCommands, LearnCommands, AdminCommands, HelpCommand, CupCommands)


def assemble(settings: Settings, rng: Random, pools: Pools) -> Services:
    """Build the whole bot. Nothing is opened until it logs in."""
    db, tasks, workers = Database(settings.camelup_db), Tasks(), Workers(pools)
    bot = CamelBot(db)
    messenger = Messenger(bot, tasks, workers)
    engine = Engine(db, workers, tasks, tokens.now, rng, settings.camelup_computer_delay)
    invitations = Invitations(db, engine)
    services = Services(
        bot=bot,
        settings=settings,
        db=db,
        tasks=tasks,
        workers=workers,
        messenger=messenger,
        private=PrivateMessages(tasks),
        throttle=Throttle(),
        engine=engine,
        crowd=Crowd(db, engine),
        cups=Cups(db, engine, DiscordCupPresenter(bot, engine, messenger), invitations.invite_to_cup, rng),
        puzzles=DailyPuzzles(db, workers.reviews),
        reviews=Reviews(db, engine, workers.reviews),
        invitations=invitations,
        homes=Homes(db, engine),
    )
    services.homes.presenter = club = ClubPresenter(services)
    invitations.post = club.invitation
    bot.on_login = partial(_open, services)
    # In reverse: the work in hand finishes first, while the database is still open.
    bot.on_close.push_async_callback(db.close)
    bot.on_close.callback(workers.close)
    bot.on_close.push_async_callback(engine.close)
    bot.on_close.push_async_callback(tasks.close)
    bot.on_reachable = engine.set_running
    return services


async def _open(services: Services) -> None:
    bot, engine = services.bot, services.engine
    await services.db.open()
    await engine.open(DiscordPresenter(services))
    await services.cups.open()
    bot.tree.error(partial(on_command_error, services))
    for cog in (
        ServerEvents(services),
        Greeter(services),
        LearningEvents(bot, services.puzzles),
        *(commands(services) for commands in COMMANDS),
    ):
        await bot.add_cog(cog)
    services.tasks.spawn(services.workers.drawing.run(warm_up))
