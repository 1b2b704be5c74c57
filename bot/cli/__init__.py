"""The `camelup` command. Each module beside `app` is one command, or a piece that they share."""

from bot.cli.app import main

__all__ = ["main"]
