"""Sending all that a table has pending, in the order in which people should see it."""

from dataclasses import replace

from bot.engine.delivery.presenter import Presenter
from bot.engine.repository import Repository
from bot.engine.table.channel import TurnCall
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

    async def send(self) -> None:
        notices = self._table.pending.notices
        for number, notice in notices.items():
            if isinstance(notice, Receipt):
                await self._send_receipt(notice)
                self._told.add(number)
        if self._table.pending.revision > self._posted.revision:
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
        """The clock starts only now, so that the time that posting took is not the player's."""
        timers, now = table.timers, self._clock.now()
        if self._posted.trouble:
            timers = replace(timers, active_at=now)
        same_wait = (timers.wait, timers.reminded) == (self._table.timers.wait, self._table.timers.reminded)
        if same_wait and table.timing == self._table.timing and timers.deadline is None:
            timers = replace(timers, deadline=None if self._allowed is None else now + self._allowed)
        return replace(self.note_progress(table), posted=replace(self._posted, trouble=None), timers=timers)

    @property
    def _view(self) -> TableView:
        return TableView(replace(self._table, posted=self._posted))

    @property
    def _deadline(self) -> float | None:
        """As people are to read it."""
        if self._table.timers.deadline is not None:
            return self._clock.to_unix(self._table.timers.deadline)
        return None if self._allowed is None else self._clock.unix_time() + self._allowed

    async def _send_receipt(self, receipt: Receipt) -> None:
        message = await self._presenter.show_receipt(self._view, receipt)
        self._replace_board(None, kept=message)
        self._posted = replace(self._posted, receipts=(*self._posted.receipts, message))

    async def _send_board(self) -> None:
        pending, call = self._table.pending, self._posted.call
        anew = pending.repost > self._posted.revision
        board = await self._presenter.show_board(self._view, self._deadline, anew=anew)
        if call and call.wait != self._table.timers.wait:
            self._remove(call.message)
            self._posted = replace(self._posted, call=None)
        self._replace_board(board, kept=board)
        self._posted = replace(self._posted, revision=pending.revision)

    def _replace_board(self, board: int | None, *, kept: int) -> None:
        """Remove the old board, unless it is the message that is kept, and any call that replies to it."""
        old, call = self._posted.board, self._posted.call
        if old != kept and call and call.reply_to not in (None, *self._posted.receipts):
            self._remove(call.message)
            call = replace(call, message=None, reply_to=None)
        if old != kept:
            self._remove(old)
        self._posted = replace(self._posted, board=board, call=call)

    async def _send_call(self) -> None:
        timers, seats, old = self._table.timers, self._table.called, self._posted.call
        if not seats:
            return
        call = TurnCall(timers.wait, timers.reminded, seats, self._deadline)
        if not old or (call.wait, call.reminder) > (old.wait, old.reminder):
            sent = await self._presenter.call(self._view, call.deadline)
            self._remove(old.message if old else None)
            call = replace(call, message=sent.message, reply_to=sent.reply_to)
            self._posted = replace(self._posted, call=call)
        elif old.message and (
            seats != old.seats or abs((call.deadline or 0) - (old.deadline or 0)) > NOTICEABLE
        ):
            old = replace(old, seats=seats, deadline=call.deadline)
            assert old.message
            if not await self._presenter.correct_call(self._view, old.message, call.deadline):
                self._remove(old.message)  # The board says the same, with the right time.
                old = replace(old, message=None, reply_to=None)
            self._posted = replace(self._posted, call=old)

    def _remove_closed_requests(self) -> None:
        waiting, requests = (
            {seat.request.notice for seat in self._table.latecomers if seat.request},
            self._posted.requests,
        )
        for number in requests.keys() - waiting:
            self._remove(requests[number])
        self._posted = replace(self._posted, requests={n: m for n, m in requests.items() if n in waiting})

    def _remove(self, message: int | None) -> None:
        if message:
            self._presenter.remove(self._table, message)
