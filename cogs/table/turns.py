"""The five things to do on a turn. `turn` is the move count that a button names; a command has none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.engine.delivery.state import TableView
from bot.engine.refusals import Refused
from bot.engine.table import seats, turns
from bot.engine.table.notices import Receipt
from bot.game import legal
from bot.game.moves import Bet, Choice, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import Camel, Pile, Side
from bot.i18n import _
from bot.wording.pieces import backed_camel
from cogs.table import crowd, looks, panels, story
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.context import Context
from cogs.ui.names import NAME_WIDTHS
from cogs.ui.seating import find_seat


async def roll(ctx: Context, turn: int | None) -> None:
    def done() -> str:
        assert ctx.table
        receipts = [each.roll for each in ctx.table.notices.values() if isinstance(each, Receipt)]
        what = story.with_icon(ctx.table, (ctx.table.turns or receipts)[-1], NAME_WIDTHS[0])
        return (
            fmt.sentences(what, _("Your coin for it comes when the leg ends.")) if ctx.table.turns else what
        )

    await move(ctx, lambda table: Shake(turns.on_turn(table, ctx.user, turn)), done)


async def ticket(ctx: Context, turn: int | None, camel: Camel) -> None:
    """Take a ticket for a player, or pick the camel for a spectator."""
    if (await ctx.find_table()).seat_of(ctx.user) is None:
        async with ctx.services.throttle.spectators:
            await crowd.pick(ctx, turn, camel)
        return
    done = _("You took a {backed} ticket.", backed=f"{fmt.SQUARES[camel]} {backed_camel(camel)}")
    await _take_turn(ctx, turn, lambda seat: TakeTicket(seat, camel), done)


async def tile(ctx: Context, turn: int | None, side: Side, space: int) -> None:
    if side is Side.CHEER:
        done = _("Your cheering tile is on {space}.", space=space)
    else:
        done = _("Your booing tile is on {space}.", space=space)
    await _take_turn(ctx, turn, lambda seat: PlaceTile(seat, space, side), done)


async def bet(ctx: Context, turn: int | None, pile: Pile, camel: Camel) -> None:
    if pile is Pile.WINNER:
        done = _("You bet that {camel} will win the race. Only you know the colour.", camel=fmt.camel(camel))
    else:
        done = _("You bet that {camel} will come last. Only you know the colour.", camel=fmt.camel(camel))
    await _take_turn(ctx, turn, lambda seat: Bet(seat, pile, camel), done)


async def partner(ctx: Context, turn: int | None, player: str) -> None:
    def pick(table: TableView) -> Partner:
        legal.require_partnerships(table.require_race().game)
        return Partner(turns.on_turn(table, ctx.user, turn), find_seat(table, player).seat)

    await move(ctx, pick, lambda: _("You have a partner until the end of this leg."))


async def tile_panel(ctx: Context, turn: int) -> None:
    await _open_panel(ctx, turn, panels.tile)


async def bet_panel(ctx: Context, turn: int) -> None:
    table = await ctx.find_table()
    legs = await ctx.engine.legs_of_bets(table) if table.game and table.game.cards else []
    await _open_panel(ctx, turn, partial(panels.bet, legs=legs))


async def bet_check(ctx: Context, turn: int, pile: Pile, camel: Camel) -> None:
    await _open_panel(ctx, turn, lambda table, seat: panels.bet_check(table.id, turn, pile, camel))


async def partner_panel(ctx: Context, turn: int) -> None:
    await _open_panel(ctx, turn, panels.partner)


async def move(ctx: Context, choose: Callable[[TableView], Choice], done: Callable[[], str]) -> None:
    """Play a move, and answer. `done` is what is said if the board is not answer enough."""
    with _ignoring_double_taps(ctx):
        table = await ctx.play(ctx.engine.playing(choose, ctx.user))
        ctx.services.throttle.moved(ctx.user, table.id)
        if ctx.person.preferences.words and ctx.interaction.guild_id:
            await ctx.reply(
                await looks.position(ctx.services, table, table.seat_of(ctx.user), just_moved=True)
            )
        else:
            await ctx.confirm_move(done())


async def _take_turn(ctx: Context, turn: int | None, choice: Callable[[int], Choice], done: str) -> None:
    await move(ctx, lambda table: choice(turns.on_turn(table, ctx.user, turn)), lambda: done)


async def _open_panel(ctx: Context, turn: int, panel: Callable[[TableView, int], Message]) -> None:
    table = await ctx.look()
    with _ignoring_double_taps(ctx):
        seat = turns.on_turn(table, ctx.user, turn)
        if not table.seats[seat].playing:  # They had left, and their stand-in is about to move.
            await ctx.update(seats.come_back, ctx.user)
        await ctx.reply(panel(table, seat))


@contextmanager
def _ignoring_double_taps(ctx: Context) -> Iterator[None]:
    """Give no answer to a tap that is refused just after the same person's move."""
    try:
        yield
    except Refused:
        just_moved = ctx.game and ctx.services.throttle.just_moved(ctx.user, ctx.game)
        if not (ctx.interaction.message and just_moved):
            raise
