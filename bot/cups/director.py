"""Taking a cup as far as it can go now, and bringing its channel and its threads up to date."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.cups import rounds, weekly
from bot.cups.limits import FEWEST_ENTRANTS, GIVE_UP, LATER_RETRIES, RETRIES
from bot.cups.presenter import CupPresenter, Invite, Progress
from bot.cups.repository import CupRepository
from bot.cups.state import Cup, CupAnnouncement, CupChange, Post, Stage, Stop
from bot.cups.tables import Tables
from bot.engine.limits import HOUR
from bot.engine.obstacles import Cause, ChannelGone, Obstacle, Undelivered
from bot.engine.refusals import Reason, Refused
from bot.engine.servers import Servers
from bot.runtime.retry import Retry
from bot.scheduling.clock import SLACK
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


@dataclass
class Director:
    """Works only from what is saved, so a step that was cut short is simply taken again."""

    repository: CupRepository
    presenter: CupPresenter
    tables: Tables
    servers: Servers
    invite: Invite
    rng: Random

    async def handle(self, cup_id: int) -> None:
        """Take a cup's next step, as its deadline has come or something has changed."""
        with suppress(Refused):  # It was purged, or can't be read, or the bot is stopping.
            if not (cup := await self.repository.load(cup_id)).settled:
                try:
                    await self._step(cup)
                except ChannelGone:
                    await self.tables.close(cup := await self.repository.update(cup_id, rounds.lose_channel))
                    await self._settle(cup)
            elif weekly.holds_series(cup):
                timezone = (await self.servers.defaults(cup.place.server)).timezone or "UTC"
                date = self.repository.clock.unix_time() + SLACK
                await self.repository.update(cup_id, partial(weekly.pass_on, timezone=timezone, date=date))
            await self.repository.correct_row(cup_id)

    async def _step(self, cup: Cup) -> None:
        clock, legs = self.repository.clock, {}
        if cup.stage is Stage.SIGN_UP:
            cup = await self._update(cup, await self._due_in_sign_up(cup))
        elif cup.stage is Stage.BREAK and clock.has_come(cup.due):
            cup = await self._update(cup, partial(rounds.next_round, rng=self.rng, now=clock.now()))
        if cup.stage is Stage.ROUND:
            cup = await self._update(cup, partial(replace, obstacle=await self._seat(cup)))
            legs = await self.tables.follow(cup)
            cup = await self._update(cup, partial(rounds.end_round, now=clock.now()))
        if cup.stage is Stage.CALLED_OFF:
            await self.tables.close(cup)

        progress = Progress(legs, None if cup.due is None or cup.halted else clock.to_unix(cup.due))
        parts = (self._show(cup, progress), *(self._tell_table(cup, n, progress) for n in cup.threads))
        failures = [failure for failure in await asyncio.gather(*map(_attempt, parts)) if failure]
        if failures and not failures[0].retry_after:  # Otherwise it is only waiting its turn.
            log.warning("cup %d: not shown (%s)", cup.id, failures[0])
        if not cup.is_open and (not failures or (cup.retry and clock.now() - cup.retry.since > GIVE_UP)):
            await self._settle(cup)
        else:
            held_up = failures or (cup.is_open and cup.obstacle not in (None, Obstacle(Cause.FEW_ENTRANTS)))
            retry = _next_try(cup.retry, clock.now(), failures) if held_up else None
            await self.repository.update(cup.id, partial(replace, retry=retry))

    async def _due_in_sign_up(self, cup: Cup) -> CupChange:
        clock, date = self.repository.clock, rounds.next_date(cup)
        if date and not clock.has_come(date - clock.to_unix(0)):
            return lambda cup: cup
        if cup.plan.starts is None:
            return partial(rounds.call_off, stop=Stop.EXPIRED)
        if date and date < cup.plan.starts and clock.unix_time() < cup.plan.starts:
            return rounds.remind
        if obstacle := await self._obstacle(cup):
            return partial(rounds.hold_start, obstacle=obstacle, now=clock.now())
        return partial(rounds.next_round, rng=self.rng, now=clock.now())

    async def _obstacle(self, cup: Cup) -> Obstacle | None:
        if len(cup.still_in) < FEWEST_ENTRANTS:
            return Obstacle(Cause.FEW_ENTRANTS)
        return self.presenter.obstacle(cup) if await self.tables.have_room(cup) else Obstacle(Cause.NO_ROOM)

    async def _seat(self, cup: Cup) -> Obstacle | None:
        """Open the round's tables, and return what kept any shut. Those that did open must go on."""
        try:
            await self.tables.seat(cup)
        except Undelivered as error:
            log.warning("cup %d: a table can't open (%s)", cup.id, error)
            return error.obstacle
        except Refused as error:
            return Obstacle(Cause.NO_ROOM if error.reason is Reason.SERVER_FULL else Cause.BUG)
        return None

    async def _show(self, cup: Cup, progress: Progress) -> None:
        # Pings come first, so that the post with its buttons is at the foot of the channel.
        occasion = cup.occasion
        for announcement in cup.announcements:
            await self.presenter.announce(cup, announcement, progress)
            cup = await self.repository.update(cup.id, partial(_sent, announcement))
            if cup.occasion != occasion:
                return  # Whoever changed it has asked for another step.
        if message := await self.presenter.show(cup, progress):
            cup = await self.repository.update(cup.id, partial(_posted, message, occasion))
        if cup.to_invite and cup.stage is Stage.SIGN_UP:
            await self.invite(cup.place, cup.id, cup.plan.language)
            await self.repository.update(cup.id, partial(replace, to_invite=False))
        for stale in cup.post.stale:
            await self.presenter.delete(cup, stale)
        await self.repository.update(cup.id, lambda cup: replace(cup, post=replace(cup.post, stale=())))

    async def _tell_table(self, cup: Cup, index: int, progress: Progress) -> None:
        note = await self.presenter.tell_table(cup, index, progress)
        await self.repository.update(cup.id, lambda cup: replace(cup, notes={**cup.notes, index: note}))

    async def _settle(self, seen: Cup) -> None:
        """Drop whatever a cup that is over had left to say, unless its series was stopped meanwhile."""
        self.presenter.forget_shown(seen.id)
        await self.repository.update(
            seen.id, lambda cup: replace(cup, settled=cup.series == seen.series, announcements=(), retry=None)
        )

    async def _update(self, seen: Cup, change: CupChange) -> Cup:
        """Save a step that was worked out without the lock, unless the cup has moved on meanwhile."""
        cup = await self.repository.update(
            seen.id, lambda cup: change(cup) if cup.is_open and cup.occasion == seen.occasion else cup
        )
        if cup.stage is not seen.stage:
            log.info("cup %d: %s (round %d)", cup.id, cup.stage, len(cup.rounds))
        return cup


async def _attempt(showing: Awaitable[None]) -> Undelivered | None:
    """Return a failure to post, so that one thread's holds up no other's."""
    try:
        await showing
    except Undelivered as error:
        return error
    except (ChannelGone, Refused, StorageError):
        raise
    except Exception:
        log.exception("A cup's message failed")
        return Undelivered(Cause.BUG)
    return None


def _next_try(last: Retry | None, now: float, failures: list[Undelivered]) -> Retry:
    backoff = LATER_RETRIES if last and now - last.since > HOUR else RETRIES
    return backoff.after(last, now, asked=failures[0].retry_after if failures else None)


def _sent(announcement: CupAnnouncement, cup: Cup) -> Cup:
    left = tuple(other for other in cup.announcements if other != announcement)
    return replace(cup, announcements=left, announcements_sent=cup.announcements_sent + 1)


def _posted(message: int, occasion: str, cup: Cup) -> Cup:
    old = cup.post
    stale = (*old.stale, old.message) if old.message else old.stale
    return replace(cup, post=Post(message, occasion, old.count + 1, stale))
