"""A message, ready for any of the ways that Discord has of sending one."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.budget import REQUEST_TIME
from bot.i18n import in_language, language
from bot.runtime.workers import JobQueue

log = logging.getLogger(__name__)


SLOWEST_UPLOAD = 20_000
"""Bytes a second."""
Item = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]
Rows = Sequence[Sequence[Item]]


class NoPicture(Exception):
    """It could not be drawn, or it may be what kept a message from getting through."""


class File(NamedTuple):
    """An attachment."""

    name: str
    data: bytes | Callable[[], bytes]
    """Or how to draw it, which is pickled and done in a worker process, and only if it is really sent."""
    alt: str | None = None
    essential: bool = False
    """The message is pointless without it."""
    seconds: float = 0
    """How long it plays, if it is animated."""

    @property
    def drawn(self) -> bytes:
        assert not callable(self.data)
        return self.data


class _Upload(discord.File):
    """Frees its bytes once it is sent. discord.py leaves them in a cycle, for the next full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


class Layout(discord.ui.View):
    """Rows of controls, to be sent. Taps are routed by id, so it is stopped and discord.py never keeps it.

    It doesn't add them as items, which would point back at it and so outlive it until a garbage collection.
    """

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        row_type = discord.ComponentType.action_row.value
        rows = ([item.to_component_dict() for item in row] for row in self._rows if row)
        return [{"type": row_type, "components": row} for row in rows]


@dataclass(frozen=True, slots=True)
class Message:
    """Text, controls and at most one file. It pings nobody but those named in `pings`."""

    text: str
    rows: Rows = ()
    file: File | None = None
    pings: Collection[int] = ()
    text_alone: Callable[[], str] | None = None
    """What it says instead if it has to go without its picture."""
    is_position: bool = False
    """The position in words, which is rewritten when its reader's turn comes."""
    lasting: bool = False
    """A private message that is worked through, such as the tutorial. Later answers don't delete it."""
    silent: bool = False
    """A post that notifies nobody, not even those who hear of every message."""

    def without_file(self) -> "Message":
        if self.file and self.file.essential:
            raise NoPicture
        return replace(self, file=None, text=self.text_alone() if self.text_alone else self.text)

    async def drawn(self, queue: JobQueue) -> "Message":
        """The message with its file drawn, if that was still to do."""
        if not (self.file and callable(draw := self.file.data)):
            return self
        try:
            data = await queue.run(partial(in_language, language(), draw))
        except Exception as error:
            log.exception("A picture could not be drawn")
            raise NoPicture from error
        return replace(self, file=self.file._replace(data=data))

    @property
    def time_limit(self) -> float:
        """Seconds after which sending it is taken to hang."""
        return REQUEST_TIME + (len(self.file.drawn) / SLOWEST_UPLOAD if self.file else 0)

    def to_send(self) -> dict[str, Any]:
        file = self.file
        files = [_Upload(BytesIO(file.drawn), file.name, description=file.alt)] if file else []
        users = [discord.Object(user) for user in self.pings]
        pings = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        return {"content": self.text, "view": Layout(self.rows), "files": files, "allowed_mentions": pings}

    def to_edit(self) -> dict[str, Any]:
        fields = self.to_send()
        fields["attachments"] = fields.pop("files")
        return fields
