"""Every button and command, through SimCord, from the press until the bot has nothing left to do."""

import gc
import os
import shutil
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from io import BytesIO
from random import Random
from statistics import median

import pytest

from cogs.buttons import Verb
from cogs.help.topics import topics
from tests.benchmarks.figures import SEED, cpu_seconds, family, spread
from tests.rendering.looking import opened
from tests.sim import NAMES, simulate

GAMES = 5
MOVES = ("roll", "ticket", "tile", "bet", "partner")
LATE = 3
"""The first leg that counts as late."""


class Stopwatch:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.wall, self.verbs = defaultdict(list), set()
        self.leg, self.moves, self.saves = 0, defaultdict(list), []

    @asynccontextmanager
    async def timing(self, name):
        processes = family(os.getpid())
        wall, cpu = time.perf_counter(), sum(map(cpu_seconds, processes))
        yield
        wall, cpu = time.perf_counter() - wall, sum(map(cpu_seconds, processes)) - cpu
        # A move that ends a leg or the race does much more, so it has a row of its own.
        table = await self.world.table(self.channel)
        leg = table.game.leg if table.game else 0
        if self.leg and table.phase == "finished":
            name, leg = "the last move, the result and the recap", 0
        elif 0 < self.leg < leg:
            name = "a move that ends a leg"
        if name.split()[-1] in MOVES:
            self.moves["late" if leg >= LATE else "early"].append(cpu)
        self.leg = leg if table.is_open else 0
        self.wall[name].append(wall)

    async def command(self, person, name, **options):
        async with self.timing(name if name.startswith("/") else f"/camel {name}"):
            return await person.command(name, **options)

    async def tap(self, person, label, message=None):
        message = message or self.board
        async with self.timing(self._tapped(message.button(label))):
            return await person.tap(label, message)

    async def pick(self, person, message, placeholder="", label=None):
        label = label or self.rng.choice(list(message.options(placeholder)))
        async with self.timing(self._tapped(message.menu(placeholder))):
            return await person.pick(label, message, placeholder)

    async def suggest(self, person, name, option, typed=""):
        async with self.timing("autocomplete"):
            choices = await person.suggestions(name, option, typed)
        return list(choices.values())

    @property
    def board(self):
        return self.world.newest_board(self.channel)

    def _tapped(self, control):
        verb = control["custom_id"].partition(":")[0]
        self.verbs.add(verb)
        return f"tap {verb}"


async def lobby(watch, people):
    host, guest, *_ = people
    await watch.command(host, "new")
    await watch.command(host, "computer")
    await watch.command(host, "kick", player="2")
    await watch.tap(host, "Add easy")
    await watch.pick(host, await watch.tap(host, "More"), "Remove")
    await watch.tap(host, "Add hard")
    await watch.tap(host, "Remove computer")
    await watch.tap(guest, "Join")
    await watch.tap(guest, "Leave")
    await watch.command(guest, "join")
    await watch.command(guest, "leave")
    for person in people[1:]:
        await watch.tap(person, "Join")
    await watch.tap(host, "Turn odds on", await watch.tap(host, "More"))
    await watch.tap(host, "Start")


async def look_around(watch, person, host):
    """What anyone may do at any time."""
    match watch.rng.randrange(8):
        case 0:
            await watch.tap(person, "My hand")
            await watch.command(person, "hand")
        case 1:
            await watch.tap(person, "Odds")
            await watch.command(person, "odds")
            await watch.command(person, "hint")
        case 2:
            await watch.pick(person, await watch.tap(person, "Help"))
            await watch.suggest(person, "/help", "topic", "crazy cam")
            await watch.command(person, "/help", topic=watch.rng.choice(topics()).key)
        case 3:
            await watch.command(person, "board")
            await watch.tap(person, "Repost", await watch.tap(person, "More"))
        case 4:
            await watch.command(host, "pause")
            await watch.tap(person, "Resume")
            await watch.tap(host, "Pause", await watch.tap(host, "More"))
            await watch.command(person, "resume")
        case 5:
            await watch.command(host, "pace", pace="slow")
            await watch.pick(host, await watch.tap(host, "More"), "Change", "Live")


async def take_a_turn(watch, person):
    rng, labels = watch.rng, watch.board.labels
    by_command = rng.random() < 0.4
    if "Choose my reward" in labels:
        if by_command:
            return await watch.command(person, "reward")
        prompt = await watch.tap(person, "Choose my reward")
        return await watch.tap(person, rng.choice([prompt.labels[0]] * 3 + ["Always"]), prompt)
    tickets = [label for label in labels if label.split()[0].lower() in "red blue green yellow purple"]
    [action] = rng.choices(["Roll", "ticket", "Tile", "Finish bet", "Partner"], [8, 6, 2, 2, 2])
    panel = await watch.tap(person, action) if action in labels else None
    if action == "ticket" and tickets:
        label = rng.choice(tickets)
        camel = label.split()[0].lower()
        return await (
            watch.command(person, "ticket", camel=camel) if by_command else watch.tap(person, label)
        )
    if not panel or not panel.controls:
        return await (watch.command(person, "roll") if by_command else watch.tap(person, "Roll"))
    if action == "Finish bet":
        label = rng.choice(panel.labels)
        if by_command:
            return await watch.command(person, "bet", pile="winner", camel=label.split()[0].lower())
        return await watch.tap(person, "Confirm", await watch.tap(person, label, panel))
    if not by_command:
        return await watch.pick(person, panel)
    if action == "Tile":
        space = rng.choice(await watch.suggest(person, "tile", "space"))
        return await watch.command(person, "tile", space=space, side="boo")
    return await watch.command(
        person, "partner", player=(await watch.suggest(person, "partner", "player"))[0]
    )


async def afterwards(watch, people):
    host, guest, *_ = people
    world, channel = watch.world, watch.channel
    result, recap = world.said("🏆", channel), world.said("Luck or judgement", channel)
    await watch.tap(host, "My review", result)
    await watch.tap(host, "Record", result)
    await watch.tap(host, "My stats", recap)
    await watch.tap(host, "Leaderboard", recap)
    for name in ("record", "stats", "leaderboard", "/camel-admin check", "/camel-admin settings"):
        await watch.command(host, name)
    await watch.tap(guest, "Forget me", await watch.command(guest, "forget"))
    await watch.tap(host, "Rematch", result)
    await host.command("computer")
    await watch.command(host, "start")
    await guest.command("join")
    knock = world.said("🚪", channel)
    await watch.tap(host, knock.labels[0], knock)
    await watch.tap(host, "Keep playing", await watch.command(host, "end"))
    await watch.tap(host, "End the game", await watch.tap(host, "End game", await host.tap("More")))


async def play_a_game(watch, players):
    world = watch.world
    watch.channel = world.server.create_text_channel("camels")
    people = [world.person(name, permissions={"manage_guild": True}).at(watch.channel) for name in NAMES]
    people = people[:players]
    await world.wait()  # Or their arrival would be timed with the first command.
    await lobby(watch, people)
    while watch.leg:
        board = watch.board
        person = next(person for person in people if person.id in board.mentions)
        picture = opened(board.files["board.png"]).convert("RGB")
        start = time.process_time()
        picture.save(BytesIO(), "PNG")
        watch.saves.append(time.process_time() - start)
        await look_around(watch, person, people[0])
        await take_a_turn(watch, person)
    await afterwards(watch, people)


async def measure(path, players):
    async with simulate(path, seed=SEED) as world:
        await world.bot.db.write("UPDATE ratings SET server = ? WHERE server = 1", world.server.id)
        await world.bot.db.write("UPDATE careers SET server = ? WHERE server = 1", world.server.id)
        await world.bot.db.write("UPDATE games SET server = ? WHERE phase = 'finished'", world.server.id)
        gc.freeze()  # As the command does.
        watch = Stopwatch(world, Random(SEED))
        for _ in range(GAMES):
            await play_a_game(watch, players)
    return watch


@pytest.fixture(autouse=True)
def no_flood_limit(monkeypatch):
    """SimCord's clock stands still, so no press is ever forgotten."""
    monkeypatch.setattr("bot.engine.flood.PRESSES_IN_HAND", 10**6)


async def test_every_button_and_command(tmp_path, stored):
    watches = {}
    for games in (0, 100_000):
        for players in (3, 8):
            path = tmp_path / "camelup.db"
            if games:
                shutil.copy(stored(games), path)
                os.sync()  # Or the bot's first checkpoint would pay for the copy.
            watches[players, games] = await measure(path, players)
            path.unlink()
    print("\n\nWall time in ms, median / p99")
    print(f"{'':40}", *(f"{f'{players} seats, {games:,} games':>24}" for players, games in watches))
    for name in sorted({name for watch in watches.values() for name in watch.wall}):
        print(f"{name:40}", *(f"{spread(watch.wall[name]):>24}" for watch in watches.values()))
    print("A move's CPU time, in default saves of its board")
    ratios = []
    for age in ("early", "late"):
        ratios.append([[cpu / median(watch.saves) for cpu in watch.moves[age]] for watch in watches.values()])
        print(f"{age:40}", *(f"{spread(column, 1, digits=2):>24}" for column in ratios[-1]))
    print(f"{'the save, ms':40}", *(f"{spread(watch.saves):>24}" for watch in watches.values()))
    assert {verb for watch in watches.values() for verb in watch.verbs} == set(Verb)
    assert max(median(column) for row in ratios for column in row) <= 0.75
