"""For calls in this process: a home and a current directory of their own, and none of the user's settings."""

import os

import pytest

from tests.cli.process import environment


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    wanted = environment(tmp_path)
    for name in os.environ.keys() - wanted.keys():
        monkeypatch.delenv(name)
    for name, value in wanted.items() - os.environ.items():
        if name != "TMPDIR":  # Python would remember it beyond this test.
            monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    return tmp_path
