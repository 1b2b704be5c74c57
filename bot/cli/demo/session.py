"""One run of the demo: a server, its people, an open lobby, and a database to throw away."""

import logging
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord

from bot.cli.demo.autoplay import Autoplay
from bot.cli.demo.composer import Composer
from bot.cli.demo.guild import Guild
from bot.cli.demo.simulator import Simulator
from bot.cli.demo.web import Api, serving
from bot.cli.process import run_until_stopped, start_logging
from bot.cli.setup import settings
from bot.cli.terminal import Refusal
from bot.client import create_bot


def run(port: int, *, browser: bool, seed: int | None) -> None:
    start_logging(logging.WARNING)
    with TemporaryDirectory(prefix="camelup-demo-") as folder:
        throwaway = settings().model_copy(update={"camelup_db": Path(folder, "demo.db")})
        bot = create_bot(throwaway, None if seed is None else Random(seed))
        simulator = Simulator()
        simulator.bot_user.name = "Camel Up"
        guild = Guild(simulator)
        autoplay = Autoplay(guild, throwaway.camelup_computer_delay, Random(seed))
        run_until_stopped(_host(bot, guild, autoplay, port, browser))
    print("The demo has stopped.")


async def _host(
    bot: discord.AutoShardedClient, guild: Guild, autoplay: Autoplay, port: int, browser: bool
) -> None:
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        await guild.simulator.connect(bot)
        guild.add_bot()
        await bot.wait_for("message")  # Its hello, which belongs above the lobby.
        try:
            address = await stack.enter_async_context(serving(Api(guild, autoplay), port))
        except OSError:
            raise Refusal(f"Port {port} is in use or not allowed. Leave --port out to take any.") from None
        await Composer(guild).send(guild.manager, guild.home, "/camel new")

        print(f"Camel Up is at {address}\nCtrl-C stops it. Nothing is kept.", flush=True)
        if browser:  # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await autoplay.run()
