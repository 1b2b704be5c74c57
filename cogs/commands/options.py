"""Options that several commands share."""

from typing import Literal

from discord.app_commands import Choice

from bot.i18n import N_, language_name, languages
from cogs.actions.me import AUTO

PaceWord = Literal["quick", "live", "slow", "off"]
PACES = N_("The turn clock. quick: seconds. live: a minute or two. slow: a day. off: none")

LANGUAGES = [Choice(name=language_name(code), value=code) for code in languages()]
LANGUAGES_OR_AUTO = [Choice(name=N_("As in Discord"), value=AUTO), *LANGUAGES]
