"""Showing the engine's tables in Discord: which message says what, and when the board moves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.crowd import Crowd
from bot.engine.delivery.presenter import ChannelGone, Sent, Undelivered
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
from cogs.messages import alerts, board, call, partners, recap, receipt, threads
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

    def __init__(self, messenger: Messenger, history: ChannelHistory, crowd: Crowd) -> None:
        self._messenger, self._history, self._crowd = messenger, history, crowd
        self._replays = asyncio.Semaphore(REPLAYS_AT_ONCE)

    async def show_receipt(self, table: TableView, notice: Receipt) -> int:
        verdict = await self._crowd.of_leg(table.id, notice.leg)
        with speaking(table.options.language):
            message, old = receipt.receipt(table, notice, verdict), table.posted.board
            if old and not too_old(old) and await self._messenger.edit(table.place, old, message):
                return old
            name = f"{table.id} receipt {notice.leg.board.leg}"
            return (await self._messenger.send(table.place, message, name)).message

    async def show_board(self, table: TableView, deadline: float | None, *, anew: bool) -> int:
        verdict = await self._crowd.of_race(table)
        with speaking(table.options.language):
            message, shown = board.board(table, deadline, verdict), table.posted.board
            in_place = shown and not anew and not too_old(shown) and not self._buried(table, shown)
            if not (shown and in_place and await self._messenger.edit(table.place, shown, message)):
                # A follow-up is shown as a reply, so it only ever goes under a message that stays.
                receipt = table.posted.receipts[-1] if table.posted.receipts and not shown else None
                name = f"{table.id} board {table.pending.revision}"
                shown = (await self._messenger.send(table.place, message, name, under=receipt)).message
                self._messenger.release(receipt or 0)
        if not table.is_open:
            self._messenger.release(shown)
        return shown

    async def call(self, table: TableView, deadline: float | None) -> Sent:
        with speaking(table.options.language):
            name = f"{table.id} call {table.timers.wait} {table.timers.reminded}"
            return await self._messenger.send(
                table.place, call.call(table, deadline), name, under=table.posted.board
            )

    async def correct_call(self, table: TableView, message: int, deadline: float | None) -> bool:
        with speaking(table.options.language):
            corrected = call.call(table, deadline)
            return not too_old(message) and await self._messenger.edit(table.place, message, corrected)

    async def announce(self, table: TableView, number: int, notice: Announcement) -> int | None:
        with speaking(table.options.language):
            name = f"{table.id} notice {number}"
            match notice:
                case Alert():
                    return (
                        await self._messenger.send(table.place, alerts.alert(table, notice), name)
                    ).message
                case SeatRequest():
                    message = alerts.seat_request(table, notice)
                    return (await self._messenger.send(table.place, message, name)).message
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
                    table.place, recap.recap(table, record, notice.review), name, urgent=False
                )
                return
            async with self._replays:
                with suppress(NoPicture):
                    await self._messenger.send(table.place, recap.replay(table, record), name, urgent=False)

    async def has_left(self, table: TableView, user: int) -> bool:
        return await self._messenger.has_left(table.place, user)

    async def remove_strays(self, table: TableView) -> None:
        """Only follow-ups can double, as every other post has a nonce."""
        posted = table.posted
        if last := posted.board or max(posted.receipts, default=None):
            for message in await self._messenger.follow_ups_after(table.place, last):
                if not posted.call or message != posted.call.message:
                    self.remove(table, message)

    def remove(self, table: TableView, message: int) -> None:
        self._messenger.delete_soon(table.place, message)

    def warn_host(self, table: TableView) -> None:
        if table.host and (seat := table.seat_of(table.host)) is not None:
            self._dm(table, seat, lambda: alerts.blocked(table))

    def _buried(self, table: TableView, board: int) -> bool:
        call = table.posted.call.message if table.posted.call else None
        return sum(later != call for later in self._history.after(table.place.channel, board)) >= BURIED_UNDER

    async def _close_invitation(self, table: TableView) -> None:
        place = table.place
        assert place.parent and place.invitation
        with suppress(Undelivered, ChannelGone):  # The thread has the result all the same.
            parent = Place(place.server, place.parent)
            await self._messenger.edit(parent, place.invitation, threads.outcome(table), urgent=False)

    def _dm(self, table: TableView, number: int, write: Callable[[], Message]) -> None:
        seat = table.seats[number]
        if seat.user and seat.playing and seat.preferences.dms:
            with speaking(seat.language):
                self._messenger.dm(seat.user, write())


def too_old(message: int) -> bool:
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message)).total_seconds() >= OLDEST_EDIT
