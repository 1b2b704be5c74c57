"""Reading a slash command from a line of text, with options by name (`camel:red`) or bare (`red`)."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from simcord.enums import OptionType

Spec = dict[str, Any]
"""A command, an option or a choice, in Discord's own form."""
Choices = Mapping[str, Sequence[Spec]]
"""The known values of each of a command's options."""

QUOTES = "\"'“”‘’"
LONGEST = 500


class Mistake(Exception):
    """Why an action was not carried out, in words for the person who tried it."""


@dataclass
class Command:
    """One command that can be run, such as `camel bet`."""

    name: str
    root: Spec
    spec: Spec

    @property
    def options(self) -> dict[str, Spec]:
        return {option["name"]: option for option in self.spec.get("options", ())}

    def match(self, line: str) -> re.Match[str] | None:
        words = r"\s+".join(map(re.escape, self.name.split()))
        return re.match(rf"\s*/\s*{words}(?!\S)", line, re.IGNORECASE)


class Argument(NamedTuple):
    """A stretch of the line that gives one option's value."""

    option: str | None
    """None if no option takes it."""
    text: str
    start: int
    named: bool


class Line:
    """A command as typed so far."""

    def __init__(self, text: str, command: Command, choices: Choices) -> None:
        self.text, self.command, self._choices = text, command, choices
        self.arguments: list[Argument] = []
        head = command.match(text)
        assert head
        names = "|".join(map(re.escape, command.options)) or "(?!)"
        labels = list(re.compile(rf"(?<!\S)({names}):", re.IGNORECASE).finditer(text, head.end()))
        self._named = [label[1].casefold() for label in labels]
        ends = [*(label.start() for label in labels), len(text)]
        self._read_bare(head.end(), ends[0])
        for label, name, end in zip(labels, self._named, ends[1:], strict=True):
            stop = self._end_of_value(name, label.end(), end) or end
            self.arguments.append(Argument(name, text[label.end() : stop].strip(), label.start(), True))
            self._read_bare(stop, end)

    def unused(self, but: Argument | None = None) -> list[str]:
        used = [argument.option for argument in self.arguments if argument is not but]
        return [name for name in self.command.options if name not in used]

    def known_values(self) -> Spec:
        """The values of those options that can be read."""
        read = {a.option: self._value(a.option, a.text) for a in self.arguments if a.option}
        return {name: value for name, value in read.items() if value is not None}

    def values(self) -> Spec:
        """The value of every option given. Raises a `Mistake` that says what is wrong with the line."""
        options, given = self.command.options, set()
        for name, text, *_ in self.arguments:
            if name in given:
                raise Mistake(f"“{name}” is given twice. Take one out.")
            if name is None and not self.unused():
                raise Mistake(f"/{self.command.name} has no place for “{text}”. Take it out.")
            if name is None or (text and self._value(name, text) is None):
                wanted = [name] if name else self.unused()
                raise Mistake(f"“{text}” doesn’t fit. {' '.join(map(self._expected, wanted))}")
            given.add(name)
        values = self.known_values()
        if missing := [name for name in options if options[name].get("required") and name not in values]:
            raise Mistake(f"/{self.command.name} needs more. {' '.join(map(self._expected, missing))}")
        return values

    def _read_bare(self, start: int, end: int) -> None:
        """Give each unnamed value to the first option that takes it. Options for any text come last."""
        while word := re.compile(r"\S+").search(self.text, start, end):
            free = sorted((name for name in self.unused() if name not in self._named), key=self._takes_text)
            fits = ((name, stop) for name in free if (stop := self._end_of_value(name, word.start(), end)))
            name, start = next(fits, (None, word.end()))
            self.arguments.append(Argument(name, self.text[word.start() : start], word.start(), False))

    def _end_of_value(self, name: str, start: int, end: int) -> int | None:
        """The end of the longest run of words from `start` that the option takes."""
        stops = [word.end() for word in re.compile(r"\S+").finditer(self.text, start, end)]
        return next((s for s in reversed(stops) if self._value(name, self.text[start:s]) is not None), None)

    def _takes_text(self, name: str) -> bool:
        option = self.command.options[name]
        return option["type"] == OptionType.STRING and not option.get("choices")

    def _value(self, name: str, text: str) -> Any:
        """The value that this text gives an option, or None if it doesn't fit."""
        option, text = self.command.options[name], text.strip().strip(QUOTES)
        for choice in self._choices[name]:
            if text.casefold().removeprefix("@") in (
                choice["name"].casefold(),
                str(choice["value"]).casefold(),
            ):
                return choice["value"]
        if self._takes_text(name):
            fits = option.get("min_length", 1) <= len(text) <= option.get("max_length", LONGEST)
            return text if text and fits else None
        if option["type"] == OptionType.INTEGER and not option.get("choices"):
            low, high = option.get("min_value", -inf), option.get("max_value", inf)
            if re.fullmatch(r"[-+]?\d{1,15}", text) and low <= int(text) <= high:
                return int(text)
        return None

    def _expected(self, name: str) -> str:
        option = self.command.options[name]
        if self._takes_text(name):
            most = f" of at most {option['max_length']} characters" if "max_length" in option else ""
            return f"“{name}” is text{most}: {option['description']}."
        if option["type"] == OptionType.USER:
            return f"“{name}” is the name of someone here."
        if option["type"] == OptionType.INTEGER and not option.get("choices"):
            ends = [
                f" {word} {option[key]}"
                for word, key in (("from", "min_value"), ("up to", "max_value"))
                if key in option
            ]
            return f"“{name}” is a whole number{''.join(ends)}."
        return f"“{name}” is one of: {', '.join(choice['name'] for choice in self._choices[name])}."
