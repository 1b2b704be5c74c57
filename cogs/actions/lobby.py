"""Opening a table, filling its seats and starting it."""

from dataclasses import replace

import discord

from bot.engine import lobby, seats
from bot.engine.audience import ShutOut
from bot.engine.errors import Refused
from bot.engine.limits import Pace
from bot.engine.table import Options, Presence, Seat, Stake
from bot.players.levels import Level
from bot.storage import servers
from cogs import permissions
from cogs.messages.lobby import offer_computers
from cogs.names import escape
from cogs.post import FAULTS, in_time
from cogs.visit import Visit


async def new(visit: Visit, pace: Pace | None, odds: bool | None, thread: bool | None) -> None:
    usual = await servers.defaults(visit.engine.db, visit.server)
    options = Options(pace or Pace(usual.pace), usual.odds if odds is None else odds)
    host = await visit.seat()
    _require(visit, permissions.to_post(visit.interaction.channel))
    channel = visit.interaction.channel
    # Inside a thread, or a voice channel's chat, the game already has a place of its own.
    if (usual.threads if thread is None else thread) and isinstance(channel, discord.TextChannel):
        where = await _make_thread(visit, channel, host)
        await _open(visit, where, options, (host,))
        await visit.confirm(f"Your lobby is open in <#{where}>.")
    else:
        await _open(visit, visit.channel, options, (host,))
        await visit.confirm(
            "Your lobby is open. Start when your friends have joined, or now against computers."
        )


async def rematch(visit: Visit) -> None:
    table = await visit.look()
    if table.seat_of(visit.user) is None:
        raise Refused("Only its players can call a rematch. `/camel new` opens a game of your own.")
    _require(visit, permissions.to_post(visit.interaction.channel))
    again = []
    for seat in table.seats:
        if seat.level:
            again.append(Seat(seat.name, level=seat.level))
        elif seat.user == visit.user:
            again.append(await visit.seat())
        elif seat.user and seat.presence is not Presence.LEFT and not seat.kicked:
            again.append(replace(await visit.engine.seat_for(seat.user, seat.name), stake=Stake.UNASKED))
    await _open(visit, table.channel, table.options, tuple(again))
    await visit.confirm("The rematch’s lobby is open.")


async def join(visit: Visit) -> None:
    newcomer = await visit.seat()
    table = await visit.change(lambda t: seats.join(t, newcomer), present=False)
    if table.seat_of(visit.user) is None:
        await visit.reply("I’ve asked the host to give you a computer’s seat.")
    else:
        await visit.confirm("Welcome back: the seat is yours again." if table.game else "You have a seat.")


async def leave(visit: Visit) -> None:
    table = await visit.change(lambda t: seats.leave(t, visit.user), present=False)
    await visit.confirm(
        "A stand-in plays your seat. `/camel join` takes it back." if table.game else "You have left."
    )


async def add_computer(visit: Visit, level: Level) -> None:
    table = await visit.change(lambda t: lobby.add_computer(t, visit.user, level))
    await visit.confirm(f"{table.seats[-1].name}, a computer playing at {level}, has a seat.")


async def remove_computer(visit: Visit) -> None:
    await visit.change(lambda t: lobby.remove_computer(t, visit.user))
    await visit.confirm("The computer has left.")


async def allow_odds(visit: Visit, on: bool) -> None:
    await visit.change(lambda t: lobby.set_odds(t, visit.user, on))
    await visit.confirm(f"Odds and hints are {'on' if on else 'off'} for this game.")


async def start(visit: Visit, fill_with: Level | None = None) -> None:
    try:
        await visit.change(lambda t: lobby.start(t, visit.user, visit.engine.rng, fill_with))
    except lobby.TooFew as few:
        assert visit.game
        await visit.reply(offer_computers(visit.game, few.missing))
    else:
        await visit.confirm("The race is on!")


async def _open(visit: Visit, channel: int, options: Options, seated: tuple[Seat, ...]) -> None:
    visit.table = await visit.engine.open_table(
        visit.server, channel, options, seated, visit.user, visit.poster
    )


async def _make_thread(visit: Visit, channel: discord.TextChannel, host: Seat) -> int:
    way_out = "or use `/camel new thread:False`"
    _require(visit, permissions.FOR_THREADS, f"A moderator can grant it, {way_out}.")
    await visit.engine.require_room(visit.server)
    try:
        async with in_time():
            notice = await channel.send(
                f"🐪 **{escape(host.name)}** has opened a game of Camel Up. Join in the thread!"
            )
            thread = await notice.create_thread(name=f"Camel Up with {host.name}")
    except FAULTS:
        raise Refused(f"Discord wouldn’t make a thread here. Try again, {way_out}.") from None
    return thread.id


def _require(
    visit: Visit,
    needed: tuple[str, ...],
    way_out: str = "`/camel-admin check` shows a server manager how to grant it.",
) -> None:
    try:
        permissions.require(visit.interaction.app_permissions, needed)
    except ShutOut as cause:
        raise Refused(f"No game can open here, because {cause}. {way_out}") from None
