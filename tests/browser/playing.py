"""The demo as its own process, and a visitor in front of it in Chromium.

with visit() as ada:  # A phone. Or visit(DESK), which is used by keyboard.
    ada.autoplay("Bo", "Cy")
    ada.await_text("Cy")
    ada.tap("Start")
    ada.await_turn()
    ada.send("/camel hand")
    ada.screenshot("hand.png")
"""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.cli.process import Camelup

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1000, "height": 900}}

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    """The lightest one on PATH, or else Playwright's own."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, LOOPBACK_ONLY])


@contextmanager
def running(*options, seed=1, delay=0, prelude=""):
    """The process, with its `address`. Checks that it logs nothing, and that Ctrl-C stops it."""
    settings = {"CAMELUP_COMPUTER_DELAY": str(delay)}
    arguments = ["demo", "--no-browser", "--seed", seed, *options]
    with TemporaryDirectory() as home, Camelup(Path(home), *arguments, env=settings, prelude=prelude) as demo:
        demo.address = demo.says(r"http://\S+")[0]
        yield demo
        assert demo.interrupt() == 0
    assert demo.output.splitlines()[2:] == ["The demo has stopped."]


@contextmanager
def opened(browser, address, device=PHONE, *, scale=1):
    """A visitor at a running demo. Checks that the page's script never fails."""
    with browser.new_context(**device, device_scale_factor=scale) as window:
        page, errors = window.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        expect(page.locator("body")).to_have_attribute("data-person", "Ada")
        yield Visitor(page, touch=device.get("has_touch", False))
        assert not errors


@contextmanager
def visit(device=PHONE, *, scale=1, **options):
    """All of the above at once."""
    with (
        chromium() as browser,
        running(**options) as demo,
        opened(browser, demo.address, device, scale=scale) as visitor,
    ):
        yield visitor


class Visitor:
    """Uses the page by touch on a phone, and otherwise by keyboard alone."""

    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.messages = page.get_by_role("article")
        self.public = page.locator("article:not(.private)")
        self.board = self.public.filter(has=page.locator("[data-id^='menu:'], [data-id^='rematch:']")).last
        """The lobby, the live board, or after the race the last message with Rematch."""
        self.panel = page.locator("article.private").last
        self.box = page.get_by_role("combobox", name="Message or command")
        self.note = page.get_by_role("alert")

    def use(self, control):
        if self.touch:
            control.tap()
        else:
            expect(control).to_be_enabled()
            assert control.evaluate("control => control.tabIndex") == 0, "Tab does not reach it"
            control.press("Enter")

    def tap(self, label, message=None):
        """The button whose label starts so, on the board unless told. Returns when the bot has the tap."""
        button = (message or self.board).get_by_role("button", name=re.compile(rf"^\W*{re.escape(label)}"))
        with self.page.expect_response("**/api/press"):
            self.use(button.first)

    def move(self, label, message=None):
        """A tap that ends the turn. Returns when the board has moved on."""
        before = self.board.locator("[data-id]").first.get_attribute("data-id")
        self.tap(label, message)
        expect(self.board.locator("[data-id]").first).not_to_have_attribute("data-id", before)

    def open_menu(self, message=None):
        """The first menu of a message, the last private one unless told. Returns its options."""
        self.use((message or self.panel).locator(".select").first)
        return self.page.get_by_role("dialog").get_by_role("option")

    def pick(self, label, message=None):
        with self.page.expect_response("**/api/press"):
            self.use(self.open_menu(message).filter(has_text=label).first)

    def type(self, text):
        self.box.focus()
        self.page.keyboard.type(text)

    def pick_suggestion(self, label):
        row = self.page.get_by_role("option").filter(has=self.page.get_by_text(label, exact=True))
        expect(row).to_be_visible()
        if self.touch:
            row.tap()
        else:
            while row.get_attribute("aria-selected") != "true":
                self.box.press("ArrowDown")
            self.box.press("Enter")

    def swipe_up(self, control):
        """A finger dragged from the foot of the control to its top."""
        box = control.bounding_box()
        x, foot = box["x"] + box["width"] / 2, box["y"] + box["height"] - 5
        screen = self.page.context.new_cdp_session(self.page)
        for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
            finger = {"x": x, "y": foot - step * (box["height"] - 10) / 4}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})

    def send(self, line=None):
        """A line of chat or a command; with none, what the box holds."""
        if line:
            self.box.fill(line)
        with self.page.expect_response("**/api/send"):
            self.use(self.page.get_by_role("button", name="Send", exact=True))

    def become(self, name):
        self.page.get_by_label("Playing as").select_option(name)
        expect(self.page.locator("body")).to_have_attribute("data-person", name)

    def sidebar(self):
        """Opened, on a phone."""
        sidebar = self.page.get_by_role("navigation")
        if not sidebar.is_visible():
            self.use(self.page.get_by_role("button", name="Channels and settings"))
        return sidebar

    def go(self, name):
        """To a channel, a thread or "Direct messages"."""
        link = self.sidebar().get_by_role("link", name=name, include_hidden=True).first
        self.use(link)
        expect(self.page.locator("#channels [aria-current]")).to_contain_text(name)

    def autoplay(self, *names):
        """Let these people play themselves too; with no names, everyone else."""
        self.use(self.sidebar().get_by_role("button", name="Who plays themselves"))
        boxes = [self.page.get_by_role("checkbox", name=name, exact=True) for name in names]
        for control in boxes or [self.page.get_by_role("button", name="Everyone else")]:
            with self.page.expect_response("**/api/autoplay"):
                control.tap() if self.touch else control.press("Space")
        self.use(self.page.get_by_role("dialog").get_by_role("button", name="Close"))

    def speak(self, language):
        """Switch to a language, by its code."""
        self.sidebar().get_by_label("Language").select_option(language)
        expect(self.page.get_by_role("log", include_hidden=True)).to_have_attribute("lang", language)
        self.page.keyboard.press("Escape")

    def await_text(self, text, message=None):
        """On the board unless told."""
        expect(message or self.board).to_contain_text(text)

    def await_turn(self):
        """Until the board mentions me. False once the race is over."""
        me = self.page.locator("body").get_attribute("data-person")
        mention = self.board.locator(".mention", has_text=re.compile(f"^@{me}$"))
        over = self.board.locator("[data-id^='rematch:']")
        expect(mention.or_(over).first).to_be_attached()
        return not over.count()

    def screenshot(self, path=None):
        """Of the window, once its fonts and pictures have loaded."""
        self.page.wait_for_function(
            """() => document.fonts.status === "loaded" && [...document.querySelectorAll("article img")]
                .every((image) => image.complete || image.getBoundingClientRect().bottom < 0)"""
        )
        return self.page.screenshot(path=path)
