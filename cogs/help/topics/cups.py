"""The help page about cups."""

from bot.cups.limits import BREAK, FEWEST_ENTRANTS, MOST_ENTRANTS, ROUND_TIME, TOP_POINTS, WEEKLY_SIGN_UP
from bot.cups.standings import points
from bot.engine.limits import Pace
from bot.i18n import _, duration, listed, pgettext
from cogs.help.topics.topic import Topic, paragraphs


def cups() -> Topic:
    return Topic(
        "cups",
        "🥇",
        pgettext("help title", "Cups"),
        paragraphs(
            _(
                "A cup is a tournament for {fewest} to {most} people that runs itself. Anyone with Create "
                "Events, Manage Events or Manage Messages announces one with `/camel-cup new`. Press "
                "**Join** on its post.",
                fewest=FEWEST_ENTRANTS,
                most=MOST_ENTRANTS,
            ),
            _(
                "**Each round** calls you to a table in a thread, for one rated race. The first round is "
                "drawn at random, middle rounds avoid old opponents, and the last puts the leaders together."
            ),
            _(
                "**Points:** first place earns {top} and last earns 0, with the rest evenly between. At a "
                "table of five that is {example}. Ties share their points. Most points wins the cup, and "
                "coins break ties.",
                top=TOP_POINTS,
                example=listed([str(earned) for earned in points((5, 4, 3, 2, 1))]),
            ),
            _(
                "**Nobody holds it up.** A stand-in plays if you are away. If it takes more than half of "
                "your turns, you earn nothing for that round. Miss a whole round and you are out until you "
                "join again. After {quick} at the quick pace, or {live} at live, stand-ins finish the round. "
                "Latecomers play from the next one, which follows a break of {pause}.",
                quick=duration(ROUND_TIME[Pace.QUICK]),
                live=duration(ROUND_TIME[Pace.LIVE]),
                pause=duration(BREAK),
            ),
            _(
                "**A cup every week:** add `repeat:weekly` and a start such as `Friday 20:00`, which needs "
                "`/camel-admin settings timezone`. Each sign-up opens {time} ahead. `/camel-cup end` stops "
                "it, and so do two called off in a row.",
                time=duration(WEEKLY_SIGN_UP),
            ),
        ),
    )
