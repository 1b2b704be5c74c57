"""People joining and leaving a cup."""

from dataclasses import replace

from bot.cups.limits import MOST_ENTRANTS
from bot.cups.state import Cup, CupAnnouncement, Entrant, EntryStatus, News
from bot.engine.refusals import Reason, Refused
from bot.engine.table.seat import Person
from bot.i18n import ENGLISH


def join(cup: Cup, person: Person) -> Cup:
    """Enter a person. Someone who left or was dropped comes back with their points."""
    cup.require_open()
    number = cup.number_of(person.user)
    status = None if number is None else cup.entrants[number].status
    if status is EntryStatus.REMOVED:
        raise Refused(Reason.REMOVED_FROM_CUP)
    if status is EntryStatus.IN and not cup.game_of(person.user):
        raise Refused(Reason.ALREADY_IN_CUP)
    if not cup.rounds_to_come and not cup.game_of(person.user):
        raise Refused(Reason.LAST_ROUND)
    if status is not EntryStatus.IN and len(cup.still_in) >= MOST_ENTRANTS:
        raise Refused(Reason.CUP_FULL)
    number = number or max(cup.entrants, default=0) + 1
    return cup.with_entrant(number, Entrant(person.user, person.name, person.language))


def leave(cup: Cup, user: int) -> Cup:
    cup.require_open()
    number = cup.number_of(user)
    if number is None or cup.entrants[number].status is not EntryStatus.IN:
        raise Refused(Reason.NOT_IN_CUP)
    return _take_out(cup, number, replace(cup.entrants[number], status=EntryStatus.LEFT))


def remove(cup: Cup, by: int, user: int, *, moderator: bool) -> Cup:
    """Take someone out of the standings, for good."""
    cup.require_open()
    cup.require_organiser(by, moderator=moderator)
    number = cup.number_of(user)
    if number is None or cup.entrants[number].status is EntryStatus.REMOVED:
        raise Refused(Reason.NOT_AN_ENTRANT)
    ousted = cup.game_of(by) is not None and cup.game_of(by) == cup.game_of(user) and by != user
    cup = cup.with_entrant(number, replace(cup.entrants[number], status=EntryStatus.REMOVED, ousted=ousted))
    return cup.announcing(CupAnnouncement(News.REMOVED, (number,)))


def forget(cup: Cup, user: int) -> Cup:
    """Take a person's id and name out, and leave everyone's results as they are."""
    if cup.organiser == user:
        cup = replace(cup, organiser=None, organiser_name="")
    number = cup.number_of(user)
    if number is None:
        return cup
    status = EntryStatus.REMOVED if cup.entrants[number].status is EntryStatus.REMOVED else EntryStatus.LEFT
    return _take_out(cup, number, Entrant(None, "", ENGLISH, status))


def _take_out(cup: Cup, number: int, remains: Entrant) -> Cup:
    """Replace an entrant with what `remains`, or delete one who never had a seat."""
    if number in cup.ever_seated:
        return cup.with_entrant(number, remains)
    return replace(cup, entrants={n: entrant for n, entrant in cup.entrants.items() if n != number})
