"""What concerns one person on every server: their games, their settings, and being forgotten."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine.table.seat import Presence
from bot.i18n import _, nearest, speaking
from cogs.buttons import NO_GAME, Verb, button, cancel
from cogs.messages import me as messages
from cogs.transport.context import Context
from cogs.transport.message import Message

AUTO = "auto"
"""The `language` that follows Discord's."""


async def games(ctx: Context) -> None:
    found = [
        messages.OpenGame(
            table, None if table.timers.deadline is None else ctx.engine.to_unix(table.timers.deadline)
        )
        for table in await ctx.engine.people.open_tables(ctx.user)
        if any(seat.user == ctx.user and seat.presence is not Presence.REMOVED for seat in table.seats)
    ]
    await ctx.reply(messages.games(ctx.user, found))


async def settings(
    ctx: Context, language: str | None, words: bool | None, pings: bool | None, dms: bool | None
) -> None:
    old = ctx.person.preferences
    new = replace(
        old,
        language=None if language == AUTO else language or old.language,
        words=old.words if words is None else words,
        pings=old.pings if pings is None else pings,
        dms=old.dms if dms is None else dms,
    )
    spoken = nearest(new.language or ctx.interaction.locale.value)
    if new != old:
        await ctx.engine.people.set_preferences(replace(ctx.person, language=spoken, preferences=new))
    with speaking(spoken):
        await ctx.reply(messages.settings(new, changed=new != old))


async def forget_check(ctx: Context) -> None:
    question = _(
        "**Delete all that this bot stores about you, on every server?** Your stats, ratings and settings go."
        " Your games stay for the others, without your name, and a stand-in takes any seat that you hold."
        " It can’t be undone."
    )
    forget = button(_("Forget me"), Verb.FORGET, NO_GAME, style=ButtonStyle.danger)
    await ctx.reply(Message(question, [[forget, cancel()]]))


async def forget(ctx: Context) -> None:
    await ctx.engine.people.forget(ctx.user)
    await ctx.reply(
        _("Done: you are forgotten. Messages already in Discord, and earlier backups, stay as they are.")
    )
