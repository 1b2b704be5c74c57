"""Stats and the leaderboard."""

from collections.abc import Sequence

from bot.i18n import signed
from bot.players.levels import Level
from bot.storage.careers import Career
from bot.storage.ratings import Standing
from cogs.buttons import NO_GAME, Verb, button
from cogs.messages import words
from cogs.names import escape, fitted
from cogs.post import Post

PAGE = 10
UNRATED = "Finish a race with at least one other person to get a rating."


def stats(name: str, career: Career | None, standing: Standing | None) -> Post:
    if not career:
        return Post(f"**{escape(name)}** hasn’t finished a race on this server yet. `/camel new` opens one.")
    totals = career.totals
    duels = [(level, getattr(totals, f"{level}_beaten"), getattr(totals, f"{level}_met")) for level in Level]
    return Post(
        words.lines(
            f"### {escape(name)}",
            f"🏆 **{words.count(totals.wins, 'win')}** in {words.count(totals.games, 'game')}",
            f"🪙 **{totals.coins / totals.games:.1f} coins** a game",
            f"🎟️ Leg tickets that paid: {_share(totals.tickets_paid, totals.tickets)}",
            f"🃏 Finish bets right: {_share(totals.cards_right, totals.cards)}",
            None if career.luck is None else f"🍀 Luck: **{signed(career.luck, 1)}** a game",
            *(f"🤖 Finished ahead of {level}: {_share(beaten, met)}" for level, beaten, met in duels if met),
            f"📈 Rating **{standing.points}**, place {standing.place}" if standing else f"-# {UNRATED}",
        ),
        [[button("Leaderboard", Verb.LEADERBOARD, NO_GAME)]],
    )


def leaderboard(standings: Sequence[Standing], own: Standing | None, page: int, pages: int) -> Post:
    if not standings:
        return Post(f"Nobody on this server is rated yet. {UNRATED}")

    def text(names: Sequence[str]) -> str:
        rows = (
            f"`{row.place:>2}` {f'**{name}**' if row == own else name} · {row.points}"
            f" · {words.count(row.games, 'game')}"
            for row, name in zip(standings, names, strict=True)
        )
        mine = f"You are in place **{own.place}** with {own.points}." if own else UNRATED
        return words.lines("### Leaderboard", *rows, "", mine, f"-# Page {page} of {pages}")

    turn = [
        button("Previous", Verb.LEADERBOARD, NO_GAME, page - 1, disabled=page == 1),
        button("Next", Verb.LEADERBOARD, NO_GAME, page + 1, disabled=page == pages),
    ]
    return Post(fitted(text, [row.name for row in standings]), [turn] if pages > 1 else [])


def _share(part: int, whole: int) -> str:
    return f"**{part / whole:.0%}** ({part} of {whole})" if whole else "none yet"
