"""Showing a help topic."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import SelectOption

from bot.engine.refusals import Refused
from bot.i18n import _
from cogs.help.search import search
from cogs.help.topics import Example, topics
from cogs.transport.message import File, Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, menu, todays_puzzle
from cogs.ui.context import Context
from rendering.example import draw_example


async def show(ctx: Context, wanted: str | None = None) -> None:
    if ctx.game:
        # Help on the board is a press like any other, so it takes a seat back from a stand-in.
        with suppress(Refused):
            await ctx.look()
    await ctx.reply(await asyncio.to_thread(page, wanted or ""))


def page(wanted: str) -> Message:
    found = search(wanted)
    topic = found[0] if found else topics()[0]
    sorry = (
        None if found else "-# " + _("No topic matches that. Here is the start, and the menu has the rest.")
    )
    options = (
        SelectOption(label=t.title, value=t.key, emoji=t.emoji, default=t.key == topic.key) for t in topics()
    )
    return Message(
        fmt.lines(sorry, f"## {topic.emoji} {topic.title}", topic.text),
        [
            [menu(_("Look up a rule…"), options, Verb.HELP, NO_GAME)],
            [button(_("Tutorial"), Verb.TUTORIAL, NO_GAME), todays_puzzle()],
        ],
        topic.example and _picture(topic.example),
    )


def _picture(example: Example) -> File:
    draw = partial(draw_example, dict(example.stacks), dict(example.tiles), example.face, example.pips)
    return File("example.png", draw, example.alt)
