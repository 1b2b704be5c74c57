"""`/camel-admin check`: proving that a game can run in a channel, by doing what a game does."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from importlib.metadata import version
from random import Random

import discord

from bot import permissions
from bot.engine.limits import TABLES_PER_SERVER
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.game.pieces import MIN_PLAYERS
from bot.game.state import Game, seen_by
from bot.game.track import line_up
from bot.i18n import N_, _, duration, number, speaking
from bot.storage.backups import last_backed_up
from bot.storage.errors import StorageError
from cogs.transport.message import Message, NoPicture
from cogs.ui import fmt, refusals
from cogs.ui.channel import require_access, require_manager, shared_language
from cogs.ui.context import Context
from cogs.ui.picture import board_picture

BACKUP_OVERDUE = timedelta(days=2)

_NO_GAME = N_("❌ **{permission}**: without it no game can run.")
_NO_THREAD = N_("❌ **{permission}**: without it games can’t get their own threads.")
_WITHOUT = {
    "view_channel": _NO_GAME,
    "send_messages": _NO_GAME,
    "send_messages_in_threads": N_("❌ **{permission}**: without it no game can run in a thread."),
    "attach_files": N_("❌ **{permission}**: without it the board is text, with no pictures."),
    "read_message_history": _NO_THREAD,
    "create_public_threads": _NO_THREAD,
}


async def check(ctx: Context, *statuses: Callable[[Context], Awaitable[str]]) -> None:
    require_manager(ctx)
    require_access(ctx, ())
    missing = permissions.missing(ctx.interaction.app_permissions, tuple(permissions.LABELS))
    how_to_grant = _(
        "To grant one here: **Edit Channel → Permissions**, add the bot, and tick it (a thread follows"
        " its channel). Everywhere: **Server Settings → Roles**, then the bot’s role."
    )
    latency = ctx.bot.latency
    await ctx.reply(
        fmt.lines(
            "### " + _("This channel"),
            *(
                _(_WITHOUT[name], permission=_(label)) if name in missing else f"✅ {_(label)}"
                for name, label in permissions.LABELS.items()
            ),
            how_to_grant if missing else None,
            "### " + _("A test board"),
            *[step async for step in _try_a_board(ctx)],
            "### " + _("The bot"),
            *[await status(ctx) for status in statuses],
            await _database(ctx),
            await _backup(ctx),
            _(
                "⏱️ Running for {time}",
                time=duration((discord.utils.utcnow() - ctx.bot.started_at).total_seconds()),
            ),
            _("📶 Latency: {time} ms", time=number(latency * 1000)) if math.isfinite(latency) else None,
            f"🐪 camelup {version('camelup')}",
        )
    )


async def _try_a_board(ctx: Context) -> AsyncIterator[str]:
    messenger, place, name = ctx.messenger, ctx.place, f"check {ctx.interaction.id}"
    view = seen_by(Game.begin(line_up(Random()), MIN_PLAYERS))
    with speaking(shared := await shared_language(ctx, None)):
        picture = board_picture(view, [""] * MIN_PLAYERS, None)._replace(essential=True)
        board = Message(_("🐪 A test of Camel Up’s board. It goes in a moment."), file=picture)
    failed, posted = _("❌ **It could not be posted.**"), None
    try:
        try:
            with speaking(shared):  # For the words in the picture.
                posted = await messenger.send(place, board, name)
            yield _("✅ Posted, with its picture")
        except NoPicture:
            board = replace(board, file=None)
            posted = await messenger.send(place, board, name)
            yield _("❌ **Posted, but without its picture.** Games will be played in text.")
        failed = _("❌ **It could not be edited.**")
        with speaking(shared):
            edited = await messenger.edit(place, posted, replace(board, text=f"{board.text} ✅"))
        yield _("✅ Edited") if edited else failed
        failed = _("❌ **It could not be deleted.**")
        if refusal := await messenger.delete(place, posted):
            raise refusal
        yield _("✅ Deleted")
    except (Undelivered, ChannelGone, NoPicture) as error:
        yield fmt.sentences(
            failed, refusals.obstacle(error.obstacle) if isinstance(error, Undelivered) else None
        )
        if posted:
            messenger.delete_soon(place, posted)


async def _backup(ctx: Context) -> str:
    if not ctx.services.settings.camelup_backups:
        return _("💾 Daily backups are turned off.")
    made = await asyncio.to_thread(last_backed_up, ctx.services.db.path)
    if not made:
        return _("💾 No daily backup yet.")
    if discord.utils.utcnow() - made > BACKUP_OVERDUE:
        return _(
            "❌ **Last backup**: {when}. Whoever hosts the bot should look at its log.",
            when=discord.utils.format_dt(made, "R"),
        )
    return _("✅ Last backup: {when}", when=discord.utils.format_dt(made, "R"))


async def _database(ctx: Context) -> str:
    try:
        await ctx.engine.check_saving()
        used = await ctx.engine.servers.tables_in_use(ctx.server)
    except StorageError as error:
        return fmt.sentences(
            _("❌ **Database**: moves can’t be saved."),
            refusals.storage_fault(error),
            _("Whoever hosts the bot has to fix that."),
        )
    return _(
        "✅ Database: saving. {used} of this server’s {most} tables are in use.",
        used=used,
        most=TABLES_PER_SERVER,
    )
