"""The calls through which commands and Discord's events reach the cups."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from bot.cups import entries, rounds
from bot.cups.director import Director
from bot.cups.presenter import CupPresenter
from bot.cups.refusals import CupReason, CupRefused
from bot.cups.repository import CupRepository
from bot.cups.runner import Runner
from bot.cups.state import Cup, CupChange, Plan
from bot.cups.tables import Tables
from bot.engine.engine import Engine
from bot.engine.limits import BOARD_DELETIONS
from bot.engine.refusals import Refused
from bot.engine.table.state import Place, TableView
from bot.runtime.tasks import Tasks
from bot.storage.database import Database
from bot.storage.errors import StorageError


class Cups:
    """Runs every cup. A change is saved at once, and shown in the background."""

    def __init__(
        self,
        db: Database,
        engine: Engine,
        presenter: CupPresenter,
        tasks: Tasks,
        unix_time: Callable[[], float],
        connected: Callable[[], bool],
        rng: Random,
    ) -> None:
        self._engine, self._presenter, self._unix_time, self._rng = engine, presenter, unix_time, rng
        self._repository = repository = CupRepository(db)
        tables = Tables(engine, repository, presenter, tasks)
        self._director = Director(engine, repository, presenter, tables, unix_time, rng)
        self._runner = Runner(self._director, tasks, connected)
        self._deletions = Counter[int]()
        engine.on_game_finished(self._game_finished)
        engine.people.when_forgotten(self._forget)

    async def resume(self) -> None:
        """Players can reach the bot, so every cup carries on."""
        for cup in await self._repository.unsettled():
            self._runner.wake(cup)

    async def cup(self, cup: int) -> Cup:
        return await self._repository.load(cup)

    async def last_in(self, channel: int) -> int | None:
        """The channel's newest cup. An open cup is always the newest."""
        return await self._repository.last_in(channel)

    async def won_by(self, server: int, user: int) -> int:
        return await self._repository.won_by(server, user)

    async def announce(self, place: Place, plan: Plan, organiser: int, command: int) -> Cup:
        await self._engine.servers.require_room(place.server)
        now = self._unix_time()
        cup = await self._repository.add(
            place, lambda number: Cup(number, place, plan, organiser, now, command)
        )
        self._runner.wake(cup.id)
        return cup

    async def update(self, cup: int, change: CupChange) -> Cup:
        changed = await self._repository.update(cup, change)
        del self._deletions[cup]
        self._runner.wake(cup)
        return changed

    async def start(self, cup: Cup, user: int, *, moderator: bool) -> Cup:
        if not await self._director.has_room(cup):
            raise CupRefused(CupReason.NO_ROOM)
        begin = partial(rounds.start, user=user, rng=self._rng, now=self._engine.now(), moderator=moderator)
        return await self.update(cup.id, begin)

    async def message_deleted(self, channel: int, message: int) -> None:
        """Put the post back, if it was the post. One that keeps being deleted waits for the next change."""
        cup = await self._repository.open_in(channel)
        if cup and message == (await self.cup(cup)).post.message:
            self._deletions[cup] += 1
            if self._deletions[cup] <= BOARD_DELETIONS:
                self._presenter.doubt(cup)
                self._runner.wake(cup)

    async def channel_deleted(self, channel: int) -> None:
        if cup := await self._repository.open_in(channel):
            await self.update(cup, rounds.lose_channel)

    async def _game_finished(self, table: TableView) -> None:
        """Score it now. If a kill skips this, the next look at the tables does it."""
        with suppress(Refused, StorageError):
            if table.place.parent and (cup := await self._repository.open_in(table.place.parent)):
                await self._engine.update(table.id, lambda table: table)  # Its result is posted first.
                self._runner.wake(cup)

    async def _forget(self, user: int) -> None:
        for cup in await self._repository.of_user(user):
            try:
                await self.update(cup, partial(entries.forget, user=user))
            except CupRefused:  # A snapshot that can't be read can't be rewritten either.
                await self._repository.delete(cup)
