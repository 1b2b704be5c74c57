"""Translation with gettext. English stays in the source, and the language in use is a context variable."""

import gettext
import hashlib
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import cache, reduce, wraps
from importlib.resources import files
from io import BytesIO, StringIO
from string import Formatter
from typing import ParamSpec, TypeVar

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en-US"
"""Languages are named by Discord's locale codes."""
AUTO = "auto"
"""The `language` option that follows Discord's."""

_CATALOGUES = files("bot") / "locales"
_LOCALES = """
    bg cs da de el en-GB es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi
    zh-CN zh-TW
"""
"""Discord's other locale codes. A file with any other name, such as a spare copy, is no catalogue."""
_language = ContextVar("language", default=ENGLISH)

_SENTENCE_END = re.compile(r"[.!?。！？][*)）」]*$")
_SPACE_BEFORE_KANJI = re.compile(r" (?=[\u4e00-\u9fff])")


def language() -> str:
    return _language.get()


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that has a catalogue."""
    return (ENGLISH, *(code for code in _LOCALES.split() if (_CATALOGUES / f"{code}.po").is_file()))


@cache
def nearest(locale: str) -> str:
    """The language for a Discord locale: its own, else one of another region, else English."""
    related = (code for code in languages() if code.split("-")[0] == locale.split("-")[0])
    return locale if locale in languages() else next(related, ENGLISH)


def language_name(code: str) -> str:
    """A language's name in that language."""
    return (_locale(code).language_name or code).capitalize()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language for the text built in this block. Other tasks keep their own."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def in_language(code: str, job: Callable[[], T]) -> T:
    """Run a job in a language. A worker thread or process doesn't inherit its caller's."""
    with speaking(code):
        return job()


def _(message: str, /, **values: object) -> str:
    """A whole sentence or label, translated, with its named values filled in."""
    return _catalogue(language()).gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which the message may show as `{count}`."""
    return _catalogue(language()).ngettext(singular, plural, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a short message that could mean more than one thing, by its context."""
    return _catalogue(language()).pgettext(context, message).format(**values)


def cache_by_language(make: Callable[P, T]) -> Callable[P, T]:
    """A decorator like `functools.cache`, for a word or a sprite that differs from language to language."""
    cached = cache(lambda catalogue, *args, **kwargs: make(*args, **kwargs))
    return wraps(make)(lambda *args, **kwargs: cached(_catalogue(language()), *args, **kwargs))


def N_(message: str) -> str:
    """Mark a message in a constant, to be passed to `_` when it is shown."""
    return message


def listed(items: Sequence[str]) -> str:
    """As in "Red, Blue and Green"."""
    # The English text is British, which has no comma before "and".
    return format_list(items, locale=_locale("en-GB" if language() == ENGLISH else language()))


def commas(items: Iterable[str]) -> str:
    """As in "Red, Blue, Green"."""
    # Translators: what goes between the items of a list that has no "and".
    return _joined(items, lambda a, b: pgettext("list", "{first}, {second}", first=a, second=b))


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences. Any other part, such as a mention, has a space after it in every language."""

    def join(first: str, second: str) -> str:
        if not _SENTENCE_END.search(first):
            return f"{first} {second}"
        # Translators: what goes between two sentences. Leave out the space if your language has none.
        return pgettext("sentences", "{first} {second}", first=first, second=second)

    return _joined(sentences, join)


def _joined(parts: Iterable[str], join: Callable[[str, str], str]) -> str:
    return reduce(join, list(parts) or [""])


def number(value: float, decimals: int = 0) -> str:
    pattern = f"#,##0.{'0' * decimals}" if decimals else "#,##0"
    return format_decimal(round(float(value), decimals), pattern, locale=_locale(language())).replace(
        "-", "−"
    )


def signed(value: float, decimals: int = 0) -> str:
    rounded = round(value, decimals)
    return f"{'+' if rounded > 0 else ''}{number(rounded or 0, decimals)}"


def percent(chance: float) -> str:
    """Rounding never turns a long shot into no chance, or a favourite into a certainty."""
    shown = round(chance) if min(chance, 1 - chance) < 1e-9 else min(max(chance, 0.01), 0.99)
    beyond = "" if abs(shown - chance) < 1e-9 else "<" if chance < shown else ">"
    return beyond + format_percent(round(float(shown), 2), locale=_locale(language()))


def long_date(day: date) -> str:
    return format_date(day, "long", locale="en_GB" if language() == ENGLISH else _locale(language()))


def duration(seconds: float) -> str:
    """A length of time, in the largest unit that it is at least two of, or as exactly an hour."""
    sizes = {"day": 86400, "hour": 3600, "minute": 60}
    unit = "hour" if seconds == 3600 else next((u for u in sizes if seconds >= 2 * sizes[u]), "second")
    count = max(1, round(seconds / sizes.get(unit, 1)))
    # Babel writes "90 秒", where a Japanese sentence has no space.
    return _SPACE_BEFORE_KANJI.sub("", format_unit(count, f"duration-{unit}", locale=_locale(language())))


def month_name(year: int, month: int) -> str:
    """As in "January 2027"."""
    return format_skeleton("yMMMM", datetime(year, month, 1), locale=_locale(language()))


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def placeholders(text: str) -> set[str]:
    """A text's placeholders, as written between their braces. Raises `ValueError` for a stray brace."""
    fields = (field[1:] for field in Formatter().parse(text))
    return {f"{name}!{how or ''}:{spec}".removesuffix("!:") for name, spec, how in fields if name is not None}


def catalogues_digest() -> str:
    """Changes whenever a translation does."""
    return hashlib.sha256(b"".join(code.encode() + _source(code) for code in languages()[1:])).hexdigest()


def _source(code: str) -> bytes:
    return (_CATALOGUES / f"{code}.po").read_bytes()


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so that a corrected `.po` file needs no build step."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalogue, compiled = read_po(StringIO(_source(code).decode("utf-8-sig"))), BytesIO()
    for message in catalogue:
        if message.id and not _can_be_filled(message.id, message.string or ""):
            log.warning("%s.po: %r stays English, as a placeholder is wrong", code, message.id)
            message.flags.add("fuzzy")
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _can_be_filled(english: str | Sequence[str], translated: str | Sequence[str]) -> bool:
    """Whether a translation uses only its source's placeholders. A slip must not hold up a board."""
    given = english if isinstance(english, str) else "".join((*english, "{count}"))
    forms = [translated] if isinstance(translated, str) else translated
    try:
        return all(placeholders(form) <= placeholders(given) for form in forms)
    except ValueError:
        return False
