"""Getting a token from the owner, and what to tell them when there is no good one."""

import asyncio
import sys
from getpass import getpass
from pathlib import Path

import typer

from bot.cli.invocation import command, demo_advice
from bot.cli.run.connection import TokenRefused, check
from bot.cli.setup import NEEDS_OWNER
from bot.cli.terminal import Refusal, complain, printable
from bot.settings import PADDING, save_token, saved_file

PORTAL = "https://discord.com/developers/applications"
TRIES = 3

GUIDE = f"""\
Camel Up needs the token of a Discord bot of your own:
  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token, then Copy.
docs/hosting.md has every click."""


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def missing() -> Refusal:
    notepad = " Rename .env.txt to .env, if it is in there." if Path(".env.txt").exists() else ""
    return Refusal(
        f"DISCORD_TOKEN is not set. Put it in the environment, in ./.env or in {saved_file()},"
        f" or run {command()} in a terminal, which asks for it.{notepad}{demo_advice()}",
        NEEDS_OWNER,
    )


def refused(place: str) -> Refusal:
    return Refusal(
        f"Discord refused the token (DISCORD_TOKEN in {place}). Open your application at {PORTAL},"
        " press Reset Token on its Bot page, and put the new one there.",
        NEEDS_OWNER,
    )


def ask() -> str:
    """A token that Discord accepts, and that is saved for next time."""
    complain(f"{GUIDE}{demo_advice()}\n")
    for _ in range(TRIES):
        try:
            token = getpass("Paste the token (it stays unseen), then press Enter: ")
        except (EOFError, KeyboardInterrupt):
            complain("")
            raise typer.Exit(NEEDS_OWNER) from None
        token = token.strip(PADDING).removeprefix("DISCORD_TOKEN=").strip(PADDING)
        try:
            asyncio.run(check(token))
        except TokenRefused:
            complain(
                "Discord refused that. The token is on the Bot page, and is not the Client Secret."
                if token
                else "Nothing arrived. Some terminals paste with a right-click, or Ctrl-Shift-V."
            )
        else:
            _save(token)
            return token
    raise Refusal(
        f"Nothing was saved. Run {command()} again when you have the token.{demo_advice()}", NEEDS_OWNER
    )


def _save(token: str) -> None:
    try:
        save_token(token)
    except OSError as error:
        complain(f"Can't save {saved_file()} ({error.strerror}), so the token is good for this run only.")
    else:
        print(printable(f"Saved the token in {saved_file()}, which only you can read."))
