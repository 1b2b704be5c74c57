"""A position for a message: as a picture, or as text where the bot may not attach one."""

from collections.abc import Sequence
from functools import partial

from bot.game.pieces import SPACES, Pile
from bot.game.state import View
from bot.game.track import Run
from cogs.messages import story, words
from cogs.post import File
from rendering.alt_text import describe
from rendering.board import draw_board


def board_picture(view: View, names: Sequence[str], run: Run | None) -> File:
    return File("board.png", partial(draw_board, view, names, run), describe(view, names))


def text_track(view: View) -> str:
    spaces = {space: ", ".join(map(words.camel, reversed(stack))) for space, stack in view.stacks.items()}
    spaces |= {
        at: f"{story.SIDES[view.tiles[at]]} tile of seat {seat + 1}" for at, seat in view.tile_owners.items()
    }
    piles = ", ".join(f"{len(view.pile(pile))} {pile}" for pile in Pile)
    return words.lines(
        f"**Leg {view.leg}**, front to back, top camel first:",
        *(f"`{at if at in SPACES else '🏁':>2}` {spaces[at]}" for at in sorted(spaces, reverse=True)),
        f"Dice left: {', '.join(view.pyramid)}. Finish bets: {piles}.",
        "-# No picture this time. If it is always so, the bot needs Attach Files here.",
    )
