"""The demo, played in real Chromium: `pytest tests/browser`."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, Player, chromium, demo

SHORT_TURNS = """
from bot.engine.limits import TIMINGS, Pace
TIMINGS[Pace.LIVE] = TIMINGS[Pace.LIVE]._replace(first_game_turn=6, reminder=3)
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_a_whole_game_against_computers_on_a_phone(browser, tmp_path):
    with demo(browser, tmp_path, screen=PHONE) as ada:
        ada.tap("Start")
        ada.tap("Easy", ada.panel)
        ada.await_turn()
        ada.move("Red")
        ada.await_turn()
        ada.tap("Finish bet")
        ada.tap("Blue wins", ada.panel)
        ada.move("Confirm", ada.panel)
        while ada.await_turn():
            # With no scrolling by hand, the picture and the last of the buttons are in sight.
            expect(ada.board.locator("img.attachment-image")).to_have_js_property("naturalWidth", 1100)
            expect(ada.board.get_by_role("button", name="More…")).to_be_in_viewport()
            ada.move("Roll")
        expect(ada.board).to_contain_text(re.compile("wins|share"))
        expect(ada.page.get_by_role("button", name="Leaderboard")).to_be_visible()  # The recap.
        assert ada.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        expect(ada.page.locator(".media-unavailable")).to_have_count(0)


def test_several_seats_at_a_table_of_six(browser, tmp_path):
    with demo(browser, tmp_path) as player:
        player.become("Bo")
        expect(player.page.get_by_text("Your lobby is open")).to_have_count(0)
        player.command("/camel join")
        expect(player.panel).to_contain_text("You have a seat")
        for name in ("Cy", "Di", "Ed", "Flo"):
            player.become(name)
            player.tap("Join")
        player.become("Ada")
        player.move("Start")

        player.take_turn()
        player.tap("Partner")
        player.open_menu().first.click()
        expect(player.board).to_contain_text("🪙 3 · 🤝")
        player.take_turn()
        player.move("Roll")
        expect(player.board).to_contain_text("🎲 +1")


def test_the_clock_runs_by_itself_and_disturbs_no_open_menu(browser, tmp_path):
    with demo(browser, tmp_path, screen=PHONE, prelude=SHORT_TURNS) as ada:
        ada.tap("Start")
        ada.tap("Easy", ada.panel)
        ada.await_turn()
        ada.tap("Help")
        topics = ada.open_menu()
        place = ada.panel.get_by_role("combobox").bounding_box()
        expect(ada.board).to_contain_text("Still your turn")
        expect(ada.board).to_contain_text("Your turn!")  # A stand-in and two computers have moved.
        ada.rest()
        assert ada.panel.get_by_role("combobox").bounding_box() == pytest.approx(place, abs=2)
        before = ada.panel.locator(".message-content").inner_text()
        topics.nth(2).click()
        expect(ada.panel.locator(".message-content")).not_to_have_text(before, use_inner_text=True)


def test_a_tap_on_a_board_that_is_replaced_meanwhile_is_answered(browser, tmp_path):
    with demo(browser, tmp_path) as ada:
        ada.tap("Start")
        ada.tap("Easy", ada.panel)
        ada.await_turn()
        ada.page.clock.set_fixed_time(time.time() + 150)
        expect(ada.board).to_contain_text(re.compile(r"Time is up in \d+ seconds"))

        held, tapped = [], ada.board.get_attribute("data-message-id")
        ada.page.route("**/api/action", lambda request: held.append(request), times=1)
        ada.board.get_by_role("button", name="My hand").click()
        Player(ada.page.context.new_page(), ada.page.url).tap("Red")
        expect(ada.board).not_to_have_attribute("data-message-id", tapped)
        held[0].continue_()
        expect(ada.panel).to_contain_text(re.compile("finish cards", re.IGNORECASE))
