"""Keeping one person's flood of presses from slowing anyone else."""

import asyncio
import time
from collections.abc import MutableMapping
from contextlib import AbstractContextManager

from bot.engine.refusals import Refused
from bot.i18n import _
from bot.runtime.locks import Tally
from bot.runtime.memory import expiring

BURST = 60
"""Commands and taps that one person may make in a row. One comes back each second, and all with a move."""
AT_ONCE = 4
SPECTATORS_AT_ONCE = 16
"""Picks in hand at one time. A move that comes right behind a crowd waits for these, and not for all."""
DOUBLE_TAP = 1.0
"""Seconds after a move in which a refused tap is taken for a slip of the finger."""


class Throttle:
    """Counts each person's presses, and remembers who has only just moved."""

    def __init__(self) -> None:
        self.spectators = asyncio.Semaphore(SPECTATORS_AT_ONCE)
        self._in_hand = Tally()
        self._rested_at: MutableMapping[int, float] = expiring(BURST)
        """Each press puts this a second later."""
        self._movers: MutableMapping[int, int] = expiring(DOUBLE_TAP)

    def admit(self, user: int) -> AbstractContextManager[None]:
        now = time.monotonic()
        rested_at = max(now, self._rested_at.get(user, now)) + 1
        if rested_at - now > BURST or self._in_hand[user] >= AT_ONCE:
            raise Refused(_("That’s a lot of presses. Wait a few seconds, then try again."))
        self._rested_at[user] = rested_at
        return self._in_hand.counting(user)

    def moved(self, user: int, game: int) -> None:
        """Turn order already limits moves, so someone who makes one is playing, not flooding."""
        self._rested_at.pop(user, None)
        self._movers[user] = game

    def just_moved(self, user: int, game: int) -> bool:
        return self._movers.get(user) == game
