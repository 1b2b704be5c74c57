"""The help pages about the game itself."""

from bot.engine.limits import COPY_TIME
from bot.game.pieces import CAMELS, MAX_PLAYERS, MIN_PLAYERS, PARTNERSHIP_PLAYERS, STARTING_COINS, Side
from bot.i18n import _, duration, pgettext
from cogs.help.topics.topic import Example, Topic, paragraphs

RED, BLUE, GREEN, YELLOW, PURPLE, WHITE, BLACK = CAMELS


def start() -> Topic:
    return Topic(
        "start",
        "🐪",
        pgettext("help title", "Camel Up in a minute"),
        paragraphs(
            _(
                "Five camels race, and nobody owns one. You bet on them, and **the most coins wins**. A "
                "camel that lands on others climbs on top, and a camel that moves **carries all those "
                "above it**. Higher up counts as ahead."
            ),
            _(
                "**On your turn, do one thing:**\n"
                "🎟️ **Take a ticket** on the camel that you think will lead when this leg ends. It pays "
                "its number if so, 1 for second, and otherwise −1.\n"
                "🎲 **Roll.** A random camel moves 1 to 3 spaces, and you earn 1 coin. Five rolls end a "
                "leg.\n"
                "📣 **Place your tile.** Camels that land on it go one space further or back, and pay you "
                "1.\n"
                "🃏 **Make a finish bet**, in secret, on the winner or loser of the whole race. The first "
                "right one pays 8.\n"
                "🤝 **Pick a partner** ({partnership} or more players), and copy one of their payouts.",
                partnership=PARTNERSHIP_PLAYERS,
            ),
            _(
                "Watch out for the black and white **crazy camels**, which run the wrong way. The race "
                "ends when a camel crosses the line."
            ),
            _(
                "-# `/camel new` opens a game for {fewest} to {most} players. Friends press Join, and "
                "you press Start. Alone? Press Start, and pick computers to race.",
                fewest=MIN_PLAYERS,
                most=MAX_PLAYERS,
            ),
        ),
    )


def stacking() -> Topic:
    return Topic(
        "stacking",
        "🗼",
        pgettext("help title", "Moving and stacking"),
        paragraphs(
            _(
                "A camel moves with **everything on its back**, and leaves those underneath behind. They "
                "land together **on top** of any camels already there."
            ),
            _("**Who is ahead?** The camel on the higher space. On one space, the one higher in the stack."),
            _(
                "Below, Blue rolls 2 and carries Red onto Yellow. Green stays, and Red takes the lead "
                "without a roll of its own."
            ),
        ),
        Example(
            ((1, (PURPLE,)), (4, (GREEN, BLUE, RED)), (6, (YELLOW,)), (15, (WHITE, BLACK))),
            (),
            BLUE,
            2,
            _("Before: Green, Blue and Red stand on 4, Yellow on 6. After: Blue and Red are on Yellow."),
        ),
    )


def rolling() -> Topic:
    return Topic(
        "rolling",
        "🎲",
        pgettext("help title", "Rolling and the pyramid"),
        paragraphs(
            _(
                "The pyramid holds **six dice**: one per racer, and a grey one for the crazy camels. "
                "Each shows 1, 2 or 3."
            ),
            _(
                "When you roll, a random die comes out and its camel moves. That die **stays out** until "
                "the leg ends, so each camel rolls at most once per leg. You get a pyramid ticket, "
                "worth **1 coin** when the leg ends."
            ),
            _("Rolling is safe, but it shows the next player more before they bet."),
            _(
                "**At the start**, dice put the racers on spaces 1 to 3 and the crazy camels on 14 to "
                "16. Everyone has {coins} coins.",
                coins=STARTING_COINS,
            ),
        ),
    )


def tickets() -> Topic:
    return Topic(
        "tickets",
        "🎟️",
        pgettext("help title", "Leg tickets"),
        paragraphs(
            _(
                "A ticket is a free, open bet on who leads **when this leg ends**. Tap a camel’s colour "
                "to take one. Each camel has four, taken in the order **5, 3, 2, 2**, so early bets pay "
                "more."
            ),
            _(
                "- Its camel is **1st**: it pays its number.\n"
                "- Its camel is **2nd**: it pays 1.\n"
                "- Anything else: you **lose 1**."
            ),
            _("Hold as many as you like, even of one colour. They all go back after the leg."),
        ),
    )


def legs() -> Topic:
    return Topic(
        "legs",
        "🏁",
        pgettext("help title", "Why did the leg end with a die left?"),
        paragraphs(
            _(
                "The race is run in **legs**, as many as it takes. A leg ends after the **fifth** of the "
                "six dice. One always stays in, so you never know for sure that a camel will move."
            ),
            _(
                "Then your tickets, rolls and any partner’s reward are added up and paid **in one sum**. "
                "Coins stop at 0: there is no debt. The receipt in the channel lists every item."
            ),
            _(
                "Dice, tickets, tiles and partnerships go back. The camels stay where they are, finish "
                "bets stay on their piles, and the next player simply carries on."
            ),
        ),
    )


def tiles() -> Topic:
    return Topic(
        "tiles",
        "📣",
        pgettext("help title", "Cheering and booing tiles"),
        paragraphs(
            _(
                "Camels that **land** on your tile pay you **1 coin** at once. Passing over it does "
                "nothing, and it stays for the leg.\n"
                "- **Cheering:** they go one space further, and land on top.\n"
                "- **Booing:** they go one space back, and slide **underneath** any camels there, even "
                "the ones they just left."
            ),
            _("For a crazy camel, “further” is its own way: a boo sends it up the track."),
            _(
                "**Where?** On an empty space from 2 to 16, not next to another player’s tile. You may "
                "move yours on a later turn, even by one space, but you can’t flip it where it lies."
            ),
            _("Below, Blue carries Red onto a booing tile, and both end up under Green."),
        ),
        Example(
            ((1, (PURPLE, YELLOW)), (4, (BLUE, RED)), (5, (GREEN,)), (15, (WHITE, BLACK))),
            ((6, Side.BOO),),
            BLUE,
            2,
            _("Before: Red rides Blue on 4, Green is on 5, a booing tile on 6. After: both are under Green."),
        ),
    )


def crazy() -> Topic:
    return Topic(
        "crazy",
        "🤪",
        pgettext("help title", "Which crazy camel moves?"),
        paragraphs(
            _(
                "Black and White run **backwards**. They can’t be bet on and have no rank, but they "
                "stack like any camel, and carry racers the wrong way."
            ),
            _(
                "The **grey die** moves one of them. The first of these that fits decides which:\n"
                "1. One sits **directly on** the other: the upper one.\n"
                "2. **Only one has a racer** somewhere above it: that one.\n"
                "3. Otherwise, the colour of the number shown."
            ),
            _(
                "Below, the die shows a white 2, but only Black has a racer on its back. So Black goes, "
                "and takes Red with it."
            ),
        ),
        Example(
            ((1, (PURPLE, YELLOW, GREEN, BLUE)), (11, (BLACK, RED)), (12, (WHITE,))),
            (),
            WHITE,
            2,
            _("Before: Red is on Black on 11, and White is on 12. After: Black has carried Red back to 9."),
        ),
    )


def bets() -> Topic:
    return Topic(
        "bets",
        "🃏",
        pgettext("help title", "Finish bets"),
        paragraphs(
            _(
                "You have one **finish card** per racer. Put one face down on the **winner** pile or the "
                "**loser** pile, to bet on the whole race. It stays for good, and each colour can be "
                "played only once."
            ),
            _(
                "Everyone sees who bet on which pile. The colour is secret until the end; **My hand** "
                "shows you your own."
            ),
            _(
                "At the end each pile is turned over, earliest card first. Right cards pay **8, 5, 3, "
                "2**, then 1 each. A wrong card **costs 1**, and doesn’t use up a prize: wrong, right, "
                "right pays −1, 8, 5."
            ),
        ),
    )


def partners() -> Topic:
    return Topic(
        "partners",
        "🤝",
        pgettext("help title", "What does a partner get?"),
        paragraphs(
            _(
                "With **{partnership} or more players**, spend a turn to pick anyone who has no partner "
                "in this leg. They can’t refuse, and it costs them no turn.",
                partnership=PARTNERSHIP_PLAYERS,
            ),
            _(
                "When the leg ends, **each of you** may copy what **one** of the other’s leg tickets or "
                "rolls pays, even one taken before you teamed up. The bank pays, so nobody loses "
                "anything. Tile coins and finish bets can’t be copied, and if your partner has nothing "
                "that pays, you get nothing."
            ),
            _(
                "You are asked by DM, and by a button on the board. After {copy_time} the best reward is "
                "taken for you. **Always take the best** skips the question from then on; **My hand** "
                "turns that off.",
                copy_time=duration(COPY_TIME),
            ),
        ),
    )


def finish() -> Topic:
    return Topic(
        "finish",
        "🏆",
        pgettext("help title", "The end of the race"),
        paragraphs(
            _(
                "The race ends **at once** when any camel crosses the line, by a die or by a tile. "
                "Forwards, that means going past space 16.\n"
                "1. The current leg is paid, as usual.\n"
                "2. The winner pile is turned over, then the loser pile."
            ),
            _(
                "**The most coins wins**, and a tie is a shared win. If a stack crosses, its top racer "
                "wins the race."
            ),
        ),
    )


def backwards() -> Topic:
    return Topic(
        "backwards",
        "↩️",
        pgettext("help title", "Carried backwards over the line?"),
        paragraphs(
            _(
                "The track is a ring, so the line is also just before space 1. A crazy camel that runs "
                "back over it **ends the race**, just as a racer would going forwards."
            ),
            _(
                "Racers on its back have not won. They are furthest behind, so they rank **last**, and "
                "the lowest of them loses the race. The racer furthest ahead on the track wins."
            ),
            _("It happens in about one race in a thousand."),
        ),
    )


def tips() -> Topic:
    return Topic(
        "tips",
        "💡",
        pgettext("help title", "Tips"),
        paragraphs(
            _(
                "**Read the pyramid.** A camel whose die is out moves again in this leg only if it is "
                "carried. One on top of other racers rides along with each of them."
            ),
            _(
                "**Take a good ticket before you roll.** A roll earns 1, and shows the next player more. "
                "A 5 on a camel with an even chance of leading is worth at least 2."
            ),
            _(
                "**Put your tile where camels will land:** 1 to 3 spaces ahead of those that have yet to "
                "roll, early in the leg. A boo can sink the camel that your rivals have backed to the "
                "bottom of a stack."
            ),
            _(
                "**Don’t wait to be sure of a finish bet.** A wrong card costs only 1, and the first "
                "right one pays 8. The loser is often clear sooner than the winner."
            ),
            _("**Watch the crazy camels.** A leader that lands on one may be carried backwards."),
            _(
                "**Behind? Take risks.** Ahead? Take the safe coins. Afterwards, **My review** shows "
                "what you could have done better."
            ),
        ),
    )


def rulings() -> Topic:
    return Topic(
        "rulings",
        "⚖️",
        pgettext("help title", "Rulings: where we differ from the box"),
        paragraphs(
            _(
                "**Changed for a chat**\n"
                "- Seats are shuffled; the box lets the youngest start.\n"
                "- Everyone’s coins are shown.\n"
                "- A partner who doesn’t choose within {copy_time} gets the best reward.\n"
                "- Turns can have a clock, and a stand-in plays for the absent.",
                copy_time=duration(COPY_TIME),
            ),
            _(
                "**Where the box is silent**\n"
                "- Camels are placed in random order at the start.\n"
                "- Your own tile is lifted before it moves, so it may shift by one space.\n"
                "- Camels that cross the line don’t trigger a tile beyond it.\n"
                "- When finish cards are turned over, coins stop at 0 after each card."
            ),
            _(
                "-# Camel Up is by Steffen Bogen. This is an unofficial fan project of its Second "
                "Edition, with no expansions."
            ),
        ),
    )
