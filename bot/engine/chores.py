"""What happens at a table when its deadline comes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from random import Random

from bot.engine import hosting, seats, turns
from bot.engine.alarm import REST, SLACK
from bot.engine.archive import Archive
from bot.engine.audience import ChannelGone, ShutOut
from bot.engine.clock import Clock
from bot.engine.deadlines import Chore, Due, next_due
from bot.engine.door import Change, Door
from bot.engine.errors import Stale
from bot.engine.table import Ending, Pause, Redraw, Table
from bot.engine.workers import Workers
from bot.game.moves import Choice, Shake
from bot.players.computer import choose
from bot.players.levels import Level
from bot.players.review import review

STAND_IN = Level.MEDIUM
RECAPS_AT_ONCE = 2
"""One is drawn while another is posted. The rest wait outside the door, where a restart costs them no try."""


@dataclass
class Chores:
    door: Door
    archive: Archive
    clock: Clock
    workers: Workers
    rng: Random
    _recapping: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(RECAPS_AT_ONCE))

    async def wake(self, game: int) -> None:
        table = await self.archive.load(game)
        due = self._due(table)
        if not due:
            # Showing also saves, which corrects a row that is due too early.
            table = await self.door.show(game)
            if not (due := self._due(table)):
                return
        match due.chore:
            case Chore.EXPIRE:
                await self._unless_changed(table, partial(hosting.close, ending=Ending.EXPIRED))
            case Chore.REMIND:
                await self._unless_changed(table, self._remind)
            case Chore.PAUSE:
                await self._unless_changed(table, partial(_pause, await self._who_has_left(table)))
            case Chore.MOVE if table.view().copying:
                await self._unless_changed(table, _copy_for_everyone)
            case Chore.MOVE if table.awaited and self.clock.now() - due.at >= REST:
                # What kept the bot from this deadline, such as a full disk, kept the player from it too.
                await self._unless_changed(table, self._remind)
            case Chore.MOVE:
                await self._move_for_others(table)
            case Chore.RECAP:
                async with self._recapping:
                    await self._recap(table)

    def _due(self, table: Table) -> Due | None:
        due = next_due(table)
        return due if due and due.chore is not Chore.SHOW and due.at <= self.clock.now() + SLACK else None

    async def _unless_changed(self, seen: Table, change: Change, *, show: bool = True) -> Table:
        """Chores are worked out away from the door, so a person who acted in the meantime wins."""

        def guarded(table: Table) -> Table:
            if _situation(table) != _situation(seen):
                raise Stale
            return change(table)

        return await self.door.change(seen.id, guarded, show=show)

    def _remind(self, table: Table) -> Table:
        """However late it comes, it leaves the full time to answer."""
        deadline = max(table.deadline or 0, self.clock.now() + table.timing.reminder)
        return replace(table, reminded=True, deadline=deadline, redraw=Redraw.POST)

    async def _move_for_others(self, table: Table) -> None:
        """Play for computers and the absent. Their moves share one post, up to a roll or a person's turn."""
        more = True
        while more and table.running:
            seat = table.view().turn
            level, seed = table.seats[seat].level, self.rng.getrandbits(63)
            think = partial(choose, table.view(seat), seat, level or STAND_IN, seed, finish_cards=bool(level))
            choice = await self.workers.thinking.run(think)
            # After a missed turn the table may be deserted, which must be shown at once.
            more = not (isinstance(choice, Shake) or table.awaited or _next_is_attended(table))
            move = partial(self._move_for, choice, await self._who_has_left(table))
            table = await self._unless_changed(table, move, show=not more)

    def _move_for(self, choice: Choice, gone: list[int], table: Table) -> Table:
        table = _without(gone, table)
        if choice.seat in table.awaited:
            table = seats.miss(table, choice.seat)
        return turns.play(table, choice, self.rng, by_owner=False)

    async def _who_has_left(self, table: Table) -> list[int]:
        users = [table.seats[seat].user for seat in table.awaited]
        return [user for user in users if user and await self.door.audience.has_left(table, user)]

    async def _recap(self, table: Table) -> None:
        # Counted first, so that a recap that crashes the bot can't do so for ever.
        await self.door.change(table.id, lambda t: replace(t, recap_tries=t.recap_tries - 1))
        record, stood_in = await self.archive.history(table)
        found = await self.workers.recaps.run(partial(review, record, stood_in))
        luck = tuple(account.luck for account in found.accounts)
        table = await self.door.change(table.id, lambda t: replace(t, luck=luck))
        with suppress(ShutOut, ChannelGone):
            # The names afresh, as somebody may have been forgotten meanwhile.
            await self.door.audience.recap(table, replace(record, players=table.names), found)
        await self.door.change(table.id, lambda t: replace(t, recap_tries=0))


def _situation(table: Table) -> object:
    """Not the board, or posting it again and again would hold off every computer and deadline."""
    return table.running, table.seats, table.game, next_due(table)


def _next_is_attended(table: Table) -> bool:
    return table.seats[(table.view().turn + 1) % len(table.seats)].attended


def _without(gone: list[int], table: Table) -> Table:
    return reduce(seats.leave, gone, table)


def _pause(gone: list[int], table: Table) -> Table:
    if table.host in (table.seats[seat].user for seat in table.awaited) and table.timing.turn is None:
        table = seats.pass_host(table)  # Or a host could hold up a lost game for ever.
    return replace(_without(gone, table), paused=Pause.IDLE)


def _copy_for_everyone(table: Table) -> Table:
    return reduce(turns.copy_best, table.view().copying, table)
