"""The message box: what to suggest while someone types, and what sending the line does."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from simcord.backend.models import Channel
from simcord.enums import OptionType

from bot.demo.commands import LONGEST, Command, Line, Mistake, Spec
from bot.demo.guild import Guild

BOOLEANS = [{"name": "True", "value": True}, {"name": "False", "value": False}]


class Suggestion(NamedTuple):
    """One row of the list above the message box."""

    label: str
    detail: str
    line: str
    """What the box holds once it is picked."""


class Offer(NamedTuple):
    """The whole list."""

    title: str
    suggestions: list[Suggestion]
    completes: bool
    """Whether Enter takes the first suggestion, which it does only to finish a word that was begun."""


NOTHING = Offer("", [], False)


class Composer:
    """Turns typed lines into chat and slash commands."""

    def __init__(self, guild: Guild) -> None:
        self._guild = guild
        self._autocompleted: dict[tuple[str, str], dict[str, Spec]] = defaultdict(dict)
        """The choices offered so far, by command, option and name: the line has a name, the bot its value."""

    async def send(self, person: int, channel: Channel, text: str) -> None:
        """Post a line, or run it as a command. One with a slash is never posted, as it may hold a secret."""
        text = text.strip()
        if not text.startswith("/"):
            if text:
                self._guild.say(person, channel, text)
        elif len(text) > LONGEST:
            raise Mistake(f"A command can have {LONGEST} characters here, and this has {len(text)}.")
        elif line := self._read(person, channel, text):
            await self._guild.run(person, channel, line.command, line.values())
        else:
            raise Mistake("You have no such command here. Type / to see those that you have.")

    async def suggest(self, person: int, channel: Channel, text: str) -> Offer:
        if not text.lstrip().startswith("/") or len(text) > LONGEST:
            return NOTHING
        line = self._read(person, channel, text)
        if not line or not (line.arguments or text[-1].isspace()):
            commands = self._matching_commands(person, channel, text)
            return Offer("Commands", commands, completes=not line and text.strip() != "/")
        last = line.arguments[-1] if line.arguments else None
        typing = last if last and not (last.text and text[-1].isspace()) else None
        before, typed = (text[: typing.start], typing.text) if typing else (text, "")
        unused, options = line.unused(but=typing), line.command.options
        required = [name for name in unused if options[name].get("required")]
        if typing and typing.named and typing.option:
            valued, named = [typing.option], []
        elif typing:
            valued, named = unused, [name for name in unused if name.startswith(typed.casefold())]
        else:
            valued, named = required[:1], [] if required else unused
        suggestions = [
            Suggestion(label, name if len(valued) > 1 else "", f"{before}{name}:{label} ")
            for name in valued
            for label in await self._labels(person, channel, line, name, typed)
        ] + [Suggestion(f"{name}:", self._description(options[name]), f"{before}{name}:") for name in named]
        subject = options[valued[0]] if len(valued) == 1 else line.command.spec
        title = f"{subject['name']}: {self._description(subject)}"
        with suppress(Mistake):
            line.values()
            return Offer(title, suggestions, completes=False)
        return Offer(title, suggestions, completes=bool(typed))

    def _read(self, person: int, channel: Channel, text: str) -> Line | None:
        for command in self._guild.commands(person, channel):
            if command.match(text):
                return Line(text, command, {name: self._choices(command, name) for name in command.options})
        return None

    def _matching_commands(self, person: int, channel: Channel, text: str) -> list[Suggestion]:
        typed = text.strip().removeprefix("/").casefold().split()
        found = [c for c in self._guild.commands(person, channel) if all(word in c.name for word in typed)]
        found.sort(key=lambda command: not command.name.startswith(" ".join(typed)))
        return [Suggestion(f"/{c.name}", self._description(c.spec), f"/{c.name} ") for c in found]

    async def _labels(self, person: int, channel: Channel, line: Line, name: str, typed: str) -> list[str]:
        """The option's values that suit what was typed."""
        command = line.command
        if command.options[name].get("autocomplete"):
            values = line.known_values() | {name: typed}
            offered = await self._guild.autocomplete(person, channel, command, values, name)
            self._autocompleted[command.name, name] |= {choice["name"]: choice for choice in offered}
            return [choice["name"] for choice in offered]
        begun = typed.casefold().removeprefix("@")
        return [
            choice["name"]
            for choice in self._choices(command, name)
            if choice["name"].casefold().startswith(begun)
            or str(choice["value"]).casefold().startswith(begun)
        ]

    def _choices(self, command: Command, name: str) -> list[Spec]:
        option = command.options[name]
        if option["type"] == OptionType.BOOLEAN:
            return list(BOOLEANS)
        if option["type"] == OptionType.USER:
            return [{"name": name, "value": str(person)} for name, person in self._guild.people.items()]
        fixed = [{"name": self._localised(c, "name"), "value": c["value"]} for c in option.get("choices", ())]
        return fixed or list(self._autocompleted[command.name, name].values())

    def _description(self, spec: Spec) -> str:
        return self._localised(spec, "description")

    def _localised(self, spec: Spec, key: str) -> str:
        return str((spec.get(f"{key}_localizations") or {}).get(self._guild.language, spec[key]))
