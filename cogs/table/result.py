"""A game's last message: the result, or why there is none."""

from collections.abc import Iterator, Sequence
from functools import partial

from discord import ButtonStyle

from bot.crowd import Verdict
from bot.engine.delivery.state import TableView
from bot.engine.limits import PAUSED_LIFE
from bot.engine.table.state import Ending
from bot.game.events import Reveal
from bot.game.pieces import MIN_PLAYERS, Pile
from bot.i18n import _, duration, listed, pgettext, signed
from bot.wording.pieces import camel_name
from cogs.table import crowd
from cogs.transport.message import File, Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.names import fitted, names_in, names_of
from cogs.ui.picture import finish_picture
from rendering.alt_text import describe_finale
from rendering.finale import draw_finale, finale_seconds


def result(table: TableView, verdict: Verdict) -> Message:
    assert table.result
    view, reveals = table.view(), table.result.reveals

    def text(everyone: Sequence[str]) -> str:
        names, tipsters = everyone[: len(table.seats)], everyone[len(table.seats) :]
        return fmt.lines(
            f"## {headline(table, names)}",
            fmt.sentences(
                _("**Winner pile:** {camel} won the race.", camel=fmt.camel(view.ranking[0])),
                _pile(reveals, Pile.WINNER, names),
            ),
            fmt.sentences(
                _("**Loser pile:** {camel} came last.", camel=fmt.camel(view.ranking[-1])),
                _pile(reveals, Pile.LOSER, names),
            ),
            _("**Final coins**"),
            *_standings(table, names),
            crowd.on_result(verdict, tipsters),
            "-# " + _("Time ran out, so stand-ins finished this race.") if table.out_of_time else None,
            _why_unrated(table),
        )

    names = names_of(table)
    rematch = button(_("Rematch"), Verb.REMATCH, table.id, style=ButtonStyle.success)
    race = [
        *([rematch] if table.options.hosted else []),
        button(pgettext("button", "Replay"), Verb.REPLAY, table.id),
        button(pgettext("button", "Luck"), Verb.LUCK, table.id),
        # Translators: a button for the file with every move of the game.
        button(pgettext("button", "Record"), Verb.RECORD, table.id),
    ]
    mine = [button(_("My review"), Verb.REVIEW, table.id), button(_("My stats"), Verb.STATS, NO_GAME)]
    everyone = [*names, *names_in(crowd.best_in_race(verdict), names)]
    return Message(fitted(text, everyone), [race, mine], finish_picture(view, names))


def finale(table: TableView) -> Message:
    """The finish as an animation, with no word of how it ends."""
    assert table.result
    view, reveals = table.view(), table.result.reveals
    draw = partial(draw_finale, view, names_of(table), reveals)
    animation = File("finish.gif", draw, describe_finale(), seconds=finale_seconds(view, reveals))
    return Message("## " + _("🏁 The finish!"), file=animation)


def headline(table: TableView, names: Sequence[str]) -> str:
    view = table.view()
    winners = listed([fmt.as_pictured(table, seat, names[seat]) for seat in view.winners])
    coins = fmt.coins(max(view.coins))
    if len(view.winners) == 1:
        return _("🏆 {name} wins with {coins}!", name=winners, coins=coins)
    return _("🏆 {names} share the win with {coins}!", names=winners, coins=coins)


def ending(table: TableView) -> str:
    if not table.options.hosted:
        return "🛑 " + _("This game was ended early, and is not rated.")
    match table.ending:
        case Ending.EMPTY:
            why = _("This lobby closed when everyone left.")
        case Ending.BLOCKED:
            why = _("This game expired, as I couldn’t post here for {time}.", time=duration(PAUSED_LIFE))
        case Ending.EXPIRED if len(table.seats) < MIN_PLAYERS:
            why = _("This lobby expired, as too few players joined.")
        case Ending.EXPIRED if not table.game:
            why = _("This lobby expired: it had enough players, but nobody pressed Start.")
        case Ending.EXPIRED:
            why = _("This game expired, as it stayed paused for {time}.", time=duration(PAUSED_LIFE))
        case Ending.REPLACED:
            why = _("Nobody was playing this game, so it has made way for a new one.")
        case Ending.VOTED:
            why = _("Most of its players voted to end this game. It counts for nobody.")
        case _ if table.game:
            why = _("This game was ended early. It counts for nobody.")
        case _:
            why = _("This lobby was closed.")
    return fmt.sentences("🛑", why, _("`/camel new` opens another."))


def _pile(reveals: Sequence[Reveal], pile: Pile, names: Sequence[str]) -> str:
    # Translators: a wrong finish card costs nothing when its player has no coin to lose.
    nothing = _("0 (broke)")
    turned = [
        ("✅ " if card.prize > 0 else "❌ ")
        # Translators: a finish card that is turned over, as in "Ada: Red +8".
        + _(
            "{name}: {camel} {paid}",
            name=names[card.seat],
            camel=camel_name(card.camel),
            paid=signed(card.paid) if card.paid else nothing,
        )
        for card in reveals
        if card.pile is pile
    ]
    return fmt.dotted(*turned) or _("Nobody bet on it.")


def _standings(table: TableView, names: Sequence[str]) -> Iterator[str]:
    view = table.view()
    for seat in view.standings:
        yield fmt.dotted(
            f"{fmt.as_pictured(table, seat, names[seat])} 🪙 {view.coins[seat]}", _rating(table, seat)
        )


def _rating(table: TableView, number: int) -> str | None:
    assert table.result
    seat = table.seats[number]
    if number in table.result.ratings:
        before, after = table.result.ratings[number]
        return fmt.dotted(
            _("rating {points} ({change})", points=after, change=signed(after - before)),
            _("rated last: a stand-in took most turns") if seat.carried else None,
        )
    if seat.user is None or seat.counts:
        return None
    if seat.ousted:
        return _("not counted: removed by a player")
    return _("not counted: made no move") if seat.from_start else _("not counted: joined mid-race")


def _why_unrated(table: TableView) -> str | None:
    if table.rated:
        return None
    if len(table.counted) < 2:
        return "-# " + _("Not rated: that takes two or more people for whom the game counts.")
    return "-# " + _("Not rated: odds and hints were on.")
