import discord
import pytest
from simcord.backend import serializers

HELLO = "This is Camel Up"


async def invite(world, *names, arrange=lambda server, channels: None):
    """The server is there before the bot is, as on Discord."""
    backend = world.env.backend
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backend, "emit", lambda *_, **__: None)
        world.server = world.env.create_guild()
        channels = [world.server.create_text_channel(name) for name in names]
        arrange(world.server, channels)
    await announce(world)
    return channels


async def announce(world, unavailable=None):
    backend = world.env.backend
    payload = serializers.guild_create_payload(backend, backend.guilds[world.server.id])
    await world.happens("emit", "GUILD_CREATE", payload | {"unavailable": unavailable})


def hellos(world, channels):
    return [sum(HELLO in message.text for message in world.messages(channel)) for channel in channels]


async def test_it_says_hello_once_and_its_buttons_teach_and_open_a_lobby(world):
    channels = await invite(world, "general", "games")
    [hello] = world.messages(channels[0])
    assert hello.labels == ["Play", "Learn", "Notify me"] and not hello.pings
    await world.restart()
    async with world.without_server():
        pass
    async with world.without_server(outage=True):
        pass
    assert hellos(world, channels) == [1, 0]
    ada = world.person("Ada").at(channels[0])
    lesson = await ada.tap("Learn", hello)
    assert lesson.private and lesson.labels
    await ada.tap("Play", hello)
    assert "Ada" in world.board(channels[0]).text and hellos(world, channels) == [1, 0]


async def test_the_system_channel_comes_first(world):
    def arrange(server, channels):
        world.env.backend.guilds[server.id].system_channel_id = channels[1].id

    assert hellos(world, await invite(world, "general", "welcome", arrange=arrange)) == [0, 1]


async def test_it_passes_over_channels_closed_to_it_or_to_everyone(world):
    def arrange(server, channels):
        world.denying("send_messages", channel=channels[0])
        read_only = {server.default_role: discord.PermissionOverwrite(view_channel=False)}
        channels.append(server.create_text_channel("staff", overwrites=read_only))
        channels.append(server.create_text_channel("chat"))

    assert hellos(world, await invite(world, "rules", arrange=arrange)) == [0, 0, 1]


async def test_with_nowhere_to_post_it_makes_no_request(world):
    before = len(world.requests)
    await invite(
        world, "rules", arrange=lambda _, channels: world.denying("send_messages", channel=channels[0])
    )
    assert len(world.requests) == before


async def test_an_outage_only_delays_it(world):
    world.fail("POST", "/channels/*/messages")
    channels = await invite(world, "general")
    assert hellos(world, channels) == [0]
    await world.wait(600)
    assert hellos(world, channels) == [1]


@pytest.mark.parametrize(("days", "expected"), [(1, 1), (30, 0)])
async def test_a_server_that_added_it_while_it_was_off_is_greeted_unless_long_ago(world, days, expected):
    await world.crash()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.env.backend, "emit", lambda *_, **__: None)
        channel = world.env.create_guild().create_text_channel("general")
    await world.start_again(down_for=days * 86400)
    assert hellos(world, [channel]) == [expected]
