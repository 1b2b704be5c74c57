"""A game and the advice for it, laid out for the terminal. Rich is slow, so import this only to print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Column, Table

from bot.cli.tables import camel_names, table
from bot.cli.terminal import console
from bot.game.pieces import SPACES, STARTING_COINS
from bot.game.state import Game

if TYPE_CHECKING:
    from bot.players.hints import Advice
    from bot.players.review import Review


def show_game(game: Game, names: Sequence[str]) -> None:
    out = console()
    out.print(_headline(game, names), soft_wrap=True)
    out.print(f"Ranking: {', '.join(game.ranking)}")
    out.print(_track(game, names), _players(game, names))


def show_advice(title: str, advice: Sequence["Advice"], names: Sequence[str]) -> None:
    from bot.wording.advice import action, explanation

    actions = table(f"{title}, in coins gained on the others", Column("Action"), "Worth", Column("Why"))
    for each in advice:
        actions.add_row(action(each.choice, names), f"{each.worth:+z.1f}", explanation(each))
    console().print(actions)


def show_review(game: Game, names: Sequence[str], review: "Review") -> None:
    from bot.wording.advice import highlights

    accounts = table("Luck and judgement", Column("Name"), "Start", "Judgement", "Luck", "Coins")
    for name, account, coins in zip(names, review.accounts, game.coins, strict=True):
        judgement, luck = f"{account.judgement:+.1f}", f"{account.luck:+.1f}"
        accounts.add_row(name, str(STARTING_COINS), judgement, luck, str(coins))
    console().print(accounts)
    console().print("", *highlights(review, names), sep="\n", soft_wrap=True)


def _headline(game: Game, names: Sequence[str]) -> str:
    moves = f"{game.moves_played} move{'' if game.moves_played == 1 else 's'}"
    who = " and ".join(names[seat] for seat in game.winners or game.awaited)
    if game.over:
        wins = "wins" if len(game.winners) == 1 else "share the win"
        return f"The race ended in leg {game.leg}, after {moves}. {who} {wins}."
    if game.copying:
        return f"Leg {game.leg} has ended, after {moves}. {who} must copy a reward or decline."
    return f"Leg {game.leg}, after {moves}. {who} is on turn.\nIn the pyramid: {', '.join(game.pyramid)}"


def _track(game: Game, names: Sequence[str]) -> Table:
    track = table("Track", "Space", Column("Camels, bottom first"))
    for space in sorted({*game.stacks, *game.tiles}):
        if space in game.tiles:
            track.add_row(str(space), f"{game.tiles[space]} tile of {names[game.tile_owners[space]]}")
        else:
            over = "" if space in SPACES else " (over the line)"
            track.add_row(str(space), camel_names(game.stacks[space]) + over)
    return track


def _players(game: Game, names: Sequence[str]) -> Table:
    players = table("Players", "Seat", Column("Name"), "Coins", Column("This leg"), Column("Finish cards"))
    for seat, player in enumerate(game.players):
        held = [f"{ticket.camel} {ticket.value}" for ticket in player.tickets]
        if player.pyramid_tickets:
            held.append(f"pyramid ×{player.pyramid_tickets}")
        if player.partner is not None:
            held.append(f"partner {names[player.partner]}")
        cards = [f"{card.camel or 'hidden'} {card.pile}" for card in game.cards if card.seat == seat]
        players.add_row(str(seat), names[seat], str(player.coins), ", ".join(held), ", ".join(cards))
    return players
