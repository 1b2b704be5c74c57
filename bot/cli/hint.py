"""`camelup hint`: what a computer player would do next in a record."""

import json
from typing import Annotated

import typer

from bot.cli.invocation import command
from bot.cli.records import RecordFile, read_record
from bot.cli.terminal import JsonFlag, Refusal, console, printable
from bot.players.levels import Level


def read_level(text: str) -> Level:
    try:
        return Level(text.strip(" '\"").lower())
    except ValueError:
        raise Refusal(f"{text!r:.40} is not a level. Use {', '.join(Level)}.") from None


def hint(
    file: RecordFile,
    level: Annotated[
        Level, typer.Option(parser=read_level, metavar="L", help="easy, medium or hard.")
    ] = Level.HARD,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another seed samples other races.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Say what a computer player would do next in a record."""
    from bot.game.record import move_to_json
    from bot.game.state import seen_by
    from bot.players.computer import choose
    from bot.players.hints import outlook
    from bot.wording.advice import action, explanation

    record, game = read_record(file)
    if game.over:
        raise Refusal(
            "The race in this record is over, so nobody has a move."
            f" {command('replay', file)} shows the result."
        )
    seat = game.awaited[0]
    view = seen_by(game, seat)
    choice, hints = choose(view, seat, level, seed), outlook(view, seat, with_advice=True, seed=seed).advice
    if as_json:
        best = [{"move": move_to_json(h.choice), "worth": h.worth, "reason": explanation(h)} for h in hints]
        print(json.dumps({"move": move_to_json(choice), "advice": best}))
        return

    from bot.cli.game_tables import show_advice

    names = [printable(name) for name in record.players]
    console().print(f"Playing for {names[seat]}, {level} chooses: {action(choice, names)}.", soft_wrap=True)
    show_advice("The best actions", hints, names)
