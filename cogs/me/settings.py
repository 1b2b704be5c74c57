"""A person's settings, and being forgotten."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine.limits import WORDS_CLOCK
from bot.i18n import AUTO, _, language_name, nearest, speaking
from bot.storage.people import Preferences
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, cancel
from cogs.ui.context import Context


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
        await ctx.reply(_listed(new, changed=new != old))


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


def _listed(chosen: Preferences, *, changed: bool) -> Message:
    language = language_name(chosen.language) if chosen.language else _("as in Discord")
    return Message(
        fmt.lines(
            "### " + (_("Your settings (saved)") if changed else _("Your settings")),
            _("**Language:** {language}", language=language),
            _(
                "**Words:** on. After each of your moves you get the position in words,"
                " and your clock runs {times} times as long.",
                times=WORDS_CLOCK,
            )
            if chosen.words
            else _("**Words:** off. Turn it on to play without the picture, with a longer clock."),
            _("**Pings:** on")
            if chosen.pings
            else _("**Pings:** off. Your turn is still shown, but silently."),
            _("**DMs:** on") if chosen.dms else _("**DMs:** off. The board has the same prompts."),
            "-# " + _("Change them with this command’s options. They hold on every server."),
        )
    )
