"""Retake the README's picture: `uv run python -m tests.browser.screenshot [FIRST_SEED]`."""

import re
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.browser.playing import chromium, opened, running

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "demo.png"
SCREEN = {"viewport": {"width": 680, "height": 1000}}
SEEDS_TO_TRY = 10
MARGIN = 20


def retake(first_seed=5):
    with chromium() as browser:
        for seed in range(first_seed, first_seed + SEEDS_TO_TRY):
            with running(seed=seed) as demo, opened(browser, demo.address, SCREEN, scale=1.5) as ada:
                if _play_to_a_good_board(ada):
                    _save(ada)
                    print(f"Saved {PICTURE}, from seed {seed}")
                    return
    sys.exit("No game had a board worth showing. Try another FIRST_SEED.")


def _play_to_a_good_board(ada):
    for seat, level in enumerate(("easy", "medium", "hard"), 2):
        ada.tap(f"Add {level}")
        expect(ada.board.locator("code").last).to_have_text(str(seat))
    ada.move("Start")
    while ada.await_turn():
        text = ada.board.inner_text()
        position = ada.board.locator("img").get_attribute("alt")
        stacks = [stack.split(" on ") for stack in re.findall(r"Space \d+: ([^.]+)", position)]
        lively = len(stacks) >= 5 and max(map(len, stacks)) >= 3 and "Tiles:" in position
        if lively and re.search(r"leg [23]\.", position) and "carries" in text and text.count("· 🎟️") >= 2:
            return True
        ada.move("Roll")
    return False


def _save(ada):
    ada.box.focus()
    ada.screenshot()  # Waits for the picture.
    shot = Image.open(BytesIO(ada.board.screenshot())).convert("RGB")
    shot = shot.crop((0, 1, shot.width, shot.height - 2))  # Its edges may hold a sliver of a neighbour.
    PICTURE.parent.mkdir(exist_ok=True)
    ImageOps.expand(shot, (0, MARGIN), fill=shot.getpixel((0, 0))).save(PICTURE, optimize=True)


if __name__ == "__main__":
    retake(*map(int, sys.argv[1:]))
