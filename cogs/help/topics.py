"""The text of `/help`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.limits import (
    COPY_TIME,
    PAUSED_LIFE,
    TABLES_PER_SERVER,
    TIMINGS,
    Pace,
)
from bot.game.pieces import CAMELS, Camel, Side
from bot.i18n import duration
from bot.storage.servers import KEPT_AFTER_REMOVAL

RED, BLUE, GREEN, YELLOW, PURPLE, WHITE, BLACK = CAMELS
LIVE, SLOW = TIMINGS[Pace.LIVE], TIMINGS[Pace.SLOW]


class Example(NamedTuple):
    """A position and a die, which the renderer really plays."""

    stacks: tuple[tuple[int, tuple[Camel, ...]], ...]
    tiles: tuple[tuple[int, Side], ...]
    face: Camel
    pips: int
    alt: str


class Topic(NamedTuple):
    key: str
    emoji: str
    title: str
    keywords: str
    text: str
    example: Example | None = None


TOPICS = (
    Topic(
        "start",
        "🐪",
        "Camel Up in a minute",
        "rules play learn basics turn actions goal",
        """\
Five camels race, and nobody owns one. You bet on them, and **the most coins wins**.
A camel that lands on others climbs on top, and a camel that moves **carries all those above it**. \
Higher up counts as ahead.

**On your turn, do one thing:**
🎟️ **Take a ticket** on the camel that you think will lead when this leg ends. It pays its number if so, \
1 for second, and otherwise −1.
🎲 **Roll.** A random camel moves 1 to 3 spaces, and you earn 1 coin. Five rolls end a leg.
📣 **Place your tile.** Camels that land on it go one space further or back, and pay you 1.
🃏 **Make a finish bet**, in secret, on the winner or loser of the whole race. The first right one pays \
8.
🤝 **Pick a partner** (6 or more players), and copy one of their payouts.

Watch out for the black and white **crazy camels**, which run the wrong way. The race ends when a camel \
crosses the line.
-# `/camel new` opens a game. Alone? Press Start, and pick computers to race.""",
    ),
    Topic(
        "stacking",
        "🗼",
        "Moving and stacking",
        "stack carry carried rider top bottom ahead rank ranking lead leader order",
        """\
A camel moves with **everything on its back**, and leaves those underneath behind. They land together \
**on top** of any camels already there.

**Who is ahead?** The camel on the higher space. On one space, the one higher in the stack.

Below, Blue rolls 2 and carries Red onto Yellow. Green stays, and Red takes the lead without a roll of \
its own.""",
        Example(
            ((1, (PURPLE,)), (4, (GREEN, BLUE, RED)), (6, (YELLOW,)), (15, (WHITE, BLACK))),
            (),
            BLUE,
            2,
            "Before: Green, Blue and Red stand on 4, Yellow on 6. After: Blue and Red are on Yellow.",
        ),
    ),
    Topic(
        "rolling",
        "🎲",
        "Rolling and the pyramid",
        "roll dice die pyramid ticket setup set",
        """\
The pyramid holds **six dice**: one per racer, and a grey one for the crazy camels. Each shows 1, 2 or \
3.

When you roll, a random die comes out and its camel moves. That die **stays out** until the leg ends, so \
each camel rolls at most once per leg. You get a pyramid ticket, worth **1 coin** when the leg ends.

Rolling is safe, but it shows the next player more before they bet.

**At the start**, dice put the racers on spaces 1 to 3 and the crazy camels on 14 to 16. Everyone has 3 \
coins.""",
    ),
    Topic(
        "tickets",
        "🎟️",
        "Leg tickets",
        "ticket bet pay payout second",
        """\
A ticket is a free, open bet on who leads **when this leg ends**. Each camel has four, taken in the \
order **5, 3, 2, 2**, so early bets pay more.

- Its camel is **1st**: it pays its number.
- Its camel is **2nd**: it pays 1.
- Anything else: you **lose 1**.

Hold as many as you like, even of one colour. They all go back after the leg.""",
    ),
    Topic(
        "legs",
        "🏁",
        "Why did the leg end with a die left?",
        "leg end ended fifth five sixth last die left receipt coins changed debt zero",
        """\
A leg ends after the **fifth** of the six dice. One always stays in, so you never know for sure that a \
camel will move.

Then your tickets, rolls and any partner’s reward are added up and paid **in one sum**. Coins stop at 0: \
there is no debt. The receipt in the channel lists every item.

Dice, tickets, tiles and partnerships go back. The camels stay where they are, finish bets stay on their \
piles, and the next player simply carries on.""",
    ),
    Topic(
        "tiles",
        "📣",
        "Cheering and booing tiles",
        "tile cheer boo spectator underneath under adjacent flip",
        """\
Camels that **land** on your tile pay you **1 coin** at once. Passing over it does nothing, and it stays \
for the leg.
- **Cheering:** they go one space further, and land on top.
- **Booing:** they go one space back, and slide **underneath** any camels there, even the ones they just \
left.

For a crazy camel, “further” is its own way: a boo sends it up the track.

**Where?** On an empty space from 2 to 16, not next to another player’s tile. You may move yours on a \
later turn, even by one space, but you can’t flip it where it lies.

Below, Blue carries Red onto a booing tile, and both end up under Green.""",
        Example(
            ((1, (PURPLE, YELLOW)), (4, (BLUE, RED)), (5, (GREEN,)), (15, (WHITE, BLACK))),
            ((6, Side.BOO),),
            BLUE,
            2,
            "Before: Red rides Blue on 4, Green is on 5, a booing tile on 6. After: both are under Green.",
        ),
    ),
    Topic(
        "crazy",
        "🤪",
        "Which crazy camel moves?",
        "crazy camels black white grey die backwards wrong way instead",
        """\
Black and White run **backwards**. They can’t be bet on and have no rank, but they stack like any camel, \
and carry racers the wrong way.

The **grey die** moves one of them. The first of these that fits decides which:
1. One sits **directly on** the other: the upper one.
2. **Only one has a racer** somewhere above it: that one.
3. Otherwise, the colour of the number shown.

Below, the die shows a white 2, but only Black has a racer on its back. So Black goes, and takes Red \
with it.""",
        Example(
            ((1, (PURPLE, YELLOW, GREEN, BLUE)), (11, (BLACK, RED)), (12, (WHITE,))),
            (),
            WHITE,
            2,
            "Before: Red is on Black on 11, and White is on 12. After: Black has carried Red back to 9.",
        ),
    ),
    Topic(
        "bets",
        "🃏",
        "Finish bets",
        "bet card winner loser pile secret face down overall",
        """\
You have one **finish card** per racer. Put one face down on the **winner** pile or the **loser** pile, \
to bet on the whole race. It stays for good, and each colour can be played only once.

Everyone sees who bet on which pile. The colour is secret until the end; **My hand** shows you your own.

At the end each pile is turned over, earliest card first. Right cards pay **8, 5, 3, 2**, then 1 each. A \
wrong card **costs 1**, and doesn’t use up a prize: wrong, right, right pays −1, 8, 5.""",
    ),
    Topic(
        "partners",
        "🤝",
        "What does a partner get?",
        "partner partnership copy reward always best dm six",
        f"""\
With **6 or more players**, spend a turn to pick anyone who has no partner in this leg. They can’t \
refuse, and it costs them no turn.

When the leg ends, **each of you** may copy what **one** of the other’s leg tickets or rolls pays, even \
one taken before you teamed up. The bank pays, so nobody loses anything. Tile coins and finish bets \
can’t be copied.

You are asked by DM, and by a button on the board. After {duration(COPY_TIME)} the best reward is taken \
for you. **Always take the best** skips the question from then on; **My hand** turns that off.""",
    ),
    Topic(
        "finish",
        "🏆",
        "The end of the race",
        "finish line win winner tie end game over",
        """\
The race ends **at once** when any camel crosses the line, by a die or by a tile.
1. The current leg is paid, as usual.
2. The winner pile is turned over, then the loser pile.

**The most coins wins**, and a tie is a shared win. If a stack crosses, its top racer wins the race.""",
    ),
    Topic(
        "backwards",
        "↩️",
        "Carried backwards over the line?",
        "backward carried crazy line last space 1",
        """\
The track is a ring, so the line is also just before space 1. A crazy camel that runs back over it \
**ends the race**, just as a racer would going forwards.

Racers on its back have not won. They are furthest behind, so they rank **last**, and the lowest of them \
loses the race. The racer furthest ahead on the track wins.

It happens in about one race in a thousand.""",
    ),
    Topic(
        "clock",
        "⏰",
        "The turn clock and stand-ins",
        "clock pace time timeout away afk absent stand in miss slow live",
        f"""\
- **live:** {duration(LIVE.turn or 0)} a turn, and twice that in your first game.
- **slow:** {duration(SLOW.turn or 0)} a turn.
- **off:** no clock.

You get one reminder. If time runs out, a **stand-in** makes your move; it never plays your finish \
cards. After two misses in a row it plays without waiting, until you **press any button**.

If you leave, the stand-in keeps your seat, tickets and bets going, and `/camel join` takes them back. \
The clock stands still while the bot is down.""",
    ),
    Topic(
        "hosting",
        "🛎️",
        "Hosting, pausing and ending",
        "host pause resume kick end vote latecomer join late expire thread lobby moderator",
        f"""\
Whoever opens the lobby is **host**: they start the race, and under **More…** can change the pace, \
pause, remove a player or end the game. If they go, the role passes on. A **latecomer** can ask them for \
a computer’s seat with `/camel join`.

A game **pauses** when everyone is away, or after {duration(LIVE.idle_game)} without a person acting \
({duration(SLOW.idle_game)} at slow or off pace). Any player resumes it. It is kept for \
{duration(PAUSED_LIFE)}, but after {duration(LIVE.replace_paused)} ({duration(SLOW.replace_paused)} at \
slow or off) anyone may replace it with `/camel new`. An idle lobby closes after \
{duration(LIVE.idle_lobby)} ({duration(SLOW.idle_lobby)}).

After the first leg, **ending a rated game** takes most of its active players, or a moderator who isn’t \
playing.

A channel or thread holds one game, and a server {TABLES_PER_SERVER}.""",
    ),
    Topic(
        "computers",
        "🤖",
        "Computers, odds and hints",
        "computer bot easy medium hard odds hint solo alone",
        """\
Add computers in the lobby, or press **Start** with fewer than three players and let them fill the \
seats.
- **easy** plays by feel, and suits a first game.
- **medium** takes whatever is worth the most coins right now.
- **hard** thinks ahead.

They see only what you could see in their seat.

With **odds** on, the Odds button privately shows each camel’s chances and your best moves. It is on \
when you play alone; otherwise the host turns it on in the lobby, under **More…**.""",
    ),
    Topic(
        "ratings",
        "📈",
        "Luck, stats and ratings",
        "luck judgement stats rating leaderboard review replay recap rated",
        """\
After a race, your coins are split into **judgement**, what the moves were worth to you when made, and \
**luck**, what the dice then added or took. **My review** shows your three costliest turns.

A finished game with two or more people is **rated** among them, per server, and ties count as ties. \
Leaving doesn’t dodge it: your seat’s result is yours. Games ended early don’t count, nor does a seat \
taken mid-race, one kicked in the first leg, or one in a rematch whose first move a stand-in made.""",
    ),
    Topic(
        "commands",
        "⌨️",
        "Commands",
        "command slash list",
        """\
Everything in a game has a button too. All begin with `/camel`:
**Lobby:** `new` opens one · `join` · `leave` · `computer` seats one · `start`
**Your turn:** `roll` · `ticket` · `tile` · `bet` · `partner`
**After a leg:** `reward` copies from your partner
**Look:** `board` posts it again · `hand` · `odds` · `hint`
**Host:** `pace` · `pause` · `kick` · `end` (any player can `resume`)
**Afterwards:** `record` gives the game’s file · `stats` · `leaderboard`
**Your data:** `forget` deletes it

For server managers: `/camel-admin check` tests a channel, and `/camel-admin settings` sets the \
defaults.
`/help` takes a topic or a question.""",
    ),
    Topic(
        "rulings",
        "⚖️",
        "Rulings: where we differ from the box",
        "ruling differ differences house rulebook box official edition",
        f"""\
**Changed for a chat**
- Seats are shuffled; the box lets the youngest start.
- Everyone’s coins are shown.
- A partner who doesn’t choose within {duration(COPY_TIME)} gets the best reward.
- Turns can have a clock, and a stand-in plays for the absent.

**Where the box is silent**
- Camels are placed in random order at the start.
- Your own tile is lifted before it moves, so it may shift by one space.
- Camels that cross the line don’t trigger a tile beyond it.
- When finish cards are turned over, coins stop at 0 after each card.

-# Camel Up is by Steffen Bogen. This is an unofficial fan project of its Second Edition.""",
    ),
    Topic(
        "privacy",
        "🔒",
        "Privacy",
        "data forget delete stored",
        f"""\
The bot stores your Discord id and display name with the games that you sit in, your moves, your stats \
and rating, and whether you always take the best reward. It can’t read what you write.

`/camel forget` deletes your id and name everywhere. A server’s data is deleted \
{KEPT_AFTER_REMOVAL.days} days after the bot is removed from it. Coins are play money.""",
    ),
)


def topics() -> Sequence[Topic]:
    """Every page, in the menu's order."""
    return TOPICS
