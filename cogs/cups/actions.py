"""What `/camel-cup` and a cup's buttons do. A button names its cup; a command means the channel's."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import ButtonStyle

from bot import permissions
from bot.cups import entries, rounds, weekly
from bot.cups.limits import ROUND_TIME
from bot.cups.state import Cup, CupChange, EntryStatus, Plan, Series, Stage
from bot.engine.limits import Pace
from bot.engine.refusals import Reason, Refused
from bot.engine.table import seats
from bot.engine.table.state import Change
from bot.i18n import _, speaking
from cogs.cups import standings as pages
from cogs.cups.post import next_week, when_it_starts
from cogs.cups.starts import how_to_set_a_zone, start_time
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, cancel, link
from cogs.ui.channel import require_access, shared_language
from cogs.ui.context import Context
from cogs.ui.names import clean, escape, readable_name

_LOST = (Reason.NOT_SEATED, Reason.NO_SEAT_TO_TAKE, Reason.NO_GAME_HERE, Reason.GAME_OVER)
"""What a table says to someone who has no seat in a race there."""


async def new(
    ctx: Context,
    name: str | None,
    starts: str | None,
    rounds: int,
    pace: Pace | None,
    language: str | None,
    repeats: bool,
) -> None:
    place = ctx.place
    if not (_moderator(ctx) or ctx.interaction.permissions.create_events):
        raise Refused(
            _(
                "Announcing a cup takes Create Events, Manage Events or Manage Messages."
                " `/camel new` opens a single game."
            )
        )
    if not isinstance(ctx.interaction.channel, discord.TextChannel):
        raise Refused(_("A cup’s tables are threads, so announce it in an ordinary text channel."))
    _require_access(ctx)
    defaults = await ctx.engine.servers.defaults(ctx.server)
    usual, timezone = Pace(defaults.pace), defaults.timezone
    when = None if starts is None else start_time(starts, discord.utils.utcnow().timestamp(), timezone)
    if repeats and not when:
        raise Refused(_("A weekly cup needs `starts`, such as `Friday 20:00`."))
    series = Series(when, timezone or "UTC") if repeats and when else None
    with speaking(language := await shared_language(ctx, language)):
        name = clean(name or "") or _("Camel Cup")
    plan = Plan(name, rounds, pace or (usual if usual in ROUND_TIME else Pace.LIVE), language, when)
    await ctx.services.cups.announce(place, plan, ctx.person, ctx.interaction.id, series)
    await ctx.reply(
        fmt.sentences(
            _("The sign-up is open."),
            when_it_starts(when) if when else _("Press **Start** when everyone is in."),
            _("To play yourself, press **Join**."),
            _("It repeats every week, until `/camel-cup end` stops it.") if series else None,
            *(
                (_("Without a time zone, it ignores daylight saving."), how_to_set_a_zone())
                if series and not timezone
                else ()
            ),
        )
    )


async def join(ctx: Context, cup_id: int | None = None) -> None:
    cup = await _update(ctx, cup_id, partial(entries.join, person=ctx.person))
    if game := cup.game_of(ctx.user):
        await _change_table(ctx, game, partial(seats.reseat, user=ctx.user))
    await ctx.reply(_whereabouts(cup, ctx.user))


async def leave(ctx: Context, cup_id: int | None = None) -> None:
    cup = await _update(ctx, cup_id, partial(entries.leave, user=ctx.user))
    if game := cup.game_of(ctx.user):
        await _change_table(ctx, game, partial(seats.leave, user=ctx.user))
    await ctx.reply(
        fmt.sentences(
            _("You have left the cup."),
            _("A stand-in plays your seat.") if game else None,
            _("`/camel-cup join` brings you back.") if game or cup.rounds_to_come else None,
        )
    )


async def start(ctx: Context, cup_id: int | None = None) -> None:
    cup = await _find(ctx, cup_id)
    rounds.require_ready(cup, ctx.user, moderator=_moderator(ctx))
    _require_access(ctx)
    await ctx.services.cups.start(cup, ctx.user, moderator=_moderator(ctx))
    await ctx.confirm(_("The cup has started, and runs by itself from here."))


async def standings(ctx: Context, cup_id: int | None = None, page: int | None = None) -> None:
    await ctx.reply(pages.page(await _find(ctx, cup_id), ctx.user, page))


async def my_table(ctx: Context, cup_id: int) -> None:
    cup = await _find(ctx, cup_id)
    cup.require_open()
    await ctx.reply(_whereabouts(cup, ctx.user))


async def remove(ctx: Context, who: discord.abc.User) -> None:
    cup = await _update(
        ctx, None, partial(entries.remove, by=ctx.user, user=who.id, moderator=_moderator(ctx))
    )
    await ctx.reply(
        fmt.sentences(
            _(
                "{name} is out of the cup and its standings, and can’t join it again.",
                name=escape(readable_name(who)),
            ),
            _("A stand-in plays their seat.") if cup.game_of(who.id) else None,
        )
    )


async def end_check(ctx: Context) -> None:
    cup = await _find(ctx, None)
    repeats = weekly.holds_series(cup)
    if not repeats:
        cup.require_open()
    cup.require_organiser(ctx.user, moderator=_moderator(ctx))
    question = _(
        "**End this cup for everyone?** Any races in it stop, and it has no champion. It can’t be undone."
    )
    confirm = button(_("End the cup"), Verb.CUP_END, NO_GAME, cup.id, style=ButtonStyle.danger)
    skip = button(_("End only this week’s"), Verb.CUP_END, NO_GAME, cup.id, "week")
    stop = button(_("Stop repeating"), Verb.CUP_END, NO_GAME, cup.id, "series")
    if not repeats:
        await ctx.reply(Message(question, [[confirm, cancel()]]))
    elif cup.is_open:
        more = _("That also stops the weekly cup. **Stop repeating** lets this one be played as the last.")
        await ctx.reply(Message(fmt.lines(question, more), [[confirm, skip], [stop, cancel()]]))
    else:
        await ctx.reply(Message(fmt.lines(_("**Stop the weekly cup?**"), next_week(cup)), [[stop, cancel()]]))


async def end(ctx: Context, cup_id: int, only: Literal["week", "series"] | None = None) -> None:
    if only == "series":  # Of the channel's newest cup, as the next may have opened since the question.
        await _update(ctx, None, partial(weekly.stop, user=ctx.user, moderator=_moderator(ctx)))
        await ctx.reply(_("The cup no longer repeats."))
        return
    change = partial(rounds.end, user=ctx.user, moderator=_moderator(ctx), keep_series=only == "week")
    cup = await _update(ctx, cup_id, change)
    await ctx.reply(fmt.lines(_("The cup is ended."), next_week(cup)))


async def redirect(ctx: Context, refusal: Refused) -> bool:
    """Answer someone who is lost in a cup's thread with the way to their own table, or into the cup."""
    here, cups = ctx.interaction.channel, ctx.services.cups
    if refusal.reason not in _LOST or not isinstance(here, discord.Thread):
        return False
    if not (cup_id := await cups.open_in(here.parent_id)):
        return False
    cup = await cups.cup(cup_id)
    at_its_table = not ctx.game or any(heat.game == ctx.game for heats in cup.rounds for heat in heats)
    if here.id not in cup.threads.values() or not at_its_table:
        return False
    if refusal.reason is Reason.NO_SEAT_TO_TAKE and cup.game_of(ctx.user) == ctx.game:
        await join(ctx, cup.id)  # The seat is theirs, and they take it back by entering the cup again.
    else:
        await ctx.reply(_whereabouts(cup, ctx.user))
    return True


ROUTES: dict[str, Callable[..., Awaitable[None]]] = {
    Verb.CUP_JOIN: join,
    Verb.CUP_LEAVE: leave,
    Verb.CUP_START: start,
    Verb.CUP_STANDINGS: standings,
    Verb.CUP_TABLE: my_table,
    Verb.CUP_END: end,
}


async def _find(ctx: Context, cup_id: int | None) -> Cup:
    """The cup with this id, or else the last in this channel or in this thread's parent."""
    cups, here = ctx.services.cups, ctx.interaction.channel
    channel = here.parent_id if isinstance(here, discord.Thread) else ctx.place.channel
    if not (cup_id := cup_id or await cups.last_in(channel)):
        raise Refused(Reason.NO_CUP)
    cup = await cups.cup(cup_id)
    if cup.place.channel != channel:  # After a backup is restored, a number may be another channel's.
        raise Refused(Reason.CUP_GONE)
    tapped = ctx.interaction.message
    is_post = tapped and ctx.in_public and ctx.place == cup.place and tapped.content.startswith(pages.HEADING)
    if tapped and is_post and tapped.id < (cup.post.message or 0):
        ctx.remove_tapped()  # A crash, or a long outage, can leave an old post behind.
    return cup


async def _update(ctx: Context, cup_id: int | None, change: CupChange) -> Cup:
    cup = await _find(ctx, cup_id)
    return await ctx.services.cups.update(cup.id, change)


async def _change_table(ctx: Context, game: int, change: Change) -> None:
    with suppress(Refused):  # The game has just ended, or the seat is already as asked.
        ctx.show(await ctx.engine.save(game, change))


def _whereabouts(cup: Cup, user: int) -> Message:
    number, heat = cup.number_of(user), cup.heat_of(user)
    if number is None or cup.entrants[number].status is not EntryStatus.IN:
        removed = number is not None and cup.entrants[number].status is EntryStatus.REMOVED
        late = Reason.NOT_IN_CUP if cup.rounds_to_come or cup.game_of(user) else Reason.LAST_ROUND
        raise Refused(Reason.REMOVED_FROM_CUP if removed else late)
    if cup.stage is Stage.SIGN_UP:
        return Message(
            fmt.sentences(
                _("You’re in! You will be called to your table when the cup starts."),
                when_it_starts(cup.plan.starts) if cup.plan.starts and not cup.obstacle else None,
            )
        )
    if heat is not None and cup.heats[heat].unseated:
        return Message(_("Your table is being seated. You will be called to it in a moment."))
    if heat is not None and cup.game_of(user):
        thread = cup.thread(heat)
        text = _("You are at table {number}: {thread}", number=heat + 1, thread=f"<#{thread.channel}>")
        return Message(text, [[link(_("Go to my table"), fmt.link_to(thread))]])
    if not cup.rounds_to_come:
        return Message(_("Your last race is over. The podium follows when every table has finished."))
    return Message(
        _("You play in round {round}, and will be called to your table.", round=len(cup.rounds) + 1)
    )


def _moderator(ctx: Context) -> bool:
    return ctx.moderator or ctx.interaction.permissions.manage_events


def _require_access(ctx: Context) -> None:
    require_access(ctx, (*permissions.to_post(None), *permissions.FOR_THREADS))
