"""A cup every week. Each cup holds the series until it is over and the next one's sign-up opens."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.cups.limits import MOST_CALLED_OFF, SHORTEST_SIGN_UP, WEEKLY_SIGN_UP
from bot.cups.state import Cup, Series, Stage
from bot.engine.refusals import Reason, Refused
from bot.runtime.retry import Retry


def next_start(cup: Cup) -> float | None:
    """When the cup that follows this one starts, in Unix time, if one does."""
    if not cup.series or has_lapsed(cup):
        return None
    first = datetime.fromtimestamp(cup.series.first, ZoneInfo(cup.series.timezone))
    return (first + timedelta(weeks=cup.series.next_week)).timestamp()  # It keeps the local time.


def has_lapsed(cup: Cup) -> bool:
    return cup.series is not None and _called_off(cup, cup.series) >= MOST_CALLED_OFF


def holds_series(cup: Cup) -> bool:
    return cup.series is not None and not cup.series.passed_on and not has_lapsed(cup)


def next_sign_up(cup: Cup) -> float | None:
    """When the next sign-up opens, in Unix time. None until this cup has said all it has to."""
    starts = next_start(cup)
    return starts - WEEKLY_SIGN_UP if starts and cup.settled and holds_series(cup) else None


def pass_on(cup: Cup, timezone: str, date: float) -> Cup:
    """Give up the series if the next sign-up is due by this date. Weeks lost to downtime are left out."""
    while (series := cup.series) and (opens := next_sign_up(cup)) and opens <= date:
        if series.timezone != timezone:
            series = replace(series, timezone=timezone)
        elif opens + WEEKLY_SIGN_UP - date < SHORTEST_SIGN_UP:
            series = replace(series, next_week=series.next_week + 1)
        else:
            series = replace(series, passed_on=True)
        cup = replace(cup, series=series)
    return cup


def successor(cup: Cup, number: int, now: float, date: float) -> Cup:
    """The empty sign-up that takes over the series."""
    old = cup.series
    assert old
    return Cup(
        number,
        cup.place,
        replace(cup.plan, starts=next_start(cup)),
        cup.organiser,
        date,
        max((cup.command, cup.post.message or 0, *cup.threads.values())),
        cup.organiser_name,
        retry=Retry(now, 0, now),  # So that the scheduler shows it at once.
        series=Series(old.first, old.timezone, old.next_week + 1, _called_off(cup, old)),
        to_invite=True,
    )


def stop(cup: Cup, user: int, *, moderator: bool) -> Cup:
    """Make this cup the last. If it is over, its post must no longer promise another."""
    if not holds_series(cup):
        raise Refused(Reason.CUP_OVER)
    cup.require_organiser(user, moderator=moderator)
    return replace(cup, series=None, settled=False)


def _called_off(cup: Cup, series: Series) -> int:
    """How many in a row, up to this one."""
    return series.called_off + 1 if cup.stage is Stage.CALLED_OFF else 0
