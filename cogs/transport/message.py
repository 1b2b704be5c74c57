"""A message, ready for any of the ways that Discord has of sending one."""

import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.i18n import in_language, language
from bot.runtime.workers import JobQueue
from cogs.buttons import Layout, Rows

log = logging.getLogger(__name__)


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


class _Upload(discord.File):
    """Frees its bytes once it is sent. discord.py leaves them in a cycle, for the next full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass(frozen=True, slots=True)
class Message:
    """Text, controls and at most one file. It pings nobody but those named in `pings`."""

    text: str
    rows: Rows = ()
    file: File | None = None
    pings: Collection[int] = ()
    text_alone: Callable[[], str] | None = None
    """What it says instead if it has to go without its picture."""
    for_turn: bool = False
    """A private panel, which goes once its move is made."""
    lasting: bool = False
    """A private message that is worked through, such as the tutorial. Later answers don't delete it."""

    def without_file(self) -> "Message":
        if self.file and self.file.essential:
            raise NoPicture
        return replace(self, file=None, text=self.text_alone() if self.text_alone else self.text)

    async def draw(self, queue: JobQueue) -> bytes | None:
        """The bytes of its file, if it has one."""
        data = self.file.data if self.file else None
        try:
            return await queue.run(partial(in_language, language(), data)) if callable(data) else data
        except Exception as error:
            log.exception("A picture could not be drawn")
            raise NoPicture from error

    def to_send(self, data: bytes | None = None) -> dict[str, Any]:
        files = (
            [_Upload(BytesIO(data), self.file.name, description=self.file.alt)] if self.file and data else []
        )
        users = [discord.Object(user) for user in self.pings]
        pings = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        return {"content": self.text, "view": Layout(self.rows), "files": files, "allowed_mentions": pings}

    def to_edit(self, data: bytes | None = None) -> dict[str, Any]:
        fields = self.to_send(data)
        fields["attachments"] = fields.pop("files")
        return fields
