"""People who tap whatever their channel's board offers, game after game."""

import asyncio
import time
from contextlib import contextmanager, suppress
from random import Random

from tests.crowd.servers import channel_id, controls
from tests.crowd.stock import user_id
from tests.faults import tally

HABITS = {"roll": 45, "ticket": 38, "tile_panel": 5, "bet_panel": 8, "partner_panel": 4}
ALWAYS = ("copy_panel", "rematch", "start", "resume", "tile", "bet_check", "bet", "partner", "copy")


class Group:
    def __init__(self, discord, number, gap, habits):
        self.discord, self.gap, self.habits = discord, gap, habits
        self.channel, self.host = discord.channels[channel_id(number)], user_id(number, 0)
        self.rng = Random(number)
        self.moves, self.waits = [], []
        """The game, turn and move of each tap that brought a new board, and how long that took."""

    async def play(self):
        """A move every `gap` seconds on average, the computers' included."""
        await self.channel.until(lambda: self.channel.board)
        due, last_turn = time.monotonic() + self.rng.random() * self.gap, None
        while True:
            board, call = self.channel.board, self.channel.call
            turn = self.channel.shown[-1]["turn"]
            if turn and last_turn:
                due += self.gap * max(0, turn - last_turn)
            last_turn = turn or last_turn
            called, _ = call
            if called or "roll" not in controls(board):
                await asyncio.sleep(due - time.monotonic() if "roll" in controls(board) else self.gap / 10)
                if not await self.press(called[0] if called else self.host, board, call):
                    continue
            await self.channel.until(lambda: self.channel.call != call)  # noqa: B023

    async def press(self, user, message, call):
        """Follow one button through its panels. False if it was refused."""
        offered = controls(message)
        verbs = [verb for verb in ALWAYS if verb in offered][:1]
        if not verbs:
            usual = [verb for verb in self.habits if verb in offered]
            verbs = self.rng.choices(usual, [self.habits[verb] for verb in usual])
        control = self.rng.choice(offered[verbs[0]])
        value = self.rng.choice(control["options"])["value"] if "options" in control else None
        tap = await self.discord.tap(user, message, control, value)
        await self.channel.until(lambda: tap.answer or self.channel.call != call)
        if tap.answer and tap.answer["components"]:
            await asyncio.sleep(self.gap / 10)
            return await self.press(user, tap.answer, call)
        if self.channel.call == call:
            return False
        if (asked := tally.asks_for(control, value)) and asked[0][0] == "turn":
            self.moves.append((int(control["custom_id"].split(":")[1]), asked[0][1], asked[1]))
            self.waits.append(time.monotonic() - tap.sent)
        return True


@contextmanager
def playing(discord, tables, gap, habits=HABITS):
    """Groups that play, on the mock's own thread, until the block ends."""
    groups = [Group(discord, number, gap, habits) for number in range(tables)]
    plays = [asyncio.run_coroutine_threadsafe(group.play(), discord.loop) for group in groups]
    try:
        yield groups
    finally:
        for play in plays:
            if not play.cancel():
                with suppress(ConnectionError):  # The bot was killed.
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
