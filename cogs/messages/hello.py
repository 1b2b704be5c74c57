"""What the bot says when it is added to a server."""

from discord import ButtonStyle

from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS
from bot.i18n import _
from cogs.buttons import NO_GAME, Verb, button
from cogs.messages import words
from cogs.transport.message import Message


def hello() -> Message:
    text = words.lines(
        "### 🐪 " + _("Hello! This is Camel Up"),
        _(
            "Bet on a camel race, with {fewest} to {most} players. Computers fill the empty seats,"
            " so you can also play alone.",
            fewest=MIN_PLAYERS,
            most=MAX_PLAYERS,
        ),
        "-# "
        + _(
            "`/camel new` opens a game in any channel, and `/help` has the rules."
            " Server managers can test a channel with `/camel-admin check`."
        ),
    )
    # Translators: a button that opens a new game.
    play = button(_("Play"), Verb.NEW, NO_GAME, style=ButtonStyle.primary)
    # Translators: a button that starts the tutorial.
    learn = button(_("Learn"), Verb.TUTORIAL, NO_GAME)
    return Message(text, [[play, learn]])
