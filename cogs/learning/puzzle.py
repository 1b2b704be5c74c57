"""The daily puzzle: one answer, then the reasons, the server's results and the streak, and a way to share."""

from datetime import date
from functools import partial

import discord

from bot.engine.refusals import Refused
from bot.i18n import speaking
from bot.learning.daily import is_practice
from cogs.learning import puzzle_messages as messages
from cogs.learning.position import among_computers, reply_when_ready
from cogs.ui import channel
from cogs.ui.channel import shared_language
from cogs.ui.context import Context
from cogs.ui.controls import chosen


async def show(ctx: Context, day: date | None = None, *pressed: str) -> None:
    """The question, the confirmation of an answer, or the solution once one is given."""
    puzzles, server = ctx.services.puzzles, ctx.interaction.guild_id
    today, word = discord.utils.utcnow().date(), pressed[-1] if pressed else None
    puzzle = await puzzles.puzzle(min(day or today, today))
    choice = chosen(puzzle.view, puzzle.best.seat, word)
    if choice and messages.CONFIRMED in pressed:
        await puzzles.answer(puzzle, ctx.user, server, choice, today)
    names = among_computers(ctx.person.name, puzzle.best.seat, len(puzzle.view.players))
    if attempt := await puzzles.attempt(puzzle, ctx.user, server, today):
        await reply_when_ready(
            ctx, partial(messages.solution, puzzle, names, attempt, on_server=bool(server))
        )
    else:
        await ctx.reply(messages.question(puzzle, names, word, practice=is_practice(puzzle.day, today)))


async def share(ctx: Context, day: date) -> None:
    """Post the result in the channel, once for each puzzle."""
    channel.require_may_share(ctx)
    puzzles = ctx.services.puzzles
    puzzle = await puzzles.stored(day)
    attempt = puzzle and await puzzles.attempt(puzzle, ctx.user, ctx.server, discord.utils.utcnow().date())
    if puzzle and attempt and await puzzles.set_shared(puzzle, ctx.user, True):
        with speaking(await shared_language(ctx, None)):
            result = messages.shared(puzzle, ctx.person.name, attempt)
        try:
            await channel.share(ctx, result, f"puzzle {day} {ctx.user}")
        except Refused:
            await puzzles.set_shared(puzzle, ctx.user, False)
            raise
    await show(ctx, day)
