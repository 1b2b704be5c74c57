"""Buttons and menus. All their state is in their ids, so they outlive a restart."""

from collections.abc import Iterable
from enum import StrEnum, auto

import discord
from discord import ButtonStyle, SelectOption

from bot.i18n import _
from cogs.transport.message import Item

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
    KICK_CHECK = "kick"
    ADMIT = auto()
    END_CHECK = auto()
    END = auto()
    REMATCH = auto()
    RECORD = auto()
    REPLAY = auto()
    LUCK = auto()
    REVIEW = auto()
    STATS = auto()
    LEADERBOARD = auto()
    SHARE = auto()
    FORGET = auto()
    CANCEL = auto()
    NEW = auto()
    LOG = auto()
    KICK = "remove"
    TUTORIAL = auto()
    PUZZLE = auto()
    SHARE_PUZZLE = auto()
    PAST_GAME = auto()
    NOTIFY = auto()
    INVITE = auto()
    ACCEPT = auto()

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


def custom_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def ids_on(message: discord.Message) -> list[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [control.custom_id for row in rows for control in row.children]


def todays_puzzle() -> Item:
    return button(_("Today’s puzzle"), Verb.PUZZLE, NO_GAME, emoji="🧩")


def notify_me() -> Item:
    # Translators: a button that puts its reader on the list of those whom invitations ping.
    return button(_("Notify me"), Verb.NOTIFY, NO_GAME, True, emoji="🔔")
