"""A player's review of a finished game: each costly turn's board, to choose again before being told."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.engine.delivery.state import TableView
from bot.engine.refusals import NoGame, Reason, Refused
from bot.game.moves import Choice, as_choice
from bot.game.record import Record
from bot.game.state import View, seen_by
from bot.i18n import N_, _, number, percent
from bot.learning.accuracy import SLIGHTEST_COST, Performance, compare
from bot.wording.advice import action
from cogs.learning.position import Writer, all_that_is_known, pictured, reply_when_ready, verdict, worth_note
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.context import Context
from cogs.ui.controls import Controls, chosen
from cogs.ui.names import names_of
from cogs.ui.picture import board_picture

_TELL = "tell"


async def show(ctx: Context, place: int = 0, *pressed: str) -> None:
    """Show the review of a game in any channel. `place` counts its costly turns from 0, worst first."""
    table = await ctx.engine.table(await ctx.find_game())
    if table.place.server != ctx.server:  # After a backup is restored, a number may mean another game.
        raise NoGame(Reason.GAME_GONE)
    history, seat = await ctx.engine.history(table), table.seat_of(ctx.user)
    if seat is None:
        raise Refused(_("A review is for those who played this game."))
    [found] = await ctx.services.reviews.performances(ctx.user, [(table, seat)])
    if not found.turns:
        raise Refused(_("You made no move yourself in this game, so there is nothing to review."))
    if found.costliest:
        # A button may be from before the review was worked out again.
        place, word = min(place, len(found.costliest) - 1), pressed[-1] if pressed else None
        await reply_when_ready(ctx, partial(_costly_turn, table, history.record, found, place, word))
    else:
        praise = _("No turn of yours cost you anything to speak of. Well played!")
        stats = button(_("My stats"), Verb.STATS, NO_GAME)
        await ctx.reply(Message(fmt.lines(_accuracy(found), praise), [[stats]]))


async def show_picked(ctx: Context, game: int) -> None:
    ctx.game = game
    await show(ctx)


def _costly_turn(
    table: TableView, record: Record, found: Performance, place: int, pressed: str | None
) -> Message:
    move_number, cost = found.costliest[place]
    *earlier, (before, move, _after, _events) = list(record.steps())[:move_number]
    seat, played, names = move.seat, as_choice(move), names_of(table, before.moves_played + 1)
    view = seen_by(before, seat)
    heading = _(
        "**Costly turn {place} of {count}:** leg {leg}, your turn {turn}.",
        place=place + 1,
        count=len(found.costliest),
        leg=view.leg,
        turn=1 + sum(step.move.seat == seat and step.before.leg == view.leg for step in earlier),
    )
    controls, again = Controls(Verb.REVIEW, table.id, place), chosen(view, seat, pressed)
    if again or pressed == _TELL:
        above, below = fmt.lines(_accuracy(found), heading), _answer(view, played, again, cost)
        onward = button(_("Next costly turn"), Verb.REVIEW, table.id, place + 1, style=ButtonStyle.primary)
        stats = button(_("My stats"), Verb.STATS, NO_GAME)
        rows = [[onward, stats] if place + 1 < len(found.costliest) else [stats]]
    else:
        # All of it goes last, so that a phone shows it together with the picture and the buttons.
        above, below = "", partial(_question, fmt.lines(_accuracy(found), heading), played)
        # Translators: a button for seeing the answer without trying again.
        rows = [*map(list, controls.turn(view, seat, names, pressed)), [controls.button(_("Tell me"), _TELL)]]
    return pictured(
        view,
        names,
        board_picture(view, names, None),
        rows,
        above=lambda shown: above,
        details=partial(all_that_is_known, view, seat),
        below=below,
    )


def _accuracy(found: Performance) -> str:
    # Translators: the coins lost against the best move, on average.
    lost = _("Lost per turn: {coins} coins, on what you could know.", coins=number(found.lost_per_turn, 2))
    return fmt.lines("### " + _("Your accuracy: {percent}", percent=percent(found.accuracy)), f"-# {lost}")


def _question(heading: str, played: Choice, names: Sequence[str]) -> str:
    # Translators: {action} is a label such as "Take a Red ticket".
    ask = _("You chose “{action}”. **Can you find a better move?**", action=action(played, names))
    return fmt.lines(heading, ask)


def _answer(view: View, played: Choice, again: Choice | None, cost: float) -> Writer:
    weighed = compare(view, played, again or played)
    best, (then, now) = weighed.best, weighed.others
    if again is None or again == played:
        judgement = None
    elif again == best.choice:
        judgement = _("✅ **That’s the best move!**")
    elif weighed.cost(now) < SLIGHTEST_COST:
        judgement = _("✅ **That’s about as good as the best move.**")
    else:
        judgement = _("❌ **That would cost about {coins} coins.**", coins=number(weighed.cost(now), 1))
    return lambda names: fmt.lines(
        judgement,
        verdict(N_("Your new choice: **{action}** ({worth})"), now, names)
        if now not in (best, then)
        else None,
        verdict(N_("Best: **{action}** ({worth})"), best, names),
        verdict(N_("In the game: **{action}** ({worth})"), then, names),
        _("So that turn cost you about **{coins} coins**.", coins=number(weighed.cost(then), 1))
        if weighed.cost(then) - cost < SLIGHTEST_COST
        else _(
            "That chance was there on another turn too, so this one cost you only about **{coins} coins**.",
            coins=number(cost, 1),
        ),
        worth_note(),
    )
