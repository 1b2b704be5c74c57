"""The five things to do on a turn. `turn` is the move count that a button names; a command has none."""

from collections.abc import Callable

from bot.engine import turns
from bot.engine.table import Table
from bot.game.legal import require_partnerships
from bot.game.moves import Bet, Choice, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import Camel, Pile, Side
from cogs.messages import panels, story, words
from cogs.post import Post
from cogs.seating import find_seat
from cogs.visit import Visit


async def roll(visit: Visit, turn: int | None) -> None:
    await _take_turn(visit, turn, lambda _, seat: Shake(seat))
    await visit.confirm("You rolled. Your coin for it comes when the leg ends.")


async def ticket(visit: Visit, turn: int | None, camel: Camel) -> None:
    await _take_turn(visit, turn, lambda _, seat: TakeTicket(seat, camel))
    await visit.confirm(f"You took a {words.camel(camel)} ticket.")


async def tile(visit: Visit, turn: int | None, side: Side, space: int) -> None:
    await _take_turn(visit, turn, lambda _, seat: PlaceTile(seat, space, side))
    await visit.confirm(f"Your {story.SIDES[side]} tile is on {space}.")


async def bet(visit: Visit, turn: int | None, pile: Pile, camel: Camel) -> None:
    await _take_turn(visit, turn, lambda _, seat: Bet(seat, pile, camel))
    await visit.confirm(
        f"You bet that {words.camel(camel)} will {words.PILES[pile]}. Only you know the colour."
    )


async def partner(visit: Visit, turn: int | None, player: str) -> None:
    def pick(table: Table, seat: int) -> Partner:
        require_partnerships(table.view())
        return Partner(seat, find_seat(table, player))

    await _take_turn(visit, turn, pick)
    await visit.confirm("You have a partner until the end of this leg.")


async def tile_panel(visit: Visit, turn: int) -> None:
    await _open_panel(visit, turn, panels.tile)


async def bet_panel(visit: Visit, turn: int) -> None:
    await _open_panel(visit, turn, panels.bet)


async def bet_check(visit: Visit, turn: int, pile: Pile, camel: Camel) -> None:
    await _open_panel(visit, turn, lambda table, _: panels.bet_check(table.id, turn, pile, camel))


async def partner_panel(visit: Visit, turn: int) -> None:
    await _open_panel(visit, turn, panels.partner)


async def _take_turn(visit: Visit, turn: int | None, choose: Callable[[Table, int], Choice]) -> None:
    def move(table: Table) -> Table:
        return turns.play(table, choose(table, turns.on_turn(table, visit.user, turn)), visit.engine.rng)

    await visit.change(move, to_play=True)
    visit.engine.flood_gate.forgive(visit.user)


async def _open_panel(visit: Visit, turn: int, panel: Callable[[Table, int], Post]) -> None:
    table = await visit.look(to_play=True)
    await visit.reply(panel(table, turns.on_turn(table, visit.user, turn)))
