"""What there is to see after a game: its record and review, stats, the leaderboard, and being forgotten."""

from functools import partial
from math import ceil

import discord

from bot.engine.errors import Refused
from bot.engine.table import Phase, Table
from bot.players.review import costliest_turns
from bot.storage import careers, games, ratings
from cogs.buttons import NO_GAME, Verb, button, cancel
from cogs.messages import careers as messages
from cogs.messages import recap
from cogs.names import clean
from cogs.post import File, Post
from cogs.visit import Visit


async def record(visit: Visit) -> None:
    table = await _finished(visit)
    text = (await visit.engine.archive.history(table)).record.to_json()
    await visit.reply(
        Post(
            "Every move of the game. `camelup replay` reads it.",
            file=File(f"camelup-{table.id}.json", text.encode()),
        )
    )


async def review(visit: Visit) -> None:
    table = await _finished(visit)
    seat = table.seat_of(visit.user)
    if seat is None:
        raise Refused("A review is for those who played this game.")
    record, stood_in = await visit.engine.archive.history(table)
    if all(number in stood_in for number, move in enumerate(record.moves, 1) if move.seat == seat):
        raise Refused("You made no move yourself in this game, so there is nothing to review.")
    job = partial(costliest_turns, record, seat, stood_in)
    await visit.reply(recap.review(table, await visit.engine.workers.reviews.run(job)))


async def stats(visit: Visit) -> None:
    await stats_of(visit, visit.interaction.user)


async def stats_of(visit: Visit, who: discord.abc.User) -> None:
    db, server = visit.engine.db, visit.server
    career, standing = await careers.of(db, server, who.id), await ratings.standing(db, server, who.id)
    await visit.reply(messages.stats(clean(who.display_name), career, standing))


async def leaderboard(visit: Visit, page: int = 1) -> None:
    db, server = visit.engine.db, visit.server
    pages = ceil(await ratings.count(db, server) / messages.PAGE)
    page = max(1, min(page, pages))
    standings = await ratings.page(db, server, (page - 1) * messages.PAGE, messages.PAGE)
    await visit.reply(
        messages.leaderboard(standings, await ratings.standing(db, server, visit.user), page, pages)
    )


async def forget_check(visit: Visit) -> None:
    await visit.reply(
        Post(
            "**Delete all that this bot stores about you, on every server?** Your stats and ratings go."
            " Your games stay for the others, without your name, and a stand-in takes any seat that you hold."
            " It can’t be undone.",
            [[button("Forget me", Verb.FORGET, NO_GAME, style=discord.ButtonStyle.danger), cancel()]],
        )
    )


async def forget(visit: Visit) -> None:
    await visit.engine.forget(visit.user)
    await visit.reply(
        "Done: the bot stores nothing about you now. Messages already in Discord stay as they are."
    )


async def _finished(visit: Visit) -> Table:
    visit.game = visit.game or await games.last_finished_in(visit.engine.db, visit.channel)
    if not visit.game or (table := await visit.look()).phase is not Phase.FINISHED:
        raise Refused(
            "No game has finished in this channel yet. A record shows every card, so it waits for the end."
        )
    return table
