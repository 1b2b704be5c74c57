"""Looking at a leaderboard, and sharing it with the channel."""

from collections.abc import Iterator, Sequence

from bot.engine.stats import Leaderboard, Period
from bot.i18n import _, month_name, pgettext, speaking
from cogs.table.lobby import rating_rule
from cogs.transport.message import Message
from cogs.ui import channel, fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.channel import shared_language
from cogs.ui.context import Context
from cogs.ui.names import escape, fitted, names_in

PAGE = 10
CHAMPIONS_NAMED = 3


async def show(ctx: Context, page: int = 1, period: Period = Period.ALL) -> None:
    await ctx.reply(_private(await _read(ctx, page, period)))


async def share(ctx: Context, page: int, period: Period) -> None:
    channel.require_may_share(ctx)
    board = await _read(ctx, page, period)
    with speaking(await shared_language(ctx, None)):
        message = _public(board, ctx.person.name)
    # Named by its text, so that sharing the same page again and again posts it once.
    await channel.share(ctx, message, f"leaderboard {message.text}")
    await ctx.reply(_private(board, shared=True))


async def _read(ctx: Context, page: int, period: Period) -> Leaderboard:
    return await ctx.engine.stats.leaderboard(ctx.server, period, ctx.user, page, PAGE)


def _private(board: Leaderboard, *, shared: bool = False) -> Message:
    """A page with its reader's own place, and the buttons to turn, switch and share it."""
    period, page = _period(board), board.page
    turn = [
        button(_("Previous"), Verb.LEADERBOARD, NO_GAME, page - 1, period, disabled=page == 1),
        button(_("Next"), Verb.LEADERBOARD, NO_GAME, page + 1, period, disabled=page == board.pages),
    ]
    if board.month:
        # Translators: a button for the leaderboard of ratings, as against this month's.
        buttons = [button(_("All time"), Verb.LEADERBOARD, NO_GAME, 1, Period.ALL)]
    else:
        buttons = [button(_("This month"), Verb.LEADERBOARD, NO_GAME, 1, Period.MONTH)]
    if board.standings or board.champions:
        # Translators: a button that posts a leaderboard in the channel, and what it says once it has.
        label = pgettext("button", "Shared") if shared else pgettext("button", "Share")
        buttons.append(button(label, Verb.SHARE, NO_GAME, page, period, emoji="📣", disabled=shared))
    if not board.own:
        foot = f"-# {rating_rule()}"
    elif board.month:
        foot = _("You are in place **{place}** this month.", place=board.own.place)
    else:
        foot = _(
            "You are in place **{place}**, with a rating of {rating}.",
            place=board.own.place,
            rating=board.own.points,
        )
    return Message(_text(board, foot), [turn if board.pages > 1 else [], buttons])


def _public(board: Leaderboard, sharer: str) -> Message:
    text = _text(board._replace(own=None), "-# " + _("Shared by {name}", name=escape(sharer)))
    # Translators: a button under a leaderboard, which shows its reader where they stand.
    return Message(text, [[button(_("My place"), Verb.LEADERBOARD, NO_GAME, 1, _period(board))]])


def _period(board: Leaderboard) -> Period:
    return Period.MONTH if board.month else Period.ALL


def _text(board: Leaderboard, foot: str) -> str:
    people = list({row.user: row for row in (*board.standings, *board.champions[:CHAMPIONS_NAMED])}.values())

    def text(names: Sequence[str]) -> str:
        name_of = {row.user: name for row, name in zip(people, names, strict=True)}
        page = _("Page {page} of {pages}", page=board.page, pages=board.pages)
        body = _month(board, name_of) if board.month else _ratings(board, name_of)
        return fmt.lines(*body, foot, f"-# {page}" if board.pages > 1 else None)

    return fitted(text, names_in(people, beside=board.namesakes))


def _ratings(board: Leaderboard, name_of: dict[int, str]) -> Iterator[str]:
    yield "### " + _("Leaderboard")
    yield from list(_rows(board, name_of)) or [_("Nobody on this server is rated yet.")]
    yield ""


def _month(board: Leaderboard, name_of: dict[int, str]) -> Iterator[str]:
    assert board.month
    # Translators: {month} is such as "January 2027", in its dictionary form.
    yield "### " + _("Leaderboard: {month}", month=month_name(*board.month))
    yield "-# " + _("A point for each person you beat in a rated game. Fewer games break a tie.")
    yield from list(_rows(board, name_of)) or [_("No rated game has finished this month yet.")]
    yield ""
    if champions := board.champions:
        named = [f"**{name_of[row.user]}**" for row in champions[:CHAMPIONS_NAMED]]
        yield fmt.champions(named, len(champions), champions[0].points)
    # Translators: {when} is such as "in 12 days".
    yield _("This month ends {when}.", when=fmt.timestamp(board.month.end))


def _rows(board: Leaderboard, name_of: dict[int, str]) -> Iterator[str]:
    for row in board.standings:
        name = f"**{name_of[row.user]}**" if row == board.own else name_of[row.user]
        points = fmt.points(row.points) if board.month else str(row.points)
        yield fmt.dotted(f"`{row.place:>2}` {name}", points, fmt.games(row.games))
