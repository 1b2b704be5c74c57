"""From the settings to a running bot. All that can be checked without Discord is checked first."""

import asyncio
import logging
import math
from pathlib import Path

from bot.cli.process import hide_from_logs, run_until_stopped, start_logging
from bot.cli.run import token
from bot.cli.run.connection import TokenRefused, serve
from bot.cli.run.maintenance import check_if_marked
from bot.cli.setup import NEEDS_OWNER, alone_with, database, explained, settings
from bot.cli.terminal import Refusal, complain, printable
from bot.client import assemble
from bot.settings import Settings, data_folder, given_settings, saved_file
from bot.storage.migrate import migrate


def start(*, stay: bool) -> None:
    start_logging(logging.INFO)
    try:
        _start(settings())
    except Refusal as refusal:
        if not stay or refusal.exit_code != NEEDS_OWNER:
            raise
        complain(f"{refusal.format_message()}\nIdle until you have fixed that and restarted it.")
        run_until_stopped(asyncio.sleep(math.inf))


def _start(chosen: Settings) -> None:
    if not chosen.discord_token and not token.can_ask():
        raise token.missing()
    path = database(chosen)
    with alone_with(path):
        with explained(path):
            new = not path.exists()
            check_if_marked(path)
            migrate(path)
        print(printable(f"Data folder: {data_folder()}"))
        print(printable(f"Database: {path}{' (new)' if new else ''}"), flush=True)
        _run_with_a_good_token(chosen, path)


def _run_with_a_good_token(chosen: Settings, path: Path) -> None:
    secret = chosen.discord_token.get_secret_value() if chosen.discord_token else token.ask()
    given = given_settings().get("discord_token")
    hide_from_logs(secret)
    try:
        run_until_stopped(serve(assemble(chosen), secret, path))
    except TokenRefused:
        # A token from anywhere else would win over a newly saved one.
        if given and not (given.file == saved_file() and token.can_ask()):
            raise token.refused(given.place) from None
        complain("Discord no longer accepts the saved token.")
        _run_with_a_good_token(chosen.model_copy(update={"discord_token": None}), path)
