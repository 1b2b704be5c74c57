"""What happens at a table when its deadline comes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from random import Random

from bot.engine.delivery.outbox import Outbox
from bot.engine.delivery.state import SavedTable
from bot.engine.refusals import Reason, Refused
from bot.engine.repository import Repository
from bot.engine.table import hosting, lobby, seats, turns
from bot.engine.table.state import Change, Ending, Pause, Table
from bot.engine.timers.deadlines import Timeout, next_deadline, next_delivery
from bot.game.moves import Choice, Shake
from bot.players.computer import choose
from bot.players.levels import Level
from bot.players.review import Review, review
from bot.runtime.workers import Workers

STAND_IN = Level.MEDIUM
TOO_LATE = 30.0
"""Whatever kept the bot this long from a deadline, such as a full disk, kept the player from it too."""


@dataclass
class Timeouts:
    """Does what is due at a table: a reminder, a computer's or stand-in's move, a pause, the recap."""

    repository: Repository
    outbox: Outbox
    workers: Workers
    rng: Random
    _recapping: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Recaps wait here before their try is counted, so that a restart doesn't use one up."""

    async def handle(self, game: int) -> None:
        with suppress(Refused):  # Somebody acted first, or the game is gone, or the bot is stopping.
            await self._handle(game)

    async def _handle(self, game: int) -> None:
        table = await self.repository.load(game)
        if self.repository.clock.has_come(next_delivery(table)):
            table = await self.outbox.send(game)
        elif not self._timeout(table):
            await self.repository.correct_row(game)
        if timeout := self._timeout(table):
            await self._time_out(table, timeout)
            await self.outbox.send(game, retry=False)

    def _timeout(self, table: Table) -> Timeout | None:
        deadline = next_deadline(table)
        return deadline.timeout if deadline and self.repository.clock.has_come(deadline.at) else None

    async def _time_out(self, table: SavedTable, kind: Timeout) -> None:
        match kind:
            case Timeout.START:
                await self._unless_changed(table, partial(lobby.start_itself, rng=self.rng))
            case Timeout.REMIND_HOST:
                await self._unless_changed(table, lobby.remind_host)
            case Timeout.EXPIRE:
                ending = Ending.BLOCKED if table.blocked else Ending.EXPIRED
                await self._unless_changed(table, partial(hosting.close, ending=ending))
            case Timeout.REMIND:
                await self._unless_changed(table, _remind)
            case Timeout.PAUSE:
                await self._unless_changed(table, partial(_pause, await self.outbox.who_has_left(table)))
            case Timeout.MOVE if table.awaited and self.repository.clock.has_come(
                (table.timers.deadline or 0) + TOO_LATE
            ):
                await self._unless_changed(table, _restart_clock)
            case Timeout.MOVE if table.view().copying:
                await self._unless_changed(table, _copy_for_everyone)
            case Timeout.MOVE:
                await self._move_for_others(table)
            case Timeout.RECAP:
                await self._recap(table)

    async def _unless_changed(self, seen: Table, change: Change) -> SavedTable:
        """Save a timeout that was worked out without the lock, unless a person has acted meanwhile."""

        def guarded(table: Table) -> Table:
            if _situation(table) != _situation(seen):
                raise Refused(Reason.TURN_OVER)
            return change(table)

        return await self.repository.apply(seen.id, guarded)

    async def _move_for_others(self, table: SavedTable) -> None:
        """Play for computers and the absent. Their moves share one board, up to a roll or a person's turn."""
        while True:
            seat, missed = table.view().turn, bool(table.awaited)
            gone = await self.outbox.who_has_left(table)
            level, seed = table.seats[seat].level, self.rng.getrandbits(63)
            think = partial(choose, table.view(seat), seat, level or STAND_IN, seed, finish_cards=bool(level))
            choice = await self.workers.computers.run(think)
            table = await self._unless_changed(table, partial(self._move_for, choice, gone))
            worth_a_board = missed or isinstance(choice, Shake) or table.awaited
            if not table.running or (worth_a_board and not table.out_of_time):
                return

    def _move_for(self, choice: Choice, gone: list[int], table: Table) -> Table:
        table = reduce(seats.leave, gone, table)
        if choice.seat in table.awaited:
            table = seats.miss(table, choice.seat)
        return turns.play(table, choice, self.rng, by_owner=False)

    async def _recap(self, table: Table) -> None:
        """Work out each player's luck, which their stats add up."""
        async with self._recapping:
            # Counted first, so that a recap that crashes the bot can't do so for ever.
            await self.repository.apply(table.id, _count_recap_try)
            record, stood_in = await self.repository.history(table)
            found = await self.workers.recaps.run(partial(review, record, stood_in))
            await self.repository.apply(table.id, partial(_note_luck, found))


def _situation(table: Table) -> object:
    """What a timeout rests on. Not the board, or reposting it would hold off every computer and deadline."""
    return table.running, table.seats, table.game, next_deadline(table)


def _restart_clock(table: Table) -> Table:
    """Clear the deadline. The outbox sets a new one once the board and the call are delivered."""
    return replace(table, timers=replace(table.timers, deadline=None))


def _remind(table: Table) -> Table:
    return _restart_clock(replace(table, timers=replace(table.timers, reminded=True)))


def _pause(gone: list[int], table: Table) -> Table:
    """Pause an idle game, and mark those who kept it waiting as away, so that it can go on without them."""
    table = reduce(seats.leave, gone, reduce(seats.mark_away, () if table.solo else table.called, table))
    return replace(table, paused=Pause.IDLE)


def _copy_for_everyone(table: Table) -> Table:
    return reduce(turns.copy_best, table.view().copying, table)


def _count_recap_try(table: Table) -> Table:
    assert table.result
    return replace(table, result=replace(table.result, recap_tries=table.result.recap_tries - 1))


def _note_luck(found: Review, table: Table) -> Table:
    assert table.result
    luck = tuple(account.luck for account in found.accounts)
    return replace(table, result=replace(table.result, luck=luck, recap_tries=0))
