"""Actions, the reasons for them, and the highlights of a finished game."""

from collections.abc import Sequence

from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import Pile, Side
from bot.i18n import _, number, paragraph, percent, pgettext, signed
from bot.players import reasons
from bot.players.hints import Advice
from bot.players.review import BestCall, LuckiestBreak, Review, TurningRoll
from bot.words.pieces import camel_name


def action(choice: Choice, names: Sequence[str]) -> str:
    """A label with no full stop. A bet's colour is in it, so it is for that player's eyes."""
    match choice:
        case Shake():
            return pgettext("action", "Roll")
        case TakeTicket(camel=camel):
            return _("Take a {camel} ticket", camel=camel_name(camel))
        case PlaceTile(space=space, side=side):
            if side is Side.CHEER:
                return _("Put a cheering tile on {space}", space=space)
            return _("Put a booing tile on {space}", space=space)
        case Bet(pile=pile, camel=camel):
            if pile is Pile.WINNER:
                return _("Bet on {camel} as the winner", camel=camel_name(camel))
            return _("Bet on {camel} as the loser", camel=camel_name(camel))
        case Partner(partner=partner):
            return _("Partner with {name}", name=names[partner])
        case Copy(reward=reward):
            return _("Copy a reward of {coins}", coins=reward) if reward else _("Copy nothing")


def reason(why: reasons.Reason) -> str:
    """Whole sentences that follow the action's label."""
    match why:
        case reasons.LegChances():
            return _leg_chances(why)
        case reasons.RaceChance():
            return _race_chance(why)
        case reasons.Landing():
            return _landing(why)
        case reasons.PartnersTicket(worth):
            return _("You may copy their best ticket, worth about {coins} so far.", coins=number(worth, 1))
        case reasons.SureCoin(helps_rivals):
            if helps_rivals:
                return _("It pays a sure coin, but the others act on the roll first.")
            return _("It pays a sure coin.")
        case reasons.Reward(coins):
            return (
                _("The bank pays it, so it costs your partner nothing.") if coins else _("It pays nothing.")
            )


def explanation(advice: Advice) -> str:
    """Whole sentences that account for all of the action's worth."""
    match advice.reason:
        case reasons.SureCoin():
            sentences = [_("It pays a sure coin.")]
        case reasons.Reward() | reasons.PartnersTicket():
            sentences = [reason(advice.reason)]
        case reasons.RaceChance():
            average = _(
                "A wrong card costs 1, so on average that is {coins} for you.", coins=signed(advice.pays, 1)
            )
            sentences = [reason(advice.reason), average]
        case _:
            average = _("On average, that is {coins} for you.", coins=signed(advice.pays, 1))
            sentences = [reason(advice.reason), average]
    return paragraph([*sentences, _side_effect(advice)] if advice.side_effect else sentences)


def highlights(review: Review, names: Sequence[str]) -> list[str]:
    """The best call, the luckiest break and the turning roll."""
    return [
        _best_call(review.best_call, names),
        _luckiest_break(review.luckiest_break, names),
        _turning_roll(review.turning_roll),
    ]


def _side_effect(advice: Advice) -> str:
    coins, helps = signed(advice.side_effect, 1), advice.side_effect > 0
    match advice.choice:
        case Shake() if not helps:
            return _("The others get to choose after seeing the die: {coins}.", coins=coins)
        case TakeTicket() if helps:
            return _("It keeps that ticket from the others: {coins}.", coins=coins)
        case Bet() if helps:
            return _("It gets in ahead of the others’ cards: {coins}.", coins=coins)
        case Bet():
            return _("It uses up a card that could still be played later: {coins}.", coins=coins)
        case Partner() if not helps:
            return _("Your partner may copy from you too: {coins}.", coins=coins)
    if helps:
        return _("It leaves the others worse off: {coins}.", coins=coins)
    return _("It leaves the others better off: {coins}.", coins=coins)


def _leg_chances(why: reasons.LegChances) -> str:
    values = {"camel": camel_name(why.camel), "first": percent(why.first), "second": percent(why.second)}
    if why.second and not why.first:
        return _("{camel} comes second in this leg {second} of the time, which pays 1.", **values)
    if why.first < 0.5 and why.second > 0.1:
        return _("{camel} leads this leg {first} of the time, and is second {second}.", **values)
    return _("{camel} leads this leg {first} of the time.", **values)


def _race_chance(why: reasons.RaceChance) -> str:
    values = {"camel": camel_name(why.camel), "chance": percent(why.chance), "prize": number(why.prize)}
    if why.pile is Pile.WINNER:
        return _(
            "{camel} wins the race {chance} of the time, and the card would pay about {prize}.", **values
        )
    return _("{camel} finishes last {chance} of the time, and the card would pay about {prize}.", **values)


def _landing(why: reasons.Landing) -> str:
    chance = percent(why.chance)
    if why.helps_own_tickets:
        return _(
            "A camel lands there and pays you {chance} of the time, and it helps your tickets.", chance=chance
        )
    if why.hurts_rivals_tickets:
        return _(
            "A camel lands there and pays you {chance} of the time, and it hurts the others’ tickets.",
            chance=chance,
        )
    return _("A camel lands there and pays you {chance} of the time.", chance=chance)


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
        colour=camel_name(lucky.roll.die),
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
        colour=camel_name(turn.roll.die),
        pips=turn.roll.pips,
        camel=camel_name(turn.winner),
        before=percent(turn.before),
        after=percent(turn.after),
    )
