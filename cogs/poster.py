"""Showing the engine's tables in Discord."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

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
from cogs.post import FAULTS, Post, in_time

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MEMBER = 10003, 10004, 10007
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005


class Poster:
    """Posts through a tap on a public message where there is one, which the global rate limit spares."""

    def __init__(self, bot: CamelBot, interaction: discord.Interaction | None = None) -> None:
        self._bot, self._interaction = bot, interaction
        self.tap: discord.Interaction | None = None
        self.taken_away: int | None = None

    async def tell(self, table: Table, notice: Notice) -> None:
        match notice:
            case LegSettled():
                await self._send(table, receipt.receipt(table, notice, pictures=self._may_attach(table)))
            case Knock():
                await self._send(table, hosting.knock(table, notice.user))
            case Partnered():
                self._dm(table.seats[notice.partner].user, partners.picked(table, notice))
            case CopyPrompt():
                self._dm(table.seats[notice.seat].user, partners.prompt(table, notice.seat, in_dm=True))

    async def show(self, table: Table) -> int:
        post = board.board(table, self._bot.engine.clock, pictures=self._may_attach(table))
        if table.redraw is Redraw.EDIT and table.board:
            fields = post.to_edit(keep_file=post.file is not None)
            edit = tap.edit_original_response if (tap := self._tap_on(table.board)) else None
            if await _attempt(lambda: (edit or self._message(table).edit)(**fields)):
                return table.board
        return await self._send(table, post)

    async def take_away(self, table: Table, board: int) -> None:
        self.taken_away = board
        tap = self._tap_on(board)
        if not (tap and await _attempt(tap.delete_original_response)):
            await _attempt(self._channel(table).get_partial_message(board).delete)

    async def raise_alarm(self, table: Table) -> None:
        self._dm(table.host, hosting.shut_out(table))

    async def has_left(self, table: Table, user: int) -> bool:
        """Asked only on a missed turn: being told when members leave takes a privileged intent."""
        if server := self._bot.get_guild(table.server):
            try:
                async with in_time():
                    await server.fetch_member(user)
            except FAULTS as fault:
                return getattr(fault, "code", None) == UNKNOWN_MEMBER
        return False

    async def recap(self, table: Table, record: Record, review: Review) -> None:
        for post in recap.recap(table, record, review, pictures=self._may_attach(table)):
            await self._send(table, post, self._bot.engine.workers.recaps)

    async def _send(self, table: Table, post: Post, lane: Lane | None = None) -> int:
        data = await (lane or self._bot.engine.workers.drawing).run(post.file.make) if post.file else None
        if self.tap:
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

        async def send() -> None:
            if user and not await _attempt(lambda: deliver(user)):
                log.debug("A DM was not delivered")

        async def deliver(user: int) -> None:
            await (await self._bot.create_dm(discord.Object(user))).send(**post.to_send())

        self._bot.engine.alarm.spawn(send())

    def _tap_on(self, message: int) -> discord.Interaction | None:
        return self.tap if self.tap and self.tap.message and self.tap.message.id == message else None

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(table.channel, guild_id=table.server)

    def _message(self, table: Table) -> discord.PartialMessage:
        assert table.board
        return self._channel(table).get_partial_message(table.board)


async def _attempt(request: Callable[[], Awaitable[object]]) -> bool:
    try:
        async with in_time():
            await request()
    except FAULTS:
        return False
    return True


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
