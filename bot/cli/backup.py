"""`camelup backup` and `camelup restore`."""

import os
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.invocation import command
from bot.cli.terminal import Refusal, printable


def backup(
    # Not a `Path`, which would drop the slash that marks a folder.
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or a folder for a dated one.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database, also while the bot runs."""
    from bot.cli.setup import database, settings
    from bot.storage.backups import back_up
    from bot.storage.errors import StorageError
    from bot.storage.files import is_part_of, log_of
    from bot.storage.migrate import version_of

    live = database(settings())
    try:
        if not version_of(live):
            raise Refusal(f"There is no database at {live} to back up. Run the bot first, or set CAMELUP_DB.")
        copy = Path(file).expanduser().resolve()
        if copy.is_dir() or file.endswith(("/", os.sep)):
            copy /= f"camelup-{_now()}.db"
        if is_part_of(live, copy) or log_of(copy).exists():
            raise Refusal(f"{copy} belongs to a database in use. Choose another name.")
        if copy.exists() and not force:
            raise Refusal(f"{copy} exists. Choose another name, or add --force to replace it.")
        back_up(live, copy)
    except (StorageError, OSError, RuntimeError) as error:  # The last for an unknown ~user.
        raise Refusal(f"Can't back up {live}, because {error}. Nothing was changed.") from None
    print(printable(f"Backed up {live} to {copy}"))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup. The bot's own go by name.")],
) -> None:
    """Put a backup in the database's place, keeping the old one. Stop the bot first."""
    from bot.cli.setup import alone_with, database, settings
    from bot.storage.backups import back_up, backup_folder
    from bot.storage.copies import NOTICE
    from bot.storage.errors import StorageError
    from bot.storage.files import is_part_of, log_of, sync
    from bot.storage.migrate import version_of

    live = database(settings())
    incoming, old = Path(f"{live}.incoming"), Path(f"{live}.replaced-{_now()}")
    with alone_with(live):
        try:
            places = file.expanduser().resolve(), backup_folder(live) / file, live.parent / file
            copy = next(filter(Path.exists, places), places[0])
            if not version_of(copy):
                raise Refusal(
                    f"There is no backup at {copy}. Give a file that {command('backup')} made,"
                    f" or the name of one in {backup_folder(live)}."
                )
            if is_part_of(live, copy) or live.is_dir():
                raise Refusal(f"Can't restore {copy} over {live}. Check FILE and CAMELUP_DB.")
            back_up(copy, incoming, leave_room=False)  # The daily backups may have taken all the rest.
            # Moved unread, as it may be damaged, and with its log, which would corrupt the restored file.
            for part, kept in ((live, old), (log_of(live), log_of(old))):
                if part.exists():
                    part.rename(kept)
            Path(f"{live}-shm").unlink(missing_ok=True)
            incoming.rename(live)
            sync(live.parent)
        except (StorageError, OSError, RuntimeError) as error:
            raise Refusal(f"Can't restore {file}, because {error}.") from None
    print(printable(f"Restored {live} from {copy}"))
    if old.exists():
        print(printable(f"The database that it replaced is kept as {old}"), NOTICE, sep="\n")


def _now() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S.%f}"[:-3]
