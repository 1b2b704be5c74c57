"""The two ways to type a start: a delay, or a day and a time. Each must fit to the last character."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, time
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.units import format_unit

from bot.engine.limits import DAY, HOUR, MINUTE
from bot.i18n import ENGLISH, language, pgettext
from cogs.ui.names import as_meant

UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1.0}
_NEXT_SMALLER = {MINUTE: 1.0, HOUR: MINUTE}
# Other decimals are more often something else, as in "1,440 minutes" and "1.30h".
_AMOUNT = re.compile(r"(\d*[.,](?:[27]5|\d)|\d+)(?!\d) *([^\W\d]*)\.?[ ,]*")
_IN_WORDS = {
    r"\bhalf an? ": "0.5 ",
    r"\b(an?|one) (?=[a-z])": "1 ",
    r"\b(in|and|from now)\b": " ",
    "時間半": "時間30",
}


class Moment(NamedTuple):
    """A time of day, with as much of its day as was typed."""

    weekday: int | None
    day: date | None
    times: list[time]
    """Two if it could be morning or evening."""
    usual: bool
    """The hour is marked as the typist's language marks a time of day."""


def plain(typed: str) -> str:
    """The text as it was meant, and without accents, which people often leave out."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", as_meant(typed))).replace("’", "'")


def delay(text: str) -> float | None:
    """Read seconds from amounts with ever smaller units, as in "in 3 days and 2 hours" or "1h30"."""
    # Translators: never shown. The words to skip in a typed delay, such as "in 2 hours and 5 minutes".
    text = re.sub(_any(pgettext("words to skip in a delay", "in and").split()), " ", text)
    for words, meaning in _IN_WORDS.items():
        text = re.sub(words, meaning, text)
    # Translators: never shown. The words for 1 in a typed delay, such as "in an hour".
    text = re.sub(
        _any(pgettext("words for 1 in a delay", "a an one").split()) + r"'?(?= *[^\W\d])", " 1", text
    )
    # Translators: never shown. Letters that may follow a unit's name, such as the s of "mins".
    endings = ["", "s", *plain(pgettext("endings of a unit", "s")).split()]
    names = _unit_names(language()) | _unit_names(ENGLISH)
    names = {name + end: size for name, size in names.items() for end in endings if len(name) > 1} | names
    total, last, text = None, 2 * UNITS["week"], text.strip()
    while part := _AMOUNT.match(text):
        amount = float(part[1].replace(",", "."))
        unit = names.get(part[2]) if part[2] else _NEXT_SMALLER.get(last) if amount < 60 else None
        if not unit or unit >= last:
            return None
        total, last, text = (total or 0) + amount * unit, unit, text[part.end() :]
    return None if text else total


def moment(text: str) -> Moment | None:
    """Read a moment, as in "Friday 8pm", "2027-01-08 20:00", or a time alone."""
    # Translators: never shown. The words to skip in a typed start, such as "on Friday at 20:00".
    gap = rf"(?:[ ,]|{_any(pgettext('words to skip around a day', 'on at').split())})*+"
    # Translators: never shown. What may follow the hour in a time of day, such as the h of French "20h30".
    marks = _any(pgettext("words after the hour", "o’clock").split())
    found = re.fullmatch(
        rf"{gap}(?P<weekday>[^\W\d]+?(?:-[a-z]+)?\.?)??{gap}(?:(?P<day>\d{{4}}-\d\d-\d\d)(?:t|(?!\d)))?{gap}"
        rf"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?:(?P<half>[ap])\.?m\.?|"
        rf"(?P<mark>{marks}|h)(?(minute)|(?: ?(?P<past>\d\d?) ?(?:min|分)?)?))?{gap}",
        text,
    )
    if not found or not (found["minute"] or found["half"] or found["mark"]):
        return None
    hours, weekdays = [int(found["hour"])], _weekdays(found["weekday"] or "")
    if found["half"]:
        hours = [hour % 12 + 12 * (found["half"] == "p") for hour in hours if 1 <= hour <= 12]
    elif len(found["hour"]) == 1 and hours[0]:
        hours.append(hours[0] + 12)
    if not hours or (found["weekday"] and len(weekdays) != 1):
        return None
    try:
        day = date.fromisoformat(found["day"]) if found["day"] else None
        times = [time(hour, int(found["minute"] or found["past"] or 0)) for hour in hours]
    except ValueError:
        return None
    weekday = weekdays.pop() if found["weekday"] else None
    if day and weekday not in (None, day.weekday()):
        return None
    return Moment(weekday, day, times, bool(re.fullmatch(marks, found["mark"] or "")))


def _any(words: Iterable[str]) -> str:
    """A pattern for one of these as a whole word. Japanese has no spaces, so only Latin letters join one."""
    longest_first = sorted(map(plain, words), key=len, reverse=True)
    return f"(?<![a-z])(?:{'|'.join(map(re.escape, longest_first))})(?![a-z])"


def _weekdays(word: str) -> set[int]:
    """Those that a word is short for, in English or the typist's language."""
    word = word.rstrip(".")
    return {
        number
        for code in (ENGLISH, language())
        for names in [Locale.parse(code, sep="-").days["format"]]
        for number, name in names["wide"].items()
        if word == plain(names["abbreviated"][number]).rstrip(".")
        or (word[1:] and plain(name).startswith(word))
    }


@cache
def _unit_names(code: str) -> dict[str, float]:
    locale = Locale.parse(code, sep="-")
    return {
        re.sub(r"[\d\s.]", "", plain(format_unit(count, f"duration-{unit}", length, locale=locale))): seconds
        for unit, seconds in UNITS.items()
        for length in ("narrow", "short", "long")
        for count in (1, 2, 5)
    }
