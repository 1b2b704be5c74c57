"""Taking a cup as far as it can go now, and bringing its channel up to date."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.cups import rounds
from bot.cups.draw import tables_for
from bot.cups.limits import BREAK, FEWEST_ENTRANTS, SLACK
from bot.cups.presenter import CupPresenter, Progress
from bot.cups.repository import CupRepository
from bot.cups.state import Cup, CupAnnouncement, CupChange, Hindrance, Post, Shortage, Stage, Stop
from bot.cups.tables import Tables
from bot.engine.delivery.presenter import ChannelGone, Undelivered
from bot.engine.engine import Engine
from bot.engine.refusals import Reason, Refused

LOOK_EVERY = 15.0
"""Seconds between looks at the tables of a round, or at what holds up a start."""
LOOK_FOR_RECAP = 2.0
"""Seconds between looks at a table whose cup points wait for its recap."""


@dataclass
class Director:
    """Works only from what is saved, so a step that was cut short is simply taken again."""

    engine: Engine
    repository: CupRepository
    presenter: CupPresenter
    tables: Tables
    unix_time: Callable[[], float]
    rng: Random

    async def step(self, cup_id: int) -> float | None:
        """Returns the seconds until the next step is needed, or None once the cup is settled."""
        cup = await self.repository.update(cup_id, partial(rounds.rewound, now=self.engine.now()))
        if cup.settled:
            return None
        try:
            cup = await self._take_step(cup)
        except ChannelGone:
            await self.repository.update(cup_id, rounds.lose_channel)
            await self.settle(cup_id)
            return None
        if cup.settled:
            return None
        if cup.announcements:
            return LOOK_FOR_RECAP
        left = self.time_left(cup)
        if cup.stage is Stage.ROUND or cup.hindrance:
            return min(left, LOOK_EVERY) if left > 0 else LOOK_EVERY
        return left

    def time_left(self, cup: Cup) -> float:
        """Until the cup's reminder, its start, or the end of its round or break."""
        if cup.stage is Stage.SIGN_UP and cup.due is None:
            return (rounds.reminder_time(cup) or rounds.sign_up_ends(cup)) - self.unix_time()
        return 0 if cup.due is None else cup.due - self.engine.now()

    async def settle(self, cup_id: int) -> None:
        """Drop whatever a cup that is over had left to say."""
        cup = await self.repository.load(cup_id)
        if not cup.is_open:
            await self.tables.close(cup)
            self.presenter.doubt(cup_id)
            await self.repository.update(cup_id, partial(replace, settled=True, announcements=()))

    async def has_room(self, cup: Cup) -> bool:
        try:
            await self.engine.servers.require_room(cup.place.server, tables_for(len(cup.still_in)))
        except Refused:
            return False
        return True

    async def _take_step(self, cup: Cup) -> Cup:
        failure, legs = None, {}
        if cup.stage is Stage.SIGN_UP:
            cup = await self._update(cup, await self._due_in_sign_up(cup))
        elif cup.stage is Stage.BREAK and self.time_left(cup) <= SLACK:
            cup = await self._update(cup, partial(rounds.next_round, rng=self.rng, now=self.engine.now()))
        if cup.stage is Stage.ROUND:
            cup, failure = await self._seat(cup)
            legs = await self.tables.follow(cup)
            cup = await self._update(cup, partial(rounds.end_round, now=self.engine.now()))
        if cup.stage is Stage.CALLED_OFF:
            await self.tables.close(cup)
        cup = await self._show(cup, Progress(legs, None if cup.due is None else self.engine.to_unix(cup.due)))
        if failure:
            raise failure
        return cup

    async def _due_in_sign_up(self, cup: Cup) -> CupChange:
        now, reminder = self.unix_time() + SLACK, rounds.reminder_time(cup)
        if now < rounds.sign_up_ends(cup):
            return rounds.remind if reminder and now >= reminder else lambda cup: cup
        if cup.plan.starts is None:
            return partial(rounds.call_off, stop=Stop.EXPIRED)
        if hindrance := await self._hindrance(cup):
            return partial(rounds.hold_start, hindrance=hindrance, now=self.engine.now() + SLACK)
        return partial(rounds.next_round, rng=self.rng, now=self.engine.now())

    async def _hindrance(self, cup: Cup) -> Hindrance | None:
        if len(cup.still_in) < FEWEST_ENTRANTS:
            return Shortage.ENTRANTS
        return self.presenter.obstacle(cup) if await self.has_room(cup) else Shortage.ROOM

    async def _seat(self, cup: Cup) -> tuple[Cup, Exception | None]:
        """A failure is handed back, as the tables that did open must go on meanwhile."""
        hindrance: Hindrance | None = None
        failure: Exception | None = None
        try:
            await self.tables.seat(cup)
        except Undelivered as error:
            hindrance, failure = error.obstacle, error
        except Refused as error:
            hindrance, failure = Shortage.ROOM if error.reason is Reason.SERVER_FULL else None, error
        return await self._update(cup, partial(replace, hindrance=hindrance)), failure

    async def _show(self, cup: Cup, progress: Progress) -> Cup:
        # Pings come first, so that the post with its buttons is at the foot of the channel.
        occasion = cup.occasion
        for announcement in cup.announcements:
            if await self._waits_for_recap(cup, announcement):
                continue
            await self.presenter.announce(cup, announcement, progress)
            cup = await self.repository.update(cup.id, partial(_sent, announcement))
            if cup.occasion != occasion:
                return cup  # Whoever changed it has asked for another step.
        shown = cup
        if message := await self.presenter.show(cup, progress):
            cup = await self.repository.update(cup.id, partial(_posted, message, cup.occasion))
        for stale in cup.post.stale:
            await self.presenter.delete(cup, stale)
        if settled := not (shown.is_open or shown.announcements):
            self.presenter.doubt(cup.id)
        return await self.repository.update(cup.id, partial(_tidied, settled=settled))

    async def _waits_for_recap(self, cup: Cup, announcement: CupAnnouncement) -> bool:
        """A table's points go under its recap, where they are seen, unless that takes half of the break."""
        if announcement.heat is None or (cup.stage is Stage.BREAK and self.time_left(cup) <= BREAK / 2):
            return False
        return await self.tables.recap_to_come(cup.heats[announcement.heat])

    async def _update(self, seen: Cup, change: CupChange) -> Cup:
        """A step is worked out without the cup's lock, so a person who started or ended it meanwhile wins."""
        return await self.repository.update(
            seen.id, lambda cup: change(cup) if cup.is_open and cup.occasion == seen.occasion else cup
        )


def _sent(announcement: CupAnnouncement, cup: Cup) -> Cup:
    left = tuple(other for other in cup.announcements if other != announcement)
    in_channel = announcement.heat is None
    return replace(cup, announcements=left, announcements_sent=cup.announcements_sent + in_channel)


def _posted(message: int, occasion: str, cup: Cup) -> Cup:
    old = cup.post
    stale = (*old.stale, old.message) if old.message else old.stale
    return replace(cup, post=Post(message, occasion, old.count + 1, stale))


def _tidied(cup: Cup, *, settled: bool) -> Cup:
    return replace(cup, post=replace(cup.post, stale=()), settled=settled)
