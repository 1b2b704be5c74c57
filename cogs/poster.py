"""Showing the engine's tables in Discord."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.client import CamelBot
from bot.engine.audience import ChannelGone, ShutOut, Unreachable
from bot.engine.table import CopyPrompt, Knock, Notice, Redraw, Table
from bot.engine.workers import Lane
from bot.game.events import LegSettled, Partnered
from bot.game.record import Record
from bot.players.review import Review
from cogs import permissions
from cogs.messages import board, hosting, partners, recap, receipt
from cogs.post import FAULTS, NoPicture, Post, attempt, in_time

T = TypeVar("T")

UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10004, 10007, 10008
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
MISSING_PERMISSIONS, TOO_LARGE, UPLOADS_LIMITED = 50013, 40005, 400001


class Poster:
    """Posts through a tap on a public message where there is one, which the global rate limit spares."""

    def __init__(self, bot: CamelBot, interaction: discord.Interaction | None = None) -> None:
        self._bot, self._interaction = bot, interaction
        self._drawing = bot.engine.workers.drawing
        self.tap: discord.Interaction | None = None
        self.taken_away: int | None = None

    async def tell(self, table: Table, notice: Notice) -> None:
        match notice:
            case LegSettled():
                await self._as_permitted(
                    table, lambda drawn: self._send(table, receipt.receipt(table, notice, pictures=drawn))
                )
            case Knock():
                await self._as_permitted(
                    table, lambda _: self._send(table, hosting.knock(table, notice.user))
                )
            case Partnered():
                self._dm(table.seats[notice.partner].user, partners.picked(table, notice))
            case CopyPrompt():
                self._dm(table.seats[notice.seat].user, partners.prompt(table, notice.seat, in_dm=True))

    async def show(self, table: Table) -> int:
        return await self._as_permitted(table, partial(self._show, table))

    async def take_away(self, table: Table, board: int) -> None:
        self.taken_away = board
        if tap := self._tap_on(board):
            fault = await attempt(tap.delete_original_response())
            if not fault or _code(fault) == UNKNOWN_MESSAGE:
                return
        await attempt(self._channel(table).get_partial_message(board).delete())

    async def raise_alarm(self, table: Table) -> None:
        self._dm(table.host, hosting.shut_out(table))

    async def has_left(self, table: Table, user: int) -> bool:
        """Asked only on a missed turn: being told when members leave takes a privileged intent."""
        server = self._bot.get_guild(table.server)
        return server is not None and _code(await attempt(server.fetch_member(user))) == UNKNOWN_MEMBER

    async def recap(self, table: Table, record: Record, review: Review) -> None:
        async def send(pictures: bool) -> None:
            for post in recap.recap(table, record, review, pictures=pictures):
                await self._send(table, post, self._bot.engine.workers.recaps)

        await self._as_permitted(table, send)

    async def _as_permitted(self, table: Table, send: Callable[[bool], Awaitable[T]]) -> T:
        """Send with pictures or, failing that, without: no game waits for one."""
        if self._may_attach(table):
            with suppress(NoPicture):
                return await send(True)
        return await send(False)

    async def _show(self, table: Table, pictures: bool) -> int:
        post = board.board(table, self._bot.engine.clock, pictures=pictures)
        if table.redraw is Redraw.EDIT and table.board:
            tap, message = self._tap_on(table.board), self._channel(table).get_partial_message(table.board)
            # The picture too, as the board may have been posted without one.
            fields = post.to_edit(await post.draw(self._drawing))
            if not await attempt(tap.edit_original_response(**fields) if tap else message.edit(**fields)):
                return table.board
        return await self._send(table, post)

    async def _send(self, table: Table, post: Post, lane: Lane | None = None) -> int:
        data = await post.draw(lane or self._drawing)
        if self.tap and self.tap.channel_id == table.channel:
            with suppress(*FAULTS):
                async with in_time():
                    followed: discord.WebhookMessage = await self.tap.followup.send(
                        **post.to_send(data), wait=True
                    )
                    return followed.id
            self.tap = None
        try:
            async with in_time():
                return (await self._channel(table).send(**post.to_send(data))).id
        except FAULTS as fault:
            if data and _code(fault) in (MISSING_PERMISSIONS, TOO_LARGE, UPLOADS_LIMITED):
                raise NoPicture from fault
            raise _diagnosis(fault) from fault

    def _may_attach(self, table: Table) -> bool:
        """Raises if nothing may be posted at all: refused requests get a host banned."""
        channel: object
        if self._interaction and self._interaction.channel_id == table.channel:
            channel, granted = self._interaction.channel, self._interaction.app_permissions
        else:
            server = self._bot.get_guild(table.server)
            if not server and self._bot.is_ready():
                raise ShutOut("the bot was removed from the server")
            if not server or server.unavailable:
                raise Unreachable("Discord has an outage on this server")
            cached = server.get_channel_or_thread(table.channel)
            if not cached or (isinstance(cached, discord.Thread) and not cached.parent):
                return True  # An archived thread, which posting reopens, or a deleted channel.
            channel, granted = cached, cached.permissions_for(server.me)
        permissions.require(granted, permissions.to_post(channel))
        return granted.attach_files

    def _dm(self, user: int | None, post: Post) -> None:
        """Nothing waits on a DM, or minds that it fails: each has another way to its reader."""

        async def deliver(user: int) -> None:
            await (await self._bot.create_dm(discord.Object(user))).send(**post.to_send())

        if user:
            self._bot.engine.errands.spawn(attempt(deliver(user)))

    def _tap_on(self, message: int) -> discord.Interaction | None:
        return self.tap if self.tap and self.tap.message and self.tap.message.id == message else None

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(table.channel, guild_id=table.server)


def _code(fault: Exception | None) -> int | None:
    return fault.code if isinstance(fault, discord.HTTPException) else None


def _diagnosis(fault: Exception) -> Unreachable:
    if not isinstance(fault, discord.HTTPException) or fault.status >= 500 or fault.status == 429:
        return Unreachable("Discord is not answering")
    if fault.code == UNKNOWN_CHANNEL:
        return ChannelGone("the channel is gone")
    if fault.code in (THREAD_ARCHIVED, THREAD_LOCKED):
        return ShutOut("this thread is archived or locked, and a moderator has to reopen it")
    if fault.status in (401, 403) or fault.code == UNKNOWN_SERVER:
        return ShutOut("Discord won't let the bot post here (it needs View Channel and Send Messages)")
    return ShutOut(f"Discord refused the board (error {fault.code})")
