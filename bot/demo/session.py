"""One run of the demo: a server, its people, an open lobby, and a database to throw away."""

import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from socket import socket
from tempfile import TemporaryDirectory

from bot.client import create_bot
from bot.demo.autoplay import Autoplay
from bot.demo.composer import Composer
from bot.demo.guild import Guild
from bot.demo.simulator import Simulator
from bot.demo.web import Api, serving
from bot.settings import Settings


async def run(settings: Settings, listener: socket, *, browser: bool, seed: int | None) -> None:
    """Serve the demo until cancelled."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="camelup-demo-"))
        throwaway = settings.model_copy(update={"camelup_db": Path(folder, "demo.db")})
        bot = create_bot(throwaway, None if seed is None else Random(seed))
        stack.push_async_callback(bot.close)
        guild = Guild(Simulator())
        guild.simulator.bot_user.name = "Camel Up"
        await guild.simulator.connect(bot)
        guild.add_bot()
        await bot.wait_for("message")  # Its hello, which belongs above the lobby.
        autoplay = Autoplay(guild, settings.camelup_computer_delay, Random(seed))
        address = await stack.enter_async_context(serving(Api(guild, autoplay), listener))
        await Composer(guild).send(guild.manager, guild.home, "/camel new")
        print(f"Camel Up is at {address}\nCtrl-C stops it. Nothing is kept.", flush=True)
        if browser:  # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await autoplay.run()
