"""A position for a message: as a picture, or as text where there can't be one."""

from collections.abc import Sequence
from functools import partial

from bot.game.pieces import SPACES, Pile, Side
from bot.game.state import View
from bot.game.track import Run
from bot.i18n import _, commas
from bot.wording.pieces import die_name
from cogs.transport.message import File
from cogs.ui import fmt
from rendering.alt_text import describe
from rendering.board import draw_board
from rendering.finish import draw_finish
from rendering.roll import draw_roll, roll_seconds


def board_picture(view: View, names: Sequence[str], run: Run | None) -> File:
    return File("board.png", partial(draw_board, view, names, run), describe(view, names))


def roll_animation(view: View, names: Sequence[str]) -> File:
    """The latest roll, played once. It starts and ends on the position after it."""
    run = view.runs[-1]
    return File(
        "board.gif", partial(draw_roll, view, names, run), describe(view, names), seconds=roll_seconds(run)
    )


def finish_picture(view: View, names: Sequence[str]) -> File:
    return File("finish.png", partial(draw_finish, view, names), describe(view, names))


def text_track(view: View) -> str:
    spaces = {space: commas(map(fmt.camel, reversed(stack))) for space, stack in view.stacks.items()}
    for space, seat in view.tile_owners.items():
        if view.tiles[space] is Side.CHEER:
            spaces[space] = _("cheering tile of seat {seat}", seat=seat + 1)
        else:
            spaces[space] = _("booing tile of seat {seat}", seat=seat + 1)
    return fmt.lines(
        _("**Leg {leg}**, front to back, top camel first:", leg=view.leg),
        *(f"`{at if at in SPACES else '🏁':>2}` {spaces[at]}" for at in sorted(spaces, reverse=True)),
        fmt.sentences(_("Dice left: {dice}.", dice=commas(map(die_name, view.pyramid))), finish_bets(view)),
        "-# " + _("No picture this time. If it is always so, the bot needs Attach Files here."),
    )


def finish_bets(view: View) -> str:
    return _(
        "Finish bets so far: {winner} on the winner pile and {loser} on the loser pile.",
        winner=len(view.pile(Pile.WINNER)),
        loser=len(view.pile(Pile.LOSER)),
    )
