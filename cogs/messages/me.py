"""A person's own games and settings."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.limits import WORDS_CLOCK
from bot.engine.table.state import TableView
from bot.i18n import _, language_name, ngettext
from bot.storage.people import Preferences
from cogs.messages import words
from cogs.names import escape, fits, names_of
from cogs.transport.message import Message


class OpenGame(NamedTuple):
    """A table that a person sits at, with its deadline in Unix time."""

    table: TableView
    deadline: float | None


def games(user: int, found: Sequence[OpenGame]) -> Message:
    if not found:
        return Message(_("You have no open game. `/camel new` opens one in a server’s channel."))
    ordered = sorted(
        found, key=lambda g: (g.table.seat_of(user) not in g.table.awaited, g.deadline or math.inf)
    )
    rows = [f"{words.link_to(g.table.place, g.table.posted.board)} {_state(user, g)}" for g in ordered]

    def text(shown: int) -> str:
        hidden = len(rows) - shown
        rest = ngettext("…and {count} more game.", "…and {count} more games.", hidden) if hidden else None
        return words.lines("### " + _("Your games"), *rows[:shown], rest)

    return Message(next(filter(fits, map(text, range(len(rows), 0, -1)))))


def _state(user: int, game: OpenGame) -> str:
    table, seat = game.table, game.table.seat_of(user)
    assert seat is not None
    if not table.game:
        return _("In the lobby.")
    if table.halted_since is not None:
        return _("The game is paused.")
    when = (
        _("Time is up {when}.", when=words.timestamp(game.deadline))
        if game.deadline and table.awaited
        else None
    )
    if seat in table.awaited:
        return words.sentences(_("**Your turn!**"), when)
    whose = _("It is {name}’s turn.", name=escape(names_of(table)[table.game.awaited[0]]))
    return words.sentences(
        whose, when, None if table.seats[seat].playing else _("A stand-in plays your seat.")
    )


def settings(chosen: Preferences, *, changed: bool) -> Message:
    language = language_name(chosen.language) if chosen.language else _("as in Discord")
    return Message(
        words.lines(
            "### " + (_("Your settings (saved)") if changed else _("Your settings")),
            _("**Language:** {language}", language=language),
            _(
                "**Words:** on. After each of your moves you get the position in words,"
                " and your clock runs {times} times as long.",
                times=WORDS_CLOCK,
            )
            if chosen.words
            else _("**Words:** off. Turn it on to play without the picture, with a longer clock."),
            _("**Pings:** on")
            if chosen.pings
            else _("**Pings:** off. Your turn is still shown, but silently."),
            _("**DMs:** on") if chosen.dms else _("**DMs:** off. The board has the same prompts."),
            "-# " + _("Change them with this command’s options. They hold on every server."),
        )
    )
