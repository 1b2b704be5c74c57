"""Reading a record file, for every command that takes one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import Refusal

if TYPE_CHECKING:
    from bot.game.record import Record
    from bot.game.state import Game

RecordFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A game's record, as /camel record gives it.")
]


def read_record(file: Path) -> tuple["Record", "Game"]:
    """The record and the game after its last move. Refuses an unreadable file and an illegal move."""
    from bot.game.record import MAX_BYTES, BadRecord, IllegalRecord, Record
    from bot.wording.rules import broken_rule

    try:
        with file.open("rb") as stream:
            record = Record.from_json(stream.read(MAX_BYTES + 1))
        return record, record.replay()
    except OSError as error:
        raise Refusal(f"Can't read {file}: {error.strerror}.") from error
    except BadRecord as error:
        raise Refusal(str(error)) from error
    except IllegalRecord as error:
        raise Refusal(f"Move {error.number} is illegal. {broken_rule(error.rule)}") from error
