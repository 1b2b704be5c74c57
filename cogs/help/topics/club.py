"""The page on finding people to play with."""

from bot.club.invitations import MOST_IGNORED, MOST_PINGED
from bot.engine.limits import DAY
from bot.i18n import _, duration, pgettext
from cogs.help.topics.topic import Topic, paragraphs


def club() -> Topic:
    return Topic(
        "club",
        "🔔",
        pgettext("help title", "Finding players"),
        paragraphs(
            _(
                "Where there is no game, `/camel join` lists the server’s open lobbies and cups. A slow or "
                "off lobby **starts by itself** when it is full, or {time} after the third person joins.",
                time=duration(DAY),
            ),
            _(
                "**Notify me**, or `/camel-me notify`, puts you on this server’s list. Anyone seated in a "
                "lobby can press **Invite** to ping up to {most} from it. A lobby gets one invitation, a "
                "server one an hour, and you one a day. Each has a button to stop them, and {times} ignored "
                "in a row stop them too.",
                most=MOST_PINGED,
                times=MOST_IGNORED,
            ),
            _(
                "With `/camel-admin home`, a server manager gives the server a **home channel**. It gets the "
                "daily puzzle, silently, for as long as people answer, and each month’s champion."
            ),
        ),
    )
