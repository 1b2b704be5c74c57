"""How every command prints: refusals on stderr, and results as tables or JSON."""

import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]

# Control codes, line separators, the marks that reverse text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Refusal(typer.TyperException):
    """Raise this in a command to end it with one plain message and a non-zero exit status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.exit_code = status


def complain(message: str) -> None:
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def printable(text: str) -> str:
    """Someone's text, with whatever a terminal would obey spelled out instead."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def console() -> "Console":
    """A console that prints strings as they are, so that markup in a name does nothing."""
    from rich.console import Console

    # Rich would take any pipe on Windows for an old console, and draw no bars.
    legacy = None if sys.stdout.isatty() else False
    return Console(markup=False, emoji=False, highlight=False, legacy_windows=legacy)
