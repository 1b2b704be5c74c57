"""What a cup says apart from its post: reminders, calls to a table, and each thread's note."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.cups.presenter import Progress
from bot.cups.state import Cup, Heat, News, Stage
from bot.engine.table.seat import Person, Seat
from bot.i18n import _, listed, ngettext, signed
from cogs.cups.post import cup_button, held_up, state
from cogs.cups.standings import names
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import Verb
from cogs.ui.names import escape, fitted


def thread_name(cup_name: str, heat: int) -> str:
    return fmt.dotted(_("Table {number}", number=heat + 1), cup_name)


def call_to_table(cup: Cup, players: Sequence[Person]) -> Message:
    text = _(
        "🏆 **{cup}: round {round} of {rounds}.** This is your table, and the race is on.",
        cup=escape(cup.plan.name),
        round=len(cup.rounds),
        rounds=cup.plan.rounds,
    )
    more = (
        _("When every table has finished, you will be called to your next one.")
        if cup.rounds_to_come
        else None
    )
    return _to(players, fmt.lines(text, "-# " + fmt.sentences(more, _where_standings(cup))))


def to_people(cup: Cup, news: News, people: Sequence[Person], progress: Progress) -> Message | None:
    """The message with this news, or None if there is nothing left to say or nobody to say it to."""
    if news is News.HELD_UP:
        return _to(people, held_up(cup, progress)) if cup.obstacle else None
    if news is News.DROPPED:
        text = ngettext(
            "💤 You missed that whole round, so the cup goes on without you. **Join** brings you back.",
            "💤 You each missed that whole round, so the cup goes on without you. **Join** brings you back.",
            len(people),
        )
        return _to(people, text) if people else None
    if news is News.REMOVED:
        text = _(
            "🚫 You were removed from **{cup}**, and earn no more points in it.", cup=escape(cup.plan.name)
        )
        return _to(people, text) if people else None
    assert cup.plan.starts
    # Translators: {when} is shown by Discord as, for example, "in 10 minutes".
    text = _(
        "⏰ **{cup}** starts {when}. You will be called to your table.",
        cup=escape(cup.plan.name),
        when=fmt.timestamp(cup.plan.starts),
    )
    willing = [person for person in people if person.preferences.pings]
    return _to(willing, text) if willing else None


def note(cup: Cup, heat: int, race: int, progress: Progress | None) -> Message:
    """The note for a table's thread: its points in round `race` if not 0, and with `progress` what's next."""
    table = cup.rounds[race - 1][heat] if race else Heat(())
    scores = sorted((table.scores or {}).items(), key=lambda scored: -scored[1].points)
    others = [number for number in table.entrants if number not in (table.scores or {})]

    def text(escaped: Sequence[str]) -> str:
        earned = (
            f"{name} **{signed(s.points)}**" for name, (number, s) in zip(escaped, scores, strict=False)
        )
        why = _(
            "No points for {names}. Only those who play at least half of their turns,"
            " and aren’t removed, earn any.",
            names=listed(escaped[len(scores) :]),
        )
        void = _(
            "🏆 **Round {round} is void at this table.** Nobody played enough of it to earn points.",
            round=race,
        )
        return fmt.lines(
            _("🏆 **Cup points from round {round}**", round=race) if scores else void if race else None,
            fmt.dotted(*earned) or None,
            f"-# {why}" if scores and others else None,
            *(_what_next(cup, progress) if progress else ()),
            _where_standings(cup),
        )

    buttons = [cup_button(cup, _("Standings"), Verb.CUP_STANDINGS)]
    if progress and cup.is_open:
        buttons.append(cup_button(cup, _("My next table"), Verb.CUP_TABLE, ButtonStyle.primary))
    return Message(fitted(text, names(cup, [*dict(scores), *others])), [buttons])


def _what_next(cup: Cup, progress: Progress) -> Iterator[str]:
    if cup.stage is not Stage.ROUND:
        yield from state(cup, progress)
        return
    racing = sum(heat.scores is None for heat in cup.heats)
    yield fmt.dotted(
        _("🐪 **Round {round} of {rounds}**", round=len(cup.rounds), rounds=cup.plan.rounds),
        ngettext("{count} table is still racing", "{count} tables are still racing", racing),
    )
    if cup.rounds_to_come:
        yield _("When every table has finished, you will be called to your next one.")
    else:
        yield _("The podium follows when every table has finished.")


def _where_standings(cup: Cup) -> str:
    return _("The standings are in {channel}.", channel=f"<#{cup.place.channel}>")


def _to(people: Sequence[Person], text: str) -> Message:
    seats = [Seat.of(person) for person in people]
    pings = fmt.to_ping(seats)
    return Message(fmt.lines(text, fmt.addressed(seats, pings) or None), pings=pings)
