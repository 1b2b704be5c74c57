"""What the engine does for one person, across all of their tables."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.engine.delivery.outbox import Outbox
from bot.engine.delivery.state import TableView
from bot.engine.refusals import NoGame
from bot.engine.repository import Repository
from bot.engine.table import seats
from bot.engine.table.seat import Person
from bot.engine.table.state import Change, Table
from bot.i18n import nearest
from bot.storage import careers, games, people
from bot.storage.database import Database
from bot.storage.erasure import scrub
from bot.storage.errors import StorageError


@dataclass
class People:
    """Who somebody is, their preferences and open games, and forgetting them."""

    _db: Database
    _repository: Repository
    _outbox: Outbox
    on_forget: list[Callable[[int], Awaitable[object]]] = field(default_factory=list)
    """For features that store more than rows with a `user` column."""

    async def identify(self, user: int, name: str, locale: str, server: int | None) -> Person:
        """Look up someone who has just used the bot. A changed nickname reaches that server's leaderboard."""
        profile = await people.profile(self._db, user, server)
        if server and profile.name not in (None, name):
            with suppress(StorageError):  # Looking at things still works while nothing can be saved.
                await careers.rename(self._db, server, user, name)
        language = nearest(profile.preferences.language or locale)
        return Person(user, name, language, profile.novice, profile.preferences, server)

    async def language_of(self, user: int, locale: str) -> str:
        with suppress(StorageError):
            locale = (await people.profile(self._db, user, None)).preferences.language or locale
        return nearest(locale)

    async def recall(self, user: int, name: str, language: str) -> Person:
        """Look up someone who is seated without having asked just now, by their last name and language."""
        return await self.identify(user, name, language, None)

    async def set_preferences(self, person: Person) -> None:
        """Store the person's preferences, and apply them at their open tables."""

        def apply(table: Table) -> Table:
            number = table.seat_of(person.user)
            if number is None or not table.is_open:
                return table
            seat = replace(table.seats[number], preferences=person.preferences, language=person.language)
            return table.with_seat(number, seat)

        await people.set_preferences(self._db, person.user, person.preferences, person.server)
        await self._change_each(await games.of_user(self._db, person.user, only_open=True), apply)

    async def open_tables(self, user: int) -> list[TableView]:
        tables = self._repository.load_each(await games.of_user(self._db, user, only_open=True))
        return [table.seen_by() async for table in tables if table.seat_of(user) is not None]

    async def finished_tables(self, user: int, server: int, count: int) -> list[tuple[TableView, int]]:
        """The last games on a server that ended with this person in a seat, and that seat. Newest first."""
        found: list[tuple[TableView, int]] = []
        async for table in self._repository.load_each(await games.finished_by(self._db, user, server)):
            if (seat := table.seat_of(user)) is not None:
                found.append((table.seen_by(), seat))
            if len(found) == count:
                break
        return found

    async def forget(self, user: int) -> None:
        for delete in self.on_forget:
            await delete(user)
        await self._change_each(await games.of_user(self._db, user), partial(seats.forget, user=user))
        await people.forget(self._db, user)
        await scrub(self._db, self._repository.tasks)

    async def _change_each(self, ids: list[int], change: Change) -> None:
        for game in ids:
            with suppress(NoGame):
                await self._outbox.apply(game, change)
