"""What is said to spectators about their picks, and about them on a receipt and the result."""

from collections.abc import Sequence

from bot.crowd import Verdict
from bot.i18n import _, ngettext, signed
from bot.storage.picks import Pick, Tipster
from cogs.messages import words

NAMED = 5


def picked(pick: Pick) -> str:
    return words.lines(
        _("🔮 You picked {camel} to win leg {leg}.", camel=words.camel(pick.camel), leg=pick.leg),
        _worth(pick),
        "-# "
        + _("You are watching, so it is free and changes nothing. The leg’s receipt says who was right."),
    )


def already_picked(pick: Pick) -> str:
    return words.lines(
        _(
            "🔮 You have already picked {camel} for leg {leg}. You get a new pick in the next leg.",
            camel=words.camel(pick.camel),
            leg=pick.leg,
        ),
        _worth(pick),
    )


def too_late() -> str:
    return _("🔮 That leg is over. Pick the next leg’s winner on its board, at the foot of the channel.")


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
        names=words.some_of(named, len(crowd.right)),
    )


def on_result(crowd: Verdict, names: Sequence[str]) -> str | None:
    if not crowd.right:
        return _nobody_right(crowd)
    best = _best(crowd)
    who, points = words.some_of([f"**{name}**" for name in names], len(best)), words.points(best[0].points)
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
