"""A cup's course: the start, each round with its results, the breaks and the end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from bot.cups import draw
from bot.cups.limits import (
    BREAK,
    FEWEST_ENTRANTS,
    FURTHEST_START,
    GRACE,
    PINGS_PER_MESSAGE,
    REMINDER,
    ROUND_TIME,
)
from bot.cups.standings import points, standings
from bot.cups.state import Cup, CupAnnouncement, EntryStatus, Heat, News, RoundScore, Stage, Stop
from bot.engine.delivery.state import TableView
from bot.engine.obstacles import Obstacle
from bot.engine.refusals import Reason, Refused
from bot.engine.table.seat import Presence, Seat
from bot.engine.table.state import Phase, Table
from bot.scheduling.clock import SLACK


def next_date(cup: Cup) -> float | None:
    """The Unix time of a sign-up's reminder, start or expiry. At short notice the reminder is halfway."""
    starts = cup.plan.starts
    if cup.stage is not Stage.SIGN_UP or cup.due is not None:
        return None
    if starts is None:
        return cup.announced_at + FURTHEST_START
    return starts if cup.reminded else starts - min(REMINDER, (starts - cup.announced_at) / 2)


def remind(cup: Cup) -> Cup:
    return replace(cup, reminded=True).announcing(*_pinging(News.STARTING_SOON, cup.still_in))


def start(cup: Cup, user: int, rng: Random, now: float, *, moderator: bool) -> Cup:
    require_ready(cup, user, moderator=moderator)
    return next_round(cup, rng, now)


def require_ready(cup: Cup, user: int, *, moderator: bool) -> None:
    cup.require_open()
    cup.require_organiser(user, moderator=moderator)
    if cup.stage is not Stage.SIGN_UP:
        raise Refused(Reason.CUP_STARTED)
    if len(cup.still_in) < FEWEST_ENTRANTS:
        raise Refused(Reason.TOO_FEW_ENTRANTS)


def hold_start(cup: Cup, obstacle: Obstacle, now: float) -> Cup:
    """Give a cup that can't start a while longer, and then call it off."""
    cup = replace(cup, obstacle=obstacle)
    if cup.due is None:
        return replace(cup, due=now + GRACE, announcements=(CupAnnouncement(News.HELD_UP),))
    return call_off(cup, Stop.HELD_UP) if now + SLACK >= cup.due else cup


def next_round(cup: Cup, rng: Random, now: float) -> Cup:
    people = cup.still_in
    if len(people) < FEWEST_ENTRANTS:
        return _finish(cup, Stop.TOO_FEW)
    rng.shuffle(people)
    if not cup.rounds:
        tables = draw.in_order(people)
    elif cup.rounds_to_come == 1:
        places = {line.entrant: line.place for line in standings(cup)}
        tables = draw.in_order(sorted(people, key=places.__getitem__))
    else:
        tables = draw.apart(people, (heat.entrants for heats in cup.rounds for heat in heats), rng)
    heats = tuple(Heat(tuple(table)) for table in tables)
    removals = tuple(each for each in cup.announcements if each.news is News.REMOVED)
    cup = replace(cup, stage=Stage.ROUND, rounds=(*cup.rounds, heats), obstacle=None, announcements=removals)
    return _timed_from(cup, now)


def seat(cup: Cup, index: int, table: TableView, now: float) -> Cup:
    """The round's time starts again with each table, so that a delay in seating is not the players'."""
    cup = cup.with_heat(index, Heat(tuple(number for number, _ in _seating(cup, index, table)), table.id))
    return _timed_from(cup, now) if cup.is_open else cup


def keep_time(cup: Cup, now: float, unsaved: Iterable[tuple[float, float]], *, halted: bool) -> Cup:
    """Give a round back the time in which no move could be made or saved. Once it is up, `due` is None."""
    if cup.due is None or (cup.halted and halted):
        return cup
    spans = [(cup.timed_from, now)] if cup.halted else unsaved
    lost = sum(max(0, min(end, now) - max(start, cup.timed_from)) for start, end in spans)
    if lost or halted != cup.halted:
        cup = replace(cup, due=cup.due + lost, timed_from=now, halted=halted)
    return replace(cup, due=None) if cup.due and cup.due <= now + SLACK and not halted else cup


def is_void(table: Table) -> bool:
    """Whether a race that is over stopped in its first leg, or nobody played it."""
    stopped_early = table.phase is Phase.ENDED and table.view().leg == 1
    return stopped_early or not any(player.moved for player in table.seats)


def score(cup: Cup, index: int, table: TableView) -> Cup:
    """Count a table that is over, for those who played it. One that was ended early counts as it stood."""
    coins, scores = table.view().coins, {}
    for number, place in _seating(cup, index, table):
        player, entrant = table.seats[place], cup.entrants[number]
        removed = player.presence is Presence.REMOVED or entrant.status is EntryStatus.REMOVED
        if player.counts and not (player.carried or removed or is_void(table)):
            scores[number] = RoundScore(points(coins)[place], coins[place])
        elif _absent(player) and table.phase is Phase.FINISHED and entrant.status is EntryStatus.IN:
            cup = cup.with_entrant(number, replace(entrant, status=EntryStatus.DROPPED))
    return cup.with_heat(index, replace(cup.heats[index], game=table.id, scores=scores))


def void(cup: Cup, index: int) -> Cup:
    """Score nothing for a table that never opened, or whose game is lost."""
    return cup.with_heat(index, replace(cup.heats[index], scores={}))


def end_round(cup: Cup, now: float) -> Cup:
    """End the round if every table has. One in which no table opened doesn't count, and ends the cup."""
    if any(heat.scores is None for heat in cup.heats):
        return cup
    if not any(heat.game for heat in cup.heats):
        return _finish(replace(cup, rounds=cup.rounds[:-1]), Stop.HELD_UP if cup.obstacle else Stop.TOO_FEW)
    if not cup.rounds_to_come:
        return _finish(cup, None)
    dropped = [
        n for heat in cup.heats for n in heat.entrants if cup.entrants[n].status is EntryStatus.DROPPED
    ]
    # Fewer at once, as those who aren't pinged are named too.
    cup = cup.announcing(*_pinging(News.DROPPED, dropped, PINGS_PER_MESSAGE // 3))
    return replace(cup, stage=Stage.BREAK, due=now + BREAK, obstacle=None, halted=False)


def end(cup: Cup, user: int, *, moderator: bool, keep_series: bool = False) -> Cup:
    cup.require_open()
    cup.require_organiser(user, moderator=moderator)
    return call_off(cup if keep_series else replace(cup, series=None), Stop.ASKED)


def lose_channel(cup: Cup) -> Cup:
    cup = replace(cup, series=None)
    return call_off(cup, Stop.CHANNEL_GONE) if cup.is_open else cup


def call_off(cup: Cup, stop: Stop) -> Cup:
    return replace(cup, stage=Stage.CALLED_OFF, stop=stop, due=None, announcements=())


def _finish(cup: Cup, stop: Stop | None) -> Cup:
    if not any(line.played for line in standings(cup)):
        return call_off(cup, stop or Stop.VOID)
    return replace(cup, stage=Stage.FINISHED, stop=stop, due=None)


def _timed_from(cup: Cup, now: float) -> Cup:
    return replace(cup, due=now + ROUND_TIME[cup.plan.pace], timed_from=now)


def _seating(cup: Cup, index: int, table: Table) -> Iterator[tuple[int, int]]:
    """Each entrant at a table, with their seat. The forgotten are known only by their order."""
    drawn = cup.heats[index].entrants
    forgotten = (number for number in drawn if cup.entrants[number].user is None)
    for place, player in enumerate(table.seats):
        number = cup.number_of(player.user)
        if number := number if number in drawn else next(forgotten, None):
            yield number, place


def _absent(player: Seat) -> bool:
    """Whether a player never moved, and missed a turn or left. A turn that never came is not missed."""
    return not player.moved and (player.misses > 0 or not player.playing)


def _pinging(news: News, entrants: Sequence[int], each: int = PINGS_PER_MESSAGE) -> Iterator[CupAnnouncement]:
    for first in range(0, len(entrants), each):
        yield CupAnnouncement(news, tuple(entrants[first : first + each]))
