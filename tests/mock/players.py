"""Simulated players, who tap whatever their channel's board offers, game after game."""

import asyncio
import re
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from tests.faults import tally
from tests.mock.seeding import NAMES, user_id

HABITS = {"roll": 45, "ticket": 38, "tile_panel": 5, "bet_panel": 8, "partner_panel": 4}
FEW_ROLLS = {"roll": 1, "ticket": 8, "tile_panel": 6}
"""So that races last."""
ALWAYS = ("copy_panel", "rematch", "start", "resume", "tile", "bet_check", "bet", "partner", "copy")
PATIENCE = 30
"""Seconds after which the answer to a tap counts as lost."""

_NAME = re.compile(rf"\b(?:{'|'.join(NAMES)})\b")


def seated(discord, number):
    """The people whom `seeding` puts at a channel's table."""
    channel = discord.channels[number]
    return [
        discord.store.people.get(user_id(number, seat))
        or discord.person(name, channel, user_id(number, seat))
        for seat, name in enumerate(NAMES)
    ]


@lru_cache(2000)
def people_on(text):
    """The names in a board's list of players, less the computers, each with whether it is awaited."""
    lines = (line for line in re.findall(r"^`\d` (.*)", text, re.MULTILINE) if "🤖" not in line)
    return {name[0]: f"**{name[0]}**" in line for line in lines if (name := _NAME.search(line))}


def awaited(board):
    return [name for name, is_awaited in people_on(board.text).items() if is_awaited]


@dataclass(slots=True)
class Turn:
    """A board's wait for one person's move, or for partners' rewards, at a table of several people."""

    began: float
    reward: bool
    ended: float | None = None
    missed: bool = False
    """The clock ended it."""


class Group:
    """The people at one table, with what they did and how long they were kept waiting.

    They act on the board, without waiting for a call, after an exponential time with a mean of `thinking`
    seconds. They sit out an `absent` share of their turns.
    """

    def __init__(self, discord, number, thinking, habits, absent=0):
        self.discord, self.channel = discord, discord.channels[number]
        self.thinking, self.habits, self.absent = thinking, habits, absent
        self.people = {person.name: person for person in seated(discord, number)}
        self.rng = Random(number)
        self.moves, self.waits = [], []
        """The game, turn and move of each tap that changed the board, and how long that took."""
        self.turns = []
        self.lost_taps = 0

    async def play(self):
        while True:
            await self.channel.until(lambda: self.channel.board and self.channel.board.is_board)
            board, state = self.channel.board, self._state()
            if not {"roll", "copy_panel"} & board.controls.keys():
                await asyncio.sleep(self.thinking / 10)
                await self._press(self.people[NAMES[0]], state)
            elif awaited(board):
                await self._take_turn(board)
            else:
                await self.channel.until(lambda: self._state() != state)  # noqa: B023

    async def _take_turn(self, board):
        def over():
            return self.channel.board.components != buttons

        buttons, turn = board.components, Turn(self.discord.now(), reward=board.turn is None)
        if len(people_on(board.text)) > 1:
            self.turns.append(turn)
        if self.rng.random() < self.absent:
            turn.missed = True
            await self.channel.until(over)
        while not over() and (names := awaited(self.channel.board)):
            # Partners think at the same time, so the first of several is done sooner.
            turn.missed = await self._within(self.rng.expovariate(len(names)) * self.thinking, over)
            if not turn.missed:
                await self._press(self.people[names[0]], self._state())
        turn.ended = self.discord.now()

    def _state(self):
        """The same for a board that is only posted again."""
        board = self.channel.board
        return board.components, awaited(board)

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
        while not await self._within(PATIENCE, lambda: self._state() != state or (tap.answer and not asked)):  # noqa: B023
            self.lost_taps += 1
            tap = person.send_control(control, message, value)
        if self._state() == state:
            await asyncio.sleep(self.thinking / 10)
            if set(ALWAYS) & tap.answer.controls.keys():
                await self._press(person, state, tap.answer)
        elif asked and asked[0][0] == "turn":
            self.moves.append((int(control["custom_id"].split(":")[1]), asked[0][1], asked[1]))
            self.waits.append(self.discord.now() - sent)

    async def _within(self, seconds, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.channel.until(condition)
        return condition()


@contextmanager
def playing(discord, tables, thinking, habits=HABITS, absent=0):
    """Groups that play, on the mock's own thread, until the block ends."""
    groups = [Group(discord, number, thinking, habits, absent) for number in range(tables)]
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
