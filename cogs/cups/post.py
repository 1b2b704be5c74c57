"""A cup's one live message: the sign-up, then the standings, then the podium."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from math import inf

from discord import ButtonStyle

from bot.cups import weekly
from bot.cups.limits import FEWEST_ENTRANTS, ROUND_TIME, WEEKLY_SIGN_UP
from bot.cups.presenter import Progress
from bot.cups.standings import champions, podium, standings
from bot.cups.state import Cup, Stage, Stop
from bot.engine.obstacles import Cause, Obstacle
from bot.i18n import _, duration, ngettext, pgettext
from cogs.cups.standings import has_results, legend, names, row, title
from cogs.transport.message import File, Item, Message
from cogs.ui import fmt, refusals
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.names import NAME_WIDTHS, escape, escaped, fitted
from rendering.alt_text import describe_podium
from rendering.podium import draw_podium

ENTRANTS_NAMED, TOP, TABLES_LISTED = 40, 10, 8
CHAMPIONS_NAMED = 20
"""Only these are pinged. Discord refuses a message that may ping more than 100 people."""


def post(cup: Cup, progress: Progress, pings: Collection[int] = ()) -> Message:
    if cup.stage is Stage.SIGN_UP:
        return _sign_up(cup, progress)
    top = standings(cup)[:TOP] if has_results(cup) else []

    def text(shown: Sequence[str]) -> str:
        rows = [row(cup, line, name) for line, name in zip(top, shown, strict=True)]
        return fmt.lines(
            title(cup),
            *rows,
            f"{legend(cup, top)}\n" if rows else None,
            *state(cup, progress, pings),
            next_week(cup),
        )

    everyone = cup_button(cup, _("Standings"), Verb.CUP_STANDINGS)
    written = fitted(text, names(cup, [line.entrant for line in top]))
    if not cup.is_open:
        return Message(written, [[everyone]] if top else [], _picture(cup), pings)
    mine = cup_button(cup, _("My table"), Verb.CUP_TABLE, ButtonStyle.primary)
    return Message(written, [[mine, everyone], _join_and_leave(cup) if cup.rounds_to_come else []])


def when_it_starts(starts: float) -> str:
    # Translators: Discord shows {date} as "Friday 8 January 20:00", and {when} as "in 3 days".
    return _("Starts {date} ({when}).", date=f"<t:{round(starts)}:F>", when=fmt.timestamp(starts))


def next_week(cup: Cup) -> str | None:
    if weekly.has_lapsed(cup):
        return _("🔁 The weekly cup has stopped, as two in a row were called off.")
    if not (starts := weekly.next_start(cup)):
        return None
    if cup.is_open:
        return _("🔁 This cup is held every week.")
    return _(
        "🔁 The next cup starts {date}. Its sign-up opens here {time} before.",
        date=f"<t:{round(starts)}:F>",
        time=duration(WEEKLY_SIGN_UP),
    )


def held_up(cup: Cup, progress: Progress) -> str:
    assert cup.obstacle and progress.due
    return fmt.sentences(
        _("⏳ **The cup can’t start yet.**"),
        refusals.obstacle(cup.obstacle),
        # Translators: {when} is shown by Discord as, for example, "in 15 minutes".
        _(
            "It starts as soon as that is put right, or is called off {when}.",
            when=fmt.timestamp(progress.due),
        ),
    )


def _next_round(cup: Cup, progress: Progress) -> str:
    assert progress.due
    # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
    return _(
        "☕ **Break.** Round {round} of {rounds} starts {when}.",
        round=len(cup.rounds) + 1,
        rounds=cup.plan.rounds,
        when=fmt.timestamp(progress.due),
    )


def _sign_up(cup: Cup, progress: Progress) -> Message:
    plan, entrants = cup.plan, cup.still_in
    if cup.obstacle:
        when = held_up(cup, progress)
    elif plan.starts:
        when = f"🗓️ {when_it_starts(plan.starts)}"
    else:
        when = _("🗓️ Starts when the organiser presses **Start**.")

    def text(shown: Sequence[str]) -> str:
        return fmt.lines(
            title(cup),
            _("A Camel Up tournament: each round seats you at a table, and places earn points."),
            when,
            next_week(cup),
            fmt.dotted(
                ngettext("{count} round", "{count} rounds", plan.rounds),
                _("up to {time} a round", time=duration(ROUND_TIME[plan.pace])),
                fmt.turn_time(plan.pace),
            ),
            "",
            ngettext("**{count} entrant**", "**{count} entrants**", len(entrants))
            if entrants
            else _("Nobody has joined yet."),
            fmt.some_of(shown, len(entrants)) or None,
            "-# "
            + fmt.sentences(
                _("Organiser: {who}.", who=_named(cup.organiser, escape(cup.organiser_name)))
                if cup.organiser
                else None,
                refusals.obstacle(Obstacle(Cause.FEW_ENTRANTS)) if len(entrants) < FEWEST_ENTRANTS else None,
                _("`/help cups` explains the rest."),
            ),
        )

    buttons = [*_join_and_leave(cup), cup_button(cup, _("Start"), Verb.CUP_START)]
    if len(entrants) > ENTRANTS_NAMED:
        buttons.append(cup_button(cup, _("All entrants"), Verb.CUP_STANDINGS))
    return Message(fitted(text, names(cup, entrants[:ENTRANTS_NAMED])), [buttons])


def state(cup: Cup, progress: Progress, pings: Collection[int] = ()) -> Iterator[str]:
    """What is going on in a cup that has started, or how it ended."""
    match cup.stage:
        case Stage.ROUND:
            yield from _round(cup, progress)
        case Stage.BREAK:
            yield _next_round(cup, progress)
        case Stage.FINISHED:
            yield _champions(cup, pings)
            if cup.stop is Stop.TOO_FEW:
                yield "-# " + _("The cup finished early, as too few people were left for another round.")
            elif cup.stop and cup.obstacle:
                why = _("The cup finished early, as its next round couldn’t start.")
                yield "-# " + fmt.sentences(why, refusals.obstacle(cup.obstacle))
        case _:
            yield f"🛑 {_called_off(cup)}"
    if cup.is_open and cup.rounds_to_come:
        yield "-# " + _("Anyone can still join, and plays from the next round.")


def _round(cup: Cup, progress: Progress) -> Iterator[str]:
    yield _("🐪 **Round {round} of {rounds}**", round=len(cup.rounds), rounds=cup.plan.rounds)
    legs = [
        progress.legs.get(index, 0) if heat.scores is None else inf for index, heat in enumerate(cup.heats)
    ]
    if len(legs) <= TABLES_LISTED:
        for index, leg in enumerate(legs):
            name = _("Table {number}", number=index + 1)
            seated = cup.heats[index].game
            yield fmt.dotted(f"[{name}](<{fmt.link_to(cup.thread(index))}>)" if seated else name, _leg(leg))
    else:
        for leg, count in sorted(Counter(legs).items()):
            yield fmt.dotted(ngettext("{count} table", "{count} tables", count), _leg(leg))
    if cup.obstacle:
        yield fmt.sentences(_("⏳ Some tables can’t open yet."), refusals.obstacle(cup.obstacle))
    if cup.halted:
        yield _("⏸️ No table can be played at the moment, so the round’s time stands still.")
    if progress.due and progress.legs:
        # Translators: {time} is shown by Discord as a time of day, such as "20:45".
        yield "-# " + _(
            "At {time}, stand-ins finish any race still running.", time=f"<t:{round(progress.due)}:t>"
        )


def _leg(leg: float) -> str:
    if leg == inf:
        return pgettext("how far a table is", "finished")
    if not leg:
        return pgettext("how far a table is", "being seated")
    # Translators: as in "Table 2 · in leg 3" or "5 tables · in leg 3".
    return pgettext("how far a table is", "in leg {leg}", leg=leg)


def _named(user: int, name: str) -> str:
    """A mention with the name beside it if that is known, as one that doesn't ping may show a raw id."""
    return f"{name} ({fmt.mentions([user])})" if name else fmt.mentions([user])


def _champions(cup: Cup, pings: Collection[int]) -> str:
    winners = champions(cup)
    shown = escaped(names(cup, winners[:CHAMPIONS_NAMED]), NAME_WIDTHS[2 if len(winners) > 3 else 0])
    named = [
        _named(user, "" if user in pings else name) if (user := cup.entrants[number].user) else name
        for number, name in zip(winners, shown, strict=False)
    ]
    who = fmt.some_of(named, len(winners))
    if len(winners) > 1:
        return _("🎉 {names} share the cup!", names=who)
    return _("🎉 {name} wins the cup!", name=who) if winners else _("The cup is over.")


def _called_off(cup: Cup) -> str:
    match cup.stop:
        case Stop.EXPIRED:
            return _("This cup expired, as nobody started it.")
        case Stop.HELD_UP if cup.obstacle:
            return fmt.sentences(
                _("This cup is called off, as it couldn’t start."), refusals.obstacle(cup.obstacle)
            )
        case Stop.VOID:
            return _("This cup has no champion, as nobody played a race that counts.")
        case Stop.TOO_FEW:
            return _("This cup is called off, as too few people were playing.")
    return _("This cup was ended early, and has no champion.")


def _picture(cup: Cup) -> File | None:
    lines = podium(cup)
    named = zip(lines, names(cup, [line.entrant for line in lines]), strict=True)
    places, name = [(line.place, who, fmt.points(line.points)) for line, who in named], cup.plan.name
    return (
        File("podium.png", partial(draw_podium, name, places), describe_podium(name, places))
        if places
        else None
    )


def _join_and_leave(cup: Cup) -> list[Item]:
    return [
        cup_button(cup, _("Join"), Verb.CUP_JOIN, ButtonStyle.success),
        cup_button(cup, _("Leave"), Verb.CUP_LEAVE),
    ]


def cup_button(cup: Cup, label: str, verb: Verb, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    return button(label, verb, NO_GAME, cup.id, style=style)
