"""Whether a roll or the finish is worth animating: only while drawing and uploads keep up."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.table.state import Place
from cogs.transport.access import require_access
from cogs.ui.services import Services

SLOW_PICTURE, CATCHING_UP = 2.0, 10.0
"""After a picture that takes so many seconds, or has to queue to be drawn, none is animated for so long."""


class Animation:
    """Keeps track of whether the bot has lately fallen behind."""

    def __init__(self, services: Services) -> None:
        self._services, self._behind_until = services, 0.0

    async def allowed(self, place: Place) -> bool:
        services = self._services
        if services.workers.drawing.backed_up:
            self._fall_behind()
        behind = services.bot.budget.backed_up or time.monotonic() < self._behind_until
        if behind or place.channel in services.messenger.text_only:
            return False
        chosen = await services.engine.servers.defaults(place.server)
        return chosen.animation and require_access(services.bot, place).attach_files

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Around the sending of a picture."""
        overdue = asyncio.get_running_loop().call_later(SLOW_PICTURE, self._fall_behind)
        try:
            yield
        finally:
            overdue.cancel()

    def _fall_behind(self) -> None:
        self._behind_until = time.monotonic() + CATCHING_UP
