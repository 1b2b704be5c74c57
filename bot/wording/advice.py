"""Actions, the reasons for them, and the highlights of a finished game."""

from collections.abc import Sequence

from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import Camel, Pile, Side
from bot.i18n import N_, _, number, paragraph, percent, pgettext, signed
from bot.players.effects import Source
from bot.players.hints import Advice
from bot.players.review import BestCall, LuckiestBreak, Review, TurningRoll
from bot.wording.pieces import backed_camel, camel_name, die_name

_LARGE = 0.3
"""The coins that an effect must be worth to get a mention in a hint."""
_CAUSES = {
    Source.OLD_TILE: (N_("You give up what your tile earns where it is"),),
    Source.OWN_TICKETS: (N_("It helps your tickets"), N_("It hurts your tickets")),
    Source.RIVALS_TICKETS: (N_("It hurts the others’ tickets"), N_("It helps the others’ tickets")),
    Source.RIVALS_TILES: (N_("The others’ tiles earn less"), N_("The others’ tiles earn more")),
    Source.FINISH_CARDS: (
        N_("It tilts the finish bets your way"),
        N_("It tilts the finish bets against you"),
    ),
    Source.COPIES: (N_("It changes what partners can copy"),),
    Source.PARTNERS_COPY: (N_("Your partner may copy from you too"),),
    Source.NO_DEBT: (N_("Nobody’s coins can fall below 0"),),
    Source.TICKET_GONE: (
        N_("It keeps that ticket from the others"),
        N_("That ticket might still have been there on your next turn"),
    ),
    Source.CARD_GONE: (
        N_("If it is right, the others’ later cards pay less"),
        N_("It uses up a card that could still be played later, on either pile"),
    ),
    Source.TILE_PLACED: (
        N_("It closes that space and its neighbours to the others’ tiles"),
        N_("The tile could have waited, and the others can now play around it"),
    ),
    Source.TILE_MOVED: (
        N_("It closes that space and its neighbours to the others’ tiles"),
        N_("It frees your tile’s old space for the others"),
    ),
    Source.PARTNER_TAKEN: (
        N_("Nobody else can pick them now, and they may take more tickets"),
        N_("You can’t pick a better partner later in this leg"),
    ),
    Source.DIE_SEEN: (
        N_("It leaves the others less time to use what is on offer"),
        N_("The others get to choose after seeing the die"),
    ),
    Source.LEG_ENDS: (
        N_("It ends the leg before the others can take more from it"),
        N_("It ends the leg, so the others get first pick in the next"),
    ),
    Source.RACE_ENDS: (
        N_("It may end the race before the others’ next turns"),
        N_("It may end the race before your next turn"),
    ),
}
"""Each cause as a clause: for a gain, then for a loss if that differs."""


def action(choice: Choice, names: Sequence[str]) -> str:
    """A label with no full stop. A bet's colour is in it, so it is for that player's eyes."""
    match choice:
        case Shake():
            return pgettext("action", "Roll")
        case TakeTicket(camel=camel):
            return _("Take a {backed} ticket", backed=backed_camel(camel))
        case PlaceTile(space=space, side=side):
            if side is Side.CHEER:
                return _("Put a cheering tile on {space}", space=space)
            return _("Put a booing tile on {space}", space=space)
        case Bet(pile=pile, camel=camel):
            if pile is Pile.WINNER:
                return _("Bet on {backed} as the winner", backed=backed_camel(camel))
            return _("Bet on {backed} as the loser", backed=backed_camel(camel))
        case Partner(partner=partner):
            return _("Partner with {name}", name=names[partner])
        case Copy(reward=reward):
            return _("Copy a reward of {coins}", coins=reward) if reward else _("Copy nothing")


def reason(advice: Advice) -> str:
    """Whole sentences that follow the action's label: the odds, and any large effect, without the sums."""
    large = (_cause(cause, coins) for cause, coins in advice.effects if abs(coins) >= _LARGE)
    # Translators: ends a clause such as "It hurts your tickets" as a sentence.
    return paragraph([_odds(advice), *(pgettext("effect", "{cause}.", cause=each) for each in large)])


def explanation(advice: Advice) -> str:
    """Whole sentences that account for all of the action's worth."""
    effects = (
        # Translators: {cause} is a clause such as "It hurts your tickets".
        pgettext("effect", "{cause}: {coins}.", cause=_cause(cause, coins), coins=signed(coins, 1))
        for cause, coins in advice.effects
    )
    return paragraph([_odds(advice), *filter(None, [_average(advice)]), *effects])


def highlights(review: Review, names: Sequence[str]) -> list[str]:
    """The best call, the luckiest break and the turning roll."""
    return [
        _best_call(review.best_call, names),
        _luckiest_break(review.luckiest_break, names),
        _turning_roll(review.turning_roll),
    ]


def _odds(advice: Advice) -> str:
    match advice.choice:
        case TakeTicket(camel=camel):
            return _leg_chances(camel, advice.chance, advice.second)
        case Bet() as bet:
            return _race_chance(bet, advice.chance, advice.prize)
        case PlaceTile():
            return _("A camel lands there and pays you {chance} of the time.", chance=percent(advice.chance))
        case Partner():
            worth = number(advice.pays, 1)
            return _("You may copy their best ticket, worth about {coins} so far.", coins=worth)
        case Shake():
            return _("It pays a sure coin.")
        case Copy(reward=0):
            return _("It pays nothing.")
        case Copy():
            return _("The bank pays it, so it costs your partner nothing.")


def _average(advice: Advice) -> str | None:
    """How the odds come to what the action pays, unless they say so themselves."""
    coins = signed(advice.pays, 1)
    match advice.choice:
        case TakeTicket():
            return _(
                "First pays {value}, second pays 1 and any other place costs 1, so on average that is"
                " {coins} for you.",
                value=number(advice.prize),
                coins=coins,
            )
        case Bet():
            return _("A wrong card costs 1, so on average that is {coins} for you.", coins=coins)
        case PlaceTile() if advice.pays > round(advice.chance, 1):
            return _("It can pay more than once, so on average that is {coins} for you.", coins=coins)
        case PlaceTile():
            return _("On average, that is {coins} for you.", coins=coins)
    return None


def _cause(cause: Source, coins: float) -> str:
    clause = _CAUSES[cause][0 if coins > 0 else -1]
    return _(clause)


def _leg_chances(camel: Camel, first: float, second: float) -> str:
    values = {"camel": camel_name(camel), "first": percent(first), "second": percent(second)}
    if second:
        return _("{camel} leads this leg {first} of the time, and is second {second}.", **values)
    return _("{camel} leads this leg {first} of the time.", **values)


def _race_chance(bet: Bet, chance: float, prize: float) -> str:
    coins = number(prize, 1 if prize % 1 else 0)
    values = {"camel": camel_name(bet.camel), "chance": percent(chance), "prize": coins}
    if bet.pile is Pile.WINNER:
        return _(
            "{camel} wins the race {chance} of the time, and the card would pay about {prize}.", **values
        )
    return _("{camel} finishes last {chance} of the time, and the card would pay about {prize}.", **values)


def _best_call(call: BestCall, names: Sequence[str]) -> str:
    values = {
        "action": action(call.choice, names),
        "name": names[call.choice.seat],
        "leg": call.leg,
        "coins": signed(call.worth, 1),
    }
    if call.by_stand_in:
        # Translators: {action} is a label such as "Take a Red ticket".
        return _(
            "Best call: “{action}”, by the computer in {name}’s seat in leg {leg},"
            " worth {coins} at the time.",
            **values,
        )
    # Translators: {action} is a label such as "Take a Red ticket".
    return _("Best call: “{action}”, by {name} in leg {leg}, worth {coins} at the time.", **values)


def _luckiest_break(lucky: LuckiestBreak | None, names: Sequence[str]) -> str:
    if not lucky:
        return _("Luckiest break: none. No die did anyone a favour.")
    # Translators: "a {colour} {pips}" is what a die showed, such as "a Blue 3".
    return _(
        "Luckiest break: in leg {leg}, a {colour} {pips} was worth {coins} to {name}.",
        leg=lucky.leg,
        colour=die_name(lucky.roll.die),
        pips=lucky.roll.pips,
        coins=signed(lucky.worth, 1),
        name=names[lucky.seat],
    )


def _turning_roll(turn: TurningRoll) -> str:
    # Translators: "a {colour} {pips}" is what a die showed, such as "a Blue 3".
    return _(
        "Turning roll: in leg {leg}, a {colour} {pips} took {camel}’s chance of winning"
        " from {before} to {after}.",
        leg=turn.leg,
        colour=die_name(turn.roll.die),
        pips=turn.roll.pips,
        camel=camel_name(turn.winner),
        before=percent(turn.before),
        after=percent(turn.after),
    )
