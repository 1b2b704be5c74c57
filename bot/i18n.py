"""Translation with gettext. English stays in the source, and the language in use is a context variable."""

import gettext
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

ENGLISH = "en-US"
"""Languages are named by Discord's locale codes."""

_CATALOGUES = files("bot") / "locales"
_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language for the text built in this block. Other tasks keep their own."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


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
