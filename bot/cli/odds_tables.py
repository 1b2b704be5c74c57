"""The odds, laid out for people at a table."""

from rich.table import Column, Table

from bot.cli.tables import bar, camel_names, percent, table
from bot.cli.terminal import console
from bot.game.pieces import RACERS, TICKET_VALUES, Stacks, Ticket, Tiles
from bot.game.track import tile_rule
from bot.odds.leg import LegOdds
from bot.odds.race import RaceOdds


def show(stacks: Stacks, tiles: Tiles, leg: LegOdds, race: RaceOdds | None) -> None:
    out = console()
    out.print(_places(leg))
    if leg.race_ends:
        out.print(f"The chance that the race ends in this leg is {percent(leg.race_ends)}.")
    out.print(_tickets(leg))
    if (spaces := _tile_spaces(stacks, tiles, leg)).rows:
        out.print(spaces)
    if race:
        out.print(_race(race))


def _places(leg: LegOdds) -> Table:
    places = table("This leg, exactly", Column("Camel"), "", "1st", "2nd", "3rd", "4th", "5th")
    for camel in leg.favourites:
        chances = leg.places[camel]
        places.add_row(camel_names([camel]), bar(chances[0], camel), *map(percent, chances))
    return places


def _tickets(leg: LegOdds) -> Table:
    values = sorted(set(TICKET_VALUES), reverse=True)
    tickets = table("Leg tickets: coins to expect", Column("Camel"), *(f"Ticket {value}" for value in values))
    for camel in leg.favourites:
        worth = (leg.worth(Ticket(camel, value)) for value in values)
        tickets.add_row(camel_names([camel]), *(f"{coins:+z.2f}" for coins in worth))
    return tickets


def _tile_spaces(stacks: Stacks, tiles: Tiles, leg: LegOdds) -> Table:
    spaces = table("Tiles: landings to expect, at a coin each", "Space", "", "Landings", Column("Tile"))
    for space, landings in leg.landings.items():
        if round(landings, 2) and (space in tiles or not tile_rule(stacks, tiles, space)):
            share = landings / max(leg.landings.values())
            spaces.add_row(str(space), bar(share), f"{landings:.2f}", tiles.get(space, "free"))
    return spaces


def _race(race: RaceOdds) -> Table:
    ends = table(f"The race, from {race.races:,} sampled", Column("Camel"), "", "Winner", "", "Loser")
    for camel in sorted(RACERS, key=lambda camel: (-race.winner[camel], race.loser[camel])):
        wins, loses = race.winner[camel], race.loser[camel]
        ends.add_row(camel_names([camel]), bar(wins, camel), percent(wins), bar(loses, camel), percent(loses))
    return ends
