"""A cup's refusals in words: the cause, and the way out."""

from bot.cups.limits import FEWEST_ENTRANTS, MOST_ENTRANTS
from bot.cups.refusals import CupReason
from bot.cups.state import Hindrance, Shortage
from bot.engine.limits import TABLES_PER_SERVER
from bot.i18n import N_, _
from cogs.messages import refusals

_REASONS = {
    CupReason.NO_CUP: N_("There is no cup in this channel. `/camel-cup new` announces one."),
    CupReason.GONE: N_("That cup is no longer available. `/camel-cup new` announces another."),
    CupReason.OVER: N_("That cup is over. `/camel-cup new` announces another."),
    CupReason.CUP_HERE: N_(
        "This channel already has a cup. `/camel-cup end` ends it, or announce yours in another channel."
    ),
    CupReason.FULL: N_("This cup is full at {most_people} people. You can join if somebody leaves."),
    CupReason.ALREADY_IN: N_("You are already in this cup."),
    CupReason.NOT_IN: N_("You aren’t in this cup. `/camel-cup join` enters you."),
    CupReason.REMOVED: N_("You were removed from this cup, and can’t join it again."),
    CupReason.LAST_ROUND: N_("The last round has begun, so it is too late to join. You can watch any table."),
    CupReason.NOT_ORGANISER: N_("Only the cup’s organiser or a moderator can do that."),
    CupReason.ALREADY_STARTED: N_("The cup has already started. Each round begins by itself."),
    CupReason.TOO_FEW: N_("A cup needs at least {fewest_people} people."),
    CupReason.NO_ROOM: N_(
        "The cup’s tables would take this server past its limit of {most_games} games."
        " `/camel end` frees one."
    ),
    CupReason.NOT_AN_ENTRANT: N_("That person isn’t in this cup. `/camel-cup standings` lists who is."),
}
_SHORTAGES = {Shortage.ENTRANTS: CupReason.TOO_FEW, Shortage.ROOM: CupReason.NO_ROOM}


def refusal(reason: CupReason) -> str:
    return _(
        _REASONS[reason],
        most_people=MOST_ENTRANTS,
        fewest_people=FEWEST_ENTRANTS,
        most_games=TABLES_PER_SERVER,
    )


def hindrance(found: Hindrance) -> str:
    return refusal(_SHORTAGES[found]) if isinstance(found, Shortage) else refusals.obstacle(found)
