"""Simulated players, who tap whatever their channel's board offers, game after game."""

import asyncio
import re
from contextlib import contextmanager, suppress
from random import Random

from tests.faults import tally
from tests.mock.seeding import NAMES, user_id

HABITS = {"roll": 45, "ticket": 38, "tile_panel": 5, "bet_panel": 8, "partner_panel": 4}
FEW_ROLLS = {"roll": 1, "ticket": 8, "tile_panel": 6}
"""So that races last."""
ALWAYS = ("copy_panel", "rematch", "start", "resume", "tile", "bet_check", "bet", "partner", "copy")
PATIENCE = 30
"""Seconds after which a call, or the answer to a tap, counts as lost."""


def seated(discord, number):
    """The people whom `seeding` puts at a channel's table."""
    channel = discord.channels[number]
    return [
        discord.store.people.get(user_id(number, seat))
        or discord.person(name, channel, user_id(number, seat))
        for seat, name in enumerate(NAMES)
    ]


def people_on(board):
    """The names in a board's list of players, less the computers, each with whether it is awaited."""
    lines = (line for line in re.findall(r"^`\d` (.*)", board.text, re.MULTILINE) if "🤖" not in line)
    return {
        name: f"**{name}**" in line
        for line in lines
        for name in NAMES
        if re.search(rf"\b{name}\b", line.split(" · ")[0])
    }


def awaited(board):
    return [name for name, is_awaited in people_on(board).items() if is_awaited]


class Group:
    """The people at one table, with what they did and how long they were kept waiting."""

    def __init__(self, discord, number, gap, habits):
        self.discord, self.channel, self.gap, self.habits = discord, discord.channels[number], gap, habits
        self.people = {person.name: person for person in seated(discord, number)}
        self.rng = Random(number)
        self.moves, self.waits = [], []
        """The game, turn and move of each tap that changed the board, and how long that took."""
        self.calls = []
        """From a board that awaits someone until they were notified."""
        self.lost_calls = self.lost_taps = 0
        self._last_call = dict.fromkeys(self.people.values(), 0)

    async def play(self):
        """A move every `gap` seconds on average, the computers' included."""
        await self.channel.until(lambda: self.channel.board)
        due, last_turn, called_for = self.discord.now() + self.rng.random() * self.gap, None, None
        while True:
            await self.channel.until(lambda: self.channel.board.is_board)
            board, state = self.channel.board, self._state()
            if board.turn and last_turn:
                due += self.gap * max(0, board.turn - last_turn)
            last_turn, names = board.turn or last_turn, awaited(board)
            if board.turn is None:
                await asyncio.sleep(self.gap / 10)
                await self._press(self.people[(names or NAMES)[0]], state)
            elif names:
                if len(people_on(board)) > 1 and state != called_for:
                    called_for = state
                    await self._be_called(self.people[names[0]], state)
                await asyncio.sleep(due - self.discord.now())
                await self._press(self.people[names[0]], state)
            else:
                await self.channel.until(lambda: self._state() != state)  # noqa: B023

    def _state(self):
        """The same for a board that is only posted again."""
        board = self.channel.board
        return board.components, awaited(board)

    async def _be_called(self, person, state):
        def call():
            recent = (self.channel.stored[key] for key in list(self.channel.stored)[-12:])
            return max(
                (m.id for m in recent if person.id in m.notified and m.id > self._last_call[person]),
                default=0,
            )

        since = self.discord.now()
        if await self._within_patience(lambda: call() or self._state() != state) and call():
            self._last_call[person] = call()
            self.calls.append(self.discord.now() - since)
        else:
            self.lost_calls += 1

    async def _press(self, person, state, panel=None):
        """Follow one button through its panels."""
        if self._state() != state:
            return
        message = panel or self.channel.board
        offered = message.controls
        # A colour whose tickets are gone can be tapped, but only by spectators.
        if tickets := [c for c in offered.pop("ticket", ()) if c["label"][-1].isdigit()]:
            offered["ticket"] = tickets
        verbs = [verb for verb in ALWAYS if verb in offered][:1]
        if not verbs:
            usual = [verb for verb in self.habits if verb in offered]
            verbs = self.rng.choices(usual, [self.habits[verb] for verb in usual])
        control = self.rng.choice(offered[verbs[0]])
        value = self.rng.choice(control["options"])["value"] if "options" in control else None
        tap, asked = person.send_control(control, message, value), tally.asks_for(control, value)
        sent = tap.sent
        while not await self._within_patience(lambda: self._state() != state or (tap.answer and not asked)):  # noqa: B023
            self.lost_taps += 1
            tap = person.send_control(control, message, value)
        if self._state() == state:
            await asyncio.sleep(self.gap / 10)
            if set(ALWAYS) & tap.answer.controls.keys():
                await self._press(person, state, tap.answer)
        elif asked and asked[0][0] == "turn":
            self.moves.append((int(control["custom_id"].split(":")[1]), asked[0][1], asked[1]))
            self.waits.append(self.discord.now() - sent)

    async def _within_patience(self, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await self.channel.until(condition)
        return condition()


@contextmanager
def playing(discord, tables, gap, habits=HABITS):
    """Groups that play, on the mock's own thread, until the block ends."""
    groups = [Group(discord, number, gap, habits) for number in range(tables)]
    plays = [discord.spawn(group.play()) for group in groups]
    try:
        yield groups
    finally:
        for play in plays:
            if not play.cancel():
                play.result()


def lost_moves(path, groups):
    """Those that people saw accepted, and that the file does not hold."""
    games = {game for group in groups for game, _, _ in group.moves}
    saved = {game: tally.saved_moves_of(path, game) for game in games}
    return [
        (game, turn)
        for group in groups
        for game, turn, move in group.moves
        if turn >= len(saved[game]) or not move.items() <= saved[game][turn][0].items()
    ]
