"""Sending all that a table has pending, in the order in which people should see it."""

import asyncio
from dataclasses import replace

from bot.engine.delivery.presenter import Presenter, Removal
from bot.engine.delivery.state import TurnCall
from bot.engine.repository import Repository
from bot.engine.table.notices import Recap, Receipt, Replay, SeatRequest
from bot.engine.table.state import Table, TableView
from bot.scheduling.clock import NOTICEABLE, Clock


class Batch:
    """One attempt. It keeps track of what got through, as the table may change while it runs."""

    def __init__(
        self, table: Table, allowed: float | None, presenter: Presenter, repository: Repository, clock: Clock
    ) -> None:
        self._table, self._allowed = table.seen_by(), allowed
        self._presenter, self._repository, self._clock = presenter, repository, clock
        self._posted = table.posted
        self._told: set[int] = set()
        self.removal: Removal | None = None
        """Of the spent call, which has to go before the next is posted."""

    async def send(self) -> None:
        table, call = self._table, self._posted.call
        if table.call_due and call and call.message:
            self.removal = self._presenter.remove_call(table, call.message)
        notices = self._table.pending.notices
        for number, notice in notices.items():
            if isinstance(notice, Receipt):
                await self._send_receipt(notice)
                self._told.add(number)
        if self._table.board_due:
            await self._send_board()
        self._remove_closed_requests()
        for number, notice in notices.items():
            if isinstance(notice, Recap | Replay):
                history = await self._repository.history(self._table)
                await self._presenter.recap(self._view, notice, history.record)
            elif not isinstance(notice, Receipt):
                message = await self._presenter.announce(self._view, number, notice)
                if isinstance(notice, SeatRequest) and message:
                    self._posted = replace(self._posted, requests={**self._posted.requests, number: message})
            self._told.add(number)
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
        same_wait = (timers.turn_serial, timers.reminded) == (
            self._table.timers.turn_serial,
            self._table.timers.reminded,
        )
        if not same_wait or table.timing != self._table.timing or table.call_due:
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
        return (
            deadline
            if self._table.pending.revision > self._posted.revision or _apart(deadline, shown)
            else shown
        )

    async def _send_receipt(self, receipt: Receipt) -> None:
        message = await self._presenter.show_receipt(self._view, receipt)
        self._remove(self._posted.board, unless=message)
        self._posted = replace(self._posted, board=None, receipts=(*self._posted.receipts, message))

    async def _send_board(self) -> None:
        pending, deadline = self._table.pending, self._deadline
        board = await self._presenter.show_board(
            self._view, deadline, anew=pending.repost > self._posted.revision
        )
        self._remove(self._posted.board, unless=board)
        self._posted = replace(self._posted, board=board, revision=pending.revision, deadline=deadline)

    async def _send_call(self) -> None:
        table, call, deadline = self._table, self._posted.call, self._deadline
        if table.call_due:
            if self._presenter.may_call:
                error = await asyncio.shield(self.removal) if self.removal else None
                if error and not error.obstacle.lasting:
                    raise error
                message = await self._presenter.call(self._view, self._deadline)
                call = TurnCall(
                    table.timers.turn_serial, table.timers.reminded, table.called, deadline, message
                )
        elif call and table.call_spent:
            self._remove(call.message)
            call = None
        elif call and call.message and (table.called != call.seats or _apart(deadline, call.deadline)):
            await self._presenter.correct_call(self._view, call.message, deadline)
            call = replace(call, seats=table.called, deadline=deadline)
        self._posted = replace(self._posted, call=call)

    def _remove_closed_requests(self) -> None:
        waiting, requests = (
            {seat.request.notice for seat in self._table.latecomers if seat.request},
            self._posted.requests,
        )
        for number in requests.keys() - waiting:
            self._remove(requests[number])
        self._posted = replace(self._posted, requests={n: m for n, m in requests.items() if n in waiting})

    def _remove(self, message: int | None, unless: int | None = None) -> None:
        if message and message != unless:
            self._presenter.remove(self._table, message)


def _apart(one: float | None, other: float | None) -> bool:
    return abs((one or 0) - (other or 0)) > NOTICEABLE
