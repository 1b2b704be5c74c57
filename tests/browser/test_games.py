"""Whole games and several people in the demo, in real Chromium: `pytest tests/browser`."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.playing import DESK, PHONE, opened, running


def test_threads_dms_and_their_marks(browser, device):
    with running() as demo, opened(browser, demo.address, device) as visitor:
        visitor.await_text("Hello!", visitor.messages.first)
        visitor.go("#game-night")
        visitor.type("/camel new thread:True odds:True\n")
        visitor.use(visitor.public.locator(".text a.mention").first)
        visitor.await_text(re.compile("Odds.* on"))
        expect(visitor.page.get_by_role("log").locator(":focus")).to_have_count(1)
        thread = visitor.page.get_by_role("heading", level=1).inner_text()
        assert not thread.startswith("#")
        for name in ("Bo", "Cy", "Di", "Ed", "Flo"):
            visitor.become(name)
            visitor.tap("Join")
        visitor.become("Ada")
        visitor.move("Start")
        expect(visitor.board).to_be_focused()  # Not the ticket that has taken the button's place.

        visitor.become("Zoe")
        visitor.use(visitor.page.get_by_role("button", name=re.compile("^Play ")))
        expect(visitor.board).to_be_focused()
        expect(visitor.public.filter(has_text="Pinged you")).to_have_count(1)
        visitor.tap("Partner")
        option = visitor.open_menu(visitor.panel.filter(has_text="partner")).first
        partner = option.locator("span").inner_text()
        visitor.use(option)
        visitor.await_text(f"🤝 {partner}")

        visitor.become("Zoe")
        expect(visitor.public.filter(has_text="Pinged you")).to_have_count(0)
        visitor.become(partner)
        expect(visitor.page.locator("#open-sidebar")).to_have_attribute("data-mark", re.compile(r"\d"))
        expect(visitor.sidebar().get_by_role("link", name="Direct messages, 1 ping")).to_be_visible()
        visitor.go("Direct messages")
        visitor.use(visitor.public.filter(has_text="Pinged you").get_by_role("link", name="Back to the game"))
        expect(visitor.page.get_by_role("heading", level=1)).to_have_text(thread)
        expect(visitor.sidebar().get_by_role("link", name="Direct messages", exact=True)).to_be_visible()


def test_a_stopped_demo_says_so_and_the_page_finds_the_next_one(browser):
    with (
        running() as demo,
        opened(browser, demo.address) as phone,
        opened(browser, demo.address, DESK) as desk,
    ):
        demo.interrupt()
        for visitor in (phone, desk):
            expect(visitor.page.get_by_role("status")).to_contain_text("The demo has stopped")
            expect(visitor.page.locator("#messages")).to_have_attribute("inert", "")
        with running("--port", urlsplit(demo.address).port):
            for visitor, level in ((phone, "easy"), (desk, "hard")):
                expect(visitor.page.get_by_role("status")).to_be_empty()
                visitor.tap(f"Add {level}")
            expect(phone.board.locator("code").last).to_have_text("3")


def test_whose_turn_and_the_time_left_show_with_the_foot_of_a_board_of_eight(browser):
    with running() as demo, opened(browser, demo.address) as visitor:
        visitor.autoplay()
        visitor.await_text("Hal")
        visitor.move("Start")
        for person in ("Ada", "Ada", "Zoe"):  # On turn, again with a full log, and as a spectator.
            visitor.become("Ada")
            visitor.await_turn()
            visitor.become(person)
            # The board says it too, as the call under it may be scrolled away.
            visitor.screenshot()  # Waits for the fonts, which decide where lines wrap.
            for message in (visitor.board, visitor.public.last):
                line = message.locator(".text p", has_text="@Ada")
                expect(line.locator("time")).to_have_text(re.compile(r"in \d+ (second|minute)"))
                expect(line).to_be_in_viewport(ratio=0.99)
            expect(visitor.board.get_by_role("button").last).to_be_in_viewport(ratio=0.99)
            if person == "Ada":
                visitor.move("Roll")


def test_a_phone_shows_the_coins_the_last_move_the_picture_and_the_moves_of_six_together(browser):
    with running() as demo, opened(browser, demo.address) as ada:
        ada.autoplay("Bo", "Cy", "Di", "Ed", "Flo")
        ada.await_text("Flo")
        ada.move("Start")
        for _ in range(3):
            ada.await_turn()
            expect(ada.public.last).to_contain_text("Pinged you")
            ada.screenshot()  # Waits for the fonts, which decide where lines wrap.
            coins = ada.board.locator(".text p", has_text=re.compile("^🪙"))
            for part in (coins, ada.board.get_by_role("button").last):
                expect(part).to_be_in_viewport(ratio=0.99)
            ada.move("Roll")


def test_a_party_of_eight_plays_itself_to_the_end_on_a_phone(browser):
    with running() as demo, opened(browser, demo.address) as ada:
        ada.send("/camel-admin settings animation:False")  # Or each leg would wait for its last roll.
        ada.use(ada.page.get_by_role("button", name="Let others play"))
        ada.await_text("Hal")
        ada.move("Start")
        ada.await_turn()
        ada.tap("Finish bet")
        ada.tap("Blue wins", ada.panel)
        ada.move("Confirm", ada.panel)

        ada.autoplay("Ada")
        expect(ada.page.get_by_role("button", name="Rematch")).to_be_visible(timeout=120_000)
        assert ada.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        ada.send("/camel record")
        with ada.page.expect_download() as download:
            ada.use(ada.panel.get_by_role("link", name=".json"))
        moves = json.loads(Path(download.value.path()).read_text(encoding="utf-8"))["moves"]
        assert {move["action"] for move in moves} == {"roll", "ticket", "tile", "bet", "partner", "copy"}


def test_one_visitor_holds_a_cup_and_is_called_to_a_table(browser):
    with running() as demo, opened(browser, demo.address) as ada:
        ada.go("#game-night")
        ada.send("/camel-cup new")
        post = ada.public.filter(has=ada.page.locator("[data-id^='cup_join:']"))
        ada.tap("Join", post)
        ada.autoplay("Bo", "Cy")
        ada.await_text("3 entrants", post)
        ada.tap("Start", post)
        ada.tap("My table", post.filter(has_text="Round 1"))
        ada.use(ada.panel.get_by_role("link", name="Go to my table"))
        expect(ada.public.filter(has_text="Pinged you").first).to_be_attached()
        assert ada.await_turn()
        ada.move("Roll")


def test_skipping_days_brings_next_weeks_cup(browser):
    def skip(days):
        for _ in range(days):
            before = ada.sidebar().get_by_text("Today is").inner_text()
            ada.use(ada.sidebar().get_by_role("button", name="Skip a day"))
            expect(ada.page.get_by_text(before)).to_have_count(0)
        ada.page.keyboard.press("Escape")

    with running() as demo, opened(browser, demo.address) as ada:
        post = ada.public.filter(has_text="🏆").last
        ada.send("/camel-cup new starts:1h repeat:weekly")
        ada.await_text("held every week", post)
        skip(1)
        ada.await_text("can’t start yet", post)
        skip(1)
        ada.await_text("The next cup starts", post)
        skip(4)
        ada.await_text("Nobody has joined", post)
        ada.await_text("(in 1 day)", post)
