"""Sending all that a table has pending, in the order in which people should see it."""

import asyncio
import math
from dataclasses import replace

from bot.engine.delivery.presenter import Presenter, Removal
from bot.engine.delivery.state import TurnCall
from bot.engine.table.notices import Announcement, Receipt, SeatRequest
from bot.engine.table.seat import Presence
from bot.engine.table.state import Table, TableView
from bot.scheduling.clock import NOTICEABLE, Clock

REMOVAL_WAIT = 0.25
"""Seconds that a batch waits for the last call to go. The next move can't be shown meanwhile."""


class Batch:
    """One attempt. It keeps track of what got through, as the table may change while it runs."""

    def __init__(
        self, table: Table, allowed: float | None, seen: int | None, presenter: Presenter, clock: Clock
    ) -> None:
        """Moves after the first `seen` have only just been made, so their rolls are worth animating."""
        self._table, self._allowed, self._seen = table.seen_by(), allowed, math.inf if seen is None else seen
        self._presenter, self._clock = presenter, clock
        self._posted = table.posted
        self._told: set[int] = set()
        self.removal: Removal | None = None
        """Of the spent call, which has to go before the next is posted."""
        self.pause = 0.0
        """Seconds for which an animation plays, and the rest of the batch waits."""

    async def send(self) -> None:
        table, call, notices = self._table, self._posted.call, self._table.pending.notices
        if table.call_due and call and call.message:
            self.removal = self._presenter.remove_call(table, call.message)
        await self._send_receipts({n: each for n, each in notices.items() if isinstance(each, Receipt)})
        if table.board_due and not self.pause:
            await self._send_board()
        self._remove_spent()
        if not self.pause:
            for number, notice in notices.items():
                if not isinstance(notice, Receipt):
                    await self._announce(number, notice)
            await self._send_call()

    def note_progress(self, table: Table) -> Table:
        notices = {n: notice for n, notice in table.pending.notices.items() if n not in self._told}
        return replace(table, posted=self._posted, pending=replace(table.pending, notices=notices))

    def note_success(self, table: Table) -> Table:
        """Start the clock, if the call is out too: the time that posting takes is not the player's."""
        timers, now = table.timers, self._clock.now()
        if self._posted.failures:
            timers = replace(timers, active_at=now)
        table = replace(self.note_progress(table), posted=replace(self._posted, failures=None), timers=timers)
        waited_for = timers.turn, table.timing
        if self.pause or table.call_due or waited_for != (self._table.timers.turn, self._table.timing):
            return table
        if timers.deadline is None and self._allowed is not None:
            table = replace(table, timers=replace(timers, deadline=now + self._allowed))
            if table.called and _apart(self._deadline, self._posted.deadline):  # The call was late.
                return table.redrawn()
        return table

    @property
    def _view(self) -> TableView:
        return TableView(replace(self._table, posted=self._posted))

    @property
    def _deadline(self) -> float | None:
        """As people are to read it. A prompt call repeats the board's."""
        if self._table.timers.deadline is not None:
            return self._clock.to_unix(self._table.timers.deadline)
        if self._allowed is None:
            return None
        deadline, shown = self._clock.unix_time() + self._allowed, self._posted.deadline
        board_is_out = self._table.pending.revision <= self._posted.revision
        return shown if board_is_out and not _apart(deadline, shown) else deadline

    async def _send_receipts(self, receipts: dict[int, Receipt]) -> None:
        """Post each leg's receipt. Only the latest news is animated: its roll, or the finish."""
        race, finished = self._table.race, bool(self._table.result)
        latest = len(receipts) == 1 and race is not None and race.leg_began == race.game.moves_played
        if latest and finished and self._seen < math.inf and await self._send_finale():
            return
        for number, receipt in receipts.items():
            live, old = latest and not finished and receipt.roll.move > self._seen, self._posted
            message, self.pause = await self._presenter.show_receipt(self._view, receipt, live=live)
            self._remove(old.last_receipt or old.board, unless=message)
            finale = old.board if old.last_receipt else None
            self._posted = replace(old, board=finale, last_receipt=None, receipts=(*old.receipts, message))
            self._told.add(number)

    async def _send_finale(self) -> bool:
        if shown := await self._presenter.show_finale(self._view):
            blank, (finale, self.pause) = shown
            self._remove(self._posted.board, unless=blank)
            self._posted = replace(self._posted, board=finale, last_receipt=blank)
        return bool(shown)

    async def _send_board(self) -> None:
        table, old, deadline = self._table, self._posted.board, self._deadline
        anew = table.pending.repost > self._posted.revision
        live = any(line.move > self._seen for line in table.turns[-1:])
        board, seconds = await self._presenter.show_board(self._view, deadline, anew=anew, live=live)
        self._remove(old, unless=board)
        self._posted = replace(self._posted, board=board, revision=table.pending.revision, deadline=deadline)
        if self._allowed is not None and not table.awaited:  # A computer lets the roll play to its end.
            self._allowed = max(self._allowed, seconds)
        for seat in table.latecomers if board != old else ():  # Their requests follow the board down.
            if seat.user and seat.request and seat.request.notice in self._posted.standing:
                await self._announce(seat.request.notice, SeatRequest(seat.user, ping=False), under=board)

    async def _announce(self, number: int, notice: Announcement, under: int | None = None) -> None:
        name, posted = f"{self._table.id} notice {number}{f' under {under}' if under else ''}", self._posted
        message = await self._presenter.announce(self._view, name, notice)
        if message and number in self._standing:
            self._remove(posted.standing.get(number), unless=message)
            self._posted = replace(posted, standing={**posted.standing, number: message})
        elif message and self._table.is_open:
            self._posted = replace(posted, alerts={**posted.alerts, number: message})
        self._told.add(number)

    async def _send_call(self) -> None:
        table, call, deadline = self._table, self._posted.call, self._deadline
        if table.call_due:
            if self._presenter.may_call and await self._last_call_gone():
                message = await self._presenter.call(self._view, deadline)
                call = TurnCall(*table.timers.turn, table.called, deadline, message)
        elif table.call_spent or not (call and call.message):
            return
        elif table.called != call.seats or _apart(deadline, call.deadline):
            await self._presenter.correct_call(self._view, call.message, deadline)
            call = replace(call, seats=table.called, deadline=deadline)
        self._posted = replace(self._posted, call=call)

    async def _last_call_gone(self) -> bool:
        if not self.removal:
            return True
        if not self.removal.done():
            await asyncio.wait([self.removal], timeout=REMOVAL_WAIT)
        if self.removal.done() and (error := self.removal.result()) and not error.obstacle.lasting:
            raise error
        return self.removal.done()

    @property
    def _standing(self) -> set[int | None]:
        """The numbers of the notices that still hold."""
        if not self._table.is_open:
            return set()
        away = (seat.away_notice for seat in self._table.seats if seat.presence is Presence.AWAY)
        return {*away, *(seat.request.notice for seat in self._table.latecomers if seat.request)}

    def _remove_spent(self) -> None:
        """Delete the notices that have served, and a call that no other will replace."""
        table, old, call = self._table, self._posted, self._posted.call
        if call and table.call_spent and not (table.call_due or call.withdrawn):
            self._remove(call.message)
            call = replace(call, withdrawn=True)
        standing = {n: message for n, message in old.standing.items() if n in self._standing}
        alerts = {n: message for n, message in old.alerts.items() if n > table.pending.spent}
        for message in {*old.standing.values(), *old.alerts.values()} - {
            *standing.values(),
            *alerts.values(),
        }:
            self._remove(message)
        self._posted = replace(old, call=call, standing=standing, alerts=alerts)

    def _remove(self, message: int | None, unless: int | None = None) -> None:
        if message and message != unless:
            self._presenter.remove(self._table, message)


def _apart(one: float | None, other: float | None) -> bool:
    return abs((one or 0) - (other or 0)) > NOTICEABLE
