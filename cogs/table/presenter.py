"""Showing the engine's tables in Discord: which message says what, and when the board moves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.budget import Priority, RequestBudget
from bot.crowd import Crowd
from bot.engine.delivery.presenter import ChannelGone, Removal, Undelivered
from bot.engine.limits import HOUR
from bot.engine.table.notices import (
    Alert,
    Announcement,
    GameOver,
    Recap,
    Receipt,
    Replay,
    RewardPrompt,
    SeatRequest,
)
from bot.engine.table.state import Place, TableView
from bot.game.events import Partnered
from bot.game.record import Record
from bot.i18n import speaking
from cogs.table import alerts, board, call, partners, recap, receipt, threads
from cogs.transport.history import ChannelHistory
from cogs.transport.message import Message, NoPicture
from cogs.transport.messenger import Messenger

BURIED_UNDER = 5
"""With this many messages below it, the board is posted anew."""
OLDEST_EDIT = HOUR
"""Discord limits edits to messages that are any older."""
REPLAYS_AT_ONCE = 2
"""One is drawn while another is uploaded. More would only fill the memory and the uplink."""


class DiscordPresenter:
    """The engine's `Presenter`. What a table shares is in its language, and a DM in its reader's."""

    def __init__(
        self, messenger: Messenger, history: ChannelHistory, budget: RequestBudget, crowd: Crowd
    ) -> None:
        self._messenger, self._history, self._budget, self._crowd = messenger, history, budget, crowd
        self._replays = asyncio.Semaphore(REPLAYS_AT_ONCE)

    async def show_receipt(self, table: TableView, notice: Receipt) -> int:
        verdict = await self._crowd.of_leg(table.id, notice.leg)
        with speaking(table.options.language):
            message, old = receipt.receipt(table, notice, verdict), table.posted.board
            if old and not too_old(old) and await self._messenger.edit(table.place, old, message):
                self._messenger.release(old)
                return old
            return await self._messenger.send(
                table.place, message, f"{table.id} receipt {notice.leg.board.leg}"
            )

    async def show_board(self, table: TableView, deadline: float | None, *, anew: bool) -> int:
        verdict = await self._crowd.of_race(table)
        with speaking(table.options.language):
            message, shown = board.board(table, deadline, verdict), table.posted.board
            if not shown or anew or not await self._messenger.edit(table.place, shown, message):
                # Named after what it follows, so that every try has the same nonce, whatever has changed.
                shown = await self._messenger.send(
                    table.place, message, f"{table.id} after {table.posted.revision}"
                )
        if not table.is_open:
            self._messenger.release(shown)
        return shown

    def should_repost(self, table: TableView) -> bool:
        board, call = table.posted.board, table.posted.call and table.posted.call.message
        below = self._history.after(table.place.channel, board) if board else []
        return bool(board and too_old(board)) or sum(later != call for later in below) >= BURIED_UNDER

    @property
    def may_call(self) -> bool:
        return self._budget.has_room

    async def wait_to_call(self) -> None:
        await self._budget.reserve()

    async def call(self, table: TableView, deadline: float | None) -> int:
        with speaking(table.options.language):
            name = f"{table.id} call {table.timers.turn_serial} {table.timers.reminded}"
            return await self._messenger.send(table.place, call.call(table, deadline), name)

    async def correct_call(self, table: TableView, message: int, deadline: float | None) -> None:
        with speaking(table.options.language):
            await self._messenger.edit(table.place, message, call.call(table, deadline))

    async def announce(self, table: TableView, number: int, notice: Announcement) -> int | None:
        with speaking(table.options.language):
            name = f"{table.id} notice {number}"
            match notice:
                case Alert():
                    return await self._messenger.send(table.place, alerts.alert(table, notice), name)
                case SeatRequest():
                    return await self._messenger.send(table.place, alerts.seat_request(table, notice), name)
                case GameOver():
                    await self._close_invitation(table)
                case Partnered() if not table.solo:
                    self._dm(table, notice.partner, lambda: partners.picked(table, notice))
                case RewardPrompt(seat) if not table.solo:
                    self._dm(table, seat, lambda: partners.prompt(table, seat, in_dm=True))
        return None

    async def recap(self, table: TableView, notice: Recap | Replay, record: Record) -> None:
        with speaking(table.options.language):
            name = f"{table.id} {notice.kind}"
            if isinstance(notice, Recap):
                await self._messenger.send(
                    table.place, recap.recap(table, record, notice.review), name, Priority.OTHER
                )
                return
            async with self._replays:
                with suppress(NoPicture):
                    await self._messenger.send(table.place, recap.replay(table, record), name, Priority.OTHER)

    async def has_left(self, table: TableView, user: int) -> bool:
        return await self._messenger.has_left(table.place, user)

    def remove(self, table: TableView, message: int) -> None:
        self._messenger.delete_soon(table.place, message)

    def remove_call(self, table: TableView, message: int) -> Removal:
        return self._messenger.start_deleting(table.place, message)

    def warn_host(self, table: TableView) -> None:
        if table.host and (seat := table.seat_of(table.host)) is not None:
            self._dm(table, seat, lambda: alerts.blocked(table))

    async def _close_invitation(self, table: TableView) -> None:
        place = table.place
        assert place.parent and place.invitation
        with suppress(Undelivered, ChannelGone):  # The thread has the result all the same.
            parent = Place(place.server, place.parent)
            await self._messenger.edit(parent, place.invitation, threads.outcome(table), Priority.OTHER)

    def _dm(self, table: TableView, number: int, write: Callable[[], Message]) -> None:
        seat = table.seats[number]
        if seat.user and seat.playing and seat.preferences.dms:
            with speaking(seat.language):
                self._messenger.dm(seat.user, write())


def too_old(message: int) -> bool:
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message)).total_seconds() >= OLDEST_EDIT
