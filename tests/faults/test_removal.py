"""A server's data goes 30 days after the bot is removed from it, and for no other reason."""

import sqlite3
from contextlib import closing

from bot.engine.limits import DAY
from tests.cogs.playing import finished_race
from tests.faults.watching import rows

TABLES = ("games", "moves", "appearances", "careers", "ratings", "servers")


def kept(world):
    return {table: rows(world.path, f"SELECT count(*) FROM {table}")[0][0] for table in TABLES}


async def test_all_of_a_servers_data_goes_after_30_days_and_no_other_servers(world):
    elsewhere = world.env.create_guild("Elsewhere")
    neighbours = [world.person(name, server=elsewhere) for name in ("Di", "Ed", "Flo")]
    await world.wait()
    await finished_race(world, neighbours, channel=elsewhere.create_text_channel("camels"))
    theirs = kept(world) | {"servers": 1}  # Both have been known since they added the bot.
    await finished_race(world, ["Zebedee", "Bo", "Cy"])
    both = kept(world)
    await world.happens("remove_guild", world.server.id)
    await world.wait(30 * DAY - 1)
    assert kept(world) == both
    await world.wait(DAY)
    assert kept(world) == theirs
    assert not any(b"Zebedee" in file.read_bytes() for file in world.path.parent.iterdir())


async def test_a_removal_while_the_bot_was_down_counts_from_when_it_is_noticed(world):
    await finished_race(world)
    await world.crash()
    world.env.backend.remove_guild(world.server.id)
    await world.start_again(down_for=40 * DAY)
    await world.wait(30 * DAY - 1)
    assert all(kept(world).values())
    await world.wait(DAY)
    assert not any(kept(world).values())


async def test_an_outage_is_not_a_removal(world):
    await finished_race(world)
    before = kept(world)
    async with world.without_server(outage=True):
        await world.wait(35 * DAY)
    async with world.disconnected():
        await world.wait(35 * DAY)
    assert kept(world) == before


async def test_being_invited_back_in_time_keeps_everything(world):
    await finished_race(world)
    before = kept(world)
    async with world.without_server():
        await world.wait(29 * DAY)
    await world.wait(5 * DAY)
    assert kept(world) == before


async def test_a_purge_that_falls_in_a_disconnection_is_made_up_for(world):
    await finished_race(world)
    await world.happens("remove_guild", world.server.id)
    await world.wait(30 * DAY - 1)
    async with world.disconnected():
        await world.wait(3600)
    assert not any(kept(world).values())


async def test_a_purge_during_a_backup_leaves_the_disk_after_it(world):
    await finished_race(world, ["Zebedee", "Bo", "Cy"])
    await world.happens("remove_guild", world.server.id)
    with closing(sqlite3.connect(world.path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM games").fetchall()
        await world.wait(30 * DAY + 1)
    await world.wait(61)
    assert not any(b"Zebedee" in file.read_bytes() for file in world.path.parent.iterdir())
