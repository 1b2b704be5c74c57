"""Filling a table's seats, and starting it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.delivery.state import TableView
from bot.engine.limits import HOUR, MINUTE
from bot.engine.refusals import Reason, Refused
from bot.engine.table import lobby, seats
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS, PARTNERSHIP_PLAYERS
from bot.i18n import _, duration, ngettext, pgettext
from bot.players.levels import Level
from cogs.table import story
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, notify_me
from cogs.ui.context import Context
from cogs.ui.names import NAME_WIDTHS, fitted, names_of

LOG_LINES = 3
COMPUTER_TURN = 2.0


async def join(ctx: Context) -> None:
    table = await ctx.update(seats.join, ctx.person)
    if table.seat_of(ctx.user) is None:
        await ctx.reply(
            _("I’ve asked the host to give you a computer’s seat. `/camel leave` withdraws that.")
        )
    else:
        await ctx.confirm(
            _("The seat is yours, and you make its moves.") if table.game else _("You have a seat.")
        )


async def leave(ctx: Context) -> None:
    table = await ctx.update(seats.leave, ctx.user)
    if not table.game:
        await ctx.confirm(_("You have left."))
    elif table.seat_of(ctx.user) is None:
        await ctx.confirm(_("Your request for a seat is withdrawn."))
    else:
        await ctx.confirm(_("A stand-in plays your seat. `/camel join` takes it back."))


async def add_computer(ctx: Context, level: Level) -> None:
    await ctx.update(lobby.add_computer, ctx.user, level)
    await ctx.confirm(_("A computer has a seat. Its level: {level}.", level=fmt.level_name(level)))


async def remove_computer(ctx: Context) -> None:
    await ctx.update(lobby.remove_computer, ctx.user)
    await ctx.confirm(_("The computer has left."))


async def allow_odds(ctx: Context, on: bool) -> None:
    await ctx.update(lobby.set_odds, ctx.user, on)
    await ctx.confirm(
        _("Odds and hints are on for this game, so it won’t be rated.")
        if on
        else _("Odds and hints are off for this game.")
    )


async def start(ctx: Context, fill_with: Level | None = None) -> None:
    try:
        await ctx.update(ctx.engine.starting(ctx.user, fill_with))
    except Refused as refusal:
        if refusal.reason is not Reason.TOO_FEW:
            raise
        await ctx.reply(offer_computers(await ctx.find_game(), refusal.values["missing"]))
    else:
        await ctx.confirm_move(_("The race is on!"))


def lobby_message(table: TableView, starts: float | None) -> Message:
    """The lobby. `starts` is when it will start itself, in Unix time."""

    def text(names: Sequence[str]) -> str:
        return fmt.lines(
            "## 🐪 Camel Up",
            _("Bet on a race of camels that climb on each other’s backs. The most coins wins."),
            "",
            *(f"`{seat + 1}` {fmt.marked(table, seat, name)}" for seat, name in enumerate(names)),
            *(f"-# {story.with_icon(table, line, NAME_WIDTHS[1])}" for line in table.log[-LOG_LINES:]),
            "",
            _readiness(len(names)),
            _self_start(table, starts),
            f"-# {_time(table)}",
            "-# " + fmt.dotted(fmt.odds(table.odds), _("Seats are shuffled at the start")),
            f"-# {fmt.how_tickets_pay()}",
            f"-# {rating_rule()}",
        )

    game, full = table.id, lobby.is_full(table)
    computers = [
        # Translators: a button that seats a computer, such as "Add easy".
        button(
            _("Add {level}", level=fmt.level_name(level)),
            Verb.COMPUTER,
            game,
            level,
            emoji="🤖",
            disabled=full,
        )
        for level in Level
    ]
    if any(seat.level for seat in table.seats):
        computers.append(button(_("Remove computer"), Verb.NO_COMPUTER, game))
    people = [
        button(_("Join"), Verb.JOIN, game, style=ButtonStyle.primary),
        button(_("Leave"), Verb.LEAVE, game),
        button(pgettext("button", "Start"), Verb.START, game, style=ButtonStyle.success),
        # Translators: a button that pings those who asked to hear of games.
        button(_("Invite"), Verb.INVITE, game, emoji="📣"),
    ]
    more = [
        button(_("Rules"), Verb.HELP, game),
        button(_("Tutorial"), Verb.TUTORIAL, NO_GAME),
        notify_me(),
        button(_("More…"), Verb.MENU, game),
    ]
    return Message(fitted(text, names_of(table)), [people, computers, more])


def way_in(table: TableView, user: int) -> Message:
    """A link to the open game, for someone who asked for a new one and has a seat there."""
    link = fmt.link_to(table.place, table.posted.board)
    if table.game:
        return Message(_("You already have a seat in the race here: {link}", link=link))
    start = button(pgettext("button", "Start"), Verb.START, table.id, style=ButtonStyle.success)
    text = _("A lobby is already open here, and you have a seat in it: {link}", link=link)
    return Message(text, [[start]] if user == table.host else [])


def rating_rule() -> str:
    return _(
        "A game counts for you if you start it and make a move, even if you leave."
        " If a stand-in takes most of your turns, you are rated last."
        " It is rated if it counts for two or more people and odds are off."
    )


def offer_computers(game: int, missing: int) -> Message:
    question = ngettext(
        "A race needs {fewest} players. **Fill the {count} empty seat with a computer and start?**",
        "A race needs {fewest} players. **Fill the {count} empty seats with computers and start?**",
        missing,
        fewest=MIN_PLAYERS,
    )
    levels = [
        button(
            fmt.level_name(level).capitalize(),
            Verb.START,
            game,
            level,
            style=ButtonStyle.primary,
            emoji="🤖",
        )
        for level in Level
    ]
    advice = _("Easy suits a first game. Or wait here for people to join.")
    return Message(fmt.lines(question, f"-# {advice}"), [levels])


def _readiness(players: int) -> str:
    if players < MIN_PLAYERS:
        return ngettext(
            "**{count} more player needed.** Or press Start to race computers.",
            "**{count} more players needed.** Or press Start to race computers.",
            MIN_PLAYERS - players,
        )
    room = MAX_PLAYERS - players
    return fmt.sentences(
        _("**Ready for the host to start.**"),
        ngettext("There is room for {count} more.", "There is room for {count} more.", room)
        if room
        else _("The table is full."),
        _("Partnerships are in play.") if players >= PARTNERSHIP_PLAYERS else None,
    )


def _self_start(table: TableView, starts: float | None) -> str | None:
    if not (wait := table.timing.self_start):
        return None
    if not starts:
        return _(
            "It starts by itself when it is full, or {time} after the third person joins.",
            time=duration(wait),
        )
    # Translators: {when} is shown by Discord as, for example, "in 2 hours".
    text = _("It starts by itself {when}, and pings everyone.", when=fmt.timestamp(starts))
    return fmt.sentences(text, None if lobby.is_full(table) else _("A full table starts at once."))


def _time(table: TableView) -> str:
    timing, length = table.timing, _length(table)
    first = timing.first_game_turn if timing.first_game_turn != timing.turn else None
    return fmt.dotted(
        fmt.pace(table.options.pace),
        _("First-timers get {time}", time=duration(first)) if first else None,
        _("The race takes about {time}", time=duration(length)) if length else None,
    )


def _length(table: TableView) -> float | None:
    """A rough guess, to the nearest five minutes or the nearest day."""
    if not (person := table.timing.usual_turn):
        return None
    players = max(MIN_PLAYERS, len(table.seats))
    computers = sum(bool(seat.level) for seat in table.seats)
    turns = 55 + 5 * players  # About what games between computers take.
    seconds = turns * (computers * COMPUTER_TURN + (players - computers) * person) / players
    return seconds if seconds > 2 * HOUR else max(1, round(seconds / (5 * MINUTE))) * 5 * MINUTE
