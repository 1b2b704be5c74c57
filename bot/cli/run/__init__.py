"""`camelup` with no command, which runs the bot, and `camelup health`, which checks on it."""

from typing import Annotated

import typer

from bot.cli.terminal import Refusal


def run(
    context: typer.Context,
    stay: Annotated[
        bool,
        typer.Option("--stay", help="Idle instead of exiting with 78, where any exit brings a restart."),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        from bot.cli.run.start import start

        start(stay=stay)


def health() -> None:
    """Exit with 0 only if the bot is running and connected to Discord."""
    from bot.cli.run.heartbeat import is_fresh
    from bot.cli.setup import settings

    if not is_fresh(settings().camelup_db.resolve()):
        raise Refusal("The bot is not running, or not connected to Discord. Its log says why.")
    print("Connected to Discord.")
