"""Advice is taken from what the installed command prints, and typed into the same shell."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from bot.cli.invocation import command
from bot.storage.migrate import migrate
from tests.cli.calls import output
from tests.cli.home import home  # noqa: F401

SCRIPTS = Path(sysconfig.get_path("scripts"))


def shell(line, **env):
    env = {name: value for name, value in os.environ.items() if name != "UV"} | {"PATH": os.defpath} | env
    return subprocess.run(
        line, shell=True, env=env, capture_output=True, stdin=subprocess.DEVNULL, timeout=60
    )


@pytest.mark.parametrize(
    ("typed", "bots_own", "shells"),
    [
        ("camelup", {"PATH": str(SCRIPTS)}, {"PATH": str(SCRIPTS)}),
        ("camelup", {"PATH": str(SCRIPTS), "UV": "uv"}, {}),
        (f'"{SCRIPTS / "camelup"}"', {}, {}),
        (f'"{sys.executable}" -m bot', {}, {}),
    ],
    ids=["on the PATH", "uv run", "by its path", "python -m bot"],
)
def test_advice_works_as_typed(typed, bots_own, shells):
    advice = re.search(r"\(See (.*)\.\)", shell(f"{typed} backup", **bots_own).stderr.decode())[1]
    followed = shell(advice, **shells)
    assert followed.returncode == 0 and b"Copy the database" in followed.stdout
    assert advice.startswith("camelup ") == bool(shells)


def test_docker_and_systemd_say_how_they_are_called(monkeypatch):
    monkeypatch.setenv("CAMELUP_INVOCATION", "docker compose run --rm camelup")
    assert command("restore", "a.db") == "docker compose run --rm camelup restore a.db"


def test_flags_are_shown_without_a_value():
    assert re.search(r"--force +Replace FILE", output("backup", "--help"))
    assert re.search(r"--stay +Idle", output("--help"))


def test_a_pipe_that_cannot_encode_a_name_ends_nothing(tmp_path):
    migrate(live := tmp_path / "Łukasz 🐫" / "camelup.db")
    done = shell(f'"{sys.executable}" -m bot backup copy.db', CAMELUP_DB=str(live), PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"") and "Łukasz".encode() in done.stdout
