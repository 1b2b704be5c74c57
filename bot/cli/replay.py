"""`camelup replay`: play a record through the rules."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from bot.cli.records import RecordFile, read_record
from bot.cli.terminal import JsonFlag, console, printable

if TYPE_CHECKING:
    from rich.table import Table

    from bot.game.state import Game
    from bot.players.review import Review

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

    from bot.cli.game_tables import show_game

    show_game(game, names)
    out = console()
    if found:
        out.print(_accounts(game, names, found))
        out.print("", *highlights(found, names), sep="\n", soft_wrap=True)
    elif game.over:
        out.print(f"\nLuck and judgement are worked out for games of up to {MOST_MOVES_REVIEWED:,} moves.")


def _accounts(game: "Game", names: list[str], review: "Review") -> "Table":
    from rich.table import Column

    from bot.cli.tables import table
    from bot.game.pieces import STARTING_COINS

    accounts = table("Luck and judgement", Column("Name"), "Start", "Judgement", "Luck", "Coins")
    for name, account, coins in zip(names, review.accounts, game.coins, strict=True):
        accounts.add_row(
            name, str(STARTING_COINS), f"{account.judgement:+.1f}", f"{account.luck:+.1f}", str(coins)
        )
    return accounts
