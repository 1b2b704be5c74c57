"""The crowd: spectators pick each leg's winner. Picks are kept apart from the table, which they only read."""

from functools import partial
from typing import NamedTuple

from bot.engine.delivery.state import TableView
from bot.engine.engine import Engine
from bot.engine.refusals import Reason, Refused
from bot.engine.table.seat import Person
from bot.game.events import LegSettled
from bot.game.pieces import ROLLS_PER_LEG, Camel
from bot.storage import picks
from bot.storage.database import Database
from bot.storage.picks import Pick, Tipster


class Verdict(NamedTuple):
    """How the crowd did, in a leg or in a whole race."""

    picks: int = 0
    right: tuple[Tipster, ...] = ()
    """The most points first."""


class Crowd:
    """Takes picks and judges them."""

    def __init__(self, db: Database, engine: Engine) -> None:
        self._db, self._engine = db, engine

    async def pick(self, game: int, person: Person, camel: Camel, turn: int | None) -> tuple[Pick, bool]:
        """Save a pick. Returns the person's one pick for the leg, and whether it is this one.

        `turn` is the move count of the board that was tapped. It tells the leg, and never the worth.
        """
        race = (await self._engine.table(game)).require_race()
        if race.game.leg_is_over or (turn is not None and turn < race.leg_began):
            raise Refused(Reason.TOO_LATE_TO_PICK)
        pick = Pick(race.game.leg, person.user, person.name, camel, ROLLS_PER_LEG - len(race.game.runs))
        # A move that got in first may have ended the leg, and its verdict would then lack this pick.
        saved = await self._db.transact_in_group(partial(picks.add, game, race.game.moves_played, pick))
        return (saved, saved is pick) if saved else await self.pick(game, person, camel, turn)

    async def of_leg(self, game: int, leg: LegSettled) -> Verdict:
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
