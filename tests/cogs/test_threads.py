"""Games in threads of their own."""

import pytest

from tests.faults.watching import watching
from tests.sim import refusal

NEW_THREAD = r"POST /channels/\d+/messages/\d+/threads"


@pytest.mark.parametrize("in_the_way", ["a full lobby", "a race"])
async def test_someone_with_no_room_is_offered_a_thread(world, in_the_way):
    await (world.race() if in_the_way == "a race" else world.lobby(1, ["easy"] * 7))
    ida = world.person("Ida")
    refused = await (ida.command("new") if in_the_way == "a race" else ida.tap("Join"))
    answer = await ida.tap("New game in a thread", refused)
    [thread] = world.channel.threads
    assert thread.mention in answer.text and "Ida (host)" in world.board(thread).text


async def test_commands_in_the_channel_point_to_my_thread(world):
    ada, bo = world.person("Ada"), world.person("Bo")
    for host in (ada, bo):
        await host.command("new", thread=True)
    hers, his = (thread.mention for thread in world.channel.threads)
    text = (await bo.command("roll")).text
    assert his in text and hers not in text
    text = (await world.person("Cy").command("join")).text
    assert his in text and hers in text


async def test_the_invitation_gives_the_result(world):
    ada = world.person("Ada")
    await ada.command("new", thread=True)
    invitation, [thread] = world.said("Join in the thread"), world.channel.threads
    ada = ada.at(thread)
    await ada.tap("Easy", await ada.tap("Start"))
    while world.boards(thread):
        await ada.tap("Roll")
    outcome = world.said("The game in")
    assert outcome.id == invitation.id and "Join" not in outcome.text
    assert world.said("## 🏆", thread).text.splitlines()[0].removeprefix("## ") in outcome.text


async def test_a_refused_name_gives_way_to_a_neutral_one(world):
    with watching(world, NEW_THREAD, refusal(400, 50035), times=1) as tries:
        await world.person("Ada").command("new", thread=True)
    assert [request.body["name"] for request in tries] == ["Camel Up with Ada", "Camel Up"]
    assert world.board(*world.channel.threads)


async def test_no_invitation_stays_without_its_thread(world):
    with watching(world, NEW_THREAD, refusal(400, 160006)):
        answer = await world.person("Ada").command("new", thread=True)
    assert "thread:False" in answer.text and not world.messages()
