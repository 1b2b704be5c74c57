"""Reading when a cup is to start."""

import re
import unicodedata
from functools import cache

from babel import Locale
from babel.units import format_unit

from bot.cups.limits import FURTHEST_START
from bot.engine.limits import DAY, HOUR, MINUTE
from bot.engine.refusals import Refused
from bot.i18n import ENGLISH, _, duration, language, pgettext

_UNITS = {"second": 1.0, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_NEXT_SMALLER = {MINUTE: 1.0, HOUR: MINUTE}
_TIMESTAMP = re.compile(r"<t:(-?\d+)(?::[a-z])?>")
_AMOUNT = re.compile(r"(\d+(?:[.,]\d+)?|\.\d+)\s*([^\W\d_]*)\.?")
_IN_WORDS = {r"\bhalf an? ": "0.5 ", r"\b(an?|one) ": "1 ", r"\b(in|and|from now)\b": " "}


def start_time(typed: str, now: float) -> float:
    """In Unix time, from a delay such as "1h 30m" or "in 3 days", or from a Discord timestamp."""
    text = unicodedata.normalize("NFKC", typed).casefold().strip("\ufeff\"'`“”‘’ \t\r\n")
    stamp = _TIMESTAMP.fullmatch(text)
    delay = int(stamp[1]) - now if stamp else _delay(text)
    if delay is None:
        raise Refused(
            _(
                "That start isn’t clear. Give a delay such as `90m`, `2h 30m` or `3 days`, or a Discord"
                " timestamp such as `{example}`. Without `starts`, you press **Start** yourself.",
                example=f"<t:{round(now + DAY)}:F>",
            )
        )
    if delay <= 0:
        raise Refused(_("That start is not in the future. Give a later one, or leave `starts` out."))
    if delay > FURTHEST_START:
        raise Refused(
            _("A cup can start at most {time} ahead. Give an earlier start.", time=duration(FURTHEST_START))
        )
    return now + delay


def _delay(text: str) -> float | None:
    for words, meaning in _IN_WORDS.items():
        text = re.sub(words, meaning, text)
    # Translators: never shown. The words to skip in a typed delay, such as "in 2 hours and 5 minutes".
    skipped = pgettext("words around a delay", "in and").casefold().split()
    if any(word not in skipped for word in _AMOUNT.sub(" ", text).replace(",", " ").split()):
        return None
    total, unit = None, None
    for amount, word in _AMOUNT.findall(text):
        # As in "1h30". A number alone could be a time of day, in a time zone that the bot can't know.
        unit = _unit(word, skipped) if word else _NEXT_SMALLER.get(unit or 0)
        if not unit:
            return None
        total = (total or 0) + float(amount.replace(",", ".")) * unit
    return total


def _unit(word: str, skipped: list[str]) -> float | None:
    """By its name in English or the reader's language. A long name may have an ending, as in "Tagen"."""
    names = _unit_names(language()) | _unit_names(ENGLISH)
    forms = (word, *(word.removesuffix(other) for other in skipped))  # Japanese has no spaces.
    stems = (name for name in names if len(name) > 1 and word.startswith(name) and len(word) == len(name) + 1)
    return next((names[name] for name in (*forms, *stems) if name in names), None)


@cache
def _unit_names(code: str) -> dict[str, float]:
    locale = Locale.parse(code, sep="-")
    return {
        re.sub(
            r"[\d\s.]", "", format_unit(count, f"duration-{unit}", length, locale=locale)
        ).casefold(): seconds
        for unit, seconds in _UNITS.items()
        for length in ("narrow", "short", "long")
        for count in (1, 2, 5)
    }
