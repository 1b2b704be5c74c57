"""Invitations: who may be pinged and how often, and posting each one once."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial

from bot.engine.delivery.state import TableView
from bot.engine.engine import Engine
from bot.engine.limits import DAY, HOUR
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.engine.refusals import Reason, Refused
from bot.engine.table.state import Place
from bot.storage import invitations
from bot.storage.database import Database, Transaction, insert
from bot.storage.invitations import Invitation

MOST_PINGED, MOST_IGNORED = 20, 5
SERVER_GAP, PERSON_GAP = HOUR, DAY


class Invitations:
    """Keeps the Notify me lists. An invitation is saved with its people, and posted in the background."""

    post: Callable[[Invitation, Sequence[int]], Awaitable[bool]]
    """Pings these people, and is safe to repeat. False if there is nothing to join any more."""

    def __init__(self, db: Database, engine: Engine) -> None:
        self._db, self._clock = db, engine.clock
        self._schedule = engine.scheduler.add("invitation", protected=True)
        self._schedule.handler = self._send

    async def notify(self, user: int, server: int, on: bool) -> None:
        if on:
            await self._db.transact(partial(invitations.subscribe, user=user, server=server))
        else:
            await invitations.unsubscribe(self._db, user, server)

    async def invite_to_lobby(self, table: TableView, user: int) -> None:
        """Send a lobby's one invitation. A refusal doesn't use it up."""
        table.require_seat(user)
        table.require_access()
        if table.game:
            raise Refused(Reason.ALREADY_STARTED)
        place, language, now = table.place, table.options.language, self._clock.unix_time()

        def add(transaction: Transaction) -> int:
            if not (row := _add(transaction, place, language, game=table.id)):
                raise Refused(Reason.ALREADY_INVITED)
            _choose(transaction, invitations.get(transaction, row), now, without=table.users)
            return row

        self._schedule.wake(await self._db.transact(add))

    async def invite_to_cup(self, place: Place, cup: int, language: str) -> None:
        """Send a cup's one invitation, as soon as the server may have another."""
        if row := await self._db.transact(partial(_add, place=place, language=language, cup=cup)):
            self._schedule.wake(row)

    async def _send(self, row: int) -> None:
        """Post it, put it off, or give it up."""
        due = None
        try:
            invitation, people = await self._db.transact(partial(_begin, row, self._clock.unix_time()))
            if people and await self.post(invitation, people):
                now = self._clock.unix_time()
                await self._db.transact(partial(invitations.mark_posted, invitation=invitation, now=now))
                return
        except Refused as refusal:
            if refusal.reason is Reason.INVITED_LATELY:
                due = self._clock.now() + refusal.values["wait"]
        except Undelivered as error:
            if not error.obstacle.lasting:
                self._schedule.retry_later(row)
                return
        except ChannelGone:
            pass
        await self._db.update("invitations", row, due=due)


def _add(transaction: Transaction, place: Place, language: str, **to: int) -> int | None:
    """Add one that is due at once. None if the `game` or `cup` has had its invitation."""
    return insert(
        transaction, "invitations", server=place.server, channel=place.channel, language=language, due=0, **to
    )


def _begin(row: int, now: float, transaction: Transaction) -> tuple[Invitation, list[int]]:
    """The invitation as it was before this try, and whom to ping: nobody, if it is done with."""
    invitation = invitations.get(transaction, row)
    if invitation.due is None:
        return invitation, []
    if invitation.sent_at is None:
        _choose(transaction, invitation, now)
    return invitation, invitations.begin_posting(transaction, invitation, now)


def _choose(
    transaction: Transaction, invitation: Invitation, now: float, without: Collection[int] = ()
) -> None:
    if (wait := invitations.last_sent(transaction, invitation.server, now) + SERVER_GAP - now) > 0:
        raise Refused(Reason.INVITED_LATELY, wait=wait)
    rested = now - PERSON_GAP
    invitations.drop_those_ignoring(transaction, invitation.server, MOST_IGNORED, rested)
    if not invitations.choose(
        transaction, invitation, now, most=MOST_PINGED, pinged_by=rested, without=without
    ):
        raise Refused(Reason.NOBODY_TO_INVITE)
