"""The help pages about playing on Discord."""

from bot.engine.limits import DAY, MISSES_TO_AWAY, PAUSED_LIFE, TABLES_PER_SERVER, TIMINGS, WORDS_CLOCK, Pace
from bot.game.pieces import MIN_PLAYERS, RACERS, Camel
from bot.i18n import _, duration, listed, pgettext
from bot.settings import Settings
from bot.storage.servers import KEPT_AFTER_REMOVAL
from bot.wording.names import seat_label
from bot.wording.pieces import camel_mark
from cogs.help.topics.topic import Topic, paragraphs
from cogs.ui.fmt import marked_square

BACKUP_DAYS = Settings.model_fields["camelup_backups"].default
QUICK, LIVE, SLOW = TIMINGS[Pace.QUICK], TIMINGS[Pace.LIVE], TIMINGS[Pace.SLOW]


def marks() -> Topic:
    return Topic(
        "marks",
        "🔎",
        pgettext("help title", "Reading the board"),
        paragraphs(
            _(
                "**A player’s line**\n"
                "🪙 7: coins. Early in a leg, what the last one paid follows in brackets.\n"
                "{red} 5+3: leg tickets, paid when the leg ends.\n"
                "🎲 +2: rolls in this leg, a coin each when it ends.\n"
                "🤝: their partner for this leg.\n"
                "🃏 2: face-down finish cards.\n"
                "🤖: a computer.\n"
                "💤, 🚪, 🚫: a stand-in is playing for someone who is away, has left or was removed.",
                red=marked_square(Camel.RED),
            ),
            _(
                "**Above the track** are the leg, the racers from first to last, and how many cards are "
                "on each finish pile. Each racer wears its own mark ({marks}), so you needn’t tell "
                "colours apart. The crazy camels wear an arrow.",
                marks=listed([*map(camel_mark, RACERS)]),
            ),
            _(
                "**On the track**, arrows between the spaces’ numbers follow the last roll, from a white "
                "number to one in the camel’s colour. A meerkat is a tile, above its owner’s name: its "
                "sign points right for a cheer, and left for a boo. A name that can’t be drawn is shown "
                "as its seat, such as “{seat}”.",
                seat=seat_label(2),
            ),
            _(
                "**Below the track** are the next ticket for each camel, the dice still in the pyramid, "
                "and the dice that are out, each above the camel that it moved."
            ),
            _("**Each roll is animated** once. `/camel-admin settings animation:False` turns that off."),
        ),
    )


def clock() -> Topic:
    return Topic(
        "clock",
        "⏰",
        pgettext("help title", "The turn clock, leaving and stand-ins"),
        paragraphs(
            _(
                "A table’s **pace** is how long a turn may take:\n"
                "- **quick:** {quick}, or {quick_first} in your first game.\n"
                "- **live:** {live}, or {live_first} in your first game.\n"
                "- **slow:** {slow}.\n"
                "- **off:** no clock. The only person with a seat has none either.",
                quick=_turn(QUICK.turn),
                quick_first=_turn(QUICK.first_game_turn),
                live=_turn(LIVE.turn),
                live_first=_turn(LIVE.first_game_turn),
                slow=_turn(SLOW.turn),
            ),
            _(
                "At live and slow you get one reminder. If time runs out, a **stand-in** makes your "
                "move; it never plays your finish cards. After {misses} misses in a row it plays without "
                "waiting, until you **press any button**. One ping tells you so, and stays until you are "
                "back. The clock stands still while the bot is down.",
                misses=MISSES_TO_AWAY,
            ),
            _(
                "**To leave**, use `/camel leave`, or Leave under **More…**. A stand-in keeps your seat, "
                "tickets and bets going, and `/camel join` takes them back."
            ),
        ),
    )


def hosting() -> Topic:
    return Topic(
        "hosting",
        "🛎️",
        pgettext("help title", "Hosting, pausing and ending"),
        paragraphs(
            _(
                "Whoever opens the lobby is **host**: they start the race, and under **More…** can "
                "change the pace, pause, remove (kick) a player or end the game. If they leave or are "
                "away, the role passes on; in a lobby, anyone seated can start once the host has done "
                "nothing for {absent} ({absent_slow} at slow or off pace). A **latecomer** can ask them for "
                "a computer’s seat with `/camel join`.",
                absent=duration(LIVE.absent_host),
                absent_slow=duration(SLOW.absent_host),
            ),
            _(
                "After the first leg of a **rated** race, ending it takes the votes of most of those "
                "still playing: each uses `/camel end` in the same leg. Only a moderator with no seat "
                "can then end it outright, or remove someone who is still playing. A moderator is anyone "
                "with Manage Messages."
            ),
            _(
                "A game **pauses** when everyone is away, or after {idle} without a person acting "
                "({idle_slow} at slow or off pace). Any player resumes it, and it is kept for {kept}. "
                "`/camel new` replaces it at once if nobody is playing, and otherwise after {replace} "
                "({replace_slow} at slow or off). An idle lobby closes after {lobby} ({lobby_slow} at "
                "slow or off).",
                idle=duration(LIVE.idle_game),
                idle_slow=duration(SLOW.idle_game),
                kept=duration(PAUSED_LIFE),
                replace=duration(LIVE.replace_paused),
                replace_slow=duration(SLOW.replace_paused),
                lobby=duration(LIVE.idle_lobby),
                lobby_slow=duration(SLOW.idle_lobby),
            ),
            _(
                "A channel or thread holds one game, and a server {tables}. `/camel new thread:True` "
                "opens one in its own thread. After a race, **Rematch** opens a new lobby for the same "
                "table.",
                tables=TABLES_PER_SERVER,
            ),
        ),
    )


def computers() -> Topic:
    return Topic(
        "computers",
        "🤖",
        pgettext("help title", "Computers, odds and hints"),
        paragraphs(
            _(
                "Add computers in the lobby, or press **Start** with fewer than {fewest} players and let "
                "them fill the seats.\n"
                "- **easy** plays by feel, and suits a first game.\n"
                "- **medium** takes whatever is worth the most coins right now.\n"
                "- **hard** thinks ahead.",
                fewest=MIN_PLAYERS,
            ),
            _("They see only what you could see in their seat, and roll the same dice."),
            _(
                "With **odds** on, the Odds button privately shows each camel’s chances and a hint of "
                "your best moves. It is on when you play alone; otherwise the host turns it on in the "
                "lobby, under **More…**. A game with odds on is not rated."
            ),
        ),
    )


def ratings() -> Topic:
    return Topic(
        "ratings",
        "📈",
        pgettext("help title", "Luck, stats and ratings"),
        paragraphs(
            _(
                "On the result, **Replay** shows the race again and **Luck** charts each camel’s chances, "
                "privately; each can be shared once. Your coins are split into **judgement**, what the moves "
                "were worth to you when made, and **luck**, what the dice then added or took. **My review** "
                "shows your costliest turns."
            ),
            _(
                "A finished game **counts** for each person who had their seat from the start and made a "
                "move in it, even if they then left, unless a player removed them. It is **rated** if it "
                "counts for two or more people and odds and hints were off. Anyone whose stand-in took more "
                "than half of their turns is rated last."
            ),
            _(
                "Ratings are kept per server, and follow your place by coins among those people; ties "
                "count as ties. The result shows each change, or why there is none. See them with "
                "`/camel stats` and `/camel leaderboard`."
            ),
            _(
                "`/camel leaderboard period:month` starts afresh each calendar month (UTC). You get a point "
                "for each person you beat in a rated game, and fewer games break a tie. Whoever leads at "
                "the end is that month’s **champion**. **Share** posts either leaderboard in the channel."
            ),
        ),
    )


def me() -> Topic:
    return Topic(
        "me",
        "🙋",
        pgettext("help title", "Catching up, and my settings"),
        paragraphs(
            _(
                "`/camel log`, also the **Log** button, gives the position in words and every move since "
                "your last, and pages back to the start."
            ),
            _(
                "`/camel-me games` lists your open games on every server, with deadlines and links. "
                "Those that are waiting for you come first."
            ),
            _(
                "`/camel-me settings` holds your own choices, for every server:\n"
                "- `words` gives you the log privately after each of your moves, with no emoji to "
                "decode, and a clock that runs {times} times as long. With it you can play by screen "
                "reader, without the picture.\n"
                "- `pings` and `dms` turn off being pinged, and direct messages.\n"
                "- `language` is the language of what only you see.",
                times=WORDS_CLOCK,
            ),
        ),
    )


def commands() -> Topic:
    return Topic(
        "commands",
        "⌨️",
        pgettext("help title", "Commands"),
        paragraphs(
            _(
                "Everything in a game has a button too. These begin with `/camel`:\n"
                "**Lobby:** `new` opens one · `join` · `leave` · `computer` seats one · `start`\n"
                "**Your turn:** `roll` · `ticket` · `tile` · `bet` · `partner`\n"
                "**After a leg:** `reward` copies from your partner\n"
                "**Look:** `board` posts it again · `log` · `hand` · `odds` · `hint`\n"
                "**Host:** `pace` · `pause` · `kick` · `end` (any player can `resume`)\n"
                "**Afterwards:** `record` gives the game’s file · `stats` · `leaderboard`\n"
                "**Your data:** `forget` deletes it"
            ),
            _(
                "`/camel-me games` lists your games, and `/camel-me settings` holds your own choices. "
                "`/help` takes a topic or a question."
            ),
            _("`/camel-learn tutorial` teaches the game, and `/camel-learn puzzle` is new every day."),
            _(
                "For tournaments, `/camel-cup new` announces one. `/camel-cup join`, `/camel-cup leave` and "
                "`/camel-cup standings` are for anyone, and `/camel-cup start`, `/camel-cup remove` and "
                "`/camel-cup end` for its organiser."
            ),
            _(
                "For server managers: `/camel-admin check` tests a channel’s permissions, `/camel-admin "
                "settings` sets the defaults for new games, and `/camel-admin unrank` takes someone off "
                "the leaderboard."
            ),
            _("`/camel-me notify` lets invitations ping you, and `/camel-admin home` sets a home channel."),
        ),
    )


def privacy() -> Topic:
    return Topic(
        "privacy",
        "🔒",
        pgettext("help title", "Privacy policy"),
        paragraphs(
            _(
                "This bot is run by its **owner**: whoever added it to your server, or someone they "
                "chose. What it stores is on the owner’s machine, and it sends nothing to anyone but "
                "Discord. Coins are play money."
            ),
            _(
                "**It stores** your Discord id and display name with each game that you sit in or ask to "
                "join and each cup that you enter or organise, your moves, your picks as a spectator, your "
                "stats and rating on each server, and your settings and language. It does not read or store "
                "what you write in chat."
            ),
            _(
                "It also stores the accuracy of your games, once you ask for it, and your answers to the "
                "daily puzzle. Others see only a server’s totals, and what you share."
            ),
            _(
                "If you press **Notify me**, it stores that you are on that server’s list, your last "
                "invitation, and how many you have ignored in a row."
            ),
            _(
                "**Who sees it:** people on a server see your stats and rating there, and anyone in a "
                "channel can watch its game and get its record. The owner can read everything."
            ),
            _(
                "**To delete it**, use `/camel forget`. That removes your id, name, stats, ratings and "
                "settings on every server, and your seats become “Former player”. A server’s data is "
                "deleted {kept} after the bot is removed from it.",
                kept=duration(KEPT_AFTER_REMOVAL.total_seconds()),
            ),
            _(
                "Deleting does not reach messages already sent in Discord, or backups. The bot’s daily "
                "backups are gone within {backups}, unless the owner has changed that. For any others, ask "
                "the owner.",
                backups=duration(BACKUP_DAYS * DAY),
            ),
        ),
    )


def _turn(seconds: float | None) -> str:
    assert seconds, "this pace has no clock"
    return duration(seconds)
