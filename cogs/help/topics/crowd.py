"""The page for spectators."""

from bot.i18n import _, pgettext
from cogs.help.topics.topic import Topic, paragraphs


def crowd() -> Topic:
    return Topic(
        "crowd",
        "🔮",
        pgettext("help title", "Playing along from the crowd"),
        paragraphs(
            _(
                "No seat? Tap a colour on the board to **pick** the camel that will lead when this leg ends. "
                "It is free, you get one pick a leg, and it can’t be changed. A colour whose tickets are "
                "gone can still be picked."
            ),
            _(
                "A right pick scores **a point for each roll that was still to come**: 5 before the leg’s "
                "first roll, and 1 before its last. A wrong one costs nothing."
            ),
            _(
                "The leg’s receipt names five who were right and counts the rest. The result names the "
                "**best tipster**. Picks never change the game, and you see the odds only if the players do."
            ),
        ),
    )
