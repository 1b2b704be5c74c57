"""What partners are told, by DM or privately in the channel."""

from discord import ButtonStyle

from bot.engine.limits import COPY_TIME, in_words
from bot.engine.table import Table
from bot.game.events import Partnered
from bot.game.scoring import rewards
from cogs.buttons import Item, Verb, button, link
from cogs.messages import words
from cogs.names import escape
from cogs.post import Post


def picked(table: Table, pair: Partnered) -> Post:
    return Post(
        f"🤝 **{escape(table.names[pair.seat])}** picked you as partner in Camel Up. It costs you nothing:"
        " when this leg ends, you each copy what one of the other’s tickets pays.",
        [[_way_back(table)]],
    )


def prompt(table: Table, seat: int, *, in_dm: bool = False) -> Post:
    view = table.view(seat)
    partner = view.players[seat].partner
    assert partner is not None
    best, *others = rewards(view, seat)
    game, leg = table.id, view.leg
    return Post(
        words.lines(
            f"🤝 **Take {words.count(best, 'coin')}**, the best that {escape(table.names[partner])}’s tickets"
            f" pay in leg {leg}. The bank pays, and your partner loses nothing.",
            f"-# If you don’t choose within {in_words(COPY_TIME)}, the best is taken for you.",
        ),
        [
            [
                button(f"Take {best}", Verb.COPY, game, leg, best, style=ButtonStyle.success),
                *(button(f"Take {reward}", Verb.COPY, game, leg, reward) for reward in others),
                button("Take nothing", Verb.COPY, game, leg, 0),
            ],
            [always_best(game, on=True), *([_way_back(table)] if in_dm else [])],
        ],
    )


def always_best(game: int, *, on: bool) -> Item:
    return button("Always take the best" if on else "Ask me about rewards", Verb.ALWAYS_BEST, game, on)


def _way_back(table: Table) -> Item:
    return link("Back to the game", words.channel_link(table))
