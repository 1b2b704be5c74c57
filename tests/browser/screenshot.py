"""Retake the README's picture: `uv run python -m tests.browser.screenshot [SEED]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.playing import chromium, demo

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "demo.png"
SEED = 1
MARGIN = 12


def retake(seed=SEED, picture=PICTURE):
    screen = {"width": 680, "height": 1000}
    with TemporaryDirectory() as home, chromium() as browser:
        with demo(browser, Path(home), seed=seed, screen=screen, scale=1.5) as ada:
            for level in ("easy", "medium", "hard"):
                ada.tap(f"Add {level}")
            ada.tap("Start")
            while ada.await_turn() and not _worth_showing(ada.board):
                ada.tap("Roll")
            ada.rest()
            ada.page.mouse.move(0, 0)
            ada.board.screenshot(path=picture)


def _worth_showing(board):
    return "Leg 1" not in board.locator("img.attachment-image").get_attribute("alt")


if __name__ == "__main__":
    retake(*map(int, sys.argv[1:]))
