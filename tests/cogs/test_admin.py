from importlib.metadata import version

import pytest

from bot.permissions import LABELS
from tests.cogs.playing import finished_race
from tests.faults.watching import watching
from tests.sim import refusal


@pytest.fixture
def manager(world):
    return world.person("Manager", permissions={"manage_guild": True})


async def test_check_names_each_permission_and_how_to_grant_it(world, manager):
    text = (await manager.command("/camel-admin check")).text
    assert all(f"✅ {label}" in text for label in LABELS.values()) and "❌" not in text
    assert "Database: saving" in text and "Latency" in text and version("camelup") in text
    await world.deny("attach_files")
    text = (await manager.command("/camel-admin check")).text
    assert (
        "❌ **Attach Files**: without it the board is text" in text and "Edit Channel → Permissions" in text
    )


@pytest.mark.parametrize("kind", ["voice", "stage"])
async def test_a_voice_channels_chat_needs_connect(world, manager, kind):
    chat = getattr(world.server, f"create_{kind}_channel")("talk")
    await world.deny("connect", channel=chat)
    for command in "new", "/camel-admin check":
        assert "Connect" in (await manager.at(chat).command(command)).text
    assert not world.messages(chat)
    await world.deny(channel=chat)
    await manager.at(chat).command("new")
    assert world.board(chat)


async def test_only_managers_may_even_if_the_server_shows_others_the_command(world):
    ada = world.person("Ada")
    [admin] = [c for c in await world.bot.tree.fetch_commands() if c.name == "camel-admin"]
    world.server.set_command_permissions(admin, {ada.actor: True})
    for name in ("check", "settings"):
        assert "Manage Server" in (await ada.command(f"/camel-admin {name}")).text


async def test_settings_are_the_defaults_for_new_games(world, manager):
    assert "Pace: Live" in (await manager.command("/camel-admin settings")).text
    await manager.command("/camel-admin settings", pace="slow")
    await manager.command("/camel-admin settings", odds="on")
    await world.restart()
    await world.lobby()
    assert "Pace: Slow" in world.board().text and "Odds are on" in world.board().text
    other = world.server.create_text_channel("other")
    await world.lobby(channel=other, pace="off", odds=False)
    assert "Pace: Off" in world.board(other).text and "Odds are off" in world.board(other).text


async def test_the_time_zone_and_animation_are_kept(world, manager):
    text = (await manager.command("/camel-admin settings")).text
    assert "Time zone for cups: not set" in text and "Rolls are animated" in text
    await manager.command("/camel-admin settings", timezone="Europe/Berlin", animation=False)
    await world.restart()
    text = (await manager.command("/camel-admin settings", pace="slow")).text
    assert "`Europe/Berlin`" in text and "Rolls are not animated" in text


async def test_a_time_zone_is_taken_as_people_type_or_paste_it(world, manager):
    async def set_to(typed):
        return (await manager.command("/camel-admin settings", timezone=typed)).text

    for typed in "America/New_York", ' "america/new york" ', "New York":
        assert "`America/New_York`" in await set_to(typed)
    for typed in "Europe", "EST", "Etc/GMT+1", "../etc", "Mars/Olympus", '""':
        assert "isn’t clear" in await set_to(typed)
    assert "`America/New_York`" in (await manager.command("/camel-admin settings")).text
    assert len(await manager.suggestions("/camel-admin settings", "timezone")) == 25
    await manager.command("/camel-me settings", language="ja")
    [(label, zone)] = (await manager.suggestions("/camel-admin settings", "timezone", "東京")).items()
    assert label != zone and "`Asia/Tokyo`" in await set_to(label)


async def test_with_threads_several_games_run_from_one_channel(world, manager):
    await manager.command("/camel-admin settings", threads=True)
    hosts = [world.person("Ada"), world.person("Bo")]
    answers = [await host.command("new") for host in hosts]
    assert not world.boards()
    for host, answer, thread in zip(hosts, answers, world.channel.threads, strict=True):
        assert thread.mention in answer.text
        await host.at(thread).tap("Easy", await host.at(thread).tap("Start"))
        await host.at(thread).tap("Red")
        assert world.board(thread).mentions == {host.id}
    await manager.command("new", thread=False)
    assert world.board()


async def test_a_game_that_could_not_be_posted_is_not_opened(world):
    ada = world.person("Ada")
    await world.deny("create_public_threads")
    assert "Create Public Threads" in (await ada.command("new", thread=True)).text
    await world.deny("send_messages")
    assert "Send Messages" in (await ada.command("new")).text
    await world.deny()
    assert not world.messages() and "lobby is open" in (await ada.command("new")).text


async def test_check_posts_edits_and_deletes_a_board_and_says_which_step_fails(world, manager):
    with watching(world, r"\w+ /channels/.*") as requests:
        text = (await manager.command("/camel-admin check")).text
    assert [request.method for request in requests] == ["POST", "PATCH", "DELETE"] and requests[0].files
    assert all(f"✅ {step}" in text for step in ("Posted", "Edited", "Deleted")) and not world.messages()
    with watching(world, "PATCH /channels/.*", refusal(503)):
        text = (await manager.command("/camel-admin check")).text
    assert "✅ Posted" in text and "❌ **It could not be edited" in text and not world.messages()


async def test_unrank_takes_someone_off_the_leaderboard_and_leaves_their_stats(world, manager):
    ada, bo, _ = await finished_race(world)
    assert "**Ada** is off" in (await manager.command("/camel-admin unrank", user=ada.actor)).text
    assert (
        "Ada" not in (await bo.command("leaderboard")).text and "1 win" in (await ada.command("stats")).text
    )
    assert "not on this server" in (await manager.command("/camel-admin unrank", user=ada.actor)).text
