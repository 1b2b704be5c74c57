"""The demo as its own process, and a person in front of it in Chromium."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.cli.process import Camelup

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PHONE, DESK = {"width": 375, "height": 740}, {"width": 1000, "height": 900}

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """The one on PATH, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, LOOPBACK_ONLY])


@contextmanager
def demo(browser, home, *, seed=1, delay=0, screen=DESK, scale=1, prelude=""):
    """Also checks that neither the page nor the bot complained, and that Ctrl-C stops it."""
    settings = {"CAMELUP_COMPUTER_DELAY": str(delay)}
    with Camelup(home, "demo", "--no-browser", "--seed", seed, env=settings, prelude=prelude) as process:
        address = process.says(r"http://\S+")[0]
        with browser.new_context(viewport=screen, device_scale_factor=scale) as window:
            player = Player(window.new_page(), address)
            yield player
            assert not player.complaints()
            assert process.interrupt() == 0
        assert process.output.splitlines()[2:] == ["The demo has stopped."]


class Player:
    def __init__(self, page, address):
        self.page, self._errors, self._requests = page, [], []
        page.on("pageerror", lambda error: self._errors.append(error))
        page.on("requestfinished", lambda request: self._requests.append(request))
        page.goto(address)
        messages, private = page.locator("article.channel-message"), page.locator(".message-ephemeral-note")
        buttons = page.locator(".component-button", has_text=re.compile("More…|Rematch"))
        self.board = messages.filter(has=buttons).last  # The old one goes only after the new one has come.
        self.panel = messages.filter(has=private).last
        self.rest()

    def tap(self, label, message=None):
        name = re.compile(rf"^\W*{re.escape(label)}")
        (message or self.board).locator(".component-button").filter(has_text=name).first.click()
        self.rest()

    def move(self, label, message=None):
        """A tap that ends the turn."""
        before = self.board.get_attribute("data-message-id")
        self.tap(label, message)
        expect(self.board).not_to_have_attribute("data-message-id", before)

    def become(self, name):
        self.page.get_by_label("Playing as").select_option(label=name)
        self.rest()

    def take_turn(self):
        """Become whoever the board is waiting for."""
        self.await_turn()
        if (offer := self.page.locator("#take-turn")).is_visible():
            offer.click()
            self.rest()

    def open_menu(self):
        self.panel.get_by_role("combobox").first.click()
        return self.panel.get_by_role("option")

    def command(self, name):
        """One that has no options."""
        self.page.locator("#channel-composer-input").fill(name)
        self.page.get_by_role("option", name=name.removeprefix("/")).first.click()
        self.page.get_by_role("button", name=re.compile("^(Send|Run)")).click()
        self.rest()

    def rest(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def await_turn(self):
        """False once the race is over."""
        expect(self.board).to_contain_text(re.compile("Your turn|Rematch"))
        return "Rematch" not in self.board.inner_text()

    def complaints(self):
        """The page's errors, and the actions that the preview did not carry out."""
        self.rest()
        actions = [request for request in self._requests if request.url.endswith("/api/action")]
        receipts = [action.response().json() for action in actions]
        return self._errors + [receipt for receipt in receipts if receipt.get("settlement") != "settled"]
