"""A cup's one live message: the sign-up, then the standings, then the podium."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from discord import ButtonStyle

from bot.cups.limits import FEWEST_ENTRANTS, ROUND_TIME
from bot.cups.presenter import Progress
from bot.cups.standings import champions, podium, standings
from bot.cups.state import Cup, Shortage, Stage, Stop
from bot.i18n import _, duration, ngettext, pgettext
from cogs.buttons import NO_GAME, Item, Verb, button
from cogs.cups import refusals
from cogs.cups.standings import has_results, legend, names, row, title
from cogs.messages import words
from cogs.names import fitted
from cogs.transport.message import File, Message
from rendering.alt_text import describe_podium
from rendering.podium import draw_podium

ENTRANTS_NAMED, TOP, TABLES_LISTED = 40, 10, 8
CHAMPIONS_NAMED = 20
"""Only these are pinged. Discord refuses a message that may ping more than 100 people."""


def post(cup: Cup, progress: Progress, pings: Collection[int] = ()) -> Message:
    if cup.stage is Stage.SIGN_UP:
        return _sign_up(cup, progress)
    top = standings(cup)[:TOP] if has_results(cup) else []

    def text(escaped: Sequence[str]) -> str:
        rows = [row(cup, line, name) for line, name in zip(top, escaped, strict=True)]
        return words.lines(
            title(cup), *rows, f"{legend(cup, top)}\n" if rows else None, *_state(cup, progress)
        )

    everyone = _button(cup, _("Standings"), Verb.CUP_STANDINGS)
    written = fitted(text, names(cup, [line.entrant for line in top]))
    if not cup.is_open:
        return Message(written, [[everyone]] if top else [], _picture(cup), pings)
    mine = _button(cup, _("My table"), Verb.CUP_TABLE, ButtonStyle.primary)
    return Message(written, [[mine, everyone], _join_and_leave(cup) if cup.rounds_to_come else []])


def when_it_starts(starts: float) -> str:
    # Translators: Discord shows {date} as "Friday 8 January 20:00", and {when} as "in 3 days".
    return _("Starts {date} ({when}).", date=f"<t:{round(starts)}:F>", when=words.timestamp(starts))


def held_up(cup: Cup, progress: Progress) -> str:
    assert cup.hindrance and progress.due
    return words.sentences(
        _("⏳ **The cup can’t start yet.**"),
        refusals.hindrance(cup.hindrance),
        # Translators: {when} is shown by Discord as, for example, "in 15 minutes".
        _(
            "It starts as soon as that is put right, or is called off {when}.",
            when=words.timestamp(progress.due),
        ),
    )


def next_round(cup: Cup, progress: Progress) -> str:
    assert progress.due
    # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
    return _(
        "☕ **Break.** Round {round} of {rounds} starts {when}.",
        round=len(cup.rounds) + 1,
        rounds=cup.plan.rounds,
        when=words.timestamp(progress.due),
    )


def _sign_up(cup: Cup, progress: Progress) -> Message:
    plan, entrants = cup.plan, cup.still_in
    if cup.hindrance:
        when = held_up(cup, progress)
    elif plan.starts:
        when = f"🗓️ {when_it_starts(plan.starts)}"
    else:
        when = _("🗓️ Starts when the organiser presses **Start**.")

    def text(escaped: Sequence[str]) -> str:
        return words.lines(
            title(cup),
            _("A Camel Up tournament: each round seats you at a table, and places earn points."),
            when,
            words.dotted(
                ngettext("{count} round", "{count} rounds", plan.rounds),
                _("up to {time} a round", time=duration(ROUND_TIME[plan.pace])),
                words.turn_time(plan.pace),
            ),
            "",
            ngettext("**{count} entrant**", "**{count} entrants**", len(entrants))
            if entrants
            else _("Nobody has joined yet."),
            words.some_of(escaped, len(entrants)) or None,
            "-# "
            + words.sentences(
                _("Organiser: {who}.", who=words.mentions([cup.organiser])) if cup.organiser else None,
                refusals.hindrance(Shortage.ENTRANTS) if len(entrants) < FEWEST_ENTRANTS else None,
                _("`/help cups` explains the rest."),
            ),
        )

    buttons = [*_join_and_leave(cup), _button(cup, _("Start"), Verb.CUP_START)]
    if len(entrants) > ENTRANTS_NAMED:
        buttons.append(_button(cup, _("All entrants"), Verb.CUP_STANDINGS))
    return Message(fitted(text, names(cup, entrants[:ENTRANTS_NAMED])), [buttons])


def _state(cup: Cup, progress: Progress) -> Iterator[str]:
    match cup.stage:
        case Stage.ROUND:
            yield from _round(cup, progress)
        case Stage.BREAK:
            yield next_round(cup, progress)
        case Stage.FINISHED:
            yield _champions(cup)
            if cup.stop is Stop.TOO_FEW:
                yield "-# " + _("The cup finished early, as too few people were left for another round.")
            elif cup.stop and cup.hindrance:
                why = _("The cup finished early, as its next round couldn’t start.")
                yield "-# " + words.sentences(why, refusals.hindrance(cup.hindrance))
        case _:
            yield f"🛑 {_called_off(cup)}"
    if cup.is_open and cup.rounds_to_come:
        yield "-# " + _("Anyone can still join, and plays from the next round.")


def _round(cup: Cup, progress: Progress) -> Iterator[str]:
    yield _("🐪 **Round {round} of {rounds}**", round=len(cup.rounds), rounds=cup.plan.rounds)
    states = [
        pgettext("how far a table is", "finished")
        if heat.scores is not None
        else _leg(progress.legs.get(index))
        for index, heat in enumerate(cup.heats)
    ]
    if len(states) <= TABLES_LISTED:
        for index, state in enumerate(states):
            name = _("Table {number}", number=index + 1)
            seated = cup.heats[index].game
            yield words.dotted(f"[{name}](<{words.link_to(cup.thread(index))}>)" if seated else name, state)
    else:
        for state, count in sorted(Counter(states).items()):
            yield words.dotted(ngettext("{count} table", "{count} tables", count), state)
    if cup.hindrance:
        yield words.sentences(_("⏳ Some tables can’t open yet."), refusals.hindrance(cup.hindrance))
    if progress.due and progress.legs:
        # Translators: {time} is shown by Discord as a time of day, such as "20:45".
        yield "-# " + _(
            "At {time}, stand-ins finish any race still running.", time=f"<t:{round(progress.due)}:t>"
        )


def _leg(leg: int | None) -> str:
    if not leg:
        return pgettext("how far a table is", "being seated")
    # Translators: as in "Table 2 · in leg 3" or "5 tables · in leg 3".
    return pgettext("how far a table is", "in leg {leg}", leg=leg)


def _champions(cup: Cup) -> str:
    winners = champions(cup)
    users = (cup.entrants[number].user for number in winners[:CHAMPIONS_NAMED])
    named = [words.mentions([user]) if user else _("Former player") for user in users]
    who = words.some_of(named, len(winners))
    if len(winners) > 1:
        return _("🎉 {names} share the cup!", names=who)
    return _("🎉 {name} wins the cup!", name=who) if winners else _("The cup is over.")


def _called_off(cup: Cup) -> str:
    match cup.stop:
        case Stop.EXPIRED:
            return _("This cup expired, as nobody started it.")
        case Stop.HELD_UP if cup.hindrance:
            return words.sentences(
                _("This cup is called off, as it couldn’t start."), refusals.hindrance(cup.hindrance)
            )
        case Stop.TOO_FEW:
            return _("This cup is called off, as too few people were playing.")
    return _("This cup was ended early, and has no champion.")


def _picture(cup: Cup) -> File | None:
    lines = podium(cup)
    named = zip(lines, names(cup, [line.entrant for line in lines]), strict=True)
    places, name = [(line.place, who, words.points(line.points)) for line, who in named], cup.plan.name
    return (
        File("podium.png", partial(draw_podium, name, places), describe_podium(name, places))
        if places
        else None
    )


def _join_and_leave(cup: Cup) -> list[Item]:
    return [
        _button(cup, _("Join"), Verb.CUP_JOIN, ButtonStyle.success),
        _button(cup, _("Leave"), Verb.CUP_LEAVE),
    ]


def _button(cup: Cup, label: str, verb: Verb, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    return button(label, verb, NO_GAME, cup.id, style=style)
