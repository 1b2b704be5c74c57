"""Shortcuts for tests of invitations and home channels."""

from bot.engine.limits import DAY
from bot.storage.months import Month


async def listed(world, count):
    """So many new people, on the Notify me list."""
    people = [world.person(f"Fan {number}") for number in range(count)]
    for person in people:
        await person.command("/camel-me notify", on=True)
    return people


async def invite(world, host=None):
    """Open a lobby in a new channel, and press Invite. Returns the refusal, or else the invitation."""
    channel = world.server.create_text_channel("more")
    [host] = await world.lobby([host or "Host"], channel=channel, pace="slow")
    return await host.tap("Invite") or world.said("looking for players", channel)


def ids(people):
    return {person.id for person in people}


async def with_home(world):
    manager = world.person("Max", permissions={"manage_guild": True, "manage_events": True})
    await manager.command("/camel-admin home", on=True)
    return manager


def puzzles(world, channel=None):
    return [message for message in world.messages(channel) if "The daily puzzle" in message.text]


def crowns(world):
    return [message for message in world.messages() if "👑" in message.text]


def until_midnight(world):
    return DAY - world.now % DAY


def until_next_month(world):
    return Month.at(world.now).end - world.now
