"""What the engine does for one server: its defaults, and following what happens in it."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.engine.delivery.changes import lose_message, refresh
from bot.engine.delivery.outbox import Outbox
from bot.engine.limits import TABLES_PER_SERVER
from bot.engine.refusals import NoGame, Reason, Refused
from bot.runtime.tasks import Tasks
from bot.scheduling.clock import Clock
from bot.storage import games, servers
from bot.storage.database import Database
from bot.storage.erasure import scrub
from bot.storage.servers import Defaults


@dataclass
class Servers:
    """Defaults for new games, room for them, and things being deleted, allowed or removed."""

    _db: Database
    _outbox: Outbox
    _clock: Clock
    _tasks: Tasks
    on_message_deleted: list[Callable[[int, int], Awaitable[object]]] = field(default_factory=list)
    on_channel_deleted: list[Callable[[int], Awaitable[object]]] = field(default_factory=list)

    async def add(self, server: int) -> bool:
        """Remember a server. False if it was known already."""
        return await servers.add(self._db, server)

    async def defaults(self, server: int) -> Defaults:
        return await servers.defaults(self._db, server)

    async def set_defaults(self, server: int, chosen: Defaults) -> None:
        await servers.set_defaults(self._db, server, chosen)

    async def tables_in_use(self, server: int) -> int:
        return len(await games.open_on(self._db, server))

    async def require_room(self, server: int, tables: int = 1) -> None:
        if await self.tables_in_use(server) + tables > TABLES_PER_SERVER:
            raise Refused(Reason.SERVER_FULL)

    async def message_deleted(self, channel: int, message: int) -> None:
        for listener in self.on_message_deleted:
            await listener(channel, message)
        for game in await games.may_have_board(self._db, channel, message):
            with suppress(NoGame):
                await self._outbox.correct(
                    game, partial(lose_message, message=message, now=self._clock.now())
                )

    async def channel_deleted(self, channel: int) -> None:
        for listener in self.on_channel_deleted:
            await listener(channel)
        if game := await games.open_in(self._db, channel):
            with suppress(NoGame):
                await self._outbox.channel_deleted(game)

    async def access_changed(self, server: int, channel: int | None = None) -> None:
        """Something happened that may have let the bot back into this channel, or into any."""
        for game in await games.held_up(self._db, server, channel):
            with suppress(NoGame):
                await self._outbox.send(game)

    async def lost(self, server: int) -> None:
        """Stop the clocks on a server that is out of reach, by trying to show its boards."""
        for game in await games.awaiting_someone_on(self._db, server):
            with suppress(NoGame):
                await self._outbox.correct(game, partial(refresh, unless_active_since=self._clock.now()))

    async def joined(self, server: int) -> None:
        await servers.mark_present(self._db, server)
        await self.access_changed(server)

    async def removed(self, server: int) -> None:
        await servers.mark_removed(self._db, server, self._clock.unix_time())
        await self.lost(server)

    async def purge(self, present: Collection[int]) -> None:
        """Delete all about the servers that removed the bot long enough ago."""
        if await servers.purge(self._db, present, self._clock.unix_time()):
            await scrub(self._db, self._tasks)
