"""What a spectator's tap on a colour does."""

from collections.abc import Sequence

from bot.crowd import Verdict
from bot.engine.refusals import Reason
from bot.game.pieces import Camel
from bot.i18n import _, ngettext, signed
from bot.storage.picks import Pick, Tipster
from cogs.ui import fmt
from cogs.ui.context import Context

NAMED = 5


async def pick(ctx: Context, turn: int | None, camel: Camel) -> None:
    table = await ctx.look()
    table.require_not_removed(ctx.user)
    if not table.options.hosted:  # Someone who is racing at the next table has mistaken this for it.
        for own in await ctx.engine.people.open_tables(ctx.user):
            if own.place.parent == table.place.parent:
                own.require_hosted(Reason.NOT_SEATED)
    made, new = await ctx.services.crowd.pick(table.id, ctx.person, camel, turn)
    await ctx.reply(_picked(made) if new else _already_picked(made))


def _picked(pick: Pick) -> str:
    return fmt.lines(
        _("🔮 You picked {camel} to win leg {leg}.", camel=fmt.camel(pick.camel), leg=pick.leg),
        _worth(pick),
        "-# "
        + _("You are watching, so it is free and changes nothing. The leg’s receipt says who was right."),
    )


def _already_picked(pick: Pick) -> str:
    return fmt.lines(
        _(
            "🔮 You have already picked {camel} for leg {leg}. You get a new pick in the next leg.",
            camel=fmt.camel(pick.camel),
            leg=pick.leg,
        ),
        _worth(pick),
    )


def right_in_leg(crowd: Verdict) -> Sequence[Tipster]:
    """Those whom a receipt names."""
    return crowd.right[:NAMED]


def best_in_race(crowd: Verdict) -> Sequence[Tipster]:
    """Those whom the result names."""
    return _best(crowd)[:NAMED]


def on_receipt(crowd: Verdict, names: Sequence[str]) -> str | None:
    if not crowd.right:
        return _nobody_right(crowd)
    named = [f"**{name}** {signed(row.points)}" for name, row in zip(names, right_in_leg(crowd), strict=True)]
    # Translators: how many spectators picked the leg's winner, of all who picked, and then who.
    return _(
        "🔮 Right in the crowd ({right} of {picks}): {names}",
        right=len(crowd.right),
        picks=crowd.picks,
        names=fmt.some_of(named, len(crowd.right)),
    )


def on_result(crowd: Verdict, names: Sequence[str]) -> str | None:
    if not crowd.right:
        return _nobody_right(crowd)
    best = _best(crowd)
    who, points = fmt.some_of([f"**{name}**" for name in names], len(best)), fmt.points(best[0].points)
    if len(best) == 1:
        # Translators: a tipster is a spectator who picks the winners of legs.
        return _("🔮 Best tipster: {name}, with {points}.", name=who, points=points)
    return _("🔮 Best tipsters: {names}, with {points} each.", names=who, points=points)


def _worth(pick: Pick) -> str:
    return ngettext(
        "If it does, you score **{count} point**: one for each roll that was still to come.",
        "If it does, you score **{count} points**: one for each roll that was still to come.",
        pick.points,
    )


def _best(crowd: Verdict) -> list[Tipster]:
    return [row for row in crowd.right if row.points == crowd.right[0].points]


def _nobody_right(crowd: Verdict) -> str | None:
    if not crowd.picks:
        return None
    return ngettext(
        "🔮 The crowd made {count} pick, and it was wrong.",
        "🔮 The crowd made {count} picks, and all were wrong.",
        crowd.picks,
    )
