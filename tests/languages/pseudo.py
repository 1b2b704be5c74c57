"""Made-up catalogues, in which each English letter becomes one of another alphabet."""

import re
import string
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from bot import i18n
from bot.locales.__main__ import save, updated
from bot.locales.extract import template
from bot.translator import choice
from cogs.commands import options
from cogs.help import search
from tests.shortcuts import cached_digest, translated_commands

GREEK, CYRILLIC = "el", "bg"
_LETTERS = {GREEK: "αβγδεζηθικλμνξοπρστυφχψωάέ", CYRILLIC: "абвгдежзийклмнопрстуфхцчшщ"}
_SCRIPTS = {"English": "[A-Za-z]{2,}", GREEK: "[\u0370-\u03ff]+", CYRILLIC: "[\u0400-\u04ff]+"}
_KEPT = r"\{\w+\}|`[^`\n]+`"
_NEVER_TRANSLATED = r"`[^`\n]+`(?!`)|<t:\d+:\w>|https://\S+|camelup \S+"

messages = cache(template)


def disguised(text, code):
    table = str.maketrans(string.ascii_letters, _LETTERS[code] + _LETTERS[code].upper())
    return re.sub(rf"({_KEPT})|[A-Za-z]+", lambda found: found[1] or found[0].translate(table), text)


def words_by_script(text, names=()):
    """Less the commands, links and these names."""
    text = re.sub("|".join([_NEVER_TRANSLATED, *names]), " ", text.replace("```", ""))
    return {script: words for script, pattern in _SCRIPTS.items() if (words := re.findall(pattern, text))}


def write_catalogues(folder):
    """From the messages that are extracted, so that one which is not stays English."""
    for code in _LETTERS:
        catalogue = updated(path := folder / f"{code}.po", messages())
        for message in list(catalogue)[1:]:
            if message.pluralizable:
                message.string = tuple(disguised(form, code) for form in message.id)
            else:
                message.string = disguised(message.id, code)
        save(path, catalogue)


def use_catalogues(folder):
    """In whichever process calls it."""
    i18n._CATALOGUES = folder
    for cached in (i18n.languages, i18n.nearest, i18n._catalogue, search._index):
        cached.cache_clear()
    cached_digest.cache_clear()
    translated_commands.clear()


@contextmanager
def only(folder):
    """These catalogues in place of the real ones, for bots that start in the block."""
    real, offered = i18n._CATALOGUES, (options.LANGUAGES, options.LANGUAGES_OR_AUTO)
    before = [list(each) for each in offered]
    # The real languages' caches are set aside, not emptied, as they take a second to fill.
    with (
        patch.object(i18n, "_catalogue", cache(i18n._catalogue.__wrapped__)),
        patch.object(search, "_index", cache(search._index.__wrapped__)),
        patch.dict(translated_commands),
    ):
        use_catalogues(folder)
        options.LANGUAGES[:] = [choice(code, lambda: "🌐") for code in i18n.languages()]
        options.LANGUAGES_OR_AUTO[1:] = options.LANGUAGES
        try:
            yield
        finally:
            use_catalogues(real)
            for each, old in zip(offered, before, strict=True):
                each[:] = old
