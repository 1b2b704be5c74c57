"""Every kind of picture in one language, and what is wrong with its words."""

import gettext
import re
import warnings
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import bot
from bot import i18n
from bot.game.pieces import RACERS, Camel
from bot.i18n import ENGLISH, speaking
from rendering.art.fonts import has_glyph
from rendering.art.pen import Pen, TextOverflow
from rendering.art.text import label
from rendering.board import draw_board
from rendering.chart import draw_chart
from rendering.example import draw_example
from rendering.finale import draw_finale
from rendering.finish import draw_finish
from rendering.podium import draw_podium
from tests.rendering.positions import after, chances, ending, finished, played, stacks, tiles

LANGUAGES = [ENGLISH, *sorted(file.stem for file in Path(bot.__file__).parent.glob("locales/*.po"))]
NAMELESS = ["🐪"] * 8
RACE = played(5)


def every_picture():
    """Between them, these show every message that pictures have."""
    others = "5:blue 7:green 9:yellow 11:purple"
    view, _, run = after(f"16:red 3:white 2:black {others}", "4:cheer", "red 1")
    runs = tuple(replace(run, face=camel, camel=camel) for camel in RACERS)
    yield draw_board(replace(view, leg=12, runs=runs), NAMELESS, run)
    tall = "1:white,red,blue,green,yellow,purple 9:black"
    yield draw_board(*after(tall, "", "white 1"))
    for coins in ((9, 1, 1), (9, 9, 1), (9,) * 8):
        yield draw_finish(finished(coins), ["W" * 32, *NAMELESS][: len(coins)])
    yield draw_finale(*ending(replace(RACE, players=tuple(NAMELESS[:4]))))
    yield draw_chart(replace(RACE, players=tuple(NAMELESS[:4])), chances(RACE))
    position = stacks("4:red,blue,green,yellow,purple 9:white 10:black")
    for camel in Camel:
        yield draw_example(position, tiles("5:cheer 7:boo"), camel, 3)
    yield draw_podium("Cup", [(1, "🐪", "12"), *[(2, "Bo", "9")] * 30])


def forget_words():
    """Empty the caches of all that has words on it, so that it is drawn again."""
    i18n._catalogue.cache_clear()  # Sprites are cached by catalogue.
    label.cache_clear()


def written(language):
    """All the text in the pictures, and the complaints about any that overflows its place."""
    texts, draw = set(), Pen.text

    def noting(pen, point, text, *arguments, **options):
        texts.add(text)
        draw(pen, point, text, *arguments, **options)

    forget_words()
    with speaking(language), patch.object(Pen, "text", noting), warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always", TextOverflow)
        list(every_picture())
    return texts, sorted({str(each.message) for each in seen if each.category is TextOverflow})


def faults(language):
    """What a translator has to mend: text that is too long, or that the fonts can't draw."""
    texts, overflows = written(language)
    return overflows + [f"No font has all of {text!r}" for text in texts if not all(map(has_glyph, text))]


class Rewriting(gettext.NullTranslations):
    """A made-up catalogue, which changes each English word and leaves the named values alone."""

    def __init__(self, change):
        super().__init__()
        self.change = change

    def gettext(self, message):
        return re.sub(r"\{\w+\}|([A-Za-z]+)", lambda m: self.change(m[1]) if m[1] else m[0], message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


def made_up(language, change):
    """Give a catalogue to a language that the bot doesn't have."""
    real = i18n._catalogue.__wrapped__
    return patch.object(
        i18n, "_catalogue", cache(lambda code: Rewriting(change) if code == language else real(code))
    )
