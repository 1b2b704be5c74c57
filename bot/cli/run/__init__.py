"""`camelup` with no command, which runs the bot, and `camelup health`, which checks on it."""

import gc
from typing import Annotated

import typer

from bot.cli.terminal import Refusal

LONG_COMMANDS = (None, "demo", "arena")
"""Those that need the garbage collector, which `main` turns off. None is the bot."""


def run(
    context: typer.Context,
    stay: Annotated[
        bool,
        typer.Option("--stay", help="Idle instead of exiting with 78, where any exit brings a restart."),
    ] = False,
) -> None:
    if context.invoked_subcommand in LONG_COMMANDS:
        gc.enable()
    if context.invoked_subcommand is None:
        from bot.cli.run.start import start

        start(stay=stay)


def health() -> None:
    """Exit with 0 only if the bot is connected to Discord and can save."""
    from bot.cli.run.status import Status, read_status
    from bot.cli.setup import settings

    status = read_status(settings().camelup_db.resolve())
    if status is Status.UNSAVED:
        raise Refusal("The bot is connected, but can't save any move. Its log says why.")
    if status is Status.OFFLINE:
        raise Refusal("The bot is not running, or not connected to Discord. Its log says why.")
    print("Connected to Discord.")
