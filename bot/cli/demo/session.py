"""One run of the demo: a server, eight people, an open lobby, and a database to throw away."""

import logging
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
from simcord import SetupError

from bot.cli.demo.live import LiveEnv
from bot.cli.demo.page import Page
from bot.cli.process import run_until_stopped, start_logging
from bot.cli.setup import settings
from bot.cli.terminal import Refusal
from bot.client import CamelBot, create_bot

PEOPLE = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TOPIC = "Press Start to race computers, or switch player and Join."


def run(port: int, *, browser: bool, seed: int | None) -> None:
    start_logging(logging.WARNING)
    with TemporaryDirectory(prefix="camelup-demo-") as folder:
        throwaway = settings().model_copy(update={"camelup_db": Path(folder, "demo.db")})
        bot = create_bot(throwaway, None if seed is None else Random(seed))
        run_until_stopped(_host(bot, port, browser))
    print("The demo has stopped.")


async def _host(bot: CamelBot, port: int, browser: bool) -> None:
    async with AsyncExitStack() as stack:
        env = LiveEnv(bot, "Camel Up")
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(env.close_bot)
        await env.start()

        server = env.create_guild("Demo")
        channel = server.create_text_channel("camel-up", topic=TOPIC)
        manager = server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        people = [
            server.add_member(env.create_user(name), roles=[manager] if name == PEOPLE[0] else [])
            for name in PEOPLE
        ]
        await people[0].slash(channel, "camel new")
        try:
            page = await stack.enter_async_context(Page(env, channel, people, port))
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise Refusal(f"Port {port} is in use or not allowed. Leave --port out to take any.") from None

        print(f"Camel Up is at {page.url}\nCtrl-C stops it. Nothing is kept.", flush=True)
        if browser:  # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await env.keep_time()
