"""`camelup replay`: play a record through the rules."""

import json
from dataclasses import asdict
from typing import Any

from bot.cli.records import RecordFile, read_record
from bot.cli.terminal import JsonFlag, printable

MOST_MOVES_REVIEWED = 1000
"""A long game of eight has about 200."""


def replay(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Play a record, finished or not, through the rules."""
    record, game = read_record(file)
    names = [printable(name) for name in record.players]
    found = None
    if game.over and game.moves_played <= MOST_MOVES_REVIEWED:
        from bot.players.review import review
        from bot.wording.advice import highlights

        found = review(record)
    if as_json:
        fields = ("over", "turn", "coins", "stacks", "ranking", "winners", "leg", "awaited")
        result: dict[str, Any] = {field: getattr(game, field) for field in fields}
        if found:
            result["accounts"] = list(map(asdict, found.accounts))
            result |= {"highlights": highlights(found, record.players), "chances": found.chances}
        print(json.dumps(result))
        return

    from bot.cli.game_tables import show_game, show_review

    show_game(game, names)
    if found:
        show_review(game, names, found)
    elif game.over:
        print(f"\nLuck and judgement are worked out for games of up to {MOST_MOVES_REVIEWED:,} moves.")
