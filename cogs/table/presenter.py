"""Showing the engine's tables in Discord: which message says what, and when the board moves."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.budget import Priority
from bot.engine.delivery.presenter import ChannelGone, Removal, Shown, Undelivered
from bot.engine.limits import HOUR
from bot.engine.table.notices import Alert, Announcement, GameOver, Receipt, RewardPrompt, SeatRequest
from bot.engine.table.state import Place, TableView
from bot.game.events import Partnered
from bot.i18n import speaking
from cogs.table import alerts, board, call, looks, partners, receipt, result, threads
from cogs.table.partners import RewardMessages
from cogs.transport.history import ChannelHistory
from cogs.transport.message import Message
from cogs.transport.messenger import Sending
from cogs.ui.services import Services

BURIED_UNDER = 5
"""With this many messages below it, the board is posted anew."""
OLDEST_EDIT = HOUR
"""Discord limits edits to messages that are any older."""


class DiscordPresenter:
    """The engine's `Presenter`. What a table shares is in its language, and a DM in its reader's."""

    def __init__(self, services: Services, history: ChannelHistory) -> None:
        self._services, self._history = services, history
        self._messenger, self._budget, self._crowd = services.messenger, services.bot.budget, services.crowd
        self._rewards = RewardMessages(services.messenger)

    async def show_receipt(self, table: TableView, notice: Receipt, *, live: bool) -> Shown:
        verdict = await self._crowd.of_leg(table.id, notice.leg)
        animated = live and await self._animates(table)
        with speaking(table.options.language):
            message = receipt.receipt(table, notice, verdict, animated=animated)
            shown = await self._replace(table, notice.leg.board.leg, message)
        self._messenger.release(shown)
        self._rewards.close(table, notice.leg)
        return _playing(shown, message)

    async def show_board(self, table: TableView, deadline: float | None, *, anew: bool, live: bool) -> Shown:
        verdict = await self._crowd.of_race(table)
        animated = live and board.shows_a_roll(table) and await self._animates(table)
        with speaking(table.options.language):
            message, shown = board.board(table, deadline, verdict, animated=animated), table.posted.board
            if not shown or anew or not await self._messenger.edit(table.place, shown, message):
                shown = await self._post_board(table, message)
        if not table.is_open:
            self._messenger.release(shown)
            self._rewards.close(table, None)
        if any(table.seats[seat].preferences.words for seat in table.awaited):
            self._services.tasks.spawn(looks.refresh_positions(self._services, table))
        return _playing(shown, message)

    async def show_finale(self, table: TableView) -> tuple[int, Shown] | None:
        if not await self._animates(table):
            return None
        with speaking(table.options.language):
            leg, message = table.view().leg, result.finale(table)
            kept = await self._replace(table, leg, receipt.blank(leg))
            return kept, _playing(await self._post_board(table, message), message)

    def should_repost(self, table: TableView) -> bool:
        posted = table.posted
        if not posted.board:
            return False
        # The call and the requests for seats belong under the board, wherever it is.
        requests = (posted.standing.get(seat.request.notice) for seat in table.latecomers if seat.request)
        below = {*self._history.after(table.place.channel, posted.board)}
        below -= {posted.call and posted.call.message, *requests}
        return too_old(posted.board) or len(below) >= BURIED_UNDER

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

    async def announce(self, table: TableView, name: str, notice: Announcement) -> int | None:
        with speaking(table.options.language):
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
                    prompt = partial(partners.prompt, table, seat, table.posted.deadline, in_dm=True)
                    self._rewards.note(table, seat, self._dm(table, seat, prompt))
        return None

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

    async def _animates(self, table: TableView) -> bool:
        if self._budget.backed_up or not self._messenger.may_animate(table.place):
            return False
        return (await self._services.engine.servers.defaults(table.place.server)).animation

    async def _replace(self, table: TableView, leg: int, message: Message) -> int:
        """Put a leg's receipt, or its blank, in place of the board or under it."""
        buried = table.pending.repost > table.posted.revision
        old = table.posted.last_receipt or (None if buried else table.posted.board)
        if old and not too_old(old) and await self._messenger.edit(table.place, old, message):
            return old
        return await self._messenger.send(table.place, message, f"{table.id} receipt {leg}")

    async def _post_board(self, table: TableView, message: Message) -> int:
        # Named after what it follows, so that every try has the same nonce, whatever has changed.
        return await self._messenger.send(table.place, message, f"{table.id} after {table.posted.revision}")

    def _dm(self, table: TableView, number: int, write: Callable[[], Message]) -> Sending | None:
        seat = table.seats[number]
        if not (seat.user and seat.playing and seat.preferences.dms):
            return None
        with speaking(seat.language):
            return self._messenger.dm(seat.user, write())


def _playing(shown: int, message: Message) -> Shown:
    return Shown(shown, message.file.seconds if message.file else 0)


def too_old(message: int) -> bool:
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message)).total_seconds() >= OLDEST_EDIT
