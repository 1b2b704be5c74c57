"""Home channels: the day's puzzle while people answer it, and each month's champion."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Protocol

from bot.engine.engine import Engine
from bot.engine.limits import DAY
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.engine.table.state import Place
from bot.storage import homes, months, puzzles
from bot.storage.database import Database
from bot.storage.homes import Home, Loss
from bot.storage.months import Month
from bot.storage.ratings import Standing

UNANSWERED = timedelta(days=7)
"""After so many days' posts with no answer, there are no more."""


class HomePresenter(Protocol):
    """Posts in a home channel. `tried_at` is when an earlier try began, which may have got through."""

    async def puzzle(
        self, place: Place, day: date, yesterday: tuple[int, int], tried_at: float | None
    ) -> None:
        """Post the day's puzzle. `yesterday` is how many answers were right, of how many."""

    async def champions(
        self, place: Place, month: Month, champions: Sequence[Standing], tried_at: float | None
    ) -> None: ...


class Homes:
    """Attends to each home channel when it is set, and then at every midnight in UTC."""

    presenter: HomePresenter

    def __init__(self, db: Database, engine: Engine) -> None:
        self._db, self._clock = db, engine.clock
        self._schedule = engine.scheduler.add("home", dated=True, protected=True)
        self._schedule.handler = self._handle
        engine.servers.on_channel_deleted.append(partial(homes.lose, db, loss=Loss.GONE))

    async def of(self, server: int) -> Home | None:
        return await homes.find(self._db, "server", server)

    async def set(self, server: int, channel: int | None) -> None:
        now = self._clock.unix_time()
        past = Month.at(now).previous
        await self._db.transact(
            partial(homes.set_channel, server=server, channel=channel, today=_day(now), past=past)
        )
        self._schedule.check_by(self._clock.now())

    async def is_answered(self, home: Home) -> bool:
        """Whether it was set, or a puzzle was answered on its server, lately enough for a post today."""
        since = (_day(self._clock.unix_time()) - UNANSWERED).isoformat()
        return home.set_on > since or (await homes.last_answered(self._db, home.server) or "") >= since

    async def _handle(self, row: int) -> None:
        # Due by its date until all is posted, which leaves `due` to a manager who sets it meanwhile.
        await self._db.update("homes", row, due=None, due_date=0)
        home, now, midnight = await homes.find(self._db, "id", row), self._clock.unix_time(), None
        if home and home.channel and not home.loss:
            try:
                await self._post(home, Place(home.server, home.channel), now)
                midnight = (now // DAY + 1) * DAY
            except ChannelGone:
                await homes.lose(self._db, home.channel, Loss.GONE)
            except Undelivered as error:
                if not error.obstacle.lasting:
                    self._schedule.retry_later(row)
                    return
                await homes.lose(self._db, home.channel, Loss.CLOSED)
        await self._db.update("homes", row, due_date=midnight, tried_at=None)

    async def _post(self, home: Home, place: Place, now: float) -> None:
        today, month = _day(now), Month.at(now).previous
        await self._db.update("homes", home.id, tried_at=home.tried_at or now)
        if home.month < month.key:
            if champions := await months.champions(self._db, home.server, month):
                await self.presenter.champions(place, month, champions, home.tried_at)
            await self._db.update("homes", home.id, month=month.key)
        if (home.posted_on or "") < today.isoformat() and await self.is_answered(home):
            answers = await puzzles.answers_on(self._db, home.server, today - timedelta(1))
            _, best = await puzzles.get(self._db, today - timedelta(1)) or ("", "")
            await self.presenter.puzzle(place, today, (answers[best], answers.total()), home.tried_at)
            await self._db.update("homes", home.id, posted_on=today.isoformat())


def _day(unix_time: float) -> date:
    return datetime.fromtimestamp(unix_time, UTC).date()
