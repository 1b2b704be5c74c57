"""The calls through which commands and Discord's events reach the cups."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from bot.cups import entries, rounds, weekly
from bot.cups.director import Director
from bot.cups.presenter import CupPresenter, Invite
from bot.cups.repository import CupRepository
from bot.cups.state import Cup, CupChange, Plan, Series
from bot.cups.tables import Tables
from bot.engine.engine import Engine
from bot.engine.limits import BOARD_DELETIONS
from bot.engine.refusals import NoGame, Reason, Refused
from bot.engine.table.seat import Person
from bot.engine.table.state import Place
from bot.storage import cups
from bot.storage.database import Database


class Cups:
    """Runs every cup. A change is saved at once, and shown in the background."""

    def __init__(
        self, db: Database, engine: Engine, presenter: CupPresenter, invite: Invite, rng: Random
    ) -> None:
        self._db, self._engine, self._presenter, self._rng = db, engine, presenter, rng
        self._repository = repository = CupRepository(engine.scheduler)
        self._schedule, self._deletions = repository.schedule, Counter[int]()
        self._tables = Tables(engine, repository, presenter)
        self._schedule.handler = Director(
            repository, presenter, self._tables, engine.servers, invite, rng
        ).handle
        engine.on_table_changed(self._tables.changed)
        engine.downtime.listeners.append(self._catch_up)
        engine.people.on_forget.append(self._forget)
        engine.servers.on_message_deleted.append(self._message_deleted)
        engine.servers.on_channel_deleted.append(self._channel_deleted)

    async def open(self) -> None:
        await self._repository.recover()

    async def _catch_up(self) -> None:
        """Have every cup look at its tables and its post, which may have changed unheard."""
        for cup in await cups.unsettled(self._db):
            self._schedule.wake(cup)

    async def cup(self, cup: int) -> Cup:
        return await self._repository.load(cup)

    async def open_in(self, channel: int) -> int:
        return await cups.open_in(self._db, channel)

    async def open_on(self, server: int) -> list[Cup]:
        return [cup async for cup in self._repository.load_each(await cups.open_on(self._db, server))]

    async def last_in(self, channel: int) -> int:
        """The channel's open cup, or else its newest."""
        return await self.open_in(channel) or await cups.last_in(self._db, channel)

    async def announce(
        self, place: Place, plan: Plan, organiser: Person, command: int, series: Series | None
    ) -> Cup:
        with suppress(NoGame):
            if (last := await self.last_in(place.channel)) and weekly.holds_series(await self.cup(last)):
                raise Refused(Reason.WEEKLY_CUP_HERE)
        await self._engine.servers.require_room(place.server)
        now = self._repository.clock.unix_time()
        cup = await self._repository.add(
            place,
            lambda number: Cup(
                number, place, plan, organiser.user, now, command, organiser.name, series=series
            ),
        )
        self._schedule.wake(cup.id)
        return cup

    async def update(self, cup: int, change: CupChange) -> Cup:
        changed = await self._repository.update(cup, change)
        del self._deletions[cup]
        self._schedule.wake(cup)
        return changed

    async def start(self, cup: Cup, user: int, *, moderator: bool) -> Cup:
        if not await self._tables.have_room(cup):
            raise Refused(Reason.NO_ROOM_FOR_CUP)
        begin = partial(
            rounds.start, user=user, rng=self._rng, now=self._engine.clock.now(), moderator=moderator
        )
        return await self.update(cup.id, begin)

    async def _message_deleted(self, channel: int, message: int) -> None:
        """Put the post back, if it was the post. One that keeps being deleted waits for the next change."""
        cup = await self.open_in(channel)
        if cup and message == (await self.cup(cup)).post.message:
            self._deletions[cup] += 1
            if self._deletions[cup] <= BOARD_DELETIONS:
                self._presenter.forget_shown(cup)
                self._schedule.wake(cup)

    async def _channel_deleted(self, channel: int) -> None:
        if cup := await self.last_in(channel):
            with suppress(NoGame):
                await self.update(cup, rounds.lose_channel)

    async def _forget(self, user: int) -> None:
        done = set[int]()
        # Looked up afresh each time, as next week's cup may open meanwhile with the same organiser.
        while cup := min({*await cups.of_user(self._db, user)} - done, default=None):
            done.add(cup)
            try:
                await self.update(cup, partial(entries.forget, user=user))
            except NoGame:  # A snapshot that can't be read can't be rewritten either.
                await cups.delete(self._db, cup)
