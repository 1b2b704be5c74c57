"""The bare `camelup` against a mock of Discord: as a real process where it keeps running."""

import asyncio
import gc
import logging
import os
import re
import signal
import socket
import sqlite3
import stat
import sys
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import discord
import pytest
import yarl

from bot.cli import main, process
from bot.cli.run import login_backoff, start, status
from bot.cli.setup import NEEDS_OWNER, TRY_LATER
from bot.client import create_bot
from bot.permissions import INVITE
from bot.settings import data_folder, saved_file
from bot.storage.backups import back_up_daily
from bot.storage.copies import copy_before_upgrade
from bot.storage.migrate import migrate
from tests.cli.calls import call, in_a_new_process, output, refusal
from tests.cli.home import home  # noqa: F401
from tests.cli.process import PLAIN, WINDOWS, Camelup, eventually, posix_only
from tests.mock.discord import mock_discord, pointed_at
from tests.mock.model import APPLICATION, TOKEN
from tests.storage.crash import query

SYNC = f"PUT /applications/{APPLICATION}/commands"
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def mock(monkeypatch):
    monkeypatch.setattr(start, "start_logging", lambda level: None)
    with mock_discord(latency=0) as mock:
        address = f"127.0.0.1:{mock.port}"
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{address}")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}"))
        yield mock


@pytest.fixture
def camelup(tmp_path, mock):
    def launch(*args, prelude="", **options):
        return Camelup(tmp_path, *args, prelude=pointed_at(mock.port) + prelude, **options)

    return launch


def database():
    return data_folder() / "camelup.db"


def failure(monkeypatch, expected, **settings):
    """The one line that it ends with."""
    for name, value in ({"DISCORD_TOKEN": TOKEN} | settings).items():
        monkeypatch.setenv(name, str(value))
    ended, _, message = call()
    assert (ended, message.count("\n")) == (expected, 1), message
    return message


@posix_only
def test_from_the_first_prompt_to_a_restart(camelup, mock):
    with camelup(terminal=True) as bot:
        bot.says(re.escape(f"Data folder: {data_folder()}\nDatabase: {database()} (new)"))
        bot.says("(?s)discord.com/developers.*camelup demo.*Paste the token")
        bot.type("a.wrong.token\n")
        bot.says("(?s)Discord refused that.*Paste the token")
        assert not saved_file().exists()
        bot.type(f' "{TOKEN}" \n')
        invite = yarl.URL(bot.says(r"(https://discord.com/oauth2\S+)\s")[1]).query
        bot.says("Connected to Discord")
        assert bot.interrupt() == 0
    assert ".token" not in bot.output
    assert dict(invite) == {
        "client_id": str(APPLICATION),
        "scope": "bot applications.commands",
        "permissions": str(INVITE.value),
    }
    assert saved_file().read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (saved_file(), data_folder())] == [0o600, 0o700]

    mock.api.public = True
    with camelup(env={"CAMELUP_BACKUPS": "0"}) as bot:
        bot.says("(?s)Public Bot is on.*Connected to Discord")
        assert bot.interrupt(signal.SIGTERM) == 0
    assert "(new)" not in bot.output
    assert len(bot.output.splitlines()) == 8
    assert len(mock.requests(SYNC)) == 1
    eventually(lambda: mock.gateway.close_codes == [1000, 1000])
    intents = discord.Intents._from_value(mock.gateway.logins[0]["intents"])
    assert not (intents.members or intents.presences or intents.message_content)
    assert not Path(f"{database()}.logins").exists()


def test_while_it_runs(camelup, mock, monkeypatch, tmp_path):
    assert "not running" in refusal("health")
    with camelup(env={"DISCORD_TOKEN": TOKEN}) as bot:
        bot.says("Connected to Discord")
        assert output("health") == "Connected to Discord.\n"

        link = database() if WINDOWS else tmp_path / "link.db"
        if not WINDOWS:  # Where it takes a privilege.
            link.symlink_to(database())
        asked = len(mock.requests())
        assert "already running" in failure(monkeypatch, TRY_LATER, CAMELUP_DB=link)
        assert len(mock.requests()) == asked
        output("backup", "copy.db")
        assert "Stop it first" in refusal("restore", "copy.db")

        resuming = mock.hang("GATEWAY resume")
        mock.hang_up(4000)
        bot.says("Not connected to Discord")
        assert "not connected" in refusal("health")
        resuming.end()
        bot.says("Connected to Discord")
        output("health")

        # SIGTERM, twice, while a lobby is on its way to the channel.
        [channel] = mock.channels
        posting = mock.hang(f"POST /channels/{channel.id}/messages")
        opening = mock.person("Ada").send_command("new")
        eventually(lambda: posting.struck)
        bot.signal(signal.SIGTERM)
        bot.says("Stopping")
        bot.signal(signal.SIGTERM)
        time.sleep(0.2)
        assert bot.process.poll() is None
        posting.end()
        assert bot.status() == 0
    assert f"game 1: opened in channel {channel.id}" in bot.output
    assert opening.answer
    assert not Path(f"{database()}-wal").exists()
    with closing(sqlite3.connect(database())) as file:
        assert file.execute("SELECT board FROM games").fetchall() == [(channel.board.id,)]
    refusal("health")


def test_with_stay_a_token_that_is_reset_leaves_it_idle_and_unhealthy(camelup, mock):
    with camelup("--stay", prelude=PLAIN, env={"DISCORD_TOKEN": TOKEN}) as bot:
        bot.says("Connected to Discord")
        mock.hang_up(4004)
        bot.says("(?s)Discord refused the token.*Idle until")
        refusal("health")
        time.sleep(0.2)
        assert bot.process.poll() is None
        assert bot.interrupt(signal.SIGTERM) == 0
    assert len(mock.gateway.logins) == 1
    assert Path(f"{database()}.logins").stat().st_size == 1


@posix_only
def test_a_saved_token_that_is_refused_is_asked_for_again(camelup):
    data_folder().mkdir(parents=True)
    saved_file().write_text("DISCORD_TOKEN=stale\n")
    with camelup(terminal=True) as bot:
        bot.says("(?s)no longer accepts the saved token.*Paste the token")
        time.sleep(0.5)  # Python misses a signal that comes between the prompt and the read.
        assert bot.interrupt() == NEEDS_OWNER
    assert saved_file().read_text() == "DISCORD_TOKEN=stale\n"


def test_off_a_terminal_it_names_the_setting_and_makes_nothing(monkeypatch, tmp_path):
    message = failure(monkeypatch, 78, DISCORD_TOKEN="")
    assert "DISCORD_TOKEN" in message
    assert "camelup demo" in message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("token", "requests"), [("wrong.token", 1), ("two\nlines", 0), ("töken", 0)])
def test_a_refused_token_is_not_retried_or_shown(monkeypatch, mock, token, requests):
    message = failure(monkeypatch, NEEDS_OWNER, DISCORD_TOKEN=token)
    assert "DISCORD_TOKEN in the environment" in message
    assert "Reset Token" in message
    assert token not in message
    assert len(mock.requests()) == requests


def test_a_refused_token_is_traced_to_its_file(monkeypatch, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=wrong")
    assert str(tmp_path / ".env") in failure(monkeypatch, NEEDS_OWNER, DISCORD_TOKEN="")


def test_no_network(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "Can't reach Discord" in failure(monkeypatch, TRY_LATER)


def test_an_outage_at_discord(monkeypatch, mock):
    mock.fail("", 503)
    assert "error 503" in failure(monkeypatch, TRY_LATER)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("letter.txt", "not a database"),
        ("letter.txt/camelup.db", "a folder that this user can write to"),
        ("folder", "it is a folder"),
        ("foreign.db", "another program"),
        ("newer.db", "Upgrade camelup"),
    ],
)
def test_an_unusable_database_is_refused_before_logging_in(monkeypatch, mock, tmp_path, name, words):
    (tmp_path / "letter.txt").write_text("Dear camel, " * 50)
    (tmp_path / "folder").mkdir()
    migrate(tmp_path / "newer.db")
    for file, sql in (
        ("foreign.db", "CREATE TABLE recipes (name)"),
        ("newer.db", "PRAGMA user_version = 99"),
    ):
        with closing(sqlite3.connect(tmp_path / file)) as other:
            other.execute(sql)
    message = failure(monkeypatch, NEEDS_OWNER, CAMELUP_DB=tmp_path / name)
    assert words in message
    assert str(tmp_path / name) in message
    assert not mock.requests()


@pytest.mark.parametrize("left", [None, b"", b"S"])
@pytest.mark.parametrize("kind", ["daily", "upgrade's"])
def test_a_lost_database_that_has_backups_is_not_started_afresh(monkeypatch, mock, tmp_path, left, kind):
    migrate(path := tmp_path / "camelup.db")
    query(path, "INSERT INTO notes VALUES ('kept', 'yes')")
    back_up_daily(path, date(2027, 1, 2), 7) if kind == "daily" else copy_before_upgrade(path, 1)
    path.unlink() if left is None else path.write_bytes(left)
    message = failure(monkeypatch, NEEDS_OWNER, CAMELUP_DB=path)
    assert failure(monkeypatch, NEEDS_OWNER) == message and not mock.requests()
    assert not call(*message.rpartition("run: camelup ")[2].split())[0]
    assert query(path, "SELECT value FROM notes WHERE key = 'kept'") == [("yes",)]


def test_once_the_backups_that_it_names_are_moved_away_it_starts_afresh(monkeypatch, tmp_path):
    migrate(path := tmp_path / "camelup.db")
    back_up_daily(path, date(2027, 1, 2), 7)
    copy_before_upgrade(path, 1)
    path.unlink()
    migrate(tmp_path / "another.db")
    named = re.search(r"move away (.*)\. To go back", failure(monkeypatch, NEEDS_OWNER, CAMELUP_DB=path))[1]
    for number, each in enumerate(named.split(", ")):
        Path(each).rename(tmp_path / f"old {number}")
    migrate(path)
    assert query(path, "SELECT count(*) FROM games") == [(0,)]


def test_a_relative_path_in_the_environment_opens_no_empty_database(monkeypatch, tmp_path):
    assert str(tmp_path / "games.db") in failure(monkeypatch, NEEDS_OWNER, CAMELUP_DB="games.db")
    assert not list(tmp_path.iterdir())


def test_a_bad_setting(monkeypatch):
    assert "from 0 to 60" in failure(monkeypatch, NEEDS_OWNER, CAMELUP_COMPUTER_DELAY="fast")


def test_an_unknown_variable_is_named(monkeypatch):
    message = failure(monkeypatch, NEEDS_OWNER, CAMELUP_INVOCATION="camelup", CAMELUP_DATABASE="secret.db")
    assert message.startswith("CAMELUP_DATABASE in the environment") and "CAMELUP_DB" in message
    assert "secret" not in message


async def test_every_command_is_for_server_installs_only(mock):
    async with create_bot() as bot:
        await bot.login(TOKEN)
    assert {tuple(command["integration_types"]) for command in mock.store.commands} == {(0,)}


async def test_a_gateway_that_keeps_ending_the_session_stays_under_the_daily_limit_of_logins(monkeypatch):
    loop, now, logins = asyncio.get_running_loop(), 0.0, 0
    monkeypatch.setattr(loop, "time", lambda: now)
    bot = create_bot()
    while now < 86400:
        login = asyncio.create_task(bot.before_identify_hook(0, initial=True))
        await asyncio.sleep(0)
        logins += login.done()
        login.cancel()  # As discord.py does with a connection that takes too long.
        now += 30
    assert 400 < logins <= 500


async def test_commands_are_synced_only_when_they_differ(mock):
    async def syncs_after_a_start():
        async with create_bot() as bot:
            await bot.login(TOKEN)
        return len(mock.requests(SYNC))

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    mock.store.commands.pop()  # Another program with the same token.
    assert await syncs_after_a_start() == 2
    with closing(sqlite3.connect(database())) as file, file:
        file.execute("UPDATE notes SET value = 'of an older release' WHERE key = 'commands'")
    assert await syncs_after_a_start() == 3


async def test_a_crash_loop_stays_under_the_daily_limit_of_logins(monkeypatch, tmp_path):
    now, logins, tally = 1e9, [], tmp_path / "camelup.db.logins"

    async def sleep(seconds):
        nonlocal now
        now += seconds

    monkeypatch.setattr(time, "time", lambda: now)
    monkeypatch.setattr(asyncio, "sleep", sleep)
    while now < 1e9 + 86400:
        await login_backoff.LoginBackoff(tmp_path / "camelup.db").before_login()
        os.utime(tally, (now, now))
        logins.append(now - 1e9)
        now += 1
    assert logins[:6] == [0, 1, 2, 3, 4, 184]
    assert len(logins) < 500


def test_a_process_that_hangs_or_was_killed_is_unhealthy(tmp_path):
    stale, file = time.time() - 4 * status.INTERVAL, tmp_path / "camelup.db.connected"
    file.touch()
    assert status.read_status(tmp_path / "camelup.db") == "connected"
    os.utime(file, (stale, stale))
    assert status.read_status(tmp_path / "camelup.db") == "offline"


def test_logs_hide_the_token_and_keep_tracebacks_for_our_own_faults():
    def line(logger, error):
        record = logging.LogRecord(logger, logging.ERROR, "", 0, "Oh", (), (type(error), error, None))
        return process._Brief().format(record)

    process.hide_from_logs(TOKEN)
    assert line("cogs.ui.context", ValueError(f"Bot {TOKEN}")) == "Oh\nValueError: Bot [token]"
    assert line("discord.shard", ConnectionResetError()) == "Oh"


def test_systemd_does_not_restart_what_only_the_owner_can_mend():
    unit = (ROOT / "camelup.service").read_text().splitlines()
    assert {"Restart=on-failure", f"RestartPreventExitStatus={NEEDS_OWNER}"} <= set(unit)


def test_the_health_check_loads_nothing_heavy():
    data_folder().mkdir(parents=True)
    Path(f"{database()}.connected").touch()
    _, modules = in_a_new_process("health", env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert not modules & {"discord", "numpy", "PIL"}


@pytest.mark.parametrize(
    ("args", "collects"),
    [((), True), (("demo", "--help"), True), (("arena", "--help"), True), (("odds", "--help"), False)],
)
def test_only_short_commands_go_without_the_garbage_collector(monkeypatch, args, collects):
    monkeypatch.setattr(sys, "argv", ["camelup", *args])
    monkeypatch.setattr(start, "start", lambda stay: None)
    monkeypatch.setattr("atexit.register", lambda job: None)
    try:
        assert (main(), gc.isenabled()) == (0, collects)
    finally:
        gc.enable()
