"""Stats and the leaderboard."""

from collections.abc import Sequence

from bot.engine.table.seat import told_apart
from bot.i18n import _, ngettext, number, percent, signed
from bot.players.levels import Level
from bot.storage.careers import Career
from bot.storage.ratings import Standing
from cogs.buttons import NO_GAME, Verb, button
from cogs.messages import words
from cogs.messages.lobby import rating_rule
from cogs.names import clean, escape, fitted
from cogs.transport.message import Message

PAGE = 10


def stats(name: str, career: Career | None, standing: Standing | None) -> Message:
    if not career:
        nothing = _(
            "No game on this server has counted for **{name}** yet. `/camel new` opens one.",
            name=escape(name),
        )
        return Message(words.lines(nothing, f"-# {rating_rule()}"))
    totals = career.totals
    duels = [(level, getattr(totals, f"{level}_beaten"), getattr(totals, f"{level}_met")) for level in Level]
    wins = ngettext("{count} win", "{count} wins", totals.wins)
    return Message(
        words.lines(
            f"### {escape(name)}",
            words.dotted(f"🏆 **{wins}**", _games(totals.games)),
            _("🪙 **{coins} coins** a game", coins=number(totals.coins / totals.games, 1)),
            _("🎟️ Leg tickets that paid: {share}", share=_share(totals.tickets_paid, totals.tickets)),
            _("🃏 Finish bets right: {share}", share=_share(totals.cards_right, totals.cards)),
            None if career.luck is None else _("🍀 Luck: **{coins}** a game", coins=signed(career.luck, 1)),
            *(
                _(
                    "🤖 Finished ahead of {level}: {share}",
                    level=words.level_name(level),
                    share=_share(beaten, met),
                )
                for level, beaten, met in duels
                if met
            ),
            _("📈 Rating **{points}**, place {place}", points=standing.points, place=standing.place)
            if standing
            else "-# " + words.sentences(_("No rating yet."), rating_rule()),
        ),
        [[button(_("Leaderboard"), Verb.LEADERBOARD, NO_GAME)]],
    )


def leaderboard(standings: Sequence[Standing], own: Standing | None, page: int, pages: int) -> Message:
    if not standings:
        return Message(words.sentences(_("Nobody on this server is rated yet."), rating_rule()))

    def text(names: Sequence[str]) -> str:
        rows = (
            words.dotted(
                f"`{row.place:>2}` {f'**{name}**' if row == own else name}",
                str(row.points),
                _games(row.games),
            )
            for row, name in zip(standings, names, strict=True)
        )
        mine = (
            _("You are in place **{place}** with {points}.", place=own.place, points=own.points)
            if own
            else None
        )
        foot = _("Page {page} of {pages}", page=page, pages=pages)
        return words.lines("### " + _("Leaderboard"), *rows, "", mine or rating_rule(), f"-# {foot}")

    turn = [
        button(_("Previous"), Verb.LEADERBOARD, NO_GAME, page - 1, disabled=page == 1),
        button(_("Next"), Verb.LEADERBOARD, NO_GAME, page + 1, disabled=page == pages),
    ]
    # The end of a person's id tells namesakes apart, and stays the same from day to day.
    names = told_apart(
        [clean(row.name) or _("Player") for row in standings], [str(r.user)[-4:] for r in standings]
    )
    return Message(fitted(text, names), [turn] if pages > 1 else [])


def _games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def _share(part: int, whole: int) -> str:
    if not whole:
        return _("none yet")
    return _("**{percent}** ({part} of {whole})", percent=percent(part / whole), part=part, whole=whole)
