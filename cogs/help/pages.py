"""Finding a help topic and showing it."""

import re
from contextlib import suppress
from functools import partial

from discord import SelectOption

from bot.engine.errors import Refused
from cogs.buttons import NO_GAME, Verb, menu
from cogs.help.topics import TOPICS, Example, Topic
from cogs.post import File, Post
from cogs.visit import Visit
from rendering.example import draw_example

FILLER = re.compile(r"an?|and|are|do|does|how|i[fnst]?|my|o[fn]|the|to|wh(at|en|ich|o|y)")


async def show(visit: Visit, wanted: str | None = None) -> None:
    if visit.game:
        # Help on the board is a press like any other, so it takes a seat back from a stand-in.
        with suppress(Refused):
            await visit.look()
    await visit.reply(page(wanted or ""))


def page(wanted: str) -> Post:
    found = search(wanted)
    topic = found[0] if found else TOPICS[0]
    sorry = "" if found else "-# No topic matches that. Here is the start, and the menu has the rest.\n"
    options = (SelectOption(label=t.title, value=t.key, emoji=t.emoji, default=t is topic) for t in TOPICS)
    return Post(
        f"{sorry}## {topic.emoji} {topic.title}\n{topic.text}",
        [[menu("Look up a rule…", options, Verb.HELP, NO_GAME)]],
        topic.example and _picture(topic.example),
    )


def search(typed: str) -> list[Topic]:
    """The topics that match, best first; all of them for no words."""
    wanted = [word for word in _words(typed) if not FILLER.fullmatch(word)]

    def score(topic: Topic) -> int:
        places = ((topic.key, 8), (topic.title, 4), (topic.keywords, 3), (topic.text, 1))
        hits = sum(
            weight
            for text, weight in places
            for word in wanted
            if any(w.startswith(word) for w in _words(text))
        )
        return hits + 100 * (typed.strip().casefold() in (topic.key, topic.title.casefold()))

    return sorted(filter(score, TOPICS), key=score, reverse=True) if wanted else list(TOPICS)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("gray", "grey"))


def _picture(example: Example) -> File:
    draw = partial(draw_example, dict(example.stacks), dict(example.tiles), example.face, example.pips)
    return File("example.png", draw, example.alt)
