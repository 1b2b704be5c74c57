"""Running the daily puzzle: making each one once, taking one answer a person, and counting the results."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import count

from bot.game.codes import decode, encode
from bot.game.moves import Choice
from bot.game.record import Record
from bot.game.state import seen_by
from bot.learning.puzzle import Puzzle, puzzle_for
from bot.runtime.workers import JobQueue
from bot.storage import puzzles
from bot.storage.database import Database
from bot.storage.errors import StorageError


@dataclass(frozen=True, slots=True)
class Attempt:
    """A person's answer to one day's puzzle, and how they and their server stand."""

    choice: Choice
    solved: bool
    shared: bool
    practice: bool
    streak: int
    """The days in a row that they have solved it, up to this one."""
    longest_streak: int
    on_server: Counter[Choice]
    """The answers given on the server where they are asking."""
    another: date
    """The latest day that they have not answered, other than yesterday, which could still mend a streak."""


class DailyPuzzles:
    """The puzzles that the bot has set, and the answers to them."""

    def __init__(self, db: Database, queue: JobQueue) -> None:
        self._db, self._queue = db, queue
        self._making = asyncio.Lock()

    async def puzzle(self, day: date) -> Puzzle:
        """Made when the first person asks, and stored before anyone sees it."""
        if found := await self.stored(day):
            return found
        async with self._making:
            if not (found := await self.stored(day)):
                found = await self._queue.run(partial(puzzle_for, day))
                await puzzles.add(self._db, day, found.record.to_json(), encode(found.best))
        return found

    async def answer(
        self, puzzle: Puzzle, user: int, server: int | None, choice: Choice, today: date
    ) -> None:
        practice = is_practice(puzzle.day, today)
        await puzzles.add_answer(self._db, user, puzzle.day, server, encode(choice), practice=practice)

    async def attempt(self, puzzle: Puzzle, user: int, server: int | None, today: date) -> Attempt | None:
        own = await puzzles.answers_of(self._db, user)
        if not (answer := own.get(puzzle.day)):
            return None
        read = partial(decode, game=puzzle.view, seat=puzzle.best.seat)
        streaks = _streaks(own, await puzzles.days_online(self._db))
        answers = await puzzles.answers_on(self._db, server, puzzle.day) if server else Counter()
        days = (today - timedelta(back) for back in count())
        return Attempt(
            read(answer.choice),
            solved=answer.right,
            shared=answer.shared,
            practice=answer.practice,
            streak=streaks.get(puzzle.day, 0),
            longest_streak=max(streaks.values(), default=0),
            on_server=Counter({read(theirs): times for theirs, times in answers.items()}),
            another=next(day for day in days if day not in own and day != today - timedelta(1)),
        )

    async def mark_online(self, day: date) -> None:
        with suppress(StorageError):  # The day then ends no streak, which is fair if nothing could be saved.
            await puzzles.add_day_online(self._db, day)

    async def set_shared(self, puzzle: Puzzle, user: int, shared: bool) -> bool:
        """Note whether a person's result is shared. False if it already was so."""
        return await puzzles.set_shared(self._db, user, puzzle.day, shared)

    async def stored(self, day: date) -> Puzzle | None:
        row = await puzzles.get(self._db, day)
        return await asyncio.to_thread(_read, day, *row) if row else None


def is_practice(day: date, today: date) -> bool:
    """Whether an answer counts for nothing. A puzzle that is open at midnight still counts the next day."""
    return day < today - timedelta(1)


def _streaks(answers: Mapping[date, puzzles.Answer], online: set[date]) -> dict[date, int]:
    """The streak after each day. A day on which the bot was down throughout is passed over."""
    right = {day: answer.right for day, answer in answers.items() if not answer.practice}
    streaks, streak = {}, 0
    for day in sorted(online | right.keys()):
        streaks[day] = streak = streak + 1 if right.get(day) else 0
    return streaks


def _read(day: date, record_json: str, best: str) -> Puzzle:
    record = Record.from_json(record_json)
    game = record.replay()
    return Puzzle(day, record, seen_by(game, game.turn), decode(best, game, game.turn))
