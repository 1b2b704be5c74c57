"""Cups in and out of the database."""

import json
from dataclasses import replace
from functools import partial

from pydantic import TypeAdapter

from bot.cups import rounds, weekly
from bot.cups.standings import champions
from bot.cups.state import Cup, Stop
from bot.engine.refusals import Reason
from bot.engine.snapshots import Json
from bot.engine.store import Store
from bot.storage import cups
from bot.storage.database import Transaction, update
from bot.storage.snapshots import Stored

VERSION = 1

_CUP = TypeAdapter(Cup)


class CupRepository(Store[Cup]):
    """Loads and saves cups."""

    kind, first_phase, deadlines = "cup", "open", ("due", "due_date")
    taken, gone, damaged = Reason.CUP_HERE, Reason.CUP_GONE, Reason.CUP_DAMAGED

    def next_due(self, item: Cup) -> float | None:
        moments = None if item.halted else item.due, item.retry.at if item.retry else None
        return min((moment for moment in moments if moment is not None), default=None)

    async def _read(self, row: int, stored: Stored) -> Cup:
        if stored.version == VERSION:
            return _CUP.validate_json(stored.snapshot)
        if stored.version:
            raise ValueError(stored.version)
        return _CUP.validate_python(_from_version_0(json.loads(stored.snapshot)))

    def _write(self, before: Cup | None, item: Cup, now: float, date: float, transaction: Transaction) -> Cup:
        update(
            transaction,
            "cups",
            item.id,
            phase="open" if item.is_open else "settled" if item.settled else "over",
            due=self.next_due(item),
            due_date=rounds.next_date(item) or weekly.next_sign_up(item),
            saved_at=now,
            version=VERSION,
            snapshot=_CUP.dump_json(item, by_alias=True).decode(),
        )
        cups.set_appearances(transaction, item.id, _appearances(before) if before else {}, _appearances(item))
        if before and weekly.holds_series(before) and item.series and item.series.passed_on:
            # In the same transaction, so that no kill can lose a week or double one.
            self._add(item.place, partial(weekly.successor, item, now=now, date=date), now, date, transaction)
        return item

    async def _restored(self, item: Cup) -> Cup:
        if await cups.last_in(self._db, item.place.channel) == item.id:
            return item
        item = replace(item, series=None)
        return rounds.call_off(item, Stop.ASKED) if item.is_open else item


def _appearances(cup: Cup) -> dict[int, bool]:
    """Each person in the snapshot, and whether they won."""
    winners = {cup.entrants[number].user for number in champions(cup)}
    return {user: user in winners for user in cup.users}


def _from_version_0(old: Json) -> Json:
    """A round's points were announcements then, which were posted when its last table had finished."""
    untold = [each["heat"] for each in old["announcements"] if each["news"] == "round over"]
    notes = {
        index: {"thread": old["threads"][str(index)], "round": number}
        for number, heats in enumerate(old["rounds"], 1)
        for index, heat in enumerate(heats)
        if heat["game"] and (number < len(old["rounds"]) or (old["stage"] != "round" and index not in untold))
    }
    held_up = old["hindrance"]
    old["obstacle"] = {"cause": held_up} if isinstance(held_up, str) else held_up
    return old | {"notes": notes, "announcements": [a for a in old["announcements"] if a["heat"] is None]}
