"""`/camel-admin`: for those who manage the server."""

import math
from importlib.metadata import version
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client import CamelBot
from bot.engine.errors import Refused
from bot.engine.limits import TABLES_PER_SERVER, Pace
from bot.storage import games, servers
from bot.storage.errors import StorageError
from cogs import permissions
from cogs.messages import words
from cogs.visit import Interaction, Visit

ODDS = {"auto": None, "on": True, "off": False}
WITHOUT = {
    "view_channel": "no game can run",
    "send_messages": "no game can run",
    "attach_files": "the board is text, with no pictures",
    "embed_links": "links have no previews, but games run",
    "send_messages_in_threads": "no game can run in a thread",
    "create_public_threads": "games can’t get their own threads",
    "read_message_history": "games can’t get their own threads",
}


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(commands.GroupCog, group_name="camel-admin", group_description="Set up Camel Up on this server"):
    @app_commands.command(description="Test that the bot can run a game in this channel")
    async def check(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(_check)

    @app_commands.command(description="See or change the defaults for new games")
    @app_commands.describe(
        pace="The turn clock",
        odds="Odds and hints. auto: on when only one person plays",
        threads="Give each game its own thread, so that several can run from one channel",
    )
    async def settings(
        self,
        interaction: Interaction,
        pace: Literal["live", "slow", "off"] | None = None,
        odds: Literal["auto", "on", "off"] | None = None,
        threads: bool | None = None,
    ) -> None:
        await Visit(interaction).serve(_settings, pace, odds, threads)


async def _check(visit: Visit) -> None:
    _require_manager(visit)
    granted = visit.interaction.app_permissions
    missing = [name for name in permissions.LABELS if not getattr(granted, name)]
    latency = visit.interaction.client.latency
    await visit.reply(
        words.lines(
            "### This channel",
            *(
                f"❌ **{label}**: without it {WITHOUT[name]}." if name in missing else f"✅ {label}"
                for name, label in permissions.LABELS.items()
            ),
            "To grant one here: **Edit Channel → Permissions**, add the bot, and tick it (a thread follows"
            " its channel). Everywhere: **Server Settings → Roles**, then the bot’s role."
            if missing
            else None,
            "### The bot",
            await _database(visit),
            f"📶 Latency: {f'{latency * 1000:.0f} ms' if math.isfinite(latency) else 'not measured yet'}",
            f"🐪 camelup {version('camelup')}",
        )
    )


async def _database(visit: Visit) -> str:
    try:
        await visit.engine.db.set_note("checked", str(visit.engine.clock.unix_time()))
        tables = len(await games.open_on(visit.engine.db, visit.server))
    except StorageError as error:
        return (
            f"❌ **Database**: moves can’t be saved, because {error}. Whoever hosts the bot has to fix that."
        )
    return f"✅ Database: saving. {tables} of this server’s {TABLES_PER_SERVER} tables are in use."


async def _settings(visit: Visit, pace: str | None, odds: str | None, threads: bool | None) -> None:
    _require_manager(visit)
    old = await servers.defaults(visit.engine.db, visit.server)
    new = servers.Defaults(
        pace or old.pace, ODDS[odds] if odds else old.odds, old.threads if threads is None else threads
    )
    if new != old:
        await servers.set_defaults(visit.engine.db, visit.server, new)
    odds_text = {None: "auto (on when only one person plays)", True: "on", False: "off"}[new.odds]
    await visit.reply(
        words.lines(
            f"### Defaults for new games{' (saved)' if new != old else ''}",
            f"**Pace:** {new.pace} ({words.pace(Pace(new.pace))})",
            f"**Odds:** {odds_text}",
            f"**Threads:** {'each game gets its own' if new.threads else 'games run in the channel'}",
            "-# Change them with this command’s options. `/camel new` can overrule them for one game.",
        )
    )


def _require_manager(visit: Visit) -> None:
    """Discord hides the command from others, but a server can override that."""
    if not (visit.server and visit.interaction.permissions.manage_guild):
        raise Refused("That takes the Manage Server permission.")


async def setup(bot: CamelBot) -> None:
    await bot.add_cog(Admin())
