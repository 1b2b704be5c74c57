"""Buttons and menus. All their state is in their ids, so they outlive a restart."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Any

import discord
from discord import ButtonStyle, SelectOption

from bot.i18n import _

Item = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]
Rows = Sequence[Sequence[Item]]

NO_GAME = 0
LONGEST_LABEL = 80
"""Discord refuses the whole message for a longer one, as a translation might be."""


class Verb(StrEnum):
    """The first part of an id: `verb:game:argument…`. Posted buttons hold these, so never rename one."""

    JOIN = auto()
    LEAVE = auto()
    START = auto()
    COMPUTER = auto()
    NO_COMPUTER = auto()
    ALLOW_ODDS = auto()
    ROLL = auto()
    TICKET = auto()
    TILE_PANEL = auto()
    TILE = auto()
    BET_PANEL = auto()
    BET_CHECK = auto()
    BET = auto()
    PARTNER_PANEL = auto()
    PARTNER = auto()
    COPY_PANEL = auto()
    COPY = auto()
    ALWAYS_BEST = auto()
    HAND = auto()
    HINT = auto()
    HELP = auto()
    MENU = auto()
    BOARD = auto()
    PACE = auto()
    PAUSE = auto()
    RESUME = auto()
    KICK = auto()
    ADMIT = auto()
    END_CHECK = auto()
    END = auto()
    REMATCH = auto()
    RECORD = auto()
    REVIEW = auto()
    STATS = auto()
    LEADERBOARD = auto()
    SHARE = auto()
    FORGET = auto()
    CANCEL = auto()
    NEW = auto()
    LOG = auto()
    REMOVE = auto()
    TUTORIAL = auto()
    PUZZLE = auto()
    SHARE_PUZZLE = auto()
    PAST_GAME = auto()
    CUP_JOIN = auto()
    CUP_LEAVE = auto()
    CUP_START = auto()
    CUP_STANDINGS = auto()
    CUP_TABLE = auto()
    CUP_END = auto()


def button(
    label: str,
    verb: Verb,
    game: int,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> Item:
    return discord.ui.Button(
        label=label[:LONGEST_LABEL],
        custom_id=custom_id(verb, game, *arguments),
        style=style,
        emoji=emoji,
        disabled=disabled,
    )


def menu(
    placeholder: str, options: Iterable[SelectOption], verb: Verb, game: int, *arguments: object
) -> Item:
    """The value picked becomes the last argument."""
    return discord.ui.Select(
        placeholder=placeholder, options=list(options), custom_id=custom_id(verb, game, *arguments)
    )


def link(label: str, url: str) -> Item:
    return discord.ui.Button(label=label, url=url)


def cancel(label: str | None = None) -> Item:
    return button(label or _("Cancel"), Verb.CANCEL, NO_GAME)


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


def custom_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def ids_on(message: discord.Message) -> list[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [control.custom_id for row in rows for control in row.children]
