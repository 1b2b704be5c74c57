"""`camelup puzzle`: the day's puzzle."""

import json
from datetime import UTC, date, datetime
from typing import Annotated

import typer

from bot.cli.terminal import JsonFlag, Refusal, console


def _day(text: str) -> date:
    try:
        return datetime.strptime(text.strip(" '\""), "%Y-%m-%d").date()
    except ValueError:
        raise Refusal(f"{text!r:.40} is not a date. Write it as YYYY-MM-DD, such as 2027-01-05.") from None


def puzzle(
    day: Annotated[
        date | None,
        typer.Option("--date", parser=_day, metavar="YYYY-MM-DD", help="Today in UTC unless given."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the day's puzzle, and then its answer."""
    from bot.game.record import move_to_json
    from bot.learning.puzzle import puzzle_for

    found = puzzle_for(day or datetime.now(UTC).date())
    if as_json:
        record = json.loads(found.record.to_json())
        print(json.dumps({"date": found.day.isoformat(), "record": record, "best": move_to_json(found.best)}))
        return

    from bot.cli.game_tables import show_advice, show_game
    from bot.players.hints import outlook

    view, names = found.view, found.record.players
    console().print(f"The puzzle for {found.day}: what is the best action?")
    show_game(view, names)
    show_advice("The answer, and the next best", outlook(view, view.turn, with_advice=True).advice, names)
