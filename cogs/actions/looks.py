"""Looking at a game without moving."""

from dataclasses import replace

from bot.engine.errors import Refused
from bot.engine.table import Redraw, Table
from bot.players.hints import outlook
from cogs.messages.hand import hand as hand_message
from cogs.messages.odds import odds as odds_message
from cogs.post import Post
from cogs.visit import Visit


async def board(visit: Visit) -> None:
    def post_again(table: Table) -> Table:
        table.require_open()
        return replace(table, redraw=Redraw.POST)

    await visit.change(post_again)
    await visit.confirm("The board is posted again.")


async def hand(visit: Visit) -> None:
    table = await visit.look()
    table.require_race()
    await visit.reply(hand_message(table, table.require_seat(visit.user)))


async def odds(visit: Visit, with_advice: bool = True) -> None:
    table = await visit.look()
    table.require_race()
    if not table.odds:
        raise Refused("Odds and hints are off at this table. `/camel new odds:True` opens a game with them.")
    seat = table.seat_of(visit.user)
    view = table.view(seat)

    def work_out() -> Post:
        found = outlook(view, seat, with_advice=with_advice and seat in table.awaited)
        too_early = with_advice and seat is not None and seat not in view.awaited
        return odds_message(view, found.leg, found.race, found.advice, table.names, too_early=too_early)

    await visit.reply(await visit.engine.workers.thinking.run(work_out))
