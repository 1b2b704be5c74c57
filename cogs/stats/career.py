"""A person's stats."""

import discord

from bot.engine.stats import Achievements
from bot.i18n import _, ngettext, number, percent, signed
from bot.players.levels import Level
from cogs.stats import recent_games
from cogs.table.lobby import rating_rule
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.context import Context
from cogs.ui.names import escape, readable_name


async def stats(ctx: Context, who: discord.abc.User | None = None) -> None:
    who = who or ctx.interaction.user
    message = _career(readable_name(who), await ctx.engine.stats.of(ctx.server, who.id))
    await ctx.reply(await recent_games.added_to(message, ctx) if who.id == ctx.user else message)


def _career(name: str, achievements: Achievements) -> Message:
    career, standing, months_won, cups_won = achievements
    if not career:
        nothing = _(
            "No game on this server has counted for **{name}** yet. `/camel new` opens one.",
            name=escape(name),
        )
        return Message(fmt.lines(nothing, f"-# {rating_rule()}"))
    totals = career.totals
    duels = [(level, getattr(totals, f"{level}_beaten"), getattr(totals, f"{level}_met")) for level in Level]
    wins = ngettext("{count} win", "{count} wins", totals.wins)
    return Message(
        fmt.lines(
            f"### {escape(name)}",
            fmt.dotted(f"🏆 **{wins}**", fmt.games(totals.games)),
            ngettext("🥇 **{count} cup** won", "🥇 **{count} cups** won", cups_won) if cups_won else None,
            ngettext("📅 **{count} month** won", "📅 **{count} months** won", months_won)
            if months_won
            else None,
            _("🪙 **{coins} coins** a game", coins=number(totals.coins / totals.games, 1)),
            _("🎟️ Leg tickets that paid: {share}", share=_share(totals.tickets_paid, totals.tickets)),
            _("🃏 Finish bets right: {share}", share=_share(totals.cards_right, totals.cards)),
            None if career.luck is None else _("🍀 Luck: **{coins}** a game", coins=signed(career.luck, 1)),
            *(
                _(
                    "🤖 Finished ahead of {level}: {share}",
                    level=fmt.level_name(level),
                    share=_share(beaten, met),
                )
                for level, beaten, met in duels
                if met
            ),
            _("📈 Rating **{points}**, place {place}", points=standing.points, place=standing.place)
            if standing
            else "-# " + fmt.sentences(_("No rating yet."), rating_rule()),
        ),
        [[button(_("Leaderboard"), Verb.LEADERBOARD, NO_GAME)]],
    )


def _share(part: int, whole: int) -> str:
    if not whole:
        return _("none yet")
    return _("**{percent}** ({part} of {whole})", percent=percent(part / whole), part=part, whole=whole)
