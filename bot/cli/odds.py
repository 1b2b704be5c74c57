"""`camelup odds`: the odds for a position, such as one on a real table."""

import json
import re
from typing import Annotated

import typer

from bot.cli.terminal import JsonFlag, Refusal

MAX_RACES = 10_000_000


def _count(text: str) -> int:
    """A number of races, perhaps with its thousands set apart."""
    digits = re.sub(r"[,_ ](?=\d{3}\b|\d{3}_)", "", str(text).strip(" '\""))
    if not re.fullmatch(r"\d{1,9}", digits) or int(digits) > MAX_RACES:
        raise Refusal(f"--races takes a whole number from 0 to {MAX_RACES:,}, not {text!r:.40}.")
    return int(digits)


def odds(
    context: typer.Context,
    camels: Annotated[
        list[str], typer.Option(metavar="STACKS", help='All seven, bottom first: "1:red,blue 2:green ..."')
    ],
    tiles: Annotated[
        list[str] | None, typer.Option(metavar="SIDES", help='The tiles on the track: "5:cheer 9:boo"')
    ] = None,
    rolled: Annotated[
        list[str] | None, typer.Option(metavar="DICE", help="The dice already out in this leg: red,grey")
    ] = None,
    races: Annotated[
        int,
        typer.Option(parser=_count, metavar="N", help=f"Races to sample, up to {MAX_RACES:,}; 0 for none."),
    ] = 20_000,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Sample the same races again.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Give the odds for a position, such as one on a real table."""
    import numpy as np

    from bot.cli import position
    from bot.odds.leg import leg_odds
    from bot.odds.race import race_odds

    if context.args:
        raise Refusal(
            f"{context.args[0]!r:.40} belongs to no option. "
            'Put double quotes round a value that has spaces in it: --camels "1:red,blue 2:green ..."'
        )
    stacks = position.read_stacks(" ".join(camels))
    sides = position.read_tiles(" ".join(tiles or ()), stacks)
    pyramid = position.read_pyramid(" ".join(rolled or ()))
    leg = leg_odds(stacks, sides, pyramid)
    race = race_odds(stacks, sides, pyramid, races, np.random.default_rng(seed)) if races else None
    if as_json:
        sampled = race and {"races": race.races, "winner": race.winner, "loser": race.loser}
        print(
            json.dumps(
                {"leg": leg.places, "landings": leg.landings, "race_ends": leg.race_ends, "race": sampled}
            )
        )
    else:
        from bot.cli.odds_tables import show

        show(stacks, sides, leg, race)
