"""Shortcuts for tests that hold a cup on the real bot."""

from dataclasses import replace

from bot.cups.limits import BREAK
from tests.cogs.playing import ON_THE_LINE
from tests.game.positions import stacks


class Night:
    """A cup with its organiser and entrants."""

    def __init__(self, world, organiser, people):
        self.world, self.organiser, self.people = world, organiser, people

    @classmethod
    async def announced(cls, world, entrants=0, **options):
        organiser = world.person("Org", permissions={"manage_events": True})
        assert "sign-up is open" in (await organiser.command("/camel-cup new", **options)).text
        night = cls(world, organiser, [])
        for _ in range(entrants):
            await night.enter()
        return night

    @classmethod
    async def started(cls, world, entrants, **options):
        night = await cls.announced(world, entrants, **options)
        assert await night.organiser.tap("Start", night.post) is None
        return night

    async def enter(self):
        self.people.append(person := self.world.person(f"P{len(self.people) + 1:03}"))
        await person.command("/camel-cup join")
        return person

    @property
    def posts(self):
        return [message for message in self.world.messages() if message.text.startswith("## 🏆")]

    @property
    def post(self):
        """The one live message."""
        [post] = self.posts
        return post

    @property
    def threads(self):
        return self.world.threads()

    async def saved(self):
        cups = self.world.services.cups
        return await cups.cup(await cups.last_in(self.world.channel.id))

    async def seated(self, thread):
        """The people at a thread's table, in seat order."""
        people = {person.id: person.at(thread) for person in self.people}
        return [people.get(seat.user) for seat in (await self.world.table(thread)).seats]

    async def arrange(self, thread):
        """Put Red on the line, before the first move."""

        def change(table):
            game = replace(table.game, stacks=stacks(ON_THE_LINE))
            return replace(table, race=replace(table.race, start=game.stacks, game=game))

        await self.world.inside(
            self.world.services.engine.update((await self.world.table(thread)).id, change)
        )

    async def play_table(self, thread):
        """Everyone moves once. Seat 1 wins, the last seat is second, and those between tie behind them."""
        await self.arrange(thread)
        first, *between, last = people = await self.seated(thread)
        await first.command("ticket", camel="red")
        for person in between:
            await person.command("bet", pile="winner", camel="purple")
        self.world.dice.load("red 1")
        await last.command("roll")
        return people

    async def play_first_leg(self, thread):
        """Five rolls from the start, which can't end the race. Each earns its roller a coin."""
        people = await self.seated(thread)
        for turn in range(5):
            await people[turn % len(people)].command("roll")
        return people

    async def play_round(self):
        playing = [thread for thread in self.threads if (await self.world.table(thread)).is_open]
        return [await self.play_table(thread) for thread in playing]

    async def take_break(self):
        await self.world.wait(BREAK)
