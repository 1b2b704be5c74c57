"""Settings: from the environment, else `.env` in the current directory, else the saved `.env`."""

import os
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv import set_key
from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import BaseModel, Field, SecretStr, ValidationError

MAX_COMPUTER_DELAY = 60
MAX_BACKUPS = 365
MAX_FILE_SIZE = 100_000
"""In characters."""
_ALLOWED = {
    "camelup_computer_delay": f"from 0 to {MAX_COMPUTER_DELAY} seconds, written like 2 or 0.5",
    "camelup_backups": f"how many daily backups to keep, from 1 to {MAX_BACKUPS}, or 0 to make none",
}
# Docker's --env-file and Windows's `set` keep quotes, and word processors curl them.
PADDING = " \t\r\n\u00a0\u200b\"'“”‘’"


def data_folder() -> Path:
    return user_data_path("camelup", appauthor=False)


def saved_file() -> Path:
    return data_folder() / ".env"


class Settings(BaseModel):
    """What the owner can set. Each is named like its field, in capitals."""

    discord_token: SecretStr | None = None
    camelup_db: Path = Field(default_factory=lambda: data_folder() / "camelup.db")
    camelup_computer_delay: float = Field(default=2.0, ge=0, le=MAX_COMPUTER_DELAY)
    """Seconds that a board stays up before a computer moves."""
    camelup_backups: int = Field(default=7, ge=0, le=MAX_BACKUPS)
    """How many daily backups are kept."""


_NAMES = ", ".join(Settings.model_fields).upper()


class BadSetting(Exception):
    """An unusable setting. Its text names the place and the fix, and quotes no line, for the token's sake."""


class Given(NamedTuple):
    """A setting as it was written, and where."""

    text: str
    file: Path | None
    """None for the environment."""

    @property
    def place(self) -> str:
        return str(self.file or "the environment")


def load_settings() -> Settings:
    given = given_settings()
    values: dict[str, object] = {name: setting.text for name, setting in given.items()}
    if database := given.get("camelup_db"):
        values["camelup_db"] = _database(database)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise BadSetting(f"{name.upper()} in {given[name].place} must be {_ALLOWED[name]}.") from None


def given_settings() -> dict[str, Given]:
    """What is written for each setting, and where. An empty value counts as none."""
    for name in sorted(name.upper() for name, value in os.environ.items() if value):
        if name.startswith("CAMELUP_") and _is_unknown(name) and name != "CAMELUP_INVOCATION":
            raise BadSetting(f"{name} in the environment names no setting. There are {_NAMES}.")
    sources = [(file, _read(file)) for file in (saved_file(), Path.cwd() / ".env")]
    return {
        name.lower(): Given(text, file)
        for file, lines in (*sources, (None, dict(os.environ)))
        for name, value in lines.items()
        if name.lower() in Settings.model_fields and (text := value.strip(PADDING))
    }


def save_token(token: str) -> None:
    """Write the token to the saved `.env`, which is made private first. Its other lines are kept."""
    file = saved_file()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.chmod(0o600)
    set_key(file, "DISCORD_TOKEN", token, quote_mode="never")


def _read(file: Path) -> dict[str, str]:
    try:
        if file.is_dir():  # A virtual environment is often called .env.
            return {}
        with file.open(encoding="utf-8-sig") as stream:
            content = stream.read(MAX_FILE_SIZE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise BadSetting(f"Can't read {file}: {error.strerror}. Let this user read it.") from None
    except UnicodeDecodeError:
        raise BadSetting(f"{file} is not UTF-8 text. Save it again, choosing UTF-8.") from None
    if len(content) > MAX_FILE_SIZE:
        raise BadSetting(
            f"{file} is over {MAX_FILE_SIZE // 1000} KB. It should hold only a few NAME=value lines."
        )
    lines = list(parse_stream(StringIO(content)))
    for line in lines:
        text = line.original.string  # It starts with any blank lines before it.
        number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        name = (line.key or "").lower()
        if line.error or (name and (line.value is None or not name.isprintable())):
            raise BadSetting(f"Line {number} of {file} must read NAME=value, or start with #.")
        if _is_unknown(name):
            raise BadSetting(f"Line {number} of {file} names no setting. There are {_NAMES}.")
    return {line.key: line.value for line in lines if line.key and line.value}


def _is_unknown(name: str) -> bool:
    return name.lower().startswith("camelup") and name.lower() not in Settings.model_fields


def _database(given: Given) -> Path:
    """The database's path. A relative one in a file starts at that file, wherever the bot is started."""
    if not given.text.isprintable():
        raise BadSetting(
            f"CAMELUP_DB in {given.place} holds a control character."
            " Write a path with backslashes in single quotes, or in none."
        )
    path = Path(os.path.expanduser(os.path.expandvars(given.text)))  # noqa: PTH111 (Path's raises)
    if str(path).startswith("~") or any(part.startswith("$") for part in path.parts):
        raise BadSetting(
            f"CAMELUP_DB in {given.place} names an unknown user or variable. Give the full path."
        )
    return given.file.parent / path if given.file else path
