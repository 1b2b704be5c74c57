"""Running a table: its menu, pace, breaks, who sits at it, and ending it."""

from bot.engine import hosting, seats
from bot.engine.limits import Pace
from bot.engine.table import Table
from cogs.messages import hosting as messages
from cogs.messages import words
from cogs.post import attempt
from cogs.seating import find_seat
from cogs.visit import Visit


async def menu(visit: Visit) -> None:
    table = await visit.look()
    table.require_open()
    await visit.reply(messages.table_menu(table, visit.user, moderator=visit.moderator))


async def pace(visit: Visit, chosen: Pace) -> None:
    await visit.change(lambda t: hosting.set_pace(t, visit.user, chosen))
    await visit.confirm(f"The pace is {chosen}: {words.pace(chosen)}.")


async def pause(visit: Visit) -> None:
    await visit.change(lambda t: hosting.pause(t, visit.user))
    await visit.confirm("The game is paused, and no clock is running.")


async def resume(visit: Visit) -> None:
    await visit.change(lambda t: hosting.resume(t, visit.user), to_play=True)
    await visit.confirm("The game is running.")


async def kick(visit: Visit, player: str) -> None:
    def remove(table: Table) -> Table:
        return seats.kick(table, visit.user, find_seat(table, player), moderator=visit.moderator)

    table = await visit.change(remove)
    await visit.confirm("They are out, and a stand-in plays their seat." if table.game else "They are out.")


async def admit(visit: Visit, user: int, seat: int | None = None) -> None:
    await visit.change(lambda t: seats.answer_knock(t, visit.user, user, seat))
    answer = "the host would rather not, this time." if seat is None else "you’re in: the seat is yours!"
    await attempt(visit.interaction.edit_original_response(content=f"🚪 <@{user}>, {answer}", view=None))


async def end_check(visit: Visit) -> None:
    table = await visit.look()
    # Tried on a copy, so that nobody confirms only to be refused.
    after = hosting.end(table, visit.user, moderator=visit.moderator)
    await visit.reply(messages.end_check(table, outright=not after.is_open))


async def end(visit: Visit) -> None:
    table = await visit.change(lambda t: hosting.end(t, visit.user, moderator=visit.moderator))
    if table.is_open:
        await visit.confirm(f"Your vote is in; ending the game takes {hosting.votes_missing(table)} more.")
    else:
        await visit.reply("The game is ended, and the channel is free.")


async def cancel(visit: Visit) -> None:
    await visit.reply("Nothing was changed.")
