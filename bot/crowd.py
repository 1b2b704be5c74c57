"""The crowd: spectators pick each leg's winner. Picks are kept apart from the table, which they only read."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.delivery.state import TableView
from bot.engine.engine import Engine
from bot.engine.refusals import Reason, Refused
from bot.engine.table.seat import Person
from bot.game.events import LegSettled
from bot.game.pieces import ROLLS_PER_LEG, Camel
from bot.runtime.locks import Locks
from bot.storage import picks
from bot.storage.database import Database
from bot.storage.picks import Pick, Tipster


class Verdict(NamedTuple):
    """How the crowd did, in a leg or in a whole race."""

    picks: int = 0
    right: tuple[Tipster, ...] = ()
    """The most points first."""


@dataclass(eq=False)
class _Request:
    """A pick that waits to be saved."""

    person: Person
    camel: Camel
    turn: int | None
    outcome: asyncio.Future[tuple[Pick, bool]] = field(default_factory=asyncio.Future)


class Crowd:
    """Takes picks and judges them.

    A game's waiting picks are saved together, so that a move never queues behind many transactions. They
    are checked and saved under the lock that a verdict takes, so each is in its leg's verdict or refused.
    """

    def __init__(self, db: Database, engine: Engine) -> None:
        self._db, self._engine = db, engine
        self._locks = Locks()
        self._waiting: dict[int, list[_Request]] = {}

    async def pick(self, game: int, person: Person, camel: Camel, turn: int | None) -> tuple[Pick, bool]:
        """Save a pick. Returns the person's one pick for the leg, and whether it is this one.

        `turn` is the move count of the board that was tapped. It tells the leg, and never the worth.
        """
        request = _Request(person, camel, turn)
        batch = self._waiting.setdefault(game, [])
        batch.append(request)
        if len(batch) == 1:
            async with self._locks[game]:
                del self._waiting[game]
                try:
                    await self._save(game, batch)
                except Exception as error:
                    for each in batch:
                        if not each.outcome.done():
                            each.outcome.set_exception(error)
        return await request.outcome

    async def of_leg(self, game: int, leg: LegSettled) -> Verdict:
        async with self._locks[game]:
            count = await picks.count(self._db, game, leg.board.leg)
        return await self._verdict(game, count, [leg]) if count else Verdict()

    async def of_race(self, table: TableView) -> Verdict:
        """Empty until the race is finished."""
        count = await picks.count(self._db, table.id) if table.result else 0
        if not count:
            return Verdict()
        legs = [event for event in await self._engine.events(table) if isinstance(event, LegSettled)]
        return await self._verdict(table.id, count, legs)

    async def _verdict(self, game: int, count: int, legs: list[LegSettled]) -> Verdict:
        winners = {leg.board.leg: leg.board.ranking[0] for leg in legs}
        return Verdict(count, tuple(await picks.tipsters(self._db, game, winners)))

    async def _save(self, game: int, batch: list[_Request]) -> None:
        race = (await self._engine.table(game)).require_race()
        rolls_to_come = 0 if race.game.leg_is_over else ROLLS_PER_LEG - len(race.game.runs)
        accepted = {}
        for request in batch:
            person = request.person
            if rolls_to_come and (request.turn is None or request.turn >= race.leg_began):
                accepted[request] = Pick(
                    race.game.leg, person.user, person.name, request.camel, rolls_to_come
                )
            else:
                request.outcome.set_exception(Refused(Reason.TOO_LATE_TO_PICK))
        earlier = await picks.add(self._db, game, list(accepted.values()))
        for (request, pick), found in zip(accepted.items(), earlier, strict=True):
            request.outcome.set_result((found or pick, not found))
