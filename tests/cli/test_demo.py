"""The demo as a process. tests/browser plays it."""

import json
import signal
import socket
from importlib import import_module
from urllib.request import ProxyHandler, Request, build_opener

from tests.cli.calls import refusal
from tests.cli.process import Camelup

FAKE_BROWSER = "import webbrowser; webbrowser.open = lambda url: print('Opening', url, flush=True)"


def test_it_opens_a_lobby_on_loopback_and_leaves_nothing_behind(tmp_path):
    mine = {"CAMELUP_DB": str(tmp_path / "mine.db"), "DISCORD_TOKEN": "mine"}
    with Camelup(tmp_path, "demo", env=mine, prelude=FAKE_BROWSER) as demo:
        site, key = demo.says(r"Opening (http://127\.0\.0\.1:\d+)/#(\S+)\s").groups()
        request = Request(f"{site}/api/pages", b"{}", {"X-Simcord-Capability": key})
        with build_opener(ProxyHandler({})).open(request) as response:
            page = json.load(response)
        assert "2 more players needed" in page["messages"][page["timeline"][-1]]["content"]
        assert len(page["viewers"]) == 8
        assert demo.interrupt(signal.SIGTERM) == 0
    assert not list(tmp_path.iterdir())


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Camelup(tmp_path, "demo", "--port", port, "--no-browser") as demo:
            assert demo.status() == 1
    assert demo.output == f"Port {port} is in use or not allowed. Leave --port out to take any.\n"


def test_without_its_extra(monkeypatch):
    monkeypatch.setattr(import_module("bot.cli.demo"), "find_spec", lambda name: None)
    assert '".[demo]"' in refusal("demo")
