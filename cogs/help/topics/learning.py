"""The page about the tutorial, the daily puzzle and the review."""

from bot.i18n import _, pgettext
from cogs.help.topics.topic import Topic, paragraphs


def learning() -> Topic:
    return Topic(
        "learning",
        "🧩",
        pgettext("help title", "Tutorial, puzzle and accuracy"),
        paragraphs(
            _("`/camel-learn tutorial` teaches the game in a short race of about three minutes."),
            _(
                "`/camel-learn puzzle` is one position a day, the same for everyone, and new at midnight "
                "UTC. You have one try to find the best move. Your **streak** is the days in a row that you "
                "found it, and **Share** posts your result without giving the answer away. **Another** gives "
                "a past day’s puzzle, which counts for no streak. A whole day with the bot down ends none."
            ),
            _(
                "After a game, **My review** lets you try your costliest turns again. It also gives your "
                "**accuracy**, which is 100% if no turn lost a coin against the best move. `/camel stats` "
                "has your last ten games, with their reviews and your trend."
            ),
            _("Only you see all this. The tutorial and the puzzle work in a direct message too."),
        ),
    )
