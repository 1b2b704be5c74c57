"""What a page of `/help` is made of."""

from typing import NamedTuple

from bot.game.pieces import Camel, Side


class Example(NamedTuple):
    """A position and a die, which a page's picture shows being played."""

    stacks: tuple[tuple[int, tuple[Camel, ...]], ...]
    tiles: tuple[tuple[int, Side], ...]
    face: Camel
    pips: int
    alt: str


class Topic(NamedTuple):
    """One page, in one language. Its `key` is the same in all, as menus that are already posted hold it."""

    key: str
    emoji: str
    title: str
    text: str
    example: Example | None = None


def paragraphs(*texts: str) -> str:
    return "\n\n".join(texts)
