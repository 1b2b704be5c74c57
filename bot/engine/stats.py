"""What finished games add up to: each person's career and rating, and the leaderboards."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from bot.engine.delivery.state import SavedTable
from bot.engine.table.state import Table
from bot.players.levels import Level
from bot.storage import careers, cups, months, ratings
from bot.storage.careers import Career, CountedGame, Totals
from bot.storage.database import Database, Transaction
from bot.storage.months import Month
from bot.storage.ratings import Standing


class Period(StrEnum):
    """What a leaderboard ranks: ratings from all games, or this month's points."""

    ALL = "all"
    MONTH = "month"


class Achievements(NamedTuple):
    """One person's, on one server."""

    career: Career | None
    standing: Standing | None
    months_won: int
    cups_won: int


class Leaderboard(NamedTuple):
    """One page of one, as a person sees it."""

    page: int
    pages: int
    standings: list[Standing]
    own: Standing | None
    month: Month | None
    """None for the ratings."""
    champions: list[Standing]
    """Of the month before."""
    namesakes: list[str]
    """The names here that someone else on the server has too, on whatever page."""


class Stats:
    """A server's careers, ratings and months."""

    def __init__(self, db: Database, unix_time: Callable[[], float]) -> None:
        self._db, self._unix_time = db, unix_time

    async def of(self, server: int, user: int) -> Achievements:
        return Achievements(
            await careers.of(self._db, server, user),
            await ratings.standing(self._db, server, user),
            await months.won(self._db, server, user, before=self._month),
            await cups.won(self._db, server, user),
        )

    async def leaderboard(self, server: int, period: Period, user: int, page: int, size: int) -> Leaderboard:
        """That page, counted from 1, or the nearest that there is."""
        db, month = self._db, self._month if period is Period.MONTH else None
        people = await (months.count(db, server, month) if month else ratings.count(db, server))
        pages = max(1, ceil(people / size))
        page = max(1, min(page, pages))
        if month:
            standings = await months.page(db, server, month, (page - 1) * size, size)
            own = await months.standing(db, server, month, user)
        else:
            standings = await ratings.page(db, server, (page - 1) * size, size)
            own = await ratings.standing(db, server, user)
        champions = await months.champions(db, server, month.previous) if month else []
        namesakes = await careers.shared_names(db, server, [row.user for row in (*standings, *champions)])
        return Leaderboard(page, pages, standings, own, month, champions, namesakes)

    async def unrank(self, server: int, user: int) -> bool:
        """Take someone off both leaderboards, and take their titles. False if there was nothing to take."""
        month = self._month
        return await self._db.transact(
            lambda transaction: (
                ratings.delete(transaction, server, user)
                | months.remove(transaction, user, month, server)
                | cups.unrank(transaction, server, user)
            )
        )

    async def forget(self, user: int) -> None:
        month = self._month
        await self._db.transact(lambda transaction: months.remove(transaction, user, month))

    @property
    def _month(self) -> Month:
        return Month.at(self._unix_time())


def count(transaction: Transaction, before: Table, table: SavedTable, unix_time: float) -> SavedTable:
    """Add what a save has newly settled. Returns the table with its changes of rating."""
    if not table.result:
        return table
    server, result = table.place.server, table.result
    if not before.result:
        careers.add(transaction, server, _scores(table))
        if table.rated:
            users = [table.seats[seat].user for seat in table.counted]
            # Fewer coins than anyone can have: those who were carried tie for last.
            coins = [-1 if table.seats[seat].carried else table.view().coins[seat] for seat in table.counted]
            months.add(transaction, server, Month.at(unix_time), users, coins)
            changes = ratings.rate(transaction, server, users, coins)
            rated = {seat: changes[user] for seat, user in zip(table.counted, users, strict=True) if user}
            return replace(table, result=replace(result, ratings=rated))
    elif result.luck and not before.result.luck:
        careers.add_luck(transaction, server, {user: result.luck[seat] for seat, user in _people(table)})
    return table


def _people(table: Table) -> list[tuple[int, int]]:
    """The seat and id of each person for whom the game counts, less the forgotten."""
    return [(seat, user) for seat in table.counted if (user := table.seats[seat].user)]


def _scores(table: Table) -> Iterator[CountedGame]:
    assert table.result
    game = table.view()
    for number, user in _people(table):
        seat, coins = table.seats[number], game.coins[number]
        cards = [reveal for reveal in table.result.reveals if reveal.seat == number]
        duels = {}
        for level in Level:
            theirs = [game.coins[other] for other, rival in enumerate(table.seats) if rival.level is level]
            duels[f"{level}_met"] = len(theirs)
            duels[f"{level}_beaten"] = sum(coins > their for their in theirs)
        totals = Totals(
            games=1,
            wins=number in game.winners,
            coins=coins,
            tickets=seat.tickets,
            tickets_paid=seat.tickets_paid,
            cards=len(cards),
            cards_right=sum(card.prize > 0 for card in cards),
            **duels,
        )
        yield CountedGame(user, seat.name, totals)
