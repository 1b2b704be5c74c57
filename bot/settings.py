"""Settings, from the environment or `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import SecretStr
from pydantic_settings import BaseSettings


class Settings(BaseSettings, extra="ignore", env_ignore_empty=True, env_file_encoding="utf-8-sig"):
    discord_token: SecretStr | None = None
    camelup_db: Path = user_data_path("camelup", appauthor=False) / "camelup.db"
    camelup_computer_delay: float = 2.0
    """Seconds that a board stays up before a computer moves."""


def load_settings() -> Settings:
    return Settings(_env_file=".env")
