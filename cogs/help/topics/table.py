"""The help pages about playing on Discord."""

from bot.engine.limits import DAY, MISSES_TO_AWAY, PAUSED_LIFE, TABLES_PER_SERVER, TIMINGS, WORDS_CLOCK, Pace
from bot.game.pieces import MIN_PLAYERS, RACERS
from bot.i18n import _, duration, listed, pgettext
from bot.settings import Settings
from bot.storage.servers import KEPT_AFTER_REMOVAL
from bot.words.names import seat_label
from bot.words.pieces import camel_mark
from cogs.help.topics.topic import Topic, paragraphs

BACKUP_DAYS = Settings.model_fields["camelup_backups"].default
QUICK, LIVE, SLOW = TIMINGS[Pace.QUICK], TIMINGS[Pace.LIVE], TIMINGS[Pace.SLOW]


def marks() -> Topic:
    return Topic(
        "marks",
        "🔎",
        pgettext("help title", "Reading the board"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "marks icon letters legend key arrow board picture header tray read meaning colourblind zzz "
            "sleeping robot handshake label 🪙 🎟️ 🎲 🤝 🃏 🤖 💤 🚪 🚫 door signs number shown display flag "
            "joker initials abbreviation",
        ),
        paragraphs(
            _(
                "**A player’s line**\n"
                "🪙 7: coins. Early in a leg, what the last one paid follows in brackets.\n"
                "🎟️ Red 5+3: leg tickets, paid when the leg ends.\n"
                "🎲 +2: rolls in this leg, a coin each when it ends.\n"
                "🤝: their partner for this leg.\n"
                "🃏 2: face-down finish cards.\n"
                "🤖: a computer.\n"
                "💤, 🚪, 🚫: a stand-in is playing for someone who is away, has left or was removed."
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
        ),
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What do the icons mean? What are the symbols next to my name? How do I read the board? What "
            "do the letters on the camels mean? What are the arrows on the track? What does the zzz "
            "beside a player mean? What is the robot icon? What is the card icon with a number? What is "
            "the dice symbol with +2 by my name? What is the row at the top of the picture? What is "
            "shown at the bottom of the picture? Why does the picture say Seat 3 instead of my name? Why "
            "is my name missing from the picture? I am colour blind, how do I tell the camels apart? "
            "Where can I see which dice are left? Where do I see how many coins I have? What is the "
            "little animal holding a sign? What do R, B, G, Y and P stand for? Why am I called Seat 2? "
            "What does the sleeping icon mean? What does the handshake mean? What does the ticket emoji "
            "beside a name mean? I don't understand the picture? What are the numbers beside each "
            "player? What does the arrow on the black camel mean? Why are some of the space numbers "
            "highlighted? What do the marks on the board mean? How can I tell which dice have been "
            "rolled already? Why is my name cut short on the board? Why does my tile say Seat 4 and not "
            "my name? What is the Zz next to a player? What does this symbol mean?",
        ),
    )


def clock() -> Topic:
    return Topic(
        "clock",
        "⏰",
        pgettext("help title", "The turn clock, leaving and stand-ins"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "clock pace time timer timeout limit deadline seconds minutes hours speed fast async "
            "reminder away afk absent inactive idle stand-in standin miss skip leave resign forfeit "
            "surrender rejoin return quick live slow gone offline disconnect drop bail autoplay "
            "automatically took over waiting",
        ),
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
                "waiting, until you **press any button**. The clock stands still while the bot is down.",
                misses=MISSES_TO_AWAY,
            ),
            _(
                "**To leave**, use `/camel leave`, or Leave under **More…**. A stand-in keeps your seat, "
                "tickets and bets going, and `/camel join` takes them back."
            ),
        ),
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How long do I have for my turn? Is there a time limit? What happens if I run out of time? "
            "What if I miss my turn? What is a stand-in? Why did the bot play my move for me? Who is "
            "playing for me? How do I quit? How do I leave the game? I have to go, can I drop out in the "
            "middle of a game? Can I come back after leaving? How do I get my seat back? What if "
            "someone goes away or stops responding? What is the difference between quick, live and slow? "
            "Can we play slowly over several days? Can we play without a timer? Why was my turn "
            "skipped? What if I lose my connection or the bot goes offline? How many seconds do I get "
            "per turn? Something moved for me while I was gone, why? I left by accident, how do I get "
            "back in? What happens to my coins and bets if I leave? What does each pace mean? Someone is "
            "taking forever on their turn, what can we do? Will I be reminded before my time is up? "
            "Will the stand-in use my cards? How do I take over from the stand-in? Can I give up? I "
            "don't want to play any more, how do I get out? What happens if I don't move? How do I get "
            "more time? How do I quit the game? How long can a turn take? What are the paces?",
        ),
    )


def hosting() -> Topic:
    return Topic(
        "hosting",
        "🛎️",
        pgettext("help title", "Hosting, pausing and ending"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "host pause unpause resume break kick remove ban troll cancel abort stop restart early vote "
            "latecomer late progress expire thread channel moderator rematch again stuck abandon "
            "terminate close hold midway halfway joining replace simultaneous multiple transfer",
        ),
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
                "can then end it outright, or remove someone who is still playing."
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What can the host do? Who is the host? What if the host leaves? How do I pause the game? "
            "Can we take a break and continue later? How do I resume? Why is the game paused? How do I "
            "kick a player? How do I remove someone from the game? How do I end the game early? How do I "
            "cancel or stop a game? Why do we have to vote to end it? Can I join a game that has "
            "already started? Can a friend join late, in the middle of a race? How do I change the pace? "
            "Can we run two games at once? How do I play in a thread? An old game is blocking the "
            "channel, how do I get rid of it? How long is a paused game kept? Why did the lobby close? "
            "How do we play again with the same people? How do we abandon this game? How do I end the "
            "game for everyone? Why can't I end the game? How many votes does it take to end a game? How "
            "do I make the turns faster or slower during a game? Can we put the game on hold? How do I "
            "become host or hand it to someone else? Why can't I kick someone? Can I take over a "
            "computer's seat? It says there is already a game in this channel? Does a game expire if "
            "nobody plays? How do I start a rematch? Can a moderator end a game? How do I stop the game? "
            "How do I kick someone who is not playing?",
        ),
    )


def computers() -> Topic:
    return Topic(
        "computers",
        "🤖",
        pgettext("help title", "Computers, odds and hints"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "computer bots opponents level difficulty easy medium hard odds hint probability chance "
            "percentage likely suggest suggestion solo alone single myself practice cheat robot robots "
            "strong strongest weakest likelihood calculate",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "Can I play alone? Can I play by myself against the computer? How do I add a bot? How do I "
            "fill the empty seats? How do I remove a computer player? What is the difference between "
            "easy, medium and hard? How do I make the bots harder or easier? Do the bots cheat? Can the "
            "computer see my secret cards? How do I see the odds? What are the chances of each camel "
            "winning? Can I get a hint? Can the bot suggest a move? How do I turn odds and hints on or "
            "off? Why is there no Odds button? I have nobody to play with, what can I do? Is there a "
            "single player mode? How good is the hard computer? Which difficulty should I choose? How do "
            "I add computer players? There are only two of us, can bots fill in? How likely is a camel "
            "to win this leg? What does the Odds button show? Why can't I get a hint? Can I practise "
            "against bots? Does the computer know the dice? Can I play against bots? How do hints work? "
            "Can I play without friends? What if we don't have enough players?",
        ),
    )


def ratings() -> Topic:
    return Topic(
        "ratings",
        "📈",
        pgettext("help title", "Luck, stats and ratings"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "luck lucky unlucky judgement judgment skill stats statistics rating rated unrated ranked "
            "rank elo leaderboard scoreboard standings review replay recap chart graph analysis career "
            "points mmr top wins losses performance month monthly champion season",
        ),
        paragraphs(
            _(
                "After a race come a replay and a chart of each camel’s chances. Your coins are split "
                "into **judgement**, what the moves were worth to you when made, and **luck**, what the "
                "dice then added or took. **My review** shows your costliest turns."
            ),
            _(
                "A finished game **counts** for each person who had their seat from the start and made a "
                "move in it, even if they then left or were removed. It is **rated** if it counts for "
                "two or more people and odds and hints were off."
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How do ratings work? How is my rating calculated? Why didn't my rating change? Why was the "
            "game not rated? Which games count? Do games against computers count for my rating? Does "
            "leaving hurt my rating? Do hints make a game unrated? Where is the leaderboard? Why am I "
            "not on the leaderboard? Who is the best player on the server? How do I see my stats? How "
            "many games have I won? What do luck and judgement mean? Was I just unlucky? Can I review my "
            "mistakes after the game? Can I watch a replay? What is the chart after the race? Why did "
            "my rating go down? Who are the top players on this server? I won but got no rating points, "
            "why? What makes a game rated? What is my rank? Does quitting count as a loss? Can I see "
            "another player's stats? Is my rating the same on every server? What does My review show? "
            "How can I see what I did wrong in the last game? What is my win rate? What are the luck "
            "numbers at the end? How do I climb the leaderboard? Where can I see my rating? Which games "
            "are rated?",
        ),
    )


def me() -> Topic:
    return Topic(
        "me",
        "🙋",
        pgettext("help title", "Catching up, and my settings"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "log history missed catch previous recent settings preferences words text blind screen "
            "reader accessibility accessible ping mute silence spam dm dms direct private messages "
            "language translate english german spanish french italian polish portuguese japanese "
            "screenreader voiceover nvda impaired describe description alerts tagging tag earlier "
            "happened ongoing active",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What did I miss? What happened since my last turn? How do I see the previous moves? Is "
            "there a move history? What did the other players do while I was away? Which games am I in? "
            "Where is it my turn? How do I find my open games on other servers? How do I stop being "
            "pinged? How do I turn off notifications? How do I stop the bot sending me DMs? Can I play "
            "with a screen reader? I am blind or can't see the picture, can I get the board as text? Is "
            "there a text mode? How do I change my language? Can I play in another language? Where are "
            "my settings? List all my games? Which of my games are waiting for me? How do I catch up on "
            "the moves? Can I see a log of the game? Describe the position in words? How do I mute the "
            "bot? How do I stop it messaging me privately? Can I get fewer pings? What does the words "
            "setting do? Is the game accessible? Who moved what while I was gone? Is it available in "
            "German or French? What happened while I was away? How do I turn off pings? Which games is "
            "it my turn in?",
        ),
    )


def commands() -> Topic:
    return Topic(
        "commands",
        "⌨️",
        pgettext("help title", "Commands"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "command commands slash list type syntax admin administrator manager permissions configure "
            "defaults repost record download export file json buried scroll scrolled bump resend save "
            "cheatsheet",
        ),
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
        ),
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What commands are there? Is there a list of slash commands? Can I type instead of using the "
            "buttons? The board has scrolled away, how do I bring it back? How do I show the board "
            "again? I can't find the board, where did it go? How do I download or export the game? How "
            "do I get the record of a game? What can an admin do? How do I set the defaults for my "
            "server? How do I change the server's settings? What permissions does the bot need? How do I "
            "check that the bot works in this channel? The board is buried in the chat, how do I post "
            "it again? The board was deleted, how do I get it back? What can I type? Show me all the "
            "commands? How do I save the game as a file? What are the admin commands? How do I take "
            "someone off the leaderboard? How do I set the default pace for the server? Which command "
            "does what?",
        ),
    )


def privacy() -> Topic:
    return Topic(
        "privacy",
        "🔒",
        pgettext("help title", "Privacy policy"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "privacy policy data personal information forget delete store stored collect track retain "
            "gdpr account backup gambling info record logging spy saved keep actual secure",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What data do you store about me? What does the bot know about me? How do I delete my data? "
            "How do I remove my account or my name? Can the bot read my messages? Where is the privacy "
            "policy? Who can see my data? Is my information shared or sold? How long is my data kept? "
            "What happens to our data when the bot is removed from the server? What does forget do? Is "
            "this real money? Is this gambling? Is the bot safe? Are you logging or saving our chat? Can "
            "I win or lose real money? Are the coins worth anything? How do I make the bot forget me? "
            "How do I wipe my stats and history? Do you keep my Discord id? Who runs this bot? Can the "
            "owner see my cards? Do you track me? Can I win actual money? What is stored about me?",
        ),
    )


def _turn(seconds: float | None) -> str:
    assert seconds, "this pace has no clock"
    return duration(seconds)
