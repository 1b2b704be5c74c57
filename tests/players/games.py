"""Games for the tests of computer players, each played once per process."""

from functools import cache

from bot.game.record import Record
from bot.game.state import seen_by
from bot.players.arena import play_game
from bot.players.levels import Level
from tests.game.table import Table, _move

EASY, MEDIUM, HARD = Level
MIXED_SIX = (HARD, EASY, MEDIUM) * 2


@cache
def played(levels, seed):
    return play_game(levels, seed)


def view_of(table):
    """What the first awaited seat sees, and that seat."""
    seat = table.game.awaited[0]
    return seen_by(table.game, seat), seat


def record_of(camels, *moves, players=3):
    """A record from the short words of `tests.game.table`."""
    table = Table(camels, players)
    start, made = table.game.stacks, []
    for text in moves:
        seat, _, words = text.rpartition(":")
        made.append(_move(int(seat or table.game.turn), words.split()))
        table.play(text)
    return Record(tuple("ABCDEFGH"[:players]), start, tuple(made))
