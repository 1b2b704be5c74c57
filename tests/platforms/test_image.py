"""The image's own entry point, user and health check. `.ci/platforms` builds it and runs this."""

import json
import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from bot.storage.backups import daily_backups
from tests.cli.process import Camelup, eventually
from tests.mock.discord import mock_discord, pointed_at
from tests.mock.model import TOKEN
from tests.platforms.racing import race_to_the_end, seat_players

USER = 10001


def buildah(*args):
    return [*shlex.split(os.environ["BUILDAH"]), *map(str, args)]


@pytest.fixture
def container():
    name = subprocess.check_output(buildah("from", "--pull-never", "camelup"), text=True).strip()
    yield name
    subprocess.check_output(buildah("rm", name))


def test_a_race_a_backup_and_a_restore(tmp_path, container):
    config = json.loads(subprocess.check_output(buildah("inspect", container)))["Docker"]["config"]
    volume, hook = tmp_path / "data", tmp_path / "hook"
    seat_players(path := volume / "camelup" / "camelup.db")
    for file in (volume, *volume.rglob("*")):
        os.chown(file, USER, USER)
    hook.mkdir()

    def inside(*command, **env):
        options = [f"--env={name}={value}" for name, value in env.items()]
        mounts = [f"--volume={volume}:/data", f"--volume={hook}:/hook:ro"]
        return buildah("run", "--isolation=chroot", *mounts, *options, container, "--", *command)

    def status(*command):
        return subprocess.run(inside(*command), stdin=subprocess.DEVNULL, timeout=60).returncode

    health = config["Healthcheck"]["Test"][1:]
    assert status("python", "-c", "from PIL import features; assert features.check('raqm')") == 0
    assert status(*health) != 0
    with mock_discord(1, latency=0) as discord:
        # Only in the command itself, and not in its workers.
        (hook / "sitecustomize.py").write_text(
            "import os\nif os.environ.pop('POINT', None):\n"
            f"    exec({pointed_at(discord.port)!r})\n    print('Process', os.getpid())"
        )
        settings = {"DISCORD_TOKEN": TOKEN, "CAMELUP_COMPUTER_DELAY": 0, "PYTHONPATH": "/hook", "POINT": 1}
        with Camelup(tmp_path, program=inside(*config["Entrypoint"], *config["Cmd"], **settings)) as bot:
            process = int(bot.says(r"Process (\d+)\n")[1])  # A chroot shares our process ids.
            try:
                bot.says("Connected to Discord")
                assert Path(f"/proc/{process}").stat().st_uid == USER
                assert status(*health) == 0
                race_to_the_end(bot, discord, path)
                eventually(lambda: daily_backups(path))
                assert status("camelup", "backup", "/data/backup.db") == 0
            finally:
                os.kill(process, signal.SIGTERM)
            assert bot.status() == 0
    assert " ERROR " not in bot.output
    assert status(*health) != 0
    assert status("camelup", "restore", "/data/backup.db") == 0
