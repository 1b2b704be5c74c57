"""The page's controls, in a race against computers that each test takes up where it finds it."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.playing import opened, running

WHOLE = {"ratio": 0.99}


@pytest.fixture(scope="module")
def race(browser, device):
    with running() as demo, opened(browser, demo.address, device) as ada:
        ada.tap("Start")
        ada.tap("Easy", ada.panel)
        yield ada


@pytest.fixture
def ada(race):
    race.box.fill("")
    race.box.press("Escape")
    race.become("Ada")
    assert race.await_turn()
    return race


def is_whole(control):
    """On the screen, with none of its text cut off."""
    expect(control).to_be_in_viewport(**WHOLE)
    return control.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")


def test_a_typed_command_runs_and_is_never_posted(ada):
    ada.type("/camel bet winner red\n")
    ada.await_text(re.compile("Red.* win"), ada.panel)
    ada.await_text("Ada used /camel bet", ada.panel)

    ada.type("/camel bett winner blue\n")
    expect(ada.note).to_contain_text("no such command")
    expect(ada.box).to_have_value("/camel bett winner blue")
    expect(ada.public.filter(has_text="/camel bet")).to_have_count(0)


def test_a_picked_command_takes_what_was_typed(ada):
    ada.use(ada.page.get_by_role("button", name="Commands"))
    ada.type("bet")
    ada.pick_suggestion("/camel bet")
    ada.type("green\n")
    expect(ada.box).to_have_value("/camel bet camel:Green ")
    ada.type("\n")
    expect(ada.note).to_contain_text("“pile” is one of: Winner, Loser")
    ada.type("l")
    ada.pick_suggestion("Loser")
    ada.type("\n")
    ada.await_text(re.compile("Green.* last"), ada.panel)


def test_a_command_with_no_options_can_be_sent(ada):
    ada.type("/rol")
    ada.pick_suggestion("/camel roll")
    assert is_whole(ada.page.get_by_role("button", name="Send"))
    ada.send()
    ada.await_text("Ada used /camel roll", ada.panel)
    ada.await_text("Ada rolled")


def test_options_and_their_errors_are_readable(ada):
    ada.type("/camel tile 17 boo")
    expect(ada.box).to_have_value("/camel tile 17 boo")
    assert is_whole(ada.box)
    ada.send()
    ada.await_text("Ada used /camel tile", ada.panel)
    ada.await_text("16", ada.panel)
    assert is_whole(ada.panel.locator(".text"))

    ada.send("/camel tile space:seventeen side:boo")
    expect(ada.note).to_contain_text("“space” is a whole number")
    assert is_whole(ada.note)
    ada.note.tap() if ada.touch else ada.box.press("Escape")
    expect(ada.note).to_be_empty()


def test_the_bot_autocompletes_and_a_private_message_can_be_dismissed(ada):
    ada.type("/help topic:crazy")
    title = ada.page.get_by_role("option").filter(has_text="crazy").first.locator("span").inner_text()
    ada.pick_suggestion(title)
    ada.send()
    page = ada.messages.filter(has=ada.page.get_by_role("heading", name=title))
    ada.use(page.get_by_role("button", name="Dismiss"))
    expect(page).to_have_count(0)


def test_a_long_menu_shows_that_it_scrolls_and_outlasts_new_messages(ada):
    ada.tap("Help")
    options = ada.open_menu(ada.panel.filter(has=ada.page.locator("[data-id^='help:']")))
    hint = "list => getComputedStyle(list, '::after').content"
    listbox = ada.page.get_by_role("dialog").get_by_role("listbox")
    expect(listbox).to_have_attribute("data-more", re.compile(r"\d+ more"))
    assert "more" in listbox.evaluate(hint)
    expect(options.last).not_to_be_in_viewport()

    ada.page.evaluate(
        "import('/static/api.js').then((api) => api.act('send', {person: 'Bo', text: 'Hurry'}))"
    )
    expect(ada.page.locator("article", has_text="Hurry")).to_be_attached()
    if ada.touch:
        below = listbox.get_attribute("data-more")
        listbox.tap(position={"x": 100, "y": listbox.bounding_box()["height"] - 10})  # On the count.
        expect(listbox).not_to_have_attribute("data-more", below)
        ada.swipe_up(listbox)
        ada.swipe_up(listbox)
    else:
        ada.page.keyboard.press("End")
    expect(listbox).to_have_attribute("data-more", "")
    title = options.last.inner_text().split(" ", 1)[1]
    ada.use(options.last)
    expect(ada.panel.get_by_role("heading").first).to_contain_text(title)


def test_the_odds_and_the_placeholder_fit_a_narrow_phone(ada):
    usual = ada.page.viewport_size
    ada.page.set_viewport_size({"width": 340, "height": 720})
    try:
        ada.speak("de")  # Its table is wider than the English one.
        ada.tap("Odds")
        table = ada.panel.locator("pre")
        expect(table).to_be_visible()
        ada.screenshot()  # Waits for the fonts.
        rows = """pre => { const text = new Range(); text.selectNodeContents(pre);
            return new Set([...text.getClientRects()].map((row) => row.top)).size }"""
        assert table.evaluate(rows) == len(table.inner_text().splitlines())
        ada.box.fill(ada.box.get_attribute("placeholder"))
        assert is_whole(ada.box)
    finally:
        ada.speak("en-US")
        ada.page.set_viewport_size(usual)


def test_a_picture_grows(ada):
    picture = ada.board.get_by_role("img", name=re.compile("Race order"))
    small = picture.bounding_box()["width"]
    ada.use(ada.board.locator(".picture"))
    enlarged = ada.page.get_by_role("dialog").get_by_role("img", name=re.compile("Race order"))
    expect(enlarged).to_have_js_property("complete", True)
    fitted = enlarged.bounding_box()["width"]
    ada.use(ada.page.get_by_role("button", name="Full size"))
    assert small < fitted < enlarged.bounding_box()["width"]
    ada.use(ada.page.get_by_role("dialog").get_by_role("button", name="Close"))


def test_a_reload_keeps_who_and_where_i_am_and_any_address_opens(ada):
    ada.become("Cy")
    ada.go("#game-night")
    ada.page.reload()
    expect(ada.page.get_by_label("Playing as")).to_have_value("Cy")
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("#game-night")
    ada.page.keyboard.press("/")  # Nothing has the focus yet.
    expect(ada.box).to_have_value("/")
    for ending in ("", "#nonsense", "#99999999999999999999"):
        ada.go("#game-night")
        ada.page.goto(ada.page.url.partition("#")[0] + ending)
        expect(ada.board).to_be_visible()


def test_a_failed_request_is_reported_and_the_page_carries_on(ada):
    ada.page.route("**/api/press", lambda request: request.abort(), times=1)
    ada.page.route("**/api/screen", lambda request: request.abort(), times=1)
    ada.use(ada.board.get_by_role("button", name="My hand"))
    expect(ada.note).to_contain_text("did not reach the demo")
    ada.tap("My hand")
    ada.await_text(re.compile("finish cards", re.IGNORECASE), ada.panel)
    ada.move("Roll")
    expect(ada.note).to_be_empty()


def test_chat_is_text_and_its_times_count_down(ada):
    ada.send(f"<img src=x onerror=alert(1)> **bold** <t:{time.time() + 7250:.0f}:R> {'w' * 300}")
    chat = ada.public.filter(has_text="<img src=x onerror=alert(1)> bold in 2 hours")
    assert is_whole(chat)
    expect(chat.locator("img")).to_have_count(0)
    expect(ada.page.locator("[aria-live=polite]")).to_contain_text("bold in 2 hours")

    ada.speak("de")
    ada.await_text("in 2 Stunden", ada.public.filter(has_text="onerror"))
    ada.speak("en-US")
    ada.send(f"Soon: <t:{time.time() + 50:.0f}:R>")
    countdown = ada.public.filter(has_text="Soon:").locator(".text time")
    expect(countdown).not_to_have_text(countdown.inner_text())


def test_the_focus_reaches_the_board_and_stays_among_the_messages_through_a_move(ada):
    old = ada.board.get_attribute("data-key")
    ada.send("/camel board")
    focused = ada.page.locator(":focus")
    expect(ada.page.locator(f"article[data-key='{old}']")).to_have_count(0)
    expect(ada.messages.last.get_by_role("button", name="Roll")).to_be_visible()
    ada.box.press("ArrowUp")
    for _ in range(10):
        ada.page.keyboard.press("Tab")
        if "Roll" in focused.inner_text():
            break
    turn = focused.get_attribute("data-id")
    assert turn.startswith("roll:")
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator(f"[data-id='{turn}']")).to_have_count(0)
    expect(ada.page.get_by_role("log").locator(":focus")).to_have_count(1)
    ada.page.keyboard.press("/")
    expect(ada.box).to_have_value("/")


def test_a_command_runs_in_a_dm_and_a_link_leads_to_its_message(ada):
    ada.go("Direct messages")
    ada.send("/camel-me games")
    ada.use(ada.panel.get_by_role("link", name="#camel-up"))
    expect(ada.board).to_be_focused()
    expect(ada.board).to_be_in_viewport()
