"""Before the race: filling the seats and starting."""

from dataclasses import replace
from random import Random

from bot.engine.errors import Refused
from bot.engine.table import Phase, Seat, Table
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS
from bot.game.state import Game
from bot.game.track import line_up
from bot.players.levels import Level

COMPUTER_NAMES = ("Dune", "Mirage", "Sphinx", "Oasis", "Sirocco", "Papyrus", "Scarab", "Nile")


class TooFew(Refused):
    def __init__(self, missing: int) -> None:
        super().__init__(f"A race needs {MIN_PLAYERS} players: {missing} more to go.")
        self.missing = missing


def sit(table: Table, seat: Seat) -> Table:
    _require_lobby(table)
    if seat.user is not None and table.seat_of(seat.user) is not None:
        raise Refused("You already have a seat in this game.")
    if len(table.seats) == MAX_PLAYERS:
        way_out = "a player can remove a computer" if _computers(table) else "watch, or start one elsewhere"
        raise Refused(f"This game is full at {MAX_PLAYERS} players: {way_out}.")
    return replace(table, seats=(*table.seats, seat))


def stand(table: Table, seat: int) -> Table:
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])


def add_computer(table: Table, user: int, level: Level) -> Table:
    table.require_seat(user)
    taken = {seat.name for seat in table.seats}
    return sit(table, Seat(next((name for name in COMPUTER_NAMES if name not in taken), ""), level=level))


def remove_computer(table: Table, user: int) -> Table:
    """The one added last."""
    table.require_seat(user)
    _require_lobby(table)
    if not _computers(table):
        raise Refused("There is no computer in this lobby.")
    return stand(table, _computers(table)[-1])


def set_odds(table: Table, user: int, on: bool) -> Table:
    table.require_host(user, "switch the odds on or off")
    _require_lobby(table)
    return replace(table, options=replace(table.options, odds=on))


def odds_on(table: Table) -> bool:
    """Whether the table would allow odds and hints if it started now."""
    alone = len(table.seats) - len(_computers(table)) == 1
    return alone if table.options.odds is None else table.options.odds


def start(table: Table, user: int, rng: Random, fill_with: Level | None = None) -> Table:
    table.require_host(user, "start the race")
    _require_lobby(table)
    while len(table.seats) < MIN_PLAYERS:
        if not fill_with:
            raise TooFew(MIN_PLAYERS - len(table.seats))
        table = add_computer(table, user, fill_with)
    game = Game.begin(line_up(rng), len(table.seats))
    seats = tuple(rng.sample(table.seats, len(table.seats)))
    return replace(table, phase=Phase.RACING, seats=seats, start=game.stacks, game=game, odds=odds_on(table))


def _computers(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.level]


def _require_lobby(table: Table) -> None:
    table.require_open()
    if table.phase is not Phase.LOBBY:
        raise Refused("The race has already started.")
