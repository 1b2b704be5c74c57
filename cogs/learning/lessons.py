"""What the tutorial teaches at each step, and what it says of the learner's choices."""

from bot.game.legal import tile_spaces
from bot.game.moves import Bet, Choice, PlaceTile, TakeTicket
from bot.game.pieces import RACERS
from bot.game.state import View
from bot.i18n import _, number, percent, signed
from bot.learning.tutorial import LEARNER, Lesson, Scene
from bot.odds.leg import LegOdds
from bot.odds.race import RaceOdds
from bot.players.hints import outlook
from bot.wording.pieces import backed_camel, camel_name
from cogs.ui import fmt

_GOOD_ENOUGH = 0.75
"""A tile that earns this share of the best space's coins is praised."""


def teaching(scene: Scene, *, on_server: bool) -> str:
    match scene.lesson:
        case Lesson.ROLL:
            return _(
                "Nobody owns a camel: you bet on them, and the most coins wins."
                " **Roll** to move a random camel, which earns you 1 coin later."
            )
        case Lesson.TICKET:
            return _(
                "Red landed on Blue, and the camel on top is ahead. A leg is five rolls. A ticket pays its"
                " number if its camel then leads, 1 if it is second, and otherwise costs 1."
                " **Take a ticket.**"
            )
        case Lesson.STACK:
            return _("**A camel carries all those on top of it.** Blue moved, and Red rode along for free.")
        case Lesson.TILE:
            return _(
                "Your tile earns 1 coin whenever camels land on it, and sends them one space on or one back."
                " Green, Yellow and Purple have yet to move. **Place your tile.**"
            )
        case Lesson.LANDING:
            return _(
                "Each die is rolled once a leg, so you know more with every roll. Three are left, and one of"
                " them is grey. **Roll again.**"
            )
        case Lesson.CRAZY:
            return _(
                "The grey die moves the **crazy camels**, White and Black. They run backwards and can’t win,"
                " but they carry off any racer on their backs, like poor Green."
            )
        case Lesson.PAYOUT:
            return _(
                "That was the fifth roll, so **the leg is paid out**, with Red first and Blue second."
                " Tickets, tiles and dice all go back, and the camels stay where they are."
            )
        case Lesson.BET:
            return _(
                "The race ends when a camel crosses the line after space 16. **Bet in secret on the winner:**"
                " the first right card pays 8, later ones pay less, and a wrong one costs 1."
            )
        case Lesson.LAST_ROLL:
            return _(
                "In a real race you can also bet on the loser, and you choose freely what to do on each turn."
                " **Roll** for the finish!"
            )
        case Lesson.RESULT:
            return _result(scene, on_server=on_server)


def feedback(view: View, choice: Choice) -> str | None:
    """Judged on the odds as they were, and not on how the dice then fell."""
    odds = outlook(view, None, with_advice=False)
    match choice:
        case TakeTicket():
            return _ticket(view, choice, odds.leg)
        case PlaceTile():
            return _tile(view, choice, odds.leg)
        case Bet():
            return _bet(choice, odds.race)
    return None


def _ticket(view: View, choice: TakeTicket, odds: LegOdds) -> str:
    worth = {camel: odds.worth(ticket) for camel in RACERS if (ticket := view.top_ticket(camel))}
    best = max(worth, key=worth.__getitem__)
    values = {
        "camel": camel_name(choice.camel),
        "chance": percent(odds.places[choice.camel][0]),
        "coins": signed(worth[choice.camel], 1),
    }
    if choice.camel is best:
        return _(
            "👍 Good pick: {camel} leads this leg {chance} of the time,"
            " so your ticket is worth {coins} on average.",
            **values,
        )
    return _(
        "💡 {camel} leads this leg only {chance} of the time, so your ticket is worth {coins} on average."
        " A {backed} ticket was worth {best_coins}.",
        backed=backed_camel(best),
        best_coins=signed(worth[best], 1),
        **values,
    )


def _tile(view: View, choice: PlaceTile, odds: LegOdds) -> str:
    best = max(tile_spaces(view, LEARNER), key=odds.landings.__getitem__)
    values = {"space": choice.space, "coins": number(odds.landings[choice.space], 1)}
    if odds.landings[choice.space] >= _GOOD_ENOUGH * odds.landings[best]:
        return _("👍 Good spot: a tile on {space} earns about {coins} coins on average.", **values)
    return _(
        "💡 A tile on {space} earns only about {coins} coins on average, and one on {best} about"
        " {best_coins}. Look 1 to 3 spaces ahead of the camels that have yet to move.",
        best=best,
        best_coins=number(odds.landings[best], 1),
        **values,
    )


def _bet(choice: Bet, odds: RaceOdds) -> str:
    best = max(RACERS, key=odds.winner.__getitem__)
    values = {"camel": camel_name(choice.camel), "chance": percent(odds.winner[choice.camel])}
    if choice.camel is best:
        return _("👍 Good bet: {camel} wins from here {chance} of the time.", **values)
    return _(
        "💡 {camel} wins from here only {chance} of the time."
        " {best}, on top of the leading stack, wins {best_chance}.",
        best=camel_name(best),
        best_chance=percent(odds.winner[best]),
        **values,
    )


def _result(scene: Scene, *, on_server: bool) -> str:
    if LEARNER in scene.game.winners:
        outcome = _("🏆 Red won the race, so your bet paid 8 and **you win the game!**")
    else:
        outcome = _("Red won the race, so your bet cost 1, and **a rival’s bet on Red won the game.**")
    if on_server:
        onward = _("You’re ready for a real race, with friends or against computers.")
    else:
        onward = _("You’re ready for a real race: use `/camel new` in a server’s channel.")
    return fmt.lines(outcome, onward)
