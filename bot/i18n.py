"""Translation with gettext. English stays in the source, and the language in use is a context variable."""

import gettext
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import TypeVar

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

T = TypeVar("T")

ENGLISH = "en-US"
"""Languages are named by Discord's locale codes."""

_CATALOGUES = files("bot") / "locales"
_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _language.get()


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that has a catalogue."""
    names = [file.name for file in _CATALOGUES.iterdir()] if _CATALOGUES.is_dir() else []
    return (ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


def nearest(locale: str) -> str:
    """The language for a Discord locale: its own, else one of another region, else English."""
    related = (code for code in languages() if code.split("-")[0] == locale.split("-")[0])
    return locale if locale in languages() else next(related, ENGLISH)


def language_name(code: str) -> str:
    """In that language itself."""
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
    """For a short message that could mean more than one thing."""
    return _catalogue(language()).pgettext(context, message).format(**values)


def N_(message: str) -> str:
    """Mark a message in a constant, to be passed to `_` when it is shown."""
    return message


def listed(items: Sequence[str]) -> str:
    """As in "Red, Blue and Green"."""
    # The English text is British, which has no comma before "and".
    return format_list(items, locale="en_GB" if language() == ENGLISH else _locale(language()))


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
    return format_percent(round(float(shown), 2), locale=_locale(language()))


def long_date(day: date) -> str:
    return format_date(day, "long", locale="en_GB" if language() == ENGLISH else _locale(language()))


def duration(seconds: float) -> str:
    """In the largest unit that it is at least two of, or exactly an hour."""
    sizes = {"day": 86400, "hour": 3600, "minute": 60}
    unit = "hour" if seconds == 3600 else next((u for u in sizes if seconds >= 2 * sizes[u]), "second")
    count = max(1, round(seconds / sizes.get(unit, 1)))
    return format_unit(count, f"duration-{unit}", locale=_locale(language()))


def month_name(year: int, month: int) -> str:
    """As in "January 2027"."""
    return format_skeleton("yMMMM", datetime(year, month, 1), locale=_locale(language()))


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Compiled on first use, so that a corrected `.po` file needs no build step."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (_CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
