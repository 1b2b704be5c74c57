"""Showing cups in Discord: their threads, their post and their announcements."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot import permissions
from bot.client import CamelBot
from bot.cups.presenter import Progress
from bot.cups.standings import champions
from bot.cups.state import Cup, CupAnnouncement, EntryStatus, News
from bot.engine.delivery.presenter import ChannelGone, Undelivered
from bot.engine.table.channel import Cause, Obstacle
from bot.engine.table.seat import Person
from bot.i18n import speaking
from cogs.cups import announcements
from cogs.cups.post import CHAMPIONS_NAMED, post
from cogs.messages import words
from cogs.transport import access
from cogs.transport.message import Message
from cogs.transport.presenter import too_old
from cogs.transport.requests import FAULTS
from cogs.transport.threads import NEUTRAL_NAME, create_thread
from cogs.transport.transport import Transport


class DiscordCupPresenter:
    """The cups' `CupPresenter`. All that it posts is in the cup's language."""

    def __init__(self, bot: CamelBot, transport: Transport) -> None:
        self._bot, self._messenger, self._budget = bot, transport.messenger, bot.budget
        self._shown: dict[int, str] = {}
        """The text of each unsettled cup's post, where that is known for sure."""

    def obstacle(self, cup: Cup) -> Obstacle | None:
        try:
            self._channel(cup)
        except Undelivered as error:
            if not error.obstacle.lasting:
                raise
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
        try:
            return (await create_thread(self._budget, create, name, neutral)).id
        except FAULTS as fault:
            raise access.diagnose(self._bot, cup.place, fault) from fault

    async def call_to_table(self, cup: Cup, heat: int, players: Sequence[Person]) -> None:
        with speaking(cup.plan.language):
            message = announcements.call_to_table(cup, players)
            await self._messenger.send(cup.thread(heat), message, f"cup {cup.id} round {len(cup.rounds)}")

    async def show(self, cup: Cup, progress: Progress) -> int | None:
        winners = await self._people(cup, champions(cup)[:CHAMPIONS_NAMED])
        with speaking(cup.plan.language):
            message = post(cup, progress, [person.user for person in winners if person.preferences.pings])
            old = cup.post.message if cup.post.occasion == cup.occasion else None
            shown = self._shown.get(cup.id)
            if old and shown == message.text:
                return None
            self._shown[cup.id] = message.text
            if not old or too_old(old) or not await self._messenger.edit(cup.place, old, message):
                return await self._post(cup, message, maybe_again=shown is None)
        return None

    async def announce(self, cup: Cup, announcement: CupAnnouncement, progress: Progress) -> None:
        news, name = announcement.news, f"cup {cup.id} announcement {cup.announcements_sent}"
        with speaking(cup.plan.language):
            if announcement.heat is not None:
                await self._tell_table(cup, announcement.heat, progress)
            elif news is News.HELD_UP:
                await self._tell_organiser(cup, progress, name)
            else:
                concerned = EntryStatus.DROPPED if news is News.DROPPED else EntryStatus.IN
                still = (n for n, entrant in cup.entrants.items() if entrant.status is concerned)
                people = await self._people(cup, (n for n in still if n in announcement.entrants))
                if message := announcements.to_people(cup, news, people, progress):
                    await self._messenger.send(cup.place, message, name)

    async def delete(self, cup: Cup, message: int) -> None:
        await self._messenger.delete(cup.place, message)

    def doubt(self, cup: int) -> None:
        self._shown.pop(cup, None)

    async def _post(self, cup: Cup, message: Message, *, maybe_again: bool) -> int:
        """If it was sent before, Discord answers with that message, whose text may be out of date."""
        posted = await self._messenger.send(cup.place, message, f"cup {cup.id} post {cup.post.count}")
        if maybe_again and not await self._messenger.edit(cup.place, posted, message):
            self.doubt(cup.id)
        return posted

    async def _tell_table(self, cup: Cup, heat: int, progress: Progress) -> None:
        """A thread that is gone or locked goes without: the cup's post says the same."""
        name = f"cup {cup.id} points {len(cup.rounds)}"
        try:
            with suppress(ChannelGone):
                await self._messenger.send(
                    cup.thread(heat), announcements.round_over(cup, heat, progress), name
                )
        except Undelivered as error:
            if not error.obstacle.lasting:
                raise

    async def _tell_organiser(self, cup: Cup, progress: Progress, name: str) -> None:
        """By DM if the channel is closed to the bot, which may be the very thing that holds the cup up."""
        people = (
            [await self._bot.engine.people.recall(cup.organiser, "", cup.plan.language)]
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
                self._messenger.dm(
                    people[0].user, Message(words.lines(message.text, words.link_to(cup.place)))
                )

    async def _people(self, cup: Cup, numbers: Iterable[int]) -> list[Person]:
        """With their preferences as they are now, and less the forgotten."""
        entrants = [cup.entrants[number] for number in numbers]
        return [await self._bot.engine.people.recall(e.user, e.name, e.language) for e in entrants if e.user]

    def _channel(self, cup: Cup) -> discord.TextChannel:
        """Raises unless the bot may post there, and run tables in its threads."""
        access.may_attach(self._bot, cup.place)
        channel = self._bot.get_channel(cup.place.channel)
        if not isinstance(channel, discord.TextChannel):
            raise ChannelGone
        if missing := permissions.missing(channel.permissions_for(channel.guild.me), permissions.FOR_THREADS):
            raise Undelivered(Obstacle(Cause.PERMISSIONS, missing))
        return channel
