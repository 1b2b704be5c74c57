"""What a finished game adds to each person's stats."""

from collections.abc import Iterator

from bot.engine.table import Table
from bot.players.levels import Level
from bot.storage.careers import Outing, Totals


def outings(table: Table) -> Iterator[Outing]:
    game = table.view()
    for user, number in table.contenders.items():
        seat, coins = table.seats[number], game.coins[number]
        cards = [reveal for reveal in table.reveals if reveal.seat == number]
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
        yield Outing(user, seat.name, totals)
