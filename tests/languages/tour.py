"""People who use every part of the bot without reading a word of it, and all that it says to them."""

import re
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.cups.limits import BREAK
from bot.engine.limits import TIMINGS, Pace
from cogs.help.topics import topics
from cogs.ui.throttle import BURST
from tests.cogs.playing import ON_THE_LINE
from tests.game.positions import stacks
from tests.mock.limits import breaches_in_message

LONG_NAMES = [f"{number}{'王*_' * 10}{number}" for number in range(9)]
"""As long as Discord allows, and longer still once they are escaped."""
HALFWAY = "7:purple,yellow 8:green 9:blue,red 13:white 15:black"
MOVES = {"roll": 8, "ticket": 7, "tile_panel": 2, "bet_panel": 3, "partner_panel": 4, "copy_panel": 1}
STEPS = ("tile", "bet_check", "bet", "partner", "copy")
MANAGER = {"manage_guild": True, "manage_events": True}


class Said(NamedTuple):
    """A message as it was sent or edited, or a thread's name."""

    audience: str
    """Everyone, one person, or a DM."""
    text: str
    controls: tuple[str, ...] = ()
    alt: str = ""

    @property
    def words(self):
        return "\n".join((self.text, *self.controls, self.alt))


def listen(world):
    """A list that grows with all that the bot says. A breach of Discord's lengths fails the test."""
    heard = []

    def note(request, send):
        if request.body.get("content"):
            world.breaches += [f"{b}: {request.body}" for b in breaches_in_message(request.body)]
        answer = send()
        if request.matches(r"POST .*/threads"):
            heard.append(Said("everyone", request.body["name"]))
        elif request.body.get("content") and isinstance(answer, dict) and "channel_id" in answer:
            in_dm = not world.env.backend.channels[int(answer["channel_id"])].guild_id
            audience = "a DM" if in_dm else "one person" if answer.get("flags", 0) & 64 else "everyone"
            controls = [control for row in answer["components"] for control in row["components"]]
            parts = [part for control in controls for part in (control, *control.get("options", ()))]
            labels = [part.get(key) for part in parts for key in ("label", "placeholder", "description")]
            alt = "".join(file.description or "" for file in request.files)
            heard.append(Said(audience, answer["content"], tuple(filter(None, labels)), alt))
        return answer

    world.intercept = note
    return heard


def usable(message, *verbs):
    controls = [c for c in message.controls if "custom_id" in c and not c.get("disabled")] if message else []
    return [control for control in controls if control["custom_id"].split(":")[0] in verbs]


class Tour:
    """The server's Discord is in the `shared` locale, and everyone's own in the `private` one."""

    def __init__(self, world, shared, private, names=LONG_NAMES, seed=0):
        self.world, self.rng, self.heard = world, Random(seed), listen(world)
        self.people = [
            world.person(f"user{n}", nick=name, permissions=None if n else MANAGER)
            for n, name in enumerate(names)
        ]
        *self.players, self.spectator = self.people
        self.host = self.players[0]
        world.locales |= {person.id: private for person in self.people} | {world.server.id: shared}

    async def everything(self, start=HALFWAY):
        await self.looking_around()
        await self.learning()
        await self.finding_players()
        await self.race_alone()
        await self.race_of_eight(start)
        await self.afterwards()
        await self.cup()
        return self.heard

    async def press(self, person, message, *verbs):
        """Any of the buttons or menus with these verbs."""
        assert usable(message, *verbs), f"No {verbs} on {message}"
        control = self.rng.choice(usable(message, *verbs))
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if "options" in control:
            data["values"] = [self.rng.choice(control["options"])["value"]]
        [answer] = await self.world.together(person._press(message, data))
        return answer

    async def follow(self, person, message, *verbs, until=None):
        """Keep pressing for as long as there is something to press."""
        for _ in range(200):
            if not usable(message, *verbs) or usable(message, until):
                break
            message = await self.press(person, message, *verbs)
        assert not until or usable(message, until), message
        return message

    def newest(self, verb, channel=None):
        return next(message for message in reversed(self.world.messages(channel)) if usable(message, verb))

    async def looking_around(self):
        for topic in [*(topic.key for topic in topics()), "☃"]:
            await self.host.command("/help", topic=topic)
        for name in (
            "roll",
            "record",
            "stats",
            "leaderboard",
            "forget",
            "/camel-me games",
            "/camel-cup join",
        ):
            await self.host.command(name)
        await self.host.command("leaderboard", period="month")
        await self.host.command("/camel-admin check")
        await self.host.command("/camel-admin settings")
        await self.spectator.command("/camel-cup new")
        await self.players[1].command("/camel-me settings", words=True)

    async def learning(self):
        await self.follow(
            self.host, await self.host.command("/camel-learn tutorial"), "tutorial", until="new"
        )
        puzzle = await self.host.command("/camel-learn puzzle")
        solved = await self.follow(self.host, puzzle, "puzzle", until="share_puzzle")
        await self.press(self.host, solved, "share_puzzle")

    async def finding_players(self):
        channel = self.world.server.create_text_channel("club")
        host, fan = self.host.at(channel), self.spectator.at(channel)
        server = self.world.server.id  # A home's posts have no interaction to tell them its locale.
        await self.world.happens("edit_guild", server, {"preferred_locale": self.world.locales[server]})
        await host.command("/camel-admin home", on=True)
        await host.command("new", pace="slow")
        await self.press(fan, await self.spectator.command("join"), "notify")
        for _ in range(2):
            await self.press(host, self.newest("invite", channel), "invite")
        await self.press(fan, self.newest("accept", channel), "notify")
        await self.press(host, await host.command("end"), "end")
        await host.command("/camel-admin home", on=False)
        await self.world.wait(BURST)  # The host has pressed as much as one person may in a row.

    async def race_alone(self):
        await self.host.command("new", thread=True)
        thread = self.world.threads()[-1]
        host, latecomer = self.host.at(thread), self.spectator.at(thread)
        await self.press(host, await self.press(host, self.newest("start", thread), "start"), "start")
        for _ in range(3):
            await host.command("hint")
            await self.move(host)
        await latecomer.command("odds")
        await latecomer.command("join")
        await self.press(host, self.newest("admit", thread), "admit")
        await self.press(host, await host.command("end"), "end")

    async def race_of_eight(self, start):
        world, host = self.world, self.host
        await world.lobby(self.players)
        await self.spectator.command("join")
        await host.command("start")
        if start:
            await self.arrange(world.channel, start)
        await self.interruptions()
        leg = None
        while (table := await world.table()).is_open:
            if table.game.leg != leg:
                leg = table.game.leg
                await self.spectator.command("ticket", camel=table.game.ranking[0].value)
            person = next(person for person in self.players if person.id in world.board().mentions)
            await self.move(person)
            if table.game.moves_played % 9 == 8:
                for name in ("hand", "log", "roll"):
                    await person.command(name)

    async def interruptions(self):
        world, host, last = self.world, self.host, self.players[-1]
        await self.press(host, world.board(), "menu")
        for name in ("odds", "end", "pause", "roll", "resume", "/camel-me games"):
            await host.command(name)
        await host.command("kick", player="2")
        await host.command("tile", space=1, side="boo")
        await host.command("pace", pace="slow")
        await last.command("leave")
        await last.command("join")
        for _ in range(6):
            await world.wait(TIMINGS[Pace.SLOW].turn / 6 + 1)
        await world.deny("send_messages")
        await host.command("board")
        await world.deny()

    async def move(self, person):
        board = self.world.board(person.channel)
        verbs = [verb for verb in MOVES if usable(board, verb)]
        [verb] = self.rng.choices(verbs, [MOVES[verb] for verb in verbs])
        await self.follow(person, await self.press(person, board, verb), *STEPS)

    async def afterwards(self):
        host, result = self.host, self.newest("record")
        await self.press(host, result, "record")
        await self.follow(host, await self.press(host, result, "review"), "review")
        await host.command("stats")
        for period in ("all", "month"):
            await self.press(host, await host.command("leaderboard", period=period), "share")
        await host.command("/camel-admin unrank", user=self.players[1].actor)
        await self.press(host, self.newest("rematch"), "rematch")
        await self.press(host, await host.command("end"), "end")

    async def cup(self):
        world, host = self.world, self.host
        await host.command("/camel-cup new", starts="☃")
        await host.command("/camel-cup new", name="🐫" * 20, rounds=2, starts="2h", repeat="weekly")
        for person in self.players:
            await self.press(person, self.newest("cup_join"), "cup_join")
        await self.press(host, self.newest("cup_start"), "cup_start")
        for last_round in (False, True):
            await self.press(host, self.newest("cup_table"), "cup_table")
            for thread in world.threads():
                if world.boards(thread):
                    await self.sprint(thread)
            await host.command("/camel-cup standings")
            if not last_round:
                await host.command("/camel-cup end")
                await world.wait(BREAK + 1)
        assert any(re.match("podium", name) for message in world.messages() for name in message.files)

    async def sprint(self, thread):
        """Everyone moves once, and the last rolls Red home."""
        await self.arrange(thread, ON_THE_LINE)
        people = {person.id: person.at(thread) for person in self.people}
        *others, last = [people[seat.user] for seat in (await self.world.table(thread)).seats]
        for person, camel in zip(others, ("red", "blue", "green", "yellow", "purple"), strict=False):
            await person.command("ticket", camel=camel)
        self.world.dice.load("red 1")
        await last.command("roll")

    async def arrange(self, channel, position):
        def change(table):
            game = replace(table.game, stacks=stacks(position))
            return replace(table, race=replace(table.race, start=game.stacks, game=game))

        await self.world.inside(
            self.world.services.engine.update((await self.world.table(channel)).id, change)
        )
