"""The bot in a folder whose name a Windows pipe can't encode."""

from bot.storage.backups import daily_backups
from tests.cli.process import eventually
from tests.mock.discord import mock_discord
from tests.platforms.racing import race_to_the_end, seat_players


def test_a_race_a_backup_and_a_clean_stop(tmp_path):
    seat_players(path := tmp_path / "Łukasz 🐫" / "camelup.db")
    settings = {"CAMELUP_COMPUTER_DELAY": "0", "PYTHONIOENCODING": "cp1252"}
    with mock_discord(1, latency=0) as discord, discord.bot(path, **settings) as bot:
        race_to_the_end(bot, discord, path)
        eventually(lambda: daily_backups(path))
        assert bot.interrupt() == 0
    assert " ERROR " not in bot.output
