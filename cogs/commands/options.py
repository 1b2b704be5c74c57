"""The choices that options offer. Values are English, and names are in each person's language."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import TypeVar

from discord.app_commands import Choice

from bot.engine.limits import Pace
from bot.engine.stats import Period
from bot.game.pieces import RACERS, Pile, Side
from bot.i18n import AUTO, N_, language_name, languages, pgettext
from bot.players.levels import Level
from bot.translator import choice
from bot.wording.pieces import camel_name
from cogs.ui import fmt

Value = TypeVar("Value", bound=StrEnum)


def _named(values: Iterable[Value], name: Callable[[Value], str]) -> list[Choice[str]]:
    return [choice(value.value, partial(name, value)) for value in values]


# Translators: name the paces as you do in the choices that this describes.
ABOUT_PACES = N_("The turn clock. quick: seconds. live: a minute or two. slow: a day. off: none")

# In English a name is its value, so that a command can be typed as the manual has it.
PACES = _named(Pace, fmt.pace_name)
CUP_PACES = _named((Pace.QUICK, Pace.LIVE), fmt.pace_name)
CAMELS = _named(RACERS, camel_name)
LEVELS = _named(Level, lambda level: fmt.level_name(level).capitalize())
SIDES = [
    choice(Side.CHEER.value, lambda: pgettext("side of a tile", "Cheer")),
    choice(Side.BOO.value, lambda: pgettext("side of a tile", "Boo")),
]
PILES = [
    choice(Pile.WINNER.value, lambda: pgettext("pile of finish bets", "Winner")),
    choice(Pile.LOSER.value, lambda: pgettext("pile of finish bets", "Loser")),
]
PERIODS = [
    choice(Period.ALL.value, lambda: pgettext("period of a leaderboard", "All")),
    choice(Period.MONTH.value, lambda: pgettext("period of a leaderboard", "Month")),
]
ODDS = [
    choice("auto", lambda: pgettext("setting for odds", "Auto")),
    choice("on", lambda: pgettext("setting for odds", "On")),
    choice("off", lambda: pgettext("setting for odds", "Off")),
]
REPEATS = [choice("weekly", lambda: pgettext("how often a cup is held", "Weekly"))]
LANGUAGES = [choice(code, partial(language_name, code)) for code in languages()]
LANGUAGES_OR_AUTO = [Choice(name=N_("As in Discord"), value=AUTO), *LANGUAGES]
