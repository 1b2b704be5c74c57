"""Keeping a round's games in step with its cup: opening them, calling time, and reading their results."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.cups import rounds
from bot.cups.draw import tables_for
from bot.cups.limits import FEWEST_ENTRANTS, IN_ONE_THREAD
from bot.cups.presenter import CupPresenter
from bot.cups.repository import CupRepository
from bot.cups.state import Cup, EntryStatus
from bot.engine.delivery.state import TableView
from bot.engine.engine import Engine
from bot.engine.obstacles import Cause, ChannelGone, Undelivered
from bot.engine.refusals import NoGame, Refused
from bot.engine.table import hosting, seats
from bot.engine.table.seat import Person, Presence
from bot.engine.table.state import Ending, Options, Place, Table

SEATED_AT_ONCE = 4
"""Few enough that another table's board never queues behind more than a handful."""


@dataclass
class Tables:
    """All that it does is safe to repeat, so it can start over after a kill at any point."""

    engine: Engine
    repository: CupRepository
    presenter: CupPresenter
    _waiting: dict[int, int] = field(default_factory=dict)
    """The cup that waits to hear from each thread. One that has heard looks again, and asks again."""

    def changed(self, place: Place) -> None:
        if cup := self._waiting.pop(place.channel, None):
            self.repository.schedule.wake(cup)

    async def have_room(self, cup: Cup) -> bool:
        try:
            await self.engine.servers.require_room(cup.place.server, tables_for(len(cup.still_in)))
        except Refused:
            return False
        return True

    async def seat(self, cup: Cup) -> None:
        """Open the tables that the round still lacks. After a failure no more are begun."""
        waiting, in_order = [index for index, heat in enumerate(cup.heats) if heat.unseated], asyncio.Lock()

        async def work() -> None:
            try:
                while waiting:
                    await self._seat(cup.id, waiting.pop(0), in_order)
            finally:
                waiting.clear()

        workers = (work() for _ in range(min(SEATED_AT_ONCE, len(waiting))))
        for outcome in await asyncio.gather(*workers, return_exceptions=True):
            if outcome:
                raise outcome

    async def follow(self, cup: Cup) -> dict[int, int]:
        """Score the tables that are over, keep the round's time, and pass on what the cup has decided.

        Returns the leg that each table still racing is in.
        """
        racing, clock = {}, self.repository.clock
        for index in (index for index, heat in enumerate(cup.heats) if heat.scores is None):
            if index in cup.threads:
                self._waiting[cup.threads[index]] = cup.id
            table = await self._table(cup, index)
            if table and table.concluded:
                await self.repository.update(cup.id, partial(rounds.score, index=index, table=table))
            elif table:
                racing[index] = table
                continue
            elif cup.heats[index].game:
                await self.repository.update(cup.id, partial(rounds.void, index=index))
            self._waiting.pop(cup.threads.get(index, 0), None)
        halted = _halted(cup, list(racing.values()))
        cup = await self.repository.update(
            cup.id, partial(rounds.keep_time, now=clock.now(), unsaved=clock.unsaved, halted=halted)
        )
        for index, heat in enumerate(cup.heats):
            if index in racing:
                await self.engine.update_soon(racing[index].id, partial(_in_step, cup))
            elif heat.unseated and cup.due is None:
                await self.repository.update(cup.id, partial(rounds.void, index=index))
        return {index: table.view().leg for index, table in racing.items()}

    async def close(self, cup: Cup) -> None:
        """End the games of a cup that is called off."""
        for index in range(len(cup.heats)):
            if (table := await self._table(cup, index)) and table.is_open:
                await self.engine.update(table.id, partial(_in_step, cup))

    async def _seat(self, cup_id: int, index: int, in_order: asyncio.Lock) -> None:
        async with in_order:  # Discord lists threads as they were made.
            cup = await self.repository.load(cup_id)
            if not cup.is_open:
                return
            table = await self._table(cup, index)
            players = [await self.engine.people.recall(*player) for player in _players(cup, index)]
            if not table:
                if len(players) < FEWEST_ENTRANTS:
                    await self.repository.update(cup.id, partial(rounds.void, index=index))
                    return
                await self.engine.servers.require_room(cup.place.server)
                if index not in cup.threads:
                    cup = await self._make_thread(cup, index)
        if not table:
            cup = await self._call_to_thread(cup, index, players)
            options = Options(cup.plan.pace, odds=False, language=cup.plan.language)
            table = await self.engine.open_race(cup.thread(index), options, players)
        await self.repository.update(
            cup.id, partial(rounds.seat, index=index, table=table, now=self.engine.clock.now())
        )

    async def _call_to_thread(self, cup: Cup, index: int, players: list[Person]) -> Cup:
        """Call the players to their thread, or to a new one if it is deleted, locked or has another game."""
        if not await self.engine.game_in(cup.threads[index]):
            try:
                await self.presenter.call_to_table(cup, index, players)
                return cup
            except (ChannelGone, Undelivered) as error:
                if isinstance(error, Undelivered) and error.obstacle.cause is not Cause.THREAD_LOCKED:
                    raise
        cup = await self._make_thread(cup, index)
        with suppress(ChannelGone):  # The engine will find that out, and end the game.
            await self.presenter.call_to_table(cup, index, players)
        return cup

    async def _make_thread(self, cup: Cup, index: int) -> Cup:
        thread = await self.presenter.make_thread(cup, index)
        return await self.repository.update(
            cup.id, lambda c: replace(c, threads={**c.threads, index: thread})
        )

    async def _table(self, cup: Cup, index: int) -> TableView | None:
        """A heat's game, even if a kill came before it was noted: no one else opens games with no host."""
        game = cup.heats[index].game
        if not game and (thread := cup.threads.get(index)):
            game = await self.engine.game_in(thread) or await self.engine.last_finished_in(thread)
            game = None if any(heat.game == game for heats in cup.rounds for heat in heats) else game
        with suppress(NoGame):
            if game and not (table := await self.engine.table(game)).options.hosted:
                return table
        return None


def _halted(cup: Cup, racing: list[TableView]) -> bool:
    """Whether no table can be played. Finished ones don't wait for a fault in another's thread."""
    causes = [table.failures and table.failures.obstacle.cause for table in racing]
    others_wait = len(racing) < len(cup.heats) and all(cause in IN_ONE_THREAD for cause in causes)
    return bool(racing) and all(causes) and not others_wait


def _players(cup: Cup, index: int) -> Iterator[tuple[int, str, str]]:
    """Less those who have gone since the draw."""
    for number in cup.heats[index].entrants:
        entrant = cup.entrants[number]
        if entrant.user and entrant.status is EntryStatus.IN:
            yield entrant.user, entrant.name, entrant.language


def _in_step(cup: Cup, table: Table) -> Table:
    """Make a table follow its cup, which alone says who is in it and when time is up."""
    if not table.is_open:
        return table
    if not cup.is_open or (cup.due is None and table.blocked):
        return hosting.close(table, Ending.ASKED)
    for place, seat in enumerate(table.seats):
        if not seat.user or seat.presence is Presence.REMOVED:
            continue
        if (number := cup.number_of(seat.user)) is None:  # They were forgotten just as the table opened.
            table = seats.forget(table, seat.user)
        elif (entrant := cup.entrants[number]).status is EntryStatus.REMOVED:
            table = seats.remove(table, place, by_player=entrant.ousted)
        elif entrant.status is EntryStatus.LEFT and seat.presence is not Presence.LEFT:
            table = seats.leave(table, seat.user)
    return hosting.call_time(table) if cup.due is None else table
