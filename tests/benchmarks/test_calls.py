"""Every button and command, through SimCord, from the press until the bot has nothing left to do."""

import gc
import os
import shutil
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from io import BytesIO
from statistics import median

from discord import app_commands

from bot.engine.limits import DAY
from bot.storage.database import Database
from cogs.ui.buttons import Verb
from tests.benchmarks.figures import SEED, cpu_seconds, family, spread
from tests.languages.tour import Tour, usable
from tests.rendering.looking import opened
from tests.sim import NAMES, Person, simulate

RACES = (3, 8, 3, 8)
"""The seats at each of the whole races that are played after the tour, before one that is animated."""
MOVES = ("roll", "ticket", "tile", "bet", "partner")
LOCALES = {"en-US": (*NAMES, "Ida"), "ja": [f"{name}さん" for name in "葵蓮凛樹陽結湊咲翔"]}


class TimedTour(Tour):
    """The tour of all the bot's words, and then the presses that it leaves out."""

    def __init__(self, world, locale):
        super().__init__(world, locale, locale, LOCALES[locale], SEED)
        world.intercept = None
        self.wall, self.called = defaultdict(list), set()
        self.moves, self.saves, self.left_out = [], [], set()

    @asynccontextmanager
    async def timing(self, name, person):
        self.called.add(name)
        before, processes = await self.game(person), family(os.getpid())
        wall, cpu = time.perf_counter(), sum(map(cpu_seconds, processes))
        yield
        if self.world.animated and not self.world.boards():
            await self.world.wait(15)  # The next board, or the result, waits for an animation.
        wall, cpu = time.perf_counter() - wall, sum(map(cpu_seconds, processes)) - cpu
        after = await self.game(person)
        # A move that ends a leg or the race does much more, so it has a row of its own.
        if before and after and (made := after.moves_played - before.moves_played) > 0:
            if after.over:
                name = "the last move and the result"
            elif after.leg > before.leg:
                name = "a move that ends a leg"
            elif made > 1:
                name = "a move and the computers' replies"
            elif name.split()[-1] in MOVES and not self.world.animated:
                self.moves.append(cpu)
            if self.world.animated and (name.endswith("roll") or " move" in name):
                name += ", animated"
        self.wall[name].append(wall)

    async def game(self, person):
        latest = "SELECT max(id) FROM games WHERE channel = ? AND phase IN ('racing', 'finished')"
        game = person.channel and await self.world.services.engine.game_in(person.channel.id)
        game = game or (person.channel and await self.world.services.db.value(latest, person.channel.id))
        return game and (await self.world.table(game=game)).game

    async def press(self, person, message, *verbs):
        [control] = self.rng.sample(usable(message, *verbs), 1)
        verb = control["custom_id"].partition(":")[0]
        async with self.timing(f"tap {verb}", person):
            return await super().press(person, message, verb)

    async def whole_race(self, seats):
        world = self.world
        people = await world.race(self.players[:seats])
        while world.boards():
            board = world.board()
            picture, start = opened(next(iter(board.files.values()))).convert("RGB"), time.process_time()
            picture.save(BytesIO(), "PNG")
            self.saves.append(time.process_time() - start)
            person = next(person for person in people if person.id in board.mentions)
            if usable(board, "roll") and self.rng.random() < 0.2:
                await person.command("roll")
            else:
                await self.move(person)
            await self.press(person, board, "hand", "log", "help")

    async def rest_of_a_cup(self):
        channel = self.world.server.create_text_channel("cups")  # The tour's has a weekly cup.
        host, guest, third, *_ = players = [person.at(channel) for person in self.players]
        await host.command("/camel-cup new")
        for name in ("join", "leave"):
            await guest.command(f"/camel-cup {name}")
        for verb in ("cup_join", "cup_leave"):
            await self.press(guest, self.newest(verb, channel), verb)
        for person in players:
            await person.command("/camel-cup join")
        await host.command("/camel-cup start")
        await self.press(host, self.newest("cup_standings", channel), "cup_standings")
        await host.command("/camel-cup remove", user=third.actor)
        await self.press(host, await host.command("/camel-cup end"), "cup_end")

    async def the_rest(self):
        world, host, guest, third = self.world, *self.players[:3]

        async def in_menu(*verbs):
            return await self.press(host, await self.press(host, world.board(), "menu"), *verbs)

        await self.press(host, self.newest("stats"), "stats")
        await self.press(host, self.newest("leaderboard"), "leaderboard")
        await self.press(host, await host.command("stats"), "past_game")
        for verb in ("replay", "luck"):  # The first press makes it.
            for person in (host, guest):
                await self.press(person, self.newest(verb), verb)
        await self.rest_of_a_cup()
        await guest.command("/camel-me notify", on=True)
        await host.command("new")
        await self.press(guest, await guest.command("new"), "new")
        await self.press(host, world.board(), "invite")
        await self.press(third, self.newest("accept"), "accept")
        for verb in ("join", "leave", "join"):
            await self.press(guest, world.board(), verb)
        for verb in ("computer", "no_computer", "computer"):
            await self.press(host, world.board(), verb)
        await self.press(host, await in_menu("kick"), "remove")
        for person in self.players[2:6]:
            await person.command("join")
        await host.command("computer")
        await in_menu("allow_odds")
        await host.command("start")
        await host.command("partner", player="2")
        await host.command("bet", pile="winner", camel="red")
        await host.command("reward")
        await self.press(host, world.board(), "hint")
        await self.press(host, await self.press(host, world.board(), "hand"), "always_best")
        for verb in ("board", "pace", "pause"):
            await in_menu(verb)
        await self.press(host, world.board(), "resume")
        await self.press(host, await in_menu("end_check"), "cancel")
        await self.press(third, await third.command("forget"), "forget")
        for name, option, typed in (("/help", "topic", "crazy cam"), ("kick", "player", "")):
            async with self.timing("autocomplete", host):
                await host.suggestions(name, option, typed)


async def measure(path, locale, monkeypatch):
    command = Person.command

    async def timed_command(person, name, /, **options):
        async with tour.timing(name if name.startswith("/") else f"/camel {name}", person):
            return await command(person, name, **options)

    async with simulate(path, seed=SEED) as world:
        for table in ("ratings", "careers"):
            await world.services.db.write(f"UPDATE {table} SET server = ? WHERE server = 1", world.server.id)
        await world.services.db.write("UPDATE games SET server = ? WHERE phase = 'finished'", world.server.id)
        # The tour lets a day pass, in which the idle tables would all time out at once.
        await world.services.db.write("UPDATE games SET due = due + ? WHERE due IS NOT NULL", 30 * DAY)
        tour = TimedTour(world, locale)
        await world.wait()  # Or the people's arrival would be timed with the first command.
        gc.freeze()  # As the command does.
        with monkeypatch.context() as patch:
            patch.setattr(Person, "command", timed_command)
            # SimCord's clock stands still, so no press is ever forgotten.
            patch.setattr("cogs.ui.throttle.BURST", 10**6)
            await tour.everything()
            for seats in RACES:
                await tour.whole_race(seats)
            world.animated = True
            await tour.whole_race(6)
            world.animated = False
            await tour.the_rest()
        commands = (c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
        everything = {f"/{c.qualified_name}" for c in commands} | {f"tap {verb}" for verb in Verb}
    tour.left_out = everything - tour.called
    return tour


async def test_every_button_and_command(tmp_path, stored, monkeypatch, workers):
    monkeypatch.setattr("tests.shortcuts._connect_quickly", Database._connect_writer)  # Wait for the disk.
    tours = {}
    for games in (0, 100_000):
        for locale in LOCALES:
            path = tmp_path / "camelup.db"
            if games:
                shutil.copy(stored(games), path)
                os.sync()  # Or the bot's first checkpoint would pay for the copy.
            tours[locale, games] = await measure(path, locale, monkeypatch)
            path.unlink()
    print("\n\nWall time in ms, median / p99")
    print(f"{'':40}", *(f"{f'{locale}, {games:,} games':>22}" for locale, games in tours))
    for name in sorted({name for tour in tours.values() for name in tour.wall}):
        print(f"{name:40}", *(f"{spread(tour.wall[name]):>22}" for tour in tours.values()))
    ratios = [[cpu / median(tour.saves) for cpu in tour.moves] for tour in tours.values()]
    print(
        f"{'the CPU time of a move, in saves':40}", *(f"{spread(each, 1, digits=2):>22}" for each in ratios)
    )
    print(f"{'the save, ms':40}", *(f"{spread(tour.saves):>22}" for tour in tours.values()))
    assert not (left_out := {name for tour in tours.values() for name in tour.left_out}), sorted(left_out)
    assert max(map(median, ratios)) <= 0.75
