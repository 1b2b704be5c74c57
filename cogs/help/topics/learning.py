"""The page about the tutorial, the daily puzzle and the review."""

from bot.i18n import _, pgettext
from cogs.help.topics.topic import Topic, paragraphs


def learning() -> Topic:
    return Topic(
        "learning",
        "🧩",
        pgettext("help title", "Tutorial, puzzle and accuracy"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "tutorial lesson lessons walkthrough puzzle puzzles daily streak share spoiler accuracy "
            "accurate trend retry blunder training exercise",
        ),
        paragraphs(
            _("`/camel-learn tutorial` teaches the game in a short race of about three minutes."),
            _(
                "`/camel-learn puzzle` is one position a day, the same for everyone, and new at midnight "
                "UTC. You have one try to find the best move. Your **streak** is the days in a row that you "
                "found it, and **Share** posts your result without giving the answer away."
            ),
            _(
                "After a game, **My review** lets you try your costliest turns again. It also gives your "
                "**accuracy**, which is 100% if no turn lost a coin against the best move. `/camel stats` "
                "has your last ten games, with their reviews and your trend."
            ),
            _("Only you see all this. The tutorial and the puzzle work in a direct message too."),
        ),
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "Is there a tutorial? How do I start the tutorial? Can I do the tutorial again? What is the "
            "daily puzzle? Where is today's puzzle? When does the next puzzle come? Can I answer the "
            "puzzle twice? Is the puzzle the same for everyone? How does my streak work? Why did I lose my "
            "streak? How do I share my puzzle result? Does sharing spoil the answer? What is accuracy? "
            "How is my accuracy worked out? Why is my accuracy so low? Can I retry a turn that I got "
            "wrong? Am I improving? Where are the reviews of my older games? What does the trend show?",
        ),
    )
