"""What a cup says apart from its post: reminders, calls to a table, and each table's points."""

from collections.abc import Sequence

from bot.cups.presenter import Progress
from bot.cups.state import Cup, News, Stage
from bot.engine.table.seat import Person
from bot.i18n import _, ngettext, signed
from cogs.cups.post import held_up, next_round
from cogs.cups.standings import names
from cogs.messages import words
from cogs.names import escape, fitted
from cogs.transport.message import Message


def thread_name(cup_name: str, heat: int) -> str:
    return words.dotted(_("Table {number}", number=heat + 1), cup_name)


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
    return _to(players, words.lines(text, "-# " + words.sentences(more, _where_standings(cup))))


def to_people(cup: Cup, news: News, people: Sequence[Person], progress: Progress) -> Message | None:
    """None if it has nothing left to say, or nobody to say it to."""
    if news is News.HELD_UP:
        return _to(people, held_up(cup, progress)) if cup.hindrance else None
    if news is News.DROPPED:
        text = ngettext(
            "💤 You missed that whole round, so the cup goes on without you. **Join** brings you back.",
            "💤 You each missed that whole round, so the cup goes on without you. **Join** brings you back.",
            len(people),
        )
        return _to(people, text) if people else None
    assert cup.plan.starts
    # Translators: {when} is shown by Discord as, for example, "in 10 minutes".
    text = _(
        "⏰ **{cup}** starts {when}. You will be called to your table.",
        cup=escape(cup.plan.name),
        when=words.timestamp(cup.plan.starts),
    )
    willing = [person for person in people if person.preferences.pings]
    return _to(willing, text) if willing else None


def round_over(cup: Cup, heat: int, progress: Progress) -> Message:
    """For a table's thread, which is where its players are looking."""
    scores = sorted((cup.heats[heat].scores or {}).items(), key=lambda scored: -scored[1].points)

    def text(escaped: Sequence[str]) -> str:
        earned = (
            f"{name} **{signed(score.points)}**"
            for name, (number, score) in zip(escaped, scores, strict=True)
        )
        return words.lines(
            _("🏆 **Cup points from round {round}**", round=len(cup.rounds)) if scores else None,
            words.dotted(*earned) or None,
            next_round(cup, progress) if cup.stage is Stage.BREAK else _("The cup is over."),
            _where_standings(cup),
        )

    return Message(fitted(text, names(cup, [number for number, score in scores])))


def _where_standings(cup: Cup) -> str:
    return _("The standings are in {channel}.", channel=f"<#{cup.place.channel}>")


def _to(people: Sequence[Person], text: str) -> Message:
    mentions = words.mentions([person.user for person in people])
    return Message(words.lines(text, mentions or None), pings=[p.user for p in people if p.preferences.pings])
