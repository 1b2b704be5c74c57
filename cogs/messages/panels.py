"""Private panels for the turns that take a choice. Each offers only what is legal."""

from discord import ButtonStyle, SelectOption

from bot.engine.errors import Refused
from bot.engine.table import Table
from bot.game import legal
from bot.game.pieces import FINISH_PRIZES, Camel, Pile, Side
from bot.game.state import View
from cogs.buttons import Verb, button, menu
from cogs.messages import words
from cogs.post import Post
from cogs.seating import handle

PRIZES = f"Right cards pay {', '.join(map(str, FINISH_PRIZES))} in the order played; a wrong one costs 1."


def tile(table: Table, seat: int) -> Post:
    view = table.view(seat)
    spaces = legal.tile_spaces(view, seat)
    if not spaces:
        raise Refused("No space is free for your tile now. Take a ticket, bet or roll instead.")
    sides = {Side.CHEER: "Cheer: one space further, on…", Side.BOO: "Boo: one space back, on…"}
    own = view.players[seat].tile
    options = [SelectOption(label=f"Space {space}", value=str(space)) for space in spaces]
    return Post(
        words.lines(
            f"**{f'Move your tile from {own.space}' if own else 'Place your tile'}.**"
            " You earn 1 coin whenever camels land on it in this leg.",
            "-# Cheered camels land on top of any others. Booed ones slide underneath.",
        ),
        [
            [menu(prompt, options, Verb.TILE, table.id, view.moves_played, side)]
            for side, prompt in sides.items()
        ],
    )


def bet(table: Table, seat: int) -> Post:
    view = table.view(seat)
    if not view.hand(seat):
        raise Refused("You have played all five of your finish cards.")
    played = " and ".join(f"{len(view.pile(pile))} on the {pile} pile" for pile in Pile)
    return Post(
        words.lines(
            "**Which camel will win the whole race, or come last?**", f"-# {PRIZES} So far: {played}."
        ),
        [
            [
                button(
                    f"{camel.title()} {verb}",
                    Verb.BET_CHECK,
                    table.id,
                    view.moves_played,
                    pile,
                    camel,
                    emoji=words.SQUARES[camel],
                )
                for camel in view.hand(seat)
            ]
            for pile, verb in ((Pile.WINNER, "wins"), (Pile.LOSER, "last"))
        ],
    )


def bet_check(game: int, turn: int, pile: Pile, camel: Camel) -> Post:
    return Post(
        words.lines(
            f"Bet that **{words.camel(camel)} will {words.PILES[pile]}**?",
            f"-# This uses your only {camel} card, for good. Others see the pile, but not the colour.",
        ),
        [
            [
                button("Confirm", Verb.BET, game, turn, pile, camel, style=ButtonStyle.success),
                button("Back", Verb.BET_PANEL, game, turn),
            ]
        ],
    )


def partner(table: Table, seat: int) -> Post:
    view = table.view(seat)
    if view.players[seat].partner is not None:
        raise Refused("You already have a partner for this leg.")
    options = [
        SelectOption(label=table.names[other], value=handle(table, other), description=_holdings(view, other))
        for other in legal.free_partners(view, seat)
    ]
    if not options:
        raise Refused("Everyone else already has a partner for this leg.")
    return Post(
        "**Pick a partner.** When the leg ends, you each copy what one of the other’s tickets pays.",
        [[menu("Partner with…", options, Verb.PARTNER, table.id, view.moves_played)]],
    )


def _holdings(view: View, seat: int) -> str:
    player = view.players[seat]
    rolls = [words.count(player.pyramid_tickets, "roll")] if player.pyramid_tickets else []
    return ", ".join(words.tickets(player) + rolls) or "No tickets yet"
