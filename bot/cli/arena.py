"""`camelup arena`: computer players against each other."""

import json
import re
from typing import Annotated

import typer

from bot.cli.hint import read_level
from bot.cli.terminal import JsonFlag, Refusal, console
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS

MAX_GAMES = 20_000


def arena(
    context: typer.Context,
    seats: Annotated[
        str, typer.Option(metavar="LEVELS", help="3 to 8 of easy, medium and hard.")
    ] = "hard,medium,medium,medium",
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another seed plays other games.")] = 0,
    luck: Annotated[bool, typer.Option("--luck", help="Split the coins into judgement and luck.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Play computer players against each other, with the seats rotated."""
    levels = [read_level(word) for word in re.findall(r"[^\s,;'\"]+", " ".join([seats, *context.args]))]
    if not MIN_PLAYERS <= len(levels) <= MAX_PLAYERS:
        raise Refusal(
            f"--seats takes {MIN_PLAYERS} to {MAX_PLAYERS} levels, not {len(levels)}: try hard,medium,easy."
        )

    import numpy as np
    from rich.console import Console
    from rich.progress import track
    from rich.table import Column

    from bot.cli.tables import bar, table
    from bot.players.arena import match
    from bot.runtime.processes import WorkerError

    stderr = Console(stderr=True)
    playing = match(levels, games, seed, reviewed=luck)
    watched = track(playing, "Playing", games, console=stderr, transient=True, disable=not stderr.is_terminal)
    try:
        results = np.array(list(watched))  # Game, entrant, figure.
    except WorkerError as fault:
        raise Refusal(f"The match has stopped. {fault}") from None
    means, errors = results.mean(axis=0), results.std(axis=0) / np.sqrt(max(games - 1, 1))
    figures = ("shares", "coins", "judgement", "luck") if luck else ("shares", "coins")
    if as_json:
        totals = {
            "games": games,
            "wins": results[:, :, 0].sum(axis=0).tolist(),
            "seats": levels,
            "seed": seed,
        }
        averages, spreads = (dict(zip(figures, each.T.tolist(), strict=False)) for each in (means, errors))
        print(json.dumps(totals | averages | {"errors": spreads}))
        return
    title = f"{games:,} game{'' if games == 1 else 's'}, seats rotated, ± one standard error"
    standings = table(title, Column("Player"), "", "Wins", *map(str.title, figures[1:]))
    for level, mean, error in zip(levels, means, errors, strict=True):
        coins = (f"{mean[n]:z.1f} ± {error[n]:.1f}" for n in range(1, len(figures)))
        standings.add_row(level, bar(mean[0]), f"{mean[0]:.1%} ± {100 * error[0]:.1f}", *coins)
    console().print(standings)
