"""One run of the demo: a server, its people, an open lobby, and a database to throw away."""

import threading
import webbrowser
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random
from socket import socket
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.client import Assembly, assemble
from bot.demo.autoplay import Autoplay
from bot.demo.composer import Composer
from bot.demo.guild import Guild
from bot.demo.simulator import Simulator
from bot.demo.web import Api, serving
from bot.engine.limits import DAY
from bot.settings import Settings


async def run(settings: Settings, listener: socket, *, browser: bool, seed: int | None) -> None:
    """Serve the demo until cancelled."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="camelup-demo-"))
        throwaway = settings.model_copy(update={"camelup_db": Path(folder, "demo.db")})
        guild = Guild(Simulator())
        stack.enter_context(patch("discord.utils.utcnow", guild.simulator.clock.now))  # The bot's date.
        assembly = assemble(throwaway, None if seed is None else Random(seed))
        bot = assembly.bot
        stack.push_async_callback(bot.close)
        guild.simulator.bot_user.name = "Camel Up"
        await guild.simulator.connect(bot)
        guild.add_bot()
        await bot.wait_for("message")  # Its hello, which belongs above the lobby.
        autoplay = Autoplay(guild, settings.camelup_computer_delay, Random(seed))
        api = Api(guild, autoplay, partial(_skip_a_day, guild.simulator, assembly))
        address = await stack.enter_async_context(serving(api, listener))
        await Composer(guild).send(guild.manager, guild.home, "/camel new")
        print(f"Camel Up is at {address}\nCtrl-C stops it. Nothing is kept.", flush=True)
        if browser:  # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await autoplay.run()


def _skip_a_day(simulator: Simulator, assembly: Assembly) -> None:
    """Move the date and the bot's clock together, so that it counts as a day of running."""
    clock = assembly.engine.clock
    assembly.engine.set_running(False)  # Its timers were set by the old reading.
    simulator.advance_clock(DAY)
    clock.stop(at=clock.now() + DAY)
    assembly.engine.set_running(True)
    assembly.bot.dispatch("connected")  # In place of the midnight that was skipped.
    simulator.changed()
