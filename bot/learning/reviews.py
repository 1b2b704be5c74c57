"""A person's performance in their finished games, worked out when first asked for and then stored."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import partial

from bot.engine.delivery.state import TableView
from bot.engine.engine import Engine
from bot.learning.accuracy import Performance, performance
from bot.runtime.workers import JobQueue
from bot.storage import performances
from bot.storage.database import Database
from bot.storage.errors import StorageError


class Reviews:
    """Judges games on a worker, and remembers the results."""

    def __init__(self, db: Database, engine: Engine, queue: JobQueue) -> None:
        self._db, self._engine, self._queue = db, engine, queue

    async def performances(
        self,
        user: int,
        tables: Sequence[tuple[TableView, int]],
        before_waiting: Callable[[], Awaitable[None]] | None = None,
    ) -> list[Performance]:
        """Look up or judge a person's play in finished games, each of which comes with their seat."""
        known: dict[int, Performance] = {}
        new: dict[int, Callable[[], Performance]] = {}
        for table, seat in tables:
            if row := await performances.get(self._db, user, table.id):
                known[table.id] = Performance(*row)
            else:
                new[table.id] = await self._job(table, seat)
        if new:
            if before_waiting:
                await before_waiting()
            # As one job, so that it waits for the worker only once.
            for game, found in (await self._queue.run(partial(_run_all, new))).items():
                known[game] = found
                with suppress(StorageError):  # It can be worked out again.
                    await performances.add(self._db, user, game, *astuple(found))
        return [known[table.id] for table, _ in tables]

    async def _job(self, table: TableView, seat: int) -> Callable[[], Performance]:
        record, stood_in = await self._engine.history(table)
        before_they_sat = {n for n in range(1, len(record.moves) + 1) if not table.seats[seat].owned_at(n)}
        return partial(performance, record, seat, stood_in | before_they_sat)


def _run_all(jobs: dict[int, Callable[[], Performance]]) -> dict[int, Performance]:
    return {game: job() for game, job in jobs.items()}
