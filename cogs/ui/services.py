"""The parts of the bot that outlive one press."""

from dataclasses import dataclass

from bot.client import CamelBot
from bot.club.homes import Homes
from bot.club.invitations import Invitations
from bot.crowd import Crowd
from bot.cups.cups import Cups
from bot.engine.engine import Engine
from bot.learning.daily import DailyPuzzles
from bot.learning.reviews import Reviews
from bot.runtime.tasks import Tasks
from bot.runtime.workers import Workers
from bot.settings import Settings
from bot.storage.database import Database
from cogs.transport.messenger import Messenger
from cogs.transport.private import PrivateMessages
from cogs.ui.throttle import Throttle


@dataclass(frozen=True)
class Services:
    """What the wiring builds, and each action may use."""

    bot: CamelBot
    settings: Settings
    db: Database
    tasks: Tasks
    workers: Workers
    messenger: Messenger
    private: PrivateMessages
    throttle: Throttle
    engine: Engine
    crowd: Crowd
    cups: Cups
    invitations: Invitations
    homes: Homes
    puzzles: DailyPuzzles
    reviews: Reviews
