"""Showing cups in Discord: their threads, their post and their announcements."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

import discord

from bot import permissions
from bot.budget import Priority
from bot.client import CamelBot
from bot.cups.limits import IN_ONE_THREAD
from bot.cups.presenter import Progress
from bot.cups.standings import champions
from bot.cups.state import Cup, CupAnnouncement, EntryStatus, News, Note
from bot.engine.engine import Engine
from bot.engine.obstacles import Cause, ChannelGone, Obstacle, Undelivered
from bot.engine.table.seat import Person
from bot.i18n import speaking
from bot.scheduling.clock import SLACK
from cogs.cups import announcements
from cogs.cups.post import CHAMPIONS_NAMED, post
from cogs.table.presenter import too_old
from cogs.transport import access
from cogs.transport.message import Message
from cogs.transport.messenger import OLD_EDITS, OLD_EDITS_WAIT, Messenger
from cogs.transport.threads import NEUTRAL_NAME, create_thread
from cogs.ui import fmt

_CONCERNS = {News.DROPPED: EntryStatus.DROPPED, News.REMOVED: EntryStatus.REMOVED}


class DiscordCupPresenter:
    """The cups' `CupPresenter`. All that it posts is in the cup's language."""

    def __init__(self, bot: CamelBot, engine: Engine, messenger: Messenger) -> None:
        self._bot, self._messenger, self._budget, self._engine = bot, messenger, bot.budget, engine
        self._shown: dict[int, dict[int, str]] = {}
        """The text of each unsettled cup's messages, where that is known for sure."""
        self._old_edits = defaultdict[int, list[float]](list)
        """When each cup's post was last edited after it had grown old, on the engine's clock."""

    def obstacle(self, cup: Cup) -> Obstacle | None:
        try:
            self._channel(cup)
        except Undelivered as error:
            return error.obstacle
        return None

    async def make_thread(self, cup: Cup, heat: int) -> int:
        channel, newer_than = self._channel(cup), cup.threads.get(heat, cup.command)
        with speaking(cup.plan.language):
            name, neutral = (announcements.thread_name(each, heat) for each in (cup.plan.name, NEUTRAL_NAME))
        # It may have been made just before a kill, or by a request whose answer was lost.
        for thread in channel.threads:
            if (
                thread.id > newer_than
                and thread.name in (name, neutral)
                and thread.owner_id == channel.guild.me.id
            ):
                return thread.id
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        create = partial(channel.create_thread, type=kind, auto_archive_duration=60)
        with access.diagnosing(self._bot, cup.place):
            return (await create_thread(self._budget, create, name, neutral)).id

    async def call_to_table(self, cup: Cup, heat: int, players: Sequence[Person]) -> None:
        with speaking(cup.plan.language):
            message = announcements.call_to_table(cup, players)
            await self._messenger.send(cup.thread(heat), message, f"cup {cup.id} round {len(cup.rounds)}")
        for person in players:
            if not person.preferences.pings:  # Only a ping adds someone to a thread by itself.
                await self._messenger.add_to_thread(cup.thread(heat), person.user)

    async def show(self, cup: Cup, progress: Progress) -> int | None:
        winners = await self._people(cup, champions(cup)[:CHAMPIONS_NAMED])
        with speaking(cup.plan.language):
            message = post(cup, progress, [person.user for person in winners if person.preferences.pings])
            old = cup.post.message if cup.post.occasion == cup.occasion else None
            if old and (
                await self._edit(cup, old, message, partial(self._edit_post, cup)) or not cup.is_open
            ):
                return None  # A podium that was deleted stays so, rather than ping its champion again.
            if cup.to_invite and not cup.post.message:  # It may have gone out before a long downtime.
                found = await self._messenger.find_posted(cup.place, message, since=cup.announced_at)
                if found > cup.command and await self._edit(
                    cup, found, message, partial(self._edit_post, cup)
                ):
                    return found
            shown = self._shown.setdefault(cup.id, {})
            posted = await self._messenger.send(cup.place, message, f"cup {cup.id} post {cup.post.count}")
            shown[posted] = message.text
            return posted

    async def tell_table(self, cup: Cup, heat: int, progress: Progress) -> Note:
        """A race's points, and the cup's end, are each a new note. An older note loses what comes next."""
        thread, race = cup.thread(heat), cup.last_race_at(heat)
        old = cup.notes.get(heat) or Note(thread.channel)
        untold = race if race > old.round and cup.rounds[race - 1][heat].scores is not None else 0
        news = untold or not (cup.is_open or old.final)
        live = not news and (old.round, old.thread) == (race, thread.channel)
        with speaking(cup.plan.language):
            if old.message:
                message = announcements.note(cup, heat, old.round, progress if live else None)
                edit = partial(
                    self._messenger.edit, replace(thread, channel=old.thread), priority=Priority.OTHER
                )
                with _unless_shut():
                    live &= await self._edit(cup, old.message, message, edit)
            if not news:
                return old if live else replace(old, message=None)
            message, posted = announcements.note(cup, heat, untold, progress), None
            with _unless_shut():
                name = f"cup {cup.id} note {untold}"
                posted = await self._messenger.send(thread, message, name, Priority.OTHER)
                self._shown.setdefault(cup.id, {})[posted] = message.text
        return Note(
            thread.channel, untold or old.round, posted if cup.is_open else None, final=not cup.is_open
        )

    async def announce(self, cup: Cup, announcement: CupAnnouncement, progress: Progress) -> None:
        news, name = announcement.news, f"cup {cup.id} announcement {cup.announcements_sent}"
        with speaking(cup.plan.language):
            if news is News.HELD_UP:
                await self._tell_organiser(cup, progress, name)
                return
            concerned = _CONCERNS.get(news, EntryStatus.IN)
            still = (n for n, entrant in cup.entrants.items() if entrant.status is concerned)
            people = await self._people(cup, (n for n in still if n in announcement.entrants))
            if not (message := announcements.to_people(cup, news, people, progress)):
                return
            if news is News.REMOVED and (heat := cup.heat_of(people[0].user)) in cup.threads:
                with _unless_shut():  # Their thread is where they are looking.
                    await self._messenger.send(cup.thread(heat or 0), message, name)
                    return
            await self._messenger.send(cup.place, message, name)

    async def delete(self, cup: Cup, message: int) -> None:
        if error := await self._messenger.delete(cup.place, message):
            raise error

    def forget_shown(self, cup: int) -> None:
        self._shown.pop(cup, None)
        self._old_edits.pop(cup, None)

    async def _edit(
        self, cup: Cup, target: int, message: Message, edit: Callable[[int, Message], Awaitable[bool]]
    ) -> bool:
        """Edit a message unless it already says this. False if it is gone."""
        shown = self._shown.setdefault(cup.id, {})
        if shown.pop(target, None) == message.text or await edit(target, message):
            shown[target] = message.text
        return target in shown

    async def _edit_post(self, cup: Cup, target: int, message: Message) -> bool:
        """However old it is, as pins and links lead to it. Changes that have to wait share one edit."""
        now, recent = self._engine.clock.now(), self._old_edits[cup.id]
        if len(recent) >= OLD_EDITS and (left := recent[-OLD_EDITS] + OLD_EDITS_WAIT - now) > SLACK:
            raise Undelivered(Cause.OUTAGE, retry_after=left)
        counted = int(too_old(target))
        try:
            return await self._messenger.edit(cup.place, target, message, insist=True)
        except Undelivered as error:
            counted = OLD_EDITS if error.retry_after and not error.obstacle.lasting else counted
            raise
        finally:
            recent[:] = (recent + [self._engine.clock.now()] * counted)[-OLD_EDITS:]

    async def _tell_organiser(self, cup: Cup, progress: Progress, name: str) -> None:
        """Say what holds the cup up, by DM if the channel is closed to the bot."""
        people = (
            [await self._engine.people.recall(cup.organiser, cup.organiser_name, cup.plan.language)]
            if cup.organiser
            else []
        )
        message = announcements.to_people(cup, News.HELD_UP, people, progress)
        try:
            if message and people:
                await self._messenger.send(cup.place, message, name)
        except Undelivered as error:
            if not error.obstacle.lasting:
                raise
            if message and people[0].preferences.dms:
                self._messenger.dm(people[0].user, Message(fmt.lines(message.text, fmt.link_to(cup.place))))

    async def _people(self, cup: Cup, numbers: Iterable[int]) -> list[Person]:
        """These entrants with their present preferences, less the forgotten."""
        entrants = [cup.entrants[number] for number in numbers]
        return [await self._engine.people.recall(e.user, e.name, e.language) for e in entrants if e.user]

    def _channel(self, cup: Cup) -> discord.TextChannel:
        """The cup's channel. Raises unless the bot may post there, and run tables in its threads."""
        access.require_access(self._bot, cup.place)
        channel = self._bot.get_channel(cup.place.channel)
        if not isinstance(channel, discord.TextChannel):
            raise ChannelGone
        if missing := permissions.missing(channel.permissions_for(channel.guild.me), permissions.FOR_THREADS):
            raise Undelivered(Cause.PERMISSIONS, missing)
        return channel


@contextmanager
def _unless_shut() -> Iterator[None]:
    """Ignore a failure in a thread that is gone or shut to the bot, as the cup's post says the same."""
    try:
        with suppress(ChannelGone):
            yield
    except Undelivered as error:
        if error.obstacle.cause not in IN_ONE_THREAD:
            raise
