"""A cup's course: the start, each round with its results, the breaks and the end."""

from collections.abc import Iterator, Sequence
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
    SLACK,
)
from bot.cups.refusals import CupReason, CupRefused
from bot.cups.standings import points, standings
from bot.cups.state import Cup, CupAnnouncement, EntryStatus, Heat, Hindrance, News, RoundScore, Stage, Stop
from bot.engine.table.seat import Seat
from bot.engine.table.state import Phase, TableView


def reminder_time(cup: Cup) -> float | None:
    """In Unix time. A cup that is announced at short notice has its reminder halfway there."""
    starts = cup.plan.starts
    return None if starts is None or cup.reminded else starts - min(REMINDER, (starts - cup.announced_at) / 2)


def sign_up_ends(cup: Cup) -> float:
    """In Unix time."""
    return cup.plan.starts or cup.announced_at + FURTHEST_START


def remind(cup: Cup) -> Cup:
    return replace(cup, reminded=True).announcing(*_pinging(News.STARTING_SOON, cup.still_in))


def start(cup: Cup, user: int, rng: Random, now: float, *, moderator: bool) -> Cup:
    require_ready(cup, user, moderator=moderator)
    return next_round(cup, rng, now)


def require_ready(cup: Cup, user: int, *, moderator: bool) -> None:
    cup.require_organiser(user, moderator=moderator)
    if cup.stage is not Stage.SIGN_UP:
        raise CupRefused(CupReason.ALREADY_STARTED)
    if len(cup.still_in) < FEWEST_ENTRANTS:
        raise CupRefused(CupReason.TOO_FEW)


def hold_start(cup: Cup, hindrance: Hindrance, now: float) -> Cup:
    """The time to start has come, and the cup can't. It waits a while, and is then called off."""
    cup = replace(cup, hindrance=hindrance)
    if cup.due is None:
        return replace(cup, due=now + GRACE, announcements=(CupAnnouncement(News.HELD_UP),))
    return call_off(cup, Stop.HELD_UP) if now >= cup.due else cup


def rewound(cup: Cup, now: float) -> Cup:
    """A crash sets the engine's clock back to the last game that was saved, which may be long ago."""
    longest = {Stage.SIGN_UP: GRACE, Stage.BREAK: BREAK}.get(cup.stage, ROUND_TIME[cup.plan.pace])
    return replace(cup, due=now + longest) if cup.due and cup.due > now + longest + SLACK else cup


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
    rounds, due = (*cup.rounds, heats), now + ROUND_TIME[cup.plan.pace]
    return replace(cup, stage=Stage.ROUND, rounds=rounds, due=due, hindrance=None, announcements=())


def seat(cup: Cup, index: int, table: TableView, now: float) -> Cup:
    """The round's time starts again with each table, so that a delay in seating is not the players'."""
    seated = {cup.number_of(player.user) for player in table.seats}  # Some may have left since the draw.
    entrants = tuple(number for number in cup.heats[index].entrants if number in seated)
    cup = cup.with_heat(index, Heat(entrants, table.id))
    return replace(cup, due=now + ROUND_TIME[cup.plan.pace])


def score(cup: Cup, index: int, table: TableView) -> Cup:
    """Count a table that is over. One that was ended early counts as it stood."""
    coins, scores = table.view().coins, {}
    for player, earned, held in zip(table.seats, points(coins), coins, strict=True):
        number = cup.number_of(player.user)
        if number not in cup.heats[index].entrants or number is None:
            continue
        if not _absent(player):
            scores[number] = RoundScore(earned, held)
        elif table.phase is Phase.FINISHED and cup.entrants[number].status is EntryStatus.IN:
            cup = cup.with_entrant(number, replace(cup.entrants[number], status=EntryStatus.DROPPED))
    return cup.with_heat(index, replace(cup.heats[index], game=table.id, scores=scores))


def tie(cup: Cup, index: int) -> Cup:
    """For a table that could not be played, or whose game is lost."""
    heat, [share, _] = cup.heats[index], points((0, 0))
    scores = {number: RoundScore(share, 0) for number in cup.still_in if number in heat.entrants}
    return cup.with_heat(index, replace(heat, scores=scores))


def end_round(cup: Cup, now: float) -> Cup:
    """Unless a table is still playing. A round in which no table opened doesn't count, and ends the cup."""
    if any(heat.scores is None for heat in cup.heats):
        return cup
    played = [index for index, heat in enumerate(cup.heats) if heat.game]
    if not played:
        return _finish(replace(cup, rounds=cup.rounds[:-1]), Stop.HELD_UP if cup.hindrance else Stop.TOO_FEW)
    cup = cup.announcing(*(CupAnnouncement(News.ROUND_OVER, heat=index) for index in played))
    if not cup.rounds_to_come:
        return _finish(cup, None)
    dropped = [
        n for heat in cup.heats for n in heat.entrants if cup.entrants[n].status is EntryStatus.DROPPED
    ]
    cup = cup.announcing(*_pinging(News.DROPPED, dropped))
    return replace(cup, stage=Stage.BREAK, due=now + BREAK, hindrance=None)


def end(cup: Cup, user: int, *, moderator: bool) -> Cup:
    cup.require_organiser(user, moderator=moderator)
    return call_off(cup, Stop.ASKED)


def lose_channel(cup: Cup) -> Cup:
    return call_off(cup, Stop.CHANNEL_GONE) if cup.is_open else cup


def call_off(cup: Cup, stop: Stop) -> Cup:
    return replace(cup, stage=Stage.CALLED_OFF, stop=stop, due=None, announcements=())


def _finish(cup: Cup, stop: Stop | None) -> Cup:
    if not any(line.played for line in standings(cup)):
        return call_off(cup, stop or Stop.TOO_FEW)
    return replace(cup, stage=Stage.FINISHED, stop=stop, due=None)


def _absent(player: Seat) -> bool:
    """Not someone whose turn never came, as when the table was blocked."""
    return not player.moved and (player.misses > 0 or not player.playing)


def _pinging(news: News, entrants: Sequence[int]) -> Iterator[CupAnnouncement]:
    for first in range(0, len(entrants), PINGS_PER_MESSAGE):
        yield CupAnnouncement(news, tuple(entrants[first : first + PINGS_PER_MESSAGE]))
