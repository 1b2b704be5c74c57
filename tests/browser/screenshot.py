"""Retake a picture for the README: `uv run python -m tests.browser.screenshot board|replay [SEED]`."""

import re
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.browser.playing import visit

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SCREEN = {"viewport": {"width": 680, "height": 1000}}
MARGIN = 20


def board(ada):
    """The liveliest board of a race's first legs."""
    _start_a_race(ada)
    best = 0
    while ada.await_turn() and "leg 4" not in (position := ada.board.locator("img").get_attribute("alt")):
        if (liveliness := _liveliness(position, ada.board.inner_text())) > best:
            best = liveliness
            save(ada, ada.board, "demo.png")
        ada.move("Roll")


def replay(ada):
    """The recap's animation, as the bot sent it."""
    _start_a_race(ada)
    ada.autoplay("Ada")
    animation = ada.public.locator("img[src$='.gif']")
    expect(animation).to_be_attached(timeout=120_000)
    address = animation.evaluate("image => image.src")
    (IMAGES / "replay.gif").write_bytes(ada.page.request.get(address).body())


def save(visitor, message, name):
    """One message, with its heading and a margin."""
    visitor.box.focus()
    visitor.screenshot()  # Waits for its pictures.
    message.evaluate("message => message.classList.remove('grouped', 'mentioned')")
    shot = Image.open(BytesIO(message.screenshot())).convert("RGB")
    shot = shot.crop((0, 1, shot.width, shot.height - 2))  # Its edges may hold a sliver of a neighbour.
    ImageOps.expand(shot, (0, MARGIN), fill=shot.getpixel((0, 0))).save(IMAGES / name, optimize=True)


def _start_a_race(ada):
    for seat, level in enumerate(("easy", "medium", "hard"), 2):
        ada.tap(f"Add {level}")
        expect(ada.board.locator("code").last).to_have_text(str(seat))
    ada.move("Start")


def _liveliness(position, text):
    """Camels spread out, a stack, a tile and some tickets."""
    stacks = [len(stack.split(" on ")) for stack in re.findall(r"Space \d+: ([^.]+)", position)]
    return min(len(stacks), 5) + min(max(stacks), 3) + 2 * ("Tiles:" in position) + min(text.count("· 🎟️"), 2)


def main(picture="board", seed=5):
    with visit(SCREEN, scale=1.5, seed=seed) as ada:
        {"board": board, "replay": replay}[picture](ada)


if __name__ == "__main__":
    main(*sys.argv[1:])
