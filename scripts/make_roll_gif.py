"""Draw the README's rolls from a seeded game: `uv run python scripts/make_roll_gif.py [SEED]`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bot.game import track
from bot.game.legal import choices
from bot.game.moves import PlaceTile, Shake, TakeTicket
from bot.game.rules import play, resolve
from bot.game.state import Game, View, seen_by
from rendering import board, roll
from rendering.art.gif import Frame, gif

FILE = Path(__file__).parent.parent / "docs" / "images" / "roll.gif"
NAMES = ("Ada", "Bo", "Cy", "Dee")
GAMES, ROLLS = 100, 3


def stretches(rng: Random) -> Iterator[list[View]]:
    """The positions after each leg's first rolls, in a game where two tiles and two tickets come first."""
    game = Game.begin(track.line_up(rng), len(NAMES))
    while True:
        views = []
        for kind in (PlaceTile, PlaceTile, TakeTicket, TakeTicket, *[Shake] * 5):
            choice = rng.choice([option for option in choices(game, game.turn) if isinstance(option, kind)])
            game, _ = play(game, resolve(game, choice, rng))
            if game.over:
                return
            views += [seen_by(game)] if game.runs else []
        yield views[:ROLLS]


def liveliness(views: list[View]) -> int:
    """Long rides, both sides of a tile, new leaders, and camels spread over the track."""
    runs = views[-1].runs
    leaders = {view.ranking[0] for view in (roll.before(views[0], runs[0]), *views)}
    riders = sum(run.pips > 1 and 0 < len(run.riders) < 3 for run in runs)
    return 2 * riders + 2 * len({run.side for run in runs}) + 2 * len(leaders) + len(views[-1].stacks)


def main(seed: str = "1") -> None:
    rng = Random(int(seed))
    shots: list[roll.Shot] = []
    for view in max((views for _ in range(GAMES) for views in stretches(rng)), key=liveliness):
        run = view.runs[-1]
        shots += [
            (board.scene(roll.before(view, run), NAMES), 300),
            *roll.roll(view, NAMES, run, 3, roll.HOP_TIME),
            (board.scene(view, NAMES, run), 700),
        ]
    FILE.write_bytes(gif((Frame(board.backdrop(), *shot) for shot in shots), loop=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
