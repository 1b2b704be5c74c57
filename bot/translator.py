"""Slash commands in each person's Discord language. Their names, and those of options, stay English."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord
from discord.app_commands import (
    Choice,
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from bot.catalogues import BadCatalogue, compile_catalogues
from bot.i18n import ENGLISH, _, in_language, nearest

LONGEST = 100
"""Of a description, or the name of a choice."""
_TRANSLATED = {
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
}


def choice(value: str, name: Callable[[], str]) -> Choice[str]:
    """An option's choice, whose `name` is called once for each language."""
    return Choice(name=locale_str(in_language(ENGLISH, name), write=name), value=value)


class CommandTranslator(Translator):
    """Translates descriptions and the names of choices. It has the catalogues compiled meanwhile."""

    _compiling: asyncio.Future[None]

    async def load(self) -> None:
        self._compiling = asyncio.get_running_loop().run_in_executor(None, compile_catalogues)

    async def until_compiled(self) -> None:
        """Just after a start, wait for the thread, so that the event loop has no catalogue to compile."""
        if not self._compiling.done():
            await asyncio.wait([self._compiling])

    async def check(self) -> None:
        """Wait for the thread, and raise `BadCatalogue` if it found one."""
        await asyncio.shield(self._compiling)

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        if context.location not in _TRANSLATED or (code := nearest(locale.value)) == ENGLISH:
            return None
        await self.check()
        text: str = in_language(code, string.extras.get("write") or partial(_, string.message))
        if len(text) > LONGEST:
            raise BadCatalogue(code, f"{text!r} is over Discord's limit of {LONGEST} characters")
        return None if text == string.message else text
