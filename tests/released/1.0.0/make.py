"""How the files in this folder were made. They are never made again: they stand for users' databases.

This ran once, in a checkout of release 1.0.0 (commit 55bb787), whose test helpers it imports:

    uv run pytest make.py

Each NAME.sqlite.gz is a database as that release left it. NAME.json holds what was in Discord at
that moment: the ids of the server, the channel and the people, and each message with its buttons.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.cogs.playing import QUIET_LEG, SPREAD, finished_race, roll
from tests.sim import simulate

HERE = Path(__file__).parent
POST = r"POST /(channels/\d+/messages|webhooks/.*)"


async def lobby(world):
    await world.lobby(2, ["easy"], pace="slow", odds=True)


async def race(world):
    """Bo has left, Cy is kicked, Ed has taken the computer's seat and Flo has asked too late."""
    ada, bo, cy, di = await world.race(4, ["easy"], start=SPREAD)
    ed, flo = world.person("Ed"), world.person("Flo")
    await ed.command("join")
    await flo.command("join")
    await ada.tap(world.said("Ed.* would like").labels[0], world.said("Ed.* would like"))
    await ada.command("bet", pile="winner", camel="green")
    await bo.command("tile", space=10, side="boo")
    await cy.command("ticket", camel="red")
    await di.command("ticket", camel="blue")
    await roll(world, [ed], "purple 1")
    await bo.command("leave")
    await ada.command("kick", player="Cy")
    await ada.tap("More")
    for panel in ada.tap("Tile"), ada.tap("Finish"):
        await panel


async def rematch(world):
    ada, *_ = await finished_race(world)
    await ada.tap("Rematch", world.said("🏆"))


async def pause(world):
    ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await ada.command("pause")


async def partners(world, dice):
    """Ada holds Red 5, and Bo has picked her."""
    people = ada, bo, cy, *_ = await world.race(6, start=SPREAD)
    await ada.tap("Red")
    await bo.command("partner", player="Ada")
    await cy.tap("Purple")
    await roll(world, people, *dice)
    return people


async def reward(world):
    await partners(world, QUIET_LEG)


async def interrupted(world, act):
    """The bot dies once the action is saved, before it has noted that anything was posted."""
    async with world.holding(POST) as held:
        act()
        await world.until(lambda: held)
        await world.crash()


async def leg_settled(world):
    people = ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await roll(world, people, *QUIET_LEG[:4])
    world.dice.load(QUIET_LEG[4])
    await interrupted(world, lambda: people[2].tapping("Roll"))


async def partnered(world):
    ada, *_ = await world.race(6, start=SPREAD)
    await interrupted(world, lambda: ada.commanding("partner", player="Bo"))


async def copy_prompt(world):
    people = await partners(world, QUIET_LEG[:4])
    world.dice.load(QUIET_LEG[4])
    await interrupted(world, lambda: people[1].tapping("Roll"))


async def knock(world):
    await world.race(2, ["easy"], start=SPREAD)
    cy = world.person("Cy")
    await world.wait()
    await interrupted(world, lambda: cy.commanding("join"))


async def held_up(world):
    """Ada holds Red 5 and it is Bo's turn. His reminder, 150 seconds on, is the post that fails."""
    ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")


def refused(status, code):
    async def scene(world):
        await held_up(world)
        world.fail("POST", "/channels/*/messages", status=status, code=code, times=None)
        await world.wait(151)

    return scene


async def trouble_permissions(world):
    await held_up(world)
    await world.deny("view_channel", "send_messages")
    await world.wait(151)


def without_server(outage):
    async def scene(world):
        await held_up(world)
        await world.without_server(outage=outage).__aenter__()

    return scene


async def trouble_deletions(world):
    await held_up(world)
    for _ in range(4):
        await world.happens("delete_message", world.channel.id, world.board().id)


async def trouble_fault(world):
    await held_up(world)
    with patch("cogs.messages.board.board", side_effect=ValueError):
        await world.wait(151)


async def recap_due(world):
    with patch("bot.engine.chores.review", None):
        await finished_race(world)


async def finished(world):
    ada, *_ = await finished_race(world)
    await ada.command("stats")


async def ended(world):
    ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await ada.tap("End the game", await ada.command("end"))


SCENES = {
    scene.__name__: scene
    for scene in (
        *(lobby, race, rematch, pause, reward, leg_settled, partnered, copy_prompt, knock),
        *(trouble_permissions, trouble_deletions, trouble_fault, recap_due, finished, ended),
    )
} | {
    "trouble_no_answer": refused(503, 0),
    "trouble_forbidden": refused(403, 50001),
    "trouble_locked": refused(400, 50083),
    "trouble_refused": refused(400, 50035),
    "trouble_removed": without_server(outage=False),
    "trouble_outage": without_server(outage=True),
}


@pytest.mark.logs_errors
@pytest.mark.parametrize("name", SCENES)
async def test_make(name, tmp_path):
    async with simulate(tmp_path / "camelup.db") as world:
        await SCENES[name](world)
        if not world.bot.engine.door.closed:
            await world.inside(world.bot.close())
        keep(world, name)
        world.mend()
        await world.start_again()


def keep(world, name):
    backend, copy = world.env.backend, world.path.with_name("copy.db")
    with closing(sqlite3.connect(world.path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    (HERE / f"{name}.sqlite.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    readers = {channel: backend.users[user].name for user, channel in backend.dm_channels.items()}
    messages = [
        {
            "id": message.id,
            "dm": readers.get(channel),
            "private": message.is_ephemeral,
            "content": message.content,
            "components": message.components,
        }
        for channel, stored in backend.messages.items()
        for message in stored.values()
        if message.components
    ]
    people = {user.name: user.id for user in backend.users.values() if not user.bot}
    about = {"at": world.now, "server": world.server.id, "channel": world.channel.id, "people": people}
    text = json.dumps(about | {"messages": messages}, ensure_ascii=False, separators=(",", ":"))
    (HERE / f"{name}.json").write_text(text + "\n")
