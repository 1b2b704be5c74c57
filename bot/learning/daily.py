"""Running the daily puzzle: making each one once, taking one answer a person, and counting the results."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from bot.game.moves import Choice
from bot.game.record import Record
from bot.game.state import seen_by
from bot.learning.codes import decode, encode
from bot.learning.puzzle import Puzzle, puzzle_for
from bot.runtime.workers import JobQueue
from bot.storage import puzzles
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Attempt:
    """A person's answer to one day's puzzle, and how they and their server stand."""

    choice: Choice
    solved: bool
    shared: bool
    streak: int
    """The days in a row that they have solved it, up to this one."""
    longest_streak: int
    on_server: Counter[Choice]
    """The answers given on the server where they are asking."""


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

    async def answer(self, puzzle: Puzzle, user: int, server: int | None, choice: Choice) -> None:
        await puzzles.add_answer(self._db, user, puzzle.day, server, encode(choice))

    async def attempt(self, puzzle: Puzzle, user: int, server: int | None) -> Attempt | None:
        if not (answer := await puzzles.answer_of(self._db, user, puzzle.day)):
            return None
        code, shared = answer
        read = partial(decode, game=puzzle.view, seat=puzzle.best.seat)
        streaks: dict[date, int] = {}
        for day in await puzzles.days_solved(self._db, user):
            streaks[day] = streaks.get(day - timedelta(1), 0) + 1
        answers = await puzzles.answers_on(self._db, server, puzzle.day) if server else Counter()
        return Attempt(
            read(code),
            solved=puzzle.day in streaks,
            shared=shared,
            streak=streaks.get(puzzle.day, 0),
            longest_streak=max(streaks.values(), default=0),
            on_server=Counter({read(theirs): count for theirs, count in answers.items()}),
        )

    async def set_shared(self, puzzle: Puzzle, user: int, shared: bool) -> bool:
        """False if it already was so."""
        return await puzzles.set_shared(self._db, user, puzzle.day, shared)

    async def stored(self, day: date) -> Puzzle | None:
        row = await puzzles.get(self._db, day)
        return await asyncio.to_thread(_read, day, *row) if row else None


def _read(day: date, record_json: str, best: str) -> Puzzle:
    record = Record.from_json(record_json)
    game = record.replay()
    return Puzzle(day, record, seen_by(game, game.turn), decode(best, game, game.turn))
