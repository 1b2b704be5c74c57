"""Retake a picture for the README: `uv run python -m tests.browser.screenshot board|cup [SEED]`."""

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


def cup(ada):
    """The standings and the podium of a cup that the others play by themselves."""
    ada.send("/camel-cup new name:Friday Cup rounds:1")
    ada.autoplay()
    post = ada.public.filter(has_text="Friday Cup").last
    ada.await_text("23 entrants", post)
    ada.tap("Start", post)
    podium = ada.public.filter(has=ada.page.locator("img[src$='podium.png']"))
    expect(podium).to_be_attached(timeout=300_000)
    save(ada, podium, "cup.png")


def save(visitor, message, name):
    """One message, with its heading and a margin."""
    visitor.box.focus()
    visitor.screenshot()  # Waits for its pictures.
    visitor.page.wait_for_timeout(2500)  # For a roll to play.
    message.evaluate("message => message.classList.remove('grouped', 'mentioned')")
    shot = Image.open(BytesIO(message.screenshot())).convert("RGB")
    shot = shot.crop((0, 1, shot.width, shot.height - 2))  # Its edges may hold a sliver of a neighbour.
    save_small(ImageOps.expand(shot, (0, MARGIN), fill=shot.getpixel((0, 0))), name)


def save_small(picture, name):
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


def _start_a_race(ada):
    for seat, level in enumerate(("easy", "medium", "hard"), 2):
        ada.tap(f"Add {level}")
        expect(ada.board.locator("code").last).to_have_text(str(seat))
    ada.move("Start")


def _liveliness(position, text):
    """Camels spread out, a stack, a tile and some tickets."""
    stacks = [len(stack.split(" on ")) for stack in re.findall(r"Space \d+: ([^.]+)", position)]
    return (
        min(len(stacks), 5)
        + min(max(stacks), 3)
        + 2 * ("Tiles:" in position)
        + min(len(re.findall("· [🟥🟦🟩🟨🟪]", text)), 2)
    )


def main(picture="board", seed=5):
    with visit(SCREEN, scale=1.5, seed=seed) as ada:
        {"board": board, "cup": cup}[picture](ada)


if __name__ == "__main__":
    main(*sys.argv[1:])
