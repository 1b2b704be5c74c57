"""Reading when a cup is to start, and suggesting starts. What could be misread is asked about."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel import Locale
from babel.units import format_unit

from bot.cups.limits import FURTHEST_START
from bot.engine.limits import DAY, HOUR, MINUTE
from bot.engine.refusals import Refused
from bot.i18n import _, duration, language, pgettext
from cogs.cups import grammar
from cogs.ui import fmt

Reading = float | datetime
"""A delay in seconds, or a time in a zone."""
_TIMESTAMP = re.compile(r"<t:(\d+)(?::[a-z])?>")
_USUAL_DELAYS, _USUAL_TIME = (15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, DAY, 3 * DAY), time(20)
_EARLIEST_HOUR = 6
"""A French "1h30" is a delay, as nobody means a cup at that time of night."""


class _Ambiguous(Refused):
    """It lists a clear way to type each reading."""

    def __init__(self, readings: list[Reading], advice: str | None = None) -> None:
        self.labels = [_label(reading) for reading in readings]
        question = _("That start could be misread. Type it again as you mean it:")
        super().__init__(fmt.lines(question, *(f"- `{label}`" for label in self.labels), advice))


def start_time(typed: str, now: float, timezone: str | None = None) -> float:
    """Read a Unix time from a delay, a Discord timestamp, or a day and a time in the server's zone."""
    reading = _checked(_read(typed, now, timezone), now)
    return reading.timestamp() if isinstance(reading, datetime) else now + reading


def suggestions(typed: str, now: float, timezone: str | None) -> dict[str, str]:
    """Each label with its value: how the text is read, or else the usual starts that contain it."""
    try:
        return {_label(_checked(_read(typed, now, timezone), now)): typed}
    except _Ambiguous as question:
        return {label: label for label in question.labels}
    except Refused:
        evenings = _next_week(_USUAL_TIME, now, ZoneInfo(timezone)) if timezone else []
        usual = [*map(_label, _USUAL_DELAYS), *map(_label, evenings)]
        return {label: label for label in usual if grammar.plain(typed) in grammar.plain(label)}


def how_to_set_a_zone() -> str:
    return _("This server has no time zone yet. A manager sets one with `/camel-admin settings timezone`.")


def _read(typed: str, now: float, timezone: str | None) -> Reading:
    text = grammar.plain(typed)
    if stamp := _TIMESTAMP.fullmatch(text):
        return datetime.fromtimestamp(
            min(int(stamp[1]), now + 2 * FURTHEST_START), ZoneInfo(timezone or "UTC")
        )
    for name in filter(None, (timezone, "UTC")):  # A label ends with its zone.
        if text.endswith(suffix := f" ({name.casefold()})"):
            text, timezone = text.removesuffix(suffix), name
    delay, moment = grammar.delay(text), grammar.moment(text)
    if delay is not None and not (moment and moment.usual and moment.times[0].hour >= _EARLIEST_HOUR):
        return delay
    if not moment:
        raise Refused(
            _(
                "That start isn’t clear. Give a delay such as `90m`, `2h 30m` or `3 days`, a day and a time"
                " such as `Friday 20:00`, or a Discord timestamp such as `{example}`. Without `starts`, you"
                " press **Start** yourself.",
                example=f"<t:{round(now + DAY)}:F>",
            )
        )
    delays: list[Reading] = [delay] if delay else []
    if not timezone:
        advice = fmt.sentences(_("A time of day needs a time zone."), how_to_set_a_zone())
        raise _Ambiguous(delays, advice) if delays else Refused(advice)
    times = [_when(moment, at, now, ZoneInfo(timezone)) for at in moment.times]
    if len(times) > 1 or (moment.weekday is None and not moment.day):
        raise _Ambiguous([*reversed(times), *delays])
    if times[0].timestamp() != times[0].replace(fold=1).timestamp():
        raise Refused(_("The clocks change at that time. Give another, or a Discord timestamp."))
    return times[0]


def _when(moment: grammar.Moment, at: time, now: float, zone: ZoneInfo) -> datetime:
    if moment.day:
        return datetime.combine(moment.day, at, zone)
    return next(when for when in _next_week(at, now, zone) if moment.weekday in (None, when.weekday()))


def _next_week(at: time, now: float, zone: ZoneInfo) -> list[datetime]:
    """The next seven times that the clock shows this."""
    today = datetime.combine(datetime.fromtimestamp(now, zone), at, zone)
    return [today + timedelta(days=days + (today.timestamp() <= now)) for days in range(7)]


def _checked(reading: Reading, now: float) -> Reading:
    delay = reading.timestamp() - now if isinstance(reading, datetime) else reading
    if delay <= 0:
        raise Refused(_("That start is not in the future. Give a later one, or leave `starts` out."))
    if delay > FURTHEST_START:
        raise Refused(
            _("A cup can start at most {time} ahead. Give an earlier start.", time=duration(FURTHEST_START))
        )
    return reading


def _label(reading: Reading) -> str:
    """A reading in words that read as the same, since Discord may send a choice's name for its value."""
    locale = Locale.parse(language(), sep="-")
    if isinstance(reading, datetime):
        return (
            f"{locale.days['format']['wide'][reading.weekday()]} {reading:%Y-%m-%d %H:%M} ({reading.tzinfo})"
        )
    left, parts = max(1, round(reading)), []
    for unit, size in grammar.UNITS.items():
        count, left = divmod(left, int(size))
        if count:
            parts.append(format_unit(count, f"duration-{unit}", "short", locale=locale))
    # Translators: as in "in 1 hr 30 min". It is read back, so add only "words to skip in a delay".
    return pgettext("start of a cup", "in {delay}", delay=" ".join(parts))
