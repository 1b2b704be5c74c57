"""Retake the README's picture: `uv run python -m tests.browser.screenshot [FIRST_SEED]`."""

import re
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from tests.browser.playing import chromium, demo

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "demo.png"
SCREEN = {"width": 680, "height": 1000}
SEEDS_TO_TRY = 10
MARGIN = 20


def retake(first_seed=5):
    with TemporaryDirectory() as home, chromium() as browser:
        for seed in range(first_seed, first_seed + SEEDS_TO_TRY):
            with demo(browser, Path(home), seed=seed, screen=SCREEN, scale=1.5) as ada:
                if _play_to_a_good_board(ada):
                    _save(ada)
                    print(f"Saved {PICTURE}, from seed {seed}")
                    return
    sys.exit("No game had a board worth showing. Try another FIRST_SEED.")


def _play_to_a_good_board(ada):
    for level in ("easy", "medium", "hard"):
        ada.tap(f"Add {level}")
    ada.move("Start")
    while ada.await_turn():
        text = ada.board.inner_text()
        position = ada.board.locator("img.attachment-image").get_attribute("alt")
        stacks = [stack.split(" on ") for stack in re.findall(r"Space \d+: ([^.]+)", position)]
        lively = len(stacks) >= 5 and max(map(len, stacks)) >= 3 and "Tiles:" in position
        if lively and re.search(r"leg [23]\.", position) and "carries" in text and text.count("· 🎟️") >= 2:
            return True
        ada.move("Roll")
    return False


def _save(ada):
    ada.page.mouse.move(0, 0)
    ada.rest()
    shot = Image.open(BytesIO(ada.board.screenshot())).convert("RGB")
    shot = shot.crop((0, 1, shot.width, shot.height - 2))  # Its edges may hold a sliver of a neighbour.
    PICTURE.parent.mkdir(exist_ok=True)
    ImageOps.expand(shot, (0, MARGIN), fill=shot.getpixel((0, 0))).save(PICTURE, optimize=True)


if __name__ == "__main__":
    retake(*map(int, sys.argv[1:]))
