"""Before the race: filling the seats and starting."""

from dataclasses import replace
from random import Random

from bot.engine.refusals import Reason, Refused
from bot.engine.table.log import SeatLine
from bot.engine.table.notices import Alert, Subject
from bot.engine.table.seat import Seat
from bot.engine.table.state import Phase, Race, Table
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS
from bot.game.state import Game
from bot.game.track import line_up
from bot.players.levels import Level

COMPUTER_NAMES = ("Dune", "Mirage", "Sphinx", "Oasis", "Sirocco", "Papyrus", "Scarab", "Nile")


def sit(table: Table, seat: Seat) -> Table:
    _require_lobby(table)
    if seat.user is not None and table.seat_of(seat.user) is not None:
        raise Refused(Reason.ALREADY_SEATED)
    if is_full(table):
        raise Refused(Reason.TABLE_FULL, computers=len(_computers(table)))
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
        raise Refused(Reason.NO_COMPUTER)
    return stand(table, _computers(table)[-1])


def set_odds(table: Table, user: int, on: bool) -> Table:
    table.require_host(user)
    _require_lobby(table)
    return replace(table, options=replace(table.options, odds=on))


def start(table: Table, user: int, rng: Random, now: float, fill_with: Level | None = None) -> Table:
    """Start the race. Once the host has been idle for a while anyone seated may, and becomes the host."""
    _require_lobby(table)
    table.require_seat(user)
    if user != table.host and (wait := table.timers.host_active_at + table.timing.absent_host - now) > 0:
        raise Refused(Reason.HOST_STARTS, wait=wait)
    table = replace(table, host=user)
    while len(table.seats) < MIN_PLAYERS:
        if not fill_with:
            raise Refused(Reason.TOO_FEW, missing=MIN_PLAYERS - len(table.seats))
        table = add_computer(table, user, fill_with)
    return begin_race(table, rng)


def is_full(table: Table) -> bool:
    return len(table.seats) == MAX_PLAYERS


def starts_itself(table: Table) -> bool:
    """Whether it is a lobby that needs no host to start it: a slow one, full or with three people."""
    enough = is_full(table) or len(_people(table)) >= MIN_PLAYERS
    return table.phase is Phase.LOBBY and table.timing.self_start is not None and enough


def waits_for_host(table: Table) -> bool:
    """Whether others are waiting in a fast lobby that its host could start."""
    ready = len(table.seats) >= MIN_PLAYERS and not table.solo
    return table.phase is Phase.LOBBY and table.timing.self_start is None and ready


def start_itself(table: Table, rng: Random) -> Table:
    race = begin_race(table, rng)
    return race if table.solo else race.with_notice(Alert(Subject.STARTED, _people(table)))


def remind_host(table: Table) -> Table:
    host = tuple(seat for seat in _people(table) if seat.user == table.host)
    table = replace(table, timers=replace(table.timers, host_reminded=True))
    return table.with_notice(Alert(Subject.READY, host))


def begin_race(table: Table, rng: Random) -> Table:
    game = Game.begin(line_up(rng), len(table.seats))
    return replace(
        table,
        phase=Phase.RACING,
        seats=tuple(rng.sample(table.seats, len(table.seats))),
        race=Race(game.stacks, game, table.odds),
        log=tuple(line for line in table.log if isinstance(line, SeatLine)),
    )


def _people(table: Table) -> tuple[Seat, ...]:
    return tuple(seat for seat in table.seats if seat.user)


def _computers(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.level]


def _require_lobby(table: Table) -> None:
    table.require_open()
    if table.phase is not Phase.LOBBY:
        raise Refused(Reason.ALREADY_STARTED)
