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
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "rules play learn basics basic overview summary introduction beginner new newbie goal aim "
            "objective point actions options lobby setup invite friends minimum maximum teach tutorial "
            "instructions guide choices max many join create open launch host own mine",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How do I play? What is this game about? What is the goal of the game? What can I do on my "
            "turn? I am new and have never played, where do I begin? How do I start a game? How do I "
            "create a new game with my friends? How do I join a game? How many players can play? How "
            "many people do we need? Can two of us play? Which camel is mine? Do I own or control a "
            "camel? How many actions do I get each turn? Can I do two things in one turn, or pass? What "
            "am I supposed to do? Can you explain the rules quickly? How do I get coins? How does Camel "
            "Up work? What are my choices when it is my go? What is the maximum number of players? How "
            "do I open a lobby? How do I set up a game for us? How do my friends get in? How do I sit "
            "down at the table? What is the point? Is it a racing game or a betting game? It is my turn, "
            "what now? Which moves am I allowed to make? What is the minimum to start a race? Give me "
            "the short version? How does the game work? What are the rules? Can nine or ten people play? "
            "How do I get into a game? How do I take my turn? How do I get started? What kind of game "
            "is this? I have no idea what to do or press? What are my options on a turn? How many people "
            "can join one game?",
        ),
    )


def stacking() -> Topic:
    return Topic(
        "stacking",
        "🗼",
        pgettext("help title", "Moving and stacking"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "move movement stack carry ride rider piggyback top bottom above below beneath climb ahead "
            "behind front lead leader leading position order share same sit sitting stand land drag "
            "along together onto upper lower highest ranked count",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How do camels move? Which camel is ahead? Who is in the lead when two camels are on the "
            "same space? Is the top or the bottom camel first? What happens when a camel lands on "
            "another camel? Why are camels on top of each other? Does a camel carry the ones above it? "
            "Do the camels underneath move too? Why did two camels move together? Why did red move when "
            "blue was rolled? How does stacking work? Which camel is winning right now? Can camels share "
            "a space? What if the camel in the middle of a stack moves? How is the order of the camels "
            "decided? Is there a limit to how high a stack gets? Why is my camel second when it is on "
            "the same space as the leader? A camel moved although its die was not rolled, why? Does the "
            "camel on top get dragged along? Two camels are level on one space, which counts as first? "
            "Who is in front? Which camel is in last place right now? Does a camel go on top or "
            "underneath when it arrives? What if the space is already occupied? Can camels jump over or "
            "block each other? Why is one camel sitting on another? When the bottom camel moves, does "
            "the whole stack go? Is it good to be on top? How do I tell who is leading? If the camel "
            "underneath moves, what happens to the one on it? Why did several camels move at once? What "
            "is a stack? How does a stack move? Who leads in a stack? Does a camel take others with it "
            "when it moves? Why did a camel get a ride? Which of two stacked camels is winning? What if "
            "a camel lands on several others? Who is first and who is second in a stack?",
        ),
    )


def rolling() -> Topic:
    return Topic(
        "rolling",
        "🎲",
        pgettext("help title", "Rolling and the pyramid"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "roll dice pyramid random faces sides numbers pips setup set up starting initial far "
            "furthest distance twice again once rigged fair highest",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How do I roll? What is the pyramid? How many dice are there? What numbers are on the dice? "
            "How far can a camel go in one roll? How many spaces does a camel move? Do I get a coin for "
            "rolling? What does a roll pay? What is a pyramid ticket? Can I choose which die or camel to "
            "roll? Can the same camel be rolled twice in a leg? Are the dice random and fair? How many "
            "coins do I start with? Where do the camels start? How are the starting positions decided? "
            "Why didn't I get my coin straight after rolling? What does the Roll button do? What is the "
            "furthest a camel can move? Can a die show 4, 5 or 6? Can a camel that has been rolled be "
            "rolled again? Who decides which camel moves? Do I pick the colour that moves when I roll? "
            "What happens when I roll? Why would I roll? What is inside the pyramid? How much money does "
            "everyone have at the beginning? Which spaces do the camels begin on? Why are the camels "
            "already spread out at the start? What happens to a die after it is rolled? How many steps "
            "can a camel take? Does each camel have its own die? How do the dice work? How does rolling "
            "work? Is there a reward for rolling? What values can a die show? How much is a roll worth? "
            "How far do camels move? Can a camel move twice in one leg?",
        ),
    )


def tickets() -> Topic:
    return Topic(
        "tickets",
        "🎟️",
        pgettext("help title", "Leg tickets"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "ticket tickets leg bet betting value worth second penalty gone colour buttons back backed "
            "grab free multiple several 5 3 2",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What is a leg ticket? How do I bet on a camel? How do I bet on who wins this leg? How much "
            "does a leg bet pay? What if my camel comes second? What if the camel I picked comes third "
            "or worse? Why did I lose a coin on my ticket? Does it cost anything to take a ticket? How "
            "many tickets can I hold? Can I take two tickets of the same colour? Can I bet on several "
            "camels in one leg? Why is the ticket worth only 3 or 2 now instead of 5? What do the "
            "numbers on the colour buttons mean? Why are there no tickets left for a camel? Can I give a "
            "ticket back? Can I bet on the same camel twice? Why does one colour say 5 and another 3? "
            "What do I win if my camel leads at the end of the leg? What does a ticket pay for first "
            "place? How much do I lose for a wrong leg bet? What do the coloured buttons do? Are tickets "
            "free? Why is a colour greyed out? How many tickets does each camel have? Can two players "
            "bet on the same camel in a leg? How does betting work? Is a leg bet public? Why did my "
            "ticket pay only 1? What happens to my ticket if the camel ends up fourth or last? How do "
            "tickets work? How do I take a ticket? What do I get for second place? What happens if my "
            "leg bet is wrong? What are the ticket values? How much can I win on a ticket?",
        ),
    )


def legs() -> Topic:
    return Topic(
        "legs",
        "🏁",
        pgettext("help title", "Why did the leg end with a die left?"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "leg legs fifth five sixth leftover remaining unused receipt scoring reset debt negative "
            "zero broke bankrupt between phase settle payday cleared minus owe still",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What is a leg? When does a leg end? How long is a leg? How many rolls are in a leg? How "
            "many legs are there? What happens at the end of a leg? Why was one die never rolled? Why "
            "did one camel not move this leg? When do I get paid? Why did my coins change? Can I go "
            "below zero coins? What if I run out of coins and can't pay? What resets between legs? Do "
            "the camels go back to the start after a leg? Who goes first in the next leg? Why did my "
            "tickets and tile disappear? Do I keep my tickets for the next leg? What is the receipt? "
            "When do the dice go back in the pyramid? Why are only five of the six dice rolled? Why did "
            "the leg end before every camel had moved? The leg is over but a die is still in the "
            "pyramid, is that a bug? What ends a leg? How is a leg scored? How were my coins added up "
            "after the leg? Can my coins be negative? Can I end up in debt? What if I have no coins and "
            "lose a bet? What carries over to the next leg? What is the difference between a leg and the "
            "race? Do tiles stay after the leg? When are coins paid out? How many legs does a game "
            "have? When is a leg over? When does a new leg start? Why didn't one camel roll this leg? "
            "Does every camel move in each leg? What happens when I have 0 coins?",
        ),
    )


def tiles() -> Topic:
    return Topic(
        "tiles",
        "📣",
        pgettext("help title", "Cheering and booing tiles"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "tile cheer boo spectator desert oasis mirage trap boost meerkat underneath under adjacent "
            "flip side plus minus modifier push bounce extra crowd audience neighbouring",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What does a tile do? What happens when a stack is booed? What happens when a camel lands on "
            "a cheering tile? What is the difference between cheer and boo? Where can I place my tile? "
            "Why can't I put my tile on that space? Can two tiles be next to each other? Can I move or "
            "flip my tile? Do I get a coin when a camel lands on my tile? Does passing over a tile "
            "count? Why did the camel go under the stack? Why did a camel move an extra space? Why did "
            "the camel bounce back one space? What if a crazy camel lands on a tile? How do I slow a "
            "camel down or push it forward? How many tiles do I have? Can a tile go on space 1? How do "
            "the plus one and minus one things work? It won't let me place my tile, why? Which spaces "
            "are allowed for a tile? Can I put a tile where a camel is standing? Does a booed camel go "
            "on top or underneath? Who is paid when a camel steps on a tile? Can I pick my tile up and "
            "put it somewhere else? Can I switch my tile from cheer to boo? Does a tile affect the whole "
            "stack? What is a spectator tile? Does placing a tile cost anything? Does my tile stay "
            "after a camel hits it? How do tiles work? What does booing do? What does cheering do? How "
            "do I place a tile?",
        ),
    )


def crazy() -> Topic:
    return Topic(
        "crazy",
        "🤪",
        pgettext("help title", "Which crazy camel moves?"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "crazy mad rogue black white grey backwards wrong opposite way direction facing other",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What are the black and white camels? What do the crazy camels do? What does the grey die "
            "do? Why is a camel going the wrong way? Why are two camels running backwards? Why did black "
            "move when the die showed white? Can I bet on the black or white camel? Can a crazy camel "
            "win? Do crazy camels count in the ranking? Can a crazy camel carry my camel? What happens "
            "if a racer lands on a crazy camel? Why did my camel go backwards? What if one crazy camel "
            "is on top of the other? How do the crazy camels move? Why is there no ticket for white or "
            "black? Why do some camels face the other way? My camel is riding the black one, what "
            "happens? Which one moves on the grey die, black or white? Why did the white camel move "
            "instead of the black one? What are the two extra camels for? Does it matter if a crazy "
            "camel is in front? Why is a camel starting at the far end of the track? Who moves the crazy "
            "camels? What do the black and white numbers on the die mean? What happens when grey is "
            "rolled? What is the grey die for? Which camel does the grey die move? Can I take a ticket "
            "on a crazy camel? Can a crazy camel come last? Do crazy camels stack?",
        ),
    )


def bets() -> Topic:
    return Topic(
        "bets",
        "🃏",
        pgettext("help title", "Finish bets"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "finish bet card winner loser secret hidden face down overall whole entire final prediction "
            "predict guess hand last place race ultimate undo reveal private 8",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How do I bet on the overall winner? How do I bet on who wins the whole race? Can I bet on "
            "the camel that will come last? How much does a finish bet pay? What if my winner or loser "
            "bet is wrong? Can other players see my bet? Is my bet secret? Can I change or take back a "
            "finish bet? How do I see which cards I have played? I forgot which camel I bet on, where "
            "can I check? How many finish bets can I make? Can I use the same colour for winner and "
            "loser? Does betting earlier pay more? Who gets the 8 coins? What if several players bet on "
            "the same winner? When are the cards revealed? What are the face-down cards? What is the "
            "loser pile? How do end of game bets work? What did I bet on? What is the difference between "
            "a finish bet and a leg ticket? How do I bet on last place? How much do I get for picking "
            "the winner of the race? What do I lose for a wrong card? Can others tell which colour I "
            "chose? Does the order of the bets matter? Can I bet on two different camels to win the "
            "race? What does My hand show? Can I bet on both the winner and the loser? Do finish bets "
            "stay between legs? Can I bet on who loses? How do I bet on the loser? How do finish bets "
            "work? What is a finish card? What happens to a wrong finish bet? Can I play one colour on "
            "both piles? What if I am not the first to bet on the right camel? How do I check my own "
            "bets?",
        ),
    )


def partners() -> Topic:
    return Topic(
        "partners",
        "🤝",
        pgettext("help title", "What does a partner get?"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "partner team teaming pair copy reward always best six teamed split decline duo buddy",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "How do partnerships work? How do I team up with another player? Why is there no Partner "
            "button? How many players do we need for partners? Can I refuse a partner? Someone picked me "
            "as their partner, what now? Does my partner lose coins when I copy? Do we share our "
            "winnings? What can I copy? Why am I asked to choose a reward? What does always take the "
            "best do? How do I turn off always take the best? How long does a partnership last? Can I "
            "have two partners? Why did I get nothing from my partner? What changes with six or more "
            "players? What is the benefit of a partner? Can I say no to a partnership? Do partners split "
            "their coins? Why can't I pick that player as my partner? Does picking a partner use my "
            "turn? Can I copy my partner's finish bet? What if I don't choose a reward in time? Can we "
            "play in teams? Do we both get a reward? Why did I get a DM about a reward? How do I get a "
            "partner? When can I pick a partner?",
        ),
    )


def finish() -> Topic:
    return Topic(
        "finish",
        "🏆",
        pgettext("help title", "The end of the race"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "finish line cross win winner victory tie tied draw tiebreak tiebreaker equal richest end "
            "over final score ends ending champion total 16 crossing",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "When does the game end? When is the race over? Who wins the game? How do I win? How is the "
            "winner decided? What if there is a tie? What if two players have the same number of coins? "
            "What happens when a camel crosses the finish line? Which camel wins if a whole stack "
            "crosses the line? How does the final scoring work? Is the last leg still paid when the race "
            "ends? Do we finish the leg after a camel crosses? How long is the track? Does a camel need "
            "an exact roll to finish? Why did the game end so suddenly? My camel won, so why didn't I "
            "win? What ends the game? What triggers the end of the race? What happens once a camel "
            "passes space 16? What happens at the end of the game? We tied, who wins? Several camels "
            "crossed together, which one won? Does the player with the most coins win? How many spaces "
            "are there to the finish? How long does a game last? How many laps is the race? Is there a "
            "tiebreaker? In what order is everything paid at the end? Who is the winner? What happens "
            "when a camel reaches the finish? How does the game end? How does the race end? When is the "
            "game finished? What decides who wins? What happens when the first camel finishes? How do "
            "you win the game? What happens when the race ends? Who wins on equal coins?",
        ),
    )


def backwards() -> Topic:
    return Topic(
        "backwards",
        "↩️",
        pgettext("help title", "Carried backwards over the line?"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "backwards carried dragged crazy cross line past start beyond behind beginning off",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "What if a crazy camel crosses the finish line? What happens if a camel goes back past the "
            "start? Can a crazy camel end the race? Can the race end backwards? Does a camel carried "
            "backwards over the line win or lose? What if the black or white camel reaches the start "
            "line? Can a camel go behind space 1? What if a camel crosses the line the wrong way? Can a "
            "camel fall off the back of the track? What if a camel is taken back beyond the first space? "
            "My camel was dragged back over the line, is it last? The black camel crossed the start, is "
            "the game over? Who wins if a crazy camel finishes first? What happens when a crazy camel "
            "gets all the way round to the start? Does crossing the finish line backwards count? What is "
            "the End space before space 1? What happens to a racer that is carried backwards over the "
            "line? What if a crazy camel runs off the start?",
        ),
    )


def tips() -> Topic:
    return Topic(
        "tips",
        "💡",
        pgettext("help title", "Tips"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "tips tip strategy tactics advice tricks better improve good well smart wise worth best "
            "mistakes should recommend optimal ideal idea moment timing risk risky safe beat losing",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "Any tips? What is the best strategy? How do I get better? How can I win more often? Why do "
            "I keep losing? What is a good move? Should I roll or take a ticket? When should I make a "
            "finish bet? When is the best time to bet? Where is the best place for my tile? Is rolling a "
            "bad idea? Is it worth betting early? Which camel should I bet on? How do I beat my "
            "friends? How do I catch up when I am behind? What should I do first? Any advice for a "
            "beginner? How do I stop losing? Is it smart to roll? When is a good moment to bet on the "
            "winner? What is the best spot to put a tile? Should I cheer or boo? Is it better to bet "
            "early or wait? When is a ticket worth taking? How do good players play? What mistakes "
            "should I avoid? How do I earn more coins? How do I play well? Where should I put my tile? "
            "How do I win more? How can I improve my chances of winning? What is a good way to win? Is "
            "there a trick to this game? When should I use my tile? When should I roll? When should I "
            "take a ticket? Who should I pick as a partner?",
        ),
    )


def rulings() -> Topic:
    return Topic(
        "rulings",
        "⚖️",
        pgettext("help title", "Rulings: where we differ from the box"),
        # Translators: never shown. Write the words that people would look this page up by.
        pgettext(
            "help keywords",
            "ruling differ difference different changed house rulebook box boxed physical tabletop real "
            "original official edition version expansion designer author publisher invented inventor "
            "creator credits youngest shuffled faithful variant",
        ),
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
        # Translators: never shown. Write a dozen or more as people would ask them, each with a question mark.
        questions=pgettext(
            "help questions",
            "Is this the same as the board game? How is this different from the real game? Are there any "
            "house rules? Which edition is this, first or second? Is this official? Who made or "
            "designed Camel Up? Does it follow the rulebook? Is the Supercup expansion included? Who "
            "goes first? How is the turn order decided? Why can everyone see my coins? Who created this "
            "game? Doesn't the youngest player start? Did you change any rules? Who invented Camel Up? I "
            "own the board game, what is different here? Why were the seats shuffled? Is this licensed "
            "by the publisher? Which version of the rules do you use? Aren't coins meant to be hidden?",
        ),
    )
