"""People who play themselves. They see only messages, and act only through the bot's buttons."""

import asyncio
import time
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import suppress
from random import Random

from simcord.backend.models import Message

from bot.demo.commands import Mistake, Spec
from bot.demo.guild import Guild

# A button's id is `verb:game:arguments`. The numbers say how often each verb is chosen.
JOINS = ("join", "cup_join")
MOVES = {"roll": 10, "ticket": 7, "tile_panel": 1, "bet_panel": 1, "partner_panel": 2, "copy_panel": 1}
PANEL_STEPS = dict.fromkeys(("tile", "bet_check", "bet", "partner", "copy"), 1)

LOOK_EVERY = 0.1
RETRY_AFTER = 4
"""Seconds after which a tap that changed nothing is given up."""


def controls(message: Message) -> Iterator[tuple[str, Spec]]:
    """The buttons and menus that can be used, each with its verb."""
    for row in message.components:
        for control in row.get("components", ()):
            if "custom_id" in control and not control.get("disabled"):
                yield control["custom_id"].partition(":")[0], control


def join_id(message: Message) -> str | None:
    """The id of the Join button of a lobby or a cup's sign-up post."""
    found = (control["custom_id"] for verb, control in controls(message) if verb in JOINS)
    return None if message.is_ephemeral else next(found, None)


def awaited(message: Message) -> list[int]:
    """The people whose move a board is waiting for. Nobody, for any other message."""
    is_board = not message.is_ephemeral and any(verb in MOVES for verb, _ in controls(message))
    return message.mention_user_ids if is_board else []


class Autoplay:
    """Joins open games and makes random moves for the people in `people`."""

    def __init__(self, guild: Guild, delay: float, rng: Random) -> None:
        self.people: set[int] = set()
        self._guild, self._simulator, self._delay, self._rng = guild, guild.simulator, delay, rng
        self._asked_to_join: set[tuple[int, str]] = set()
        self._busy: set[int] = set()

    async def run(self) -> None:
        """Play until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                await asyncio.sleep(LOOK_EVERY)
                for channel in self._guild.channels() if self.people else ():
                    if channel.id not in self._busy and (work := self._next_work(channel.id)):
                        self._busy.add(channel.id)
                        tasks.create_task(self._do(channel.id, work))

    def _next_work(self, channel: int) -> Coroutine[None, None, None] | None:
        for message in reversed(self._simulator.messages[channel].values()):
            for person in self.people.intersection(awaited(message)):
                return self._move(person, message)
            if custom_id := join_id(message):
                for person in sorted(self.people):
                    if (person, custom_id) not in self._asked_to_join:
                        return self._join(person, message, custom_id)
        return None

    async def _do(self, channel: int, work: Coroutine[None, None, None]) -> None:
        """Do a channel's one piece of work. What the bot did not answer is tried again, or left."""
        with suppress(Mistake):
            await work
        self._busy.discard(channel)

    async def _join(self, person: int, message: Message, custom_id: str) -> None:
        """Press Join. Each person does so once, so that someone who is removed stays out."""
        self._asked_to_join.add((person, custom_id))
        await self._guild.press(person, message, custom_id)

    async def _move(self, person: int, board: Message) -> None:
        turn = board.components
        await asyncio.sleep(self._delay)

        def still_my_turn() -> bool:
            there = board.id in self._simulator.messages.get(board.channel_id, {})
            return there and person in self.people and person in awaited(board) and board.components == turn

        message, verbs = board, MOVES
        while still_my_turn():
            since = self._simulator.now_iso()
            if not await self._tap(person, message, verbs):
                return  # A refusal. The next look starts from the board again.
            give_up = time.monotonic() + RETRY_AFTER
            while not (answer := self._answer(person, board.channel_id, since)):
                if not still_my_turn() or time.monotonic() > give_up:
                    return
                await asyncio.sleep(LOOK_EVERY)
            message, verbs = answer, PANEL_STEPS

    async def _tap(self, person: int, message: Message, verbs: Mapping[str, int]) -> bool:
        usable = [(verb, control) for verb, control in controls(message) if verb in verbs]
        if not usable:
            return False
        offered = list(dict(usable))
        [chosen] = self._rng.choices(offered, [verbs[verb] for verb in offered])
        candidates = [control for verb, control in usable if verb == chosen]
        # Of a partner's rewards the first is the best.
        control = candidates[0] if chosen == "copy" else self._rng.choice(candidates)
        values = [self._rng.choice(control["options"])["value"]] if "options" in control else []
        await self._guild.press(person, message, control["custom_id"], values)
        return True

    def _answer(self, person: int, channel: int, since: str) -> Message | None:
        """A private message to this person that was posted or edited since then."""
        for message in reversed(self._simulator.messages.get(channel, {}).values()):
            mine = message.is_ephemeral and message.visible_to(person)
            if mine and message.content and (message.edited_timestamp or message.timestamp) > since:
                return message
        return None
