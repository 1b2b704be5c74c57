"""Nothing is kept of someone who is forgotten, or whose last server has removed the bot."""

from random import Random

import pytest

from bot.runtime.tasks import Tasks
from bot.storage import database, people
from bot.storage.database import Database
from bot.storage.erasure import scrub
from bot.storage.servers import KEPT_AFTER_REMOVAL
from tests.cogs.test_puzzle import known, solve  # noqa: F401
from tests.cups.playing import Night
from tests.faults.watching import rows
from tests.sim import Person

GONE = KEPT_AFTER_REMOVAL.total_seconds() + 2 * 86400


def traces(path, users):
    """Those whose id is in the files, as a column or as a rowid."""
    files = b"".join(file.read_bytes() for file in path.parent.iterdir())

    def as_rowid(user):
        return bytes([*(user >> shift & 127 | 128 for shift in range(57, 7, -7)), user & 255])

    return {user for user in users if user.to_bytes(8) in files or as_rowid(user) in files}


@pytest.mark.parametrize("big", [False, True])
async def test_no_forgotten_id_is_left_in_the_file(tmp_path, monkeypatch, big):
    """A big file is rewritten only at the next start."""
    monkeypatch.setattr(database, "QUICK_VACUUM", 0 if big else database.QUICK_VACUUM)
    await (db := Database(tmp_path / "camelup.db")).open()
    await db.write("PRAGMA synchronous = OFF")
    users = Random(1).sample(range(10**17, 10**18), 2000)
    forgotten, kept = users[::2], users[1::2]
    for user in users:
        await people.set_preferences(db, user, people.Preferences(words=True), 1)
    for user in forgotten:
        await people.forget(db, user)
    await scrub(db, Tasks())
    if big:
        await db.close()
        assert traces(db.path, forgotten), "SQLite left nothing to rewrite, so this proves nothing"
        await db.open()
    try:
        assert traces(db.path, users) == set(kept) and not await db.note("vacuum")
    finally:
        await db.close()


async def sits(world, person):
    await person.command("new")


async def picks(world, person):
    await world.race()
    await person.tap("Red")


async def solves(world, person):
    await solve(person)


async def enters_a_cup(world, person):
    await Night.announced(world)
    await person.command("/camel-cup join")


async def changes_a_setting(world, person):
    await person.command("/camel-me settings", dms=False)


def with_settings(world):
    return {user for (user,) in rows(world.path, "SELECT user FROM preferences")}


@pytest.mark.usefixtures("known")
@pytest.mark.parametrize("tie", [sits, picks, solves, enters_a_cup, changes_a_setting])
async def test_settings_go_with_the_last_server_that_their_person_is_tied_to(world, tie):
    ada, bo, cy = (world.person(name) for name in ("Zed", "Yan", "Xia"))
    for person in ada, bo, cy:
        await person.at(None).command("/camel-me settings", words=True)
    first, second = world.server, world.env.create_guild()
    await tie(world, ada)
    await bo.command("/camel-me settings", pings=False)
    await world.wait()
    world.server, world.channel = second, second.create_text_channel("camels")
    await tie(world, Person(world, second.add_member(bo.actor.user), world.channel))

    await world.happens("remove_guild", first.id)
    await world.wait(GONE)
    assert with_settings(world) == {bo.id, cy.id}
    await world.happens("remove_guild", second.id)
    await world.wait(GONE)
    assert with_settings(world) == set() == traces(world.path, [ada.id, bo.id, cy.id])


async def test_setting_everything_back_leaves_no_row(world):
    ada = world.person("Ada")
    for words in True, False:
        await ada.command("/camel-me settings", words=words)
        assert bool(rows(world.path, "SELECT * FROM preference_servers")) == words
