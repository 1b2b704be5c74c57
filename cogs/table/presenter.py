"""Showing the engine's tables in Discord: what is posted, edited and deleted, and in what order."""

import asyncio
import math
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

import discord

from bot.budget import Priority
from bot.engine.delivery.presenter import Batch
from bot.engine.delivery.state import TableView, TurnCall
from bot.engine.limits import HOUR
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.engine.table.notices import Alert, GameOver, Notice, Receipt, RewardPrompt, SeatRequest
from bot.engine.table.state import Place
from bot.game.events import Partnered
from bot.i18n import speaking
from cogs.table import alerts, board, looks, partners, receipt, result, threads
from cogs.table.animation import Animation
from cogs.table.call import call
from cogs.transport.message import Message
from cogs.transport.messenger import Sending
from cogs.ui.services import Services

BURIED_UNDER = 5
"""With this many messages below it, the board is posted anew."""
OLDEST_EDIT = HOUR
"""Discord limits edits to messages that are any older."""


class DiscordPresenter:
    """The engine's `Presenter`. What a table shares is in its language, and a DM in its reader's."""

    def __init__(self, services: Services) -> None:
        self._services, self._messenger = services, services.messenger
        self._rewards = partners.RewardMessages(services.messenger, services.tasks)
        self._animation = Animation(services)

    async def show(self, batch: Batch) -> None:
        table, posted, spent = batch.table, batch.table.posted, batch.table.posted.call
        if spent and table.call_spent:
            posted.call, posted.last_call = None, spent.message
            if spent.message:  # It goes while the board is drawn. A call that is due retries that itself.
                delete = self._messenger.delete if table.call_due else self._messenger.delete_soon
                delete(table.place, spent.message)
        with speaking(table.options.language):
            await self._show_receipts(batch)
            if not batch.pause:
                if table.board_due:
                    await self._show_board(batch)
                await self._show_notices(batch)
                await self._show_call(batch)

    def should_repost(self, table: TableView) -> bool:
        posted = table.posted
        if not posted.board:
            return False
        below = self._messenger.history.after(table.place.channel, posted.board)
        # The call and the requests for seats belong under the board, wherever it is.
        below -= {posted.notices.get(n) for n, each in table.notices.items() if isinstance(each, SeatRequest)}
        return too_old(posted.board) or len(below - {posted.call and posted.call.message}) >= BURIED_UNDER

    async def wait_to_call(self, table: TableView) -> None:
        await self._delete_last_call(table)
        await self._services.bot.budget.reserve()

    async def has_left(self, table: TableView, user: int) -> bool:
        return await self._messenger.has_left(table.place, user)

    def warn_host(self, table: TableView) -> None:
        if table.host and (seat := table.seat_of(table.host)) is not None:
            self._dm(table, seat, lambda: alerts.blocked(table))

    async def _show_receipts(self, batch: Batch) -> None:
        """Turn the board into each leg's receipt. Only the latest roll, or the finish, is animated."""
        table, posted, race = batch.table, batch.table.posted, batch.table.race
        receipts = {n: each for n, each in table.notices.items() if isinstance(each, Receipt)}
        latest = len(receipts) == 1 and race is not None and race.leg_began == race.game.moves_played
        for number, notice in receipts.items():
            leg, fresh = notice.leg.board.leg, batch.seen < (math.inf if table.result else notice.roll.move)
            animated = latest and fresh and await self._animation.allowed(table.place)
            if animated and table.result:
                posted.last_receipt = await self._put_receipt(table, leg, receipt.blank(leg))
                message = result.finale(table)
                posted.board = await self._put(table, message, f"after {posted.revision}")
            else:
                verdict = await self._services.crowd.of_leg(table.id, notice.leg)
                message = receipt.receipt(table, notice, verdict, animated=animated)
                posted.receipts += (await self._put_receipt(table, leg, message),)
                batch.told.add(number)
                self._rewards.close(table, notice.leg)
            batch.pause = message.file.seconds if message.file else 0

    async def _put_receipt(self, table: TableView, leg: int, message: Message) -> int:
        posted = table.posted
        old = posted.last_receipt or posted.board
        anew = bool(old and too_old(old)) or (table.repost_due and not posted.last_receipt)
        shown = await self._put(table, message, f"receipt {leg}", old, anew=anew)
        posted.board, posted.last_receipt = posted.last_receipt and posted.board, None
        return shown

    async def _show_board(self, batch: Batch) -> None:
        table, posted, deadline = batch.table, batch.table.posted, batch.deadline
        rolled = board.shows_a_roll(table) and table.turns[-1].move > batch.seen
        animated = rolled and await self._animation.allowed(table.place)
        message = board.board(table, deadline, await self._services.crowd.of_race(table), animated=animated)
        name = f"after {posted.revision}"  # So that every try has the same nonce, whatever has changed.
        posted.board = await self._put(table, message, name, posted.board, anew=table.repost_due)
        posted.revision, posted.deadline = table.revision, deadline
        if message.file and batch.allowed is not None and not table.awaited:
            batch.allowed = max(batch.allowed, message.file.seconds)  # A computer lets the roll play out.
        if not table.running:  # No next call will see to it, if the first try failed.
            self._remove(table, posted.last_call)
        if not table.is_open:
            self._rewards.close(table, None)
        if any(table.seats[seat].preferences.words for seat in table.awaited):
            self._services.tasks.spawn(looks.refresh_positions(self._services, table))

    async def _show_notices(self, batch: Batch) -> None:
        table, posted = batch.table, batch.table.posted
        for number in posted.notices.keys() - table.notices.keys():
            self._remove(table, posted.notices.pop(number))
        for number, notice in table.notices.items():
            old = posted.notices.get(number)
            if old and isinstance(notice, SeatRequest) and old < (posted.board or 0):
                notice = replace(notice, ping=False)  # It follows the board down.
            elif old or number in batch.told:
                continue
            message, name = await self._announce(table, notice), f"notice {number} after {old}"
            shown = message and await self._put(table, message, name, old, anew=True)
            if shown and table.is_open:
                posted.notices[number] = shown
            else:
                batch.told.add(number)

    async def _announce(self, table: TableView, notice: Notice) -> Message | None:
        """Send a notice that is not for the table's channel, or return the message of one that is."""
        match notice:
            case Alert():
                return alerts.alert(table, notice)
            case SeatRequest():
                return alerts.seat_request(table, notice)
            case GameOver() if table.place.parent and table.place.starter:
                parent, outcome = Place(table.place.server, table.place.parent), threads.outcome(table)
                with suppress(Undelivered, ChannelGone):  # The thread has the result all the same.
                    await self._messenger.edit(parent, table.place.starter, outcome, Priority.OTHER)
            case Partnered() if not table.solo:
                self._dm(table, notice.partner, partial(partners.picked, table, notice))
            case RewardPrompt(seat) if not table.solo:
                prompt = partial(partners.prompt, table, seat, table.posted.deadline, in_dm=True)
                self._rewards.note(table, seat, self._dm(table, seat, prompt))
        return None

    async def _show_call(self, batch: Batch) -> None:
        table, posted, old = batch.table, batch.table.posted, batch.table.posted.call
        if table.call_due and batch.may_call:
            await self._delete_last_call(table)
            deadline = batch.deadline
            message = await self._put(table, call(table, deadline), f"call {table.timers.turn}")
            posted.call, posted.last_call = (
                TurnCall(*table.timers.turn, table.called, deadline, message),
                None,
            )
        elif old and old.message and not old.says(table.called, batch.deadline):
            await self._messenger.edit(table.place, old.message, call(table, batch.deadline))
            posted.call = replace(old, seats=table.called, deadline=batch.deadline)

    async def _delete_last_call(self, table: TableView) -> None:
        """Wait for it to go. One that Discord refuses to delete stays, but an outage puts off the next."""
        if last := table.posted.last_call:
            error = await asyncio.shield(self._messenger.delete(table.place, last))
            if error and not error.obstacle.lasting:
                raise error

    def _remove(self, table: TableView, message: int | None) -> None:
        if message:
            self._messenger.delete_soon(table.place, message)

    async def _put(
        self, table: TableView, message: Message, name: str, old: int | None = None, *, anew: bool = False
    ) -> int:
        """Put a message in the place of an `old` one: by an edit if it may, or else by a post."""
        with self._animation.timing() if message.file else nullcontext():
            if old and not anew and await self._messenger.edit(table.place, old, message):
                return old
            shown = await self._messenger.send(table.place, message, f"{table.id} {name}")
        if old != shown:
            self._remove(table, old)
        return shown

    def _dm(self, table: TableView, number: int, write: Callable[[], Message]) -> Sending | None:
        seat = table.seats[number]
        if not (seat.user and seat.playing and seat.preferences.dms):
            return None
        with speaking(seat.language):
            return self._messenger.dm(seat.user, write())


def too_old(message: int) -> bool:
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message)).total_seconds() >= OLDEST_EDIT
