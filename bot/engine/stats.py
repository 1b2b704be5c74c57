"""What finished games add up to: each person's career and rating, and the leaderboard."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.table.state import Table
from bot.players.levels import Level
from bot.storage import careers, ratings
from bot.storage.careers import Career, Score, Totals
from bot.storage.database import Database, Transaction
from bot.storage.ratings import Standing


class Stats:
    """A server's careers and ratings."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def career(self, server: int, user: int) -> Career | None:
        return await careers.of(self._db, server, user)

    async def standing(self, server: int, user: int) -> Standing | None:
        return await ratings.standing(self._db, server, user)

    async def rated_people(self, server: int) -> int:
        return await ratings.count(self._db, server)

    async def leaderboard(self, server: int, skip: int, size: int) -> list[Standing]:
        return await ratings.page(self._db, server, skip, size)

    async def unrank(self, server: int, user: int) -> bool:
        """Delete someone's rating. False if they had none."""
        return await ratings.delete(self._db, server, user)


def count(transaction: Transaction, before: Table, table: Table) -> Table:
    """Add what a save has newly settled. Returns the table with its changes of rating."""
    if not table.result:
        return table
    server, result = table.place.server, table.result
    if not before.result:
        careers.add(transaction, server, _scores(table))
        if table.rated:
            users, coins = [table.seats[seat].user for seat in table.counted], table.view().coins
            changes = ratings.rate(transaction, server, users, [coins[seat] for seat in table.counted])
            rated = {seat: changes[user] for seat, user in zip(table.counted, users, strict=True) if user}
            return replace(table, result=replace(result, ratings=rated))
    elif result.luck and not before.result.luck:
        careers.add_luck(transaction, server, {user: result.luck[seat] for seat, user in _people(table)})
    return table


def _people(table: Table) -> list[tuple[int, int]]:
    """The seat and id of each person for whom the game counts, less the forgotten."""
    return [(seat, user) for seat in table.counted if (user := table.seats[seat].user)]


def _scores(table: Table) -> Iterator[Score]:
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
        yield Score(user, seat.name, totals)
