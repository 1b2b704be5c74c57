"""Keeping a round's games in step with its cup: opening them, calling time, and reading their results."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.cups import rounds
from bot.cups.limits import FEWEST_ENTRANTS, SLACK
from bot.cups.presenter import CupPresenter
from bot.cups.repository import CupRepository
from bot.cups.state import Cup, EntryStatus, Heat
from bot.engine.delivery.presenter import ChannelGone, Undelivered
from bot.engine.engine import Engine
from bot.engine.refusals import NoGame, Refused
from bot.engine.table import hosting, seats
from bot.engine.table.channel import Cause
from bot.engine.table.seat import Person, Presence
from bot.engine.table.state import Change, Ending, Options, Table, TableView
from bot.runtime.tasks import Tasks
from bot.storage.errors import StorageError

SEATED_AT_ONCE = 4
"""Few enough that another table's board never queues behind more than a handful."""


@dataclass
class Tables:
    """All that it does is safe to repeat, so it can start over after a kill at any point."""

    engine: Engine
    repository: CupRepository
    presenter: CupPresenter
    tasks: Tasks

    async def seat(self, cup: Cup) -> None:
        """Open the tables that the round still lacks. After a failure no more are begun."""
        waiting = [index for index, heat in enumerate(cup.heats) if heat.unseated]

        async def work() -> None:
            try:
                while waiting:
                    await self._seat(cup.id, waiting.pop(0))
            finally:
                waiting.clear()

        workers = (work() for _ in range(min(SEATED_AT_ONCE, len(waiting))))
        for outcome in await asyncio.gather(*workers, return_exceptions=True):
            if outcome:
                raise outcome

    async def follow(self, cup: Cup) -> dict[int, int]:
        """Score the tables that are over, and pass on to the rest what the cup has decided.

        Returns the leg that each of those is in.
        """
        legs, time_is_up = {}, cup.due is not None and self.engine.now() + SLACK >= cup.due
        for index, heat in enumerate(cup.heats):
            if heat.scores is not None or (heat.unseated and not time_is_up):
                continue
            table = await self._table(heat.game) if heat.game else await self._already_opened(cup, index)
            if not table:
                await self.repository.update(cup.id, partial(rounds.tie, index=index))
            elif not table.is_open:
                await self.repository.update(cup.id, partial(rounds.score, index=index, table=table))
            else:
                legs[index] = table.view().leg
                self._change(table, partial(_in_step, cup, time_is_up))
        return legs

    async def recap_to_come(self, heat: Heat) -> bool:
        """Not if its thread can't be posted in, as that may last."""
        table = await self._table(heat.game) if heat.game else None
        if not table or not table.result or table.posted.trouble:
            return False
        return table.unsent or table.result.recap_tries > 0

    async def close(self, cup: Cup) -> None:
        """End the games of a cup that is called off."""
        for index, heat in enumerate(cup.heats):
            table = await self._table(heat.game) if heat.game else await self._already_opened(cup, index)
            if table and table.is_open:
                await self.engine.update(table.id, _closed)

    async def _seat(self, cup_id: int, index: int) -> None:
        cup = await self.repository.load(cup_id)
        if not cup.is_open:
            return
        table = await self._already_opened(cup, index)
        if not table:
            players = [await self.engine.people.recall(*player) for player in _players(cup, index)]
            if len(players) < FEWEST_ENTRANTS:
                await self.repository.update(cup.id, partial(rounds.tie, index=index))
                return
            await self.engine.servers.require_room(cup.place.server)
            cup = await self._call_to_thread(cup, index, players)
            options = Options(cup.plan.pace, odds=False, language=cup.plan.language, hosted=False)
            table = await self.engine.open_race(cup.thread(index), options, players)
        await self.repository.update(
            cup.id, partial(rounds.seat, index=index, table=table, now=self.engine.now())
        )

    async def _call_to_thread(self, cup: Cup, index: int, players: list[Person]) -> Cup:
        """The table's thread is replaced if it was deleted or locked, or has somebody else's game in it."""
        if index in cup.threads and not await self.engine.game_in(cup.threads[index]):
            try:
                await self.presenter.call_to_table(cup, index, players)
                return cup
            except (ChannelGone, Undelivered) as error:
                if isinstance(error, Undelivered) and error.obstacle.cause is not Cause.THREAD_LOCKED:
                    raise
        thread = await self.presenter.make_thread(cup, index)
        cup = await self.repository.update(cup.id, lambda c: replace(c, threads={**c.threads, index: thread}))
        with suppress(ChannelGone):  # The engine will find that out, and end the game.
            await self.presenter.call_to_table(cup, index, players)
        return cup

    async def _already_opened(self, cup: Cup, index: int) -> TableView | None:
        """A kill can come between opening a game and noting it. No one else opens games with no host."""
        if index not in cup.threads:
            return None
        thread, known = cup.threads[index], {heat.game for heats in cup.rounds for heat in heats}
        game = await self.engine.game_in(thread) or await self.engine.last_finished_in(thread)
        table = await self._table(game) if game and game not in known else None
        return table if table and not table.options.hosted else None

    async def _table(self, game: int) -> TableView | None:
        try:
            return await self.engine.table(game)
        except NoGame:
            return None

    def _change(self, table: TableView, change: Change) -> None:
        """In the background, so that a slow thread holds up no other. If it fails, the next look retries."""

        async def apply() -> None:
            with suppress(Refused, StorageError):
                await self.engine.update(table.id, change)

        if change(table) != table:
            self.tasks.spawn(apply())


def _players(cup: Cup, index: int) -> Iterator[tuple[int, str, str]]:
    """Less those who have gone since the draw."""
    for number in cup.heats[index].entrants:
        entrant = cup.entrants[number]
        if entrant.user and entrant.status is EntryStatus.IN:
            yield entrant.user, entrant.name, entrant.language


def _in_step(cup: Cup, time_is_up: bool, table: Table) -> Table:
    if not table.is_open:
        return table
    for number, seat in enumerate(table.seats):
        entrant = cup.number_of(seat.user)
        if seat.user and entrant is None:  # They were forgotten just as the table opened.
            table = seats.forget(table, seat.user)
        elif (
            entrant
            and cup.entrants[entrant].status is EntryStatus.REMOVED
            and seat.presence is not Presence.REMOVED
        ):
            table = seats.remove(table, number)
    return hosting.call_time(table) if time_is_up else table


def _closed(table: Table) -> Table:
    return hosting.close(table, Ending.ASKED) if table.is_open else table
