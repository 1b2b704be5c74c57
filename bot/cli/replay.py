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
        from bot.words.advice import highlights

        found = review(record)
    if as_json:
        fields = ("over", "turn", "coins", "stacks", "ranking", "winners", "leg", "awaited")
        result: dict[str, Any] = {field: getattr(game, field) for field in fields}
        if found:
            result["accounts"] = list(map(asdict, found.accounts))
            result |= {"highlights": highlights(found, record.players), "chances": found.chances}
        print(json.dumps(result))
        return
    out = console()
    out.print(_headline(game, names), soft_wrap=True)
    out.print(f"Ranking: {', '.join(game.ranking)}")
    out.print(_track(game, names), _players(game, names))
    if found:
        out.print(_accounts(game, names, found))
        out.print("", *highlights(found, names), sep="\n", soft_wrap=True)
    elif game.over:
        out.print(f"\nLuck and judgement are worked out for games of up to {MOST_MOVES_REVIEWED:,} moves.")


def _headline(game: "Game", names: list[str]) -> str:
    moves = f"{game.moves_played} move{'' if game.moves_played == 1 else 's'}"
    who = " and ".join(names[seat] for seat in game.winners or game.awaited)
    if game.over:
        wins = "wins" if len(game.winners) == 1 else "share the win"
        return f"The race ended in leg {game.leg}, after {moves}. {who} {wins}."
    if game.copying:
        return f"Leg {game.leg} has ended, after {moves}. {who} must copy a reward or decline."
    return f"Leg {game.leg}, after {moves}. {who} is on turn.\nIn the pyramid: {', '.join(game.pyramid)}"


def _track(game: "Game", names: list[str]) -> "Table":
    from rich.table import Column

    from bot.cli.tables import camel_names, table
    from bot.game.pieces import SPACES

    track = table("Track", "Space", Column("Camels, bottom first"))
    for space in sorted({*game.stacks, *game.tiles}):
        if space in game.tiles:
            track.add_row(str(space), f"{game.tiles[space]} tile of {names[game.tile_owners[space]]}")
        else:
            over = "" if space in SPACES else " (over the line)"
            track.add_row(str(space), camel_names(game.stacks[space]) + over)
    return track


def _players(game: "Game", names: list[str]) -> "Table":
    from rich.table import Column

    from bot.cli.tables import table

    players = table("Players", "Seat", Column("Name"), "Coins", Column("This leg"), Column("Finish cards"))
    for seat, player in enumerate(game.players):
        held = [f"{ticket.camel} {ticket.value}" for ticket in player.tickets]
        if player.pyramid_tickets:
            held.append(f"pyramid ×{player.pyramid_tickets}")
        if player.partner is not None:
            held.append(f"partner {names[player.partner]}")
        cards = [f"{card.camel} {card.pile}" for card in game.cards if card.seat == seat]
        players.add_row(str(seat), names[seat], str(player.coins), ", ".join(held), ", ".join(cards))
    return players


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
