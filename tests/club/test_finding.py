"""The list of open games, Notify me and Invite."""

from discord import ChannelType

from bot.engine.limits import DAY, HOUR
from bot.storage.servers import KEPT_AFTER_REMOVAL
from tests.club.playing import ids, invite, listed, with_home
from tests.cogs.playing import seated
from tests.cups.playing import Night
from tests.faults.watching import rows


async def in_a_private_thread(world):
    """The host of a lobby there."""
    host, thread = world.person("Ada"), await world.thread(type=ChannelType.private_thread.value)
    await world.happens("add_thread_member", thread.id, host.id)
    [host] = await world.lobby([host], channel=thread)
    return host


async def test_join_with_no_game_lists_what_one_can_see_and_join(world):
    open_, hidden, racing, full = (world.server.create_text_channel(name) for name in "abcd")
    zed = world.person("Zed")
    assert "No lobby or cup is open" in (await zed.command("join")).text
    await world.lobby(2, channel=open_, pace="slow")
    await world.lobby(1, channel=hidden)
    await world.race(channel=racing)
    await world.lobby(1, ["easy"] * 7, channel=full)
    insider = await in_a_private_thread(world)
    secret = insider.channel
    await Night.announced(world, 1, name="*Sand* @everyone")
    world.denying("view_channel", channel=hidden, whom=zed)
    await world.wait()

    answer = await zed.command("join")
    assert f"/{open_.id}/{world.board(open_).id} Seats taken: 2 of 8 · Pace: Slow" in answer.text
    assert f"/{world.channel.id}/" in answer.text and "\\*Sand\\* \\@\u200beveryone" in answer.text
    assert not any(f"/{channel.id}/" in answer.text for channel in (hidden, racing, full, secret))
    theirs = (await insider.at(world.channel).command("join")).text
    assert f"/{secret.id}/" in theirs and f"/{hidden.id}/" in theirs

    assert "on this server’s list" in (await zed.tap("Notify me", answer)).text
    await zed.tap("New game", await zed.command("join"))
    assert "Zed (host)" in world.board().text


async def test_a_long_list_is_cut_to_fit(world):
    ada = world.person("Ada")
    for _ in range(20):
        await ada.at(world.server.create_text_channel("more")).command("new")
    assert "more games." in (await ada.command("join")).text


async def test_invite_pings_the_list_once_and_its_buttons_join_and_stop(world):
    ada, bo = await world.lobby(2, pace="slow")
    cy, di, muted = await listed(world, 3)
    await muted.command("/camel-me settings", pings=False)
    assert "pings are off" in (await muted.tap("Notify me")).text
    await bo.tap("Notify me")
    assert "aren’t playing" in (await cy.tap("Invite")).text
    assert await bo.tap("Invite") is None
    invitation = world.said("looking for players")
    assert invitation.pings == invitation.mentions == {cy.id, di.id}

    assert "You have a seat" in (await cy.tap("Join", invitation)).text
    assert seated(await world.table()) == ("Ada", "Bo", "Fan 0")
    assert "no more invitations" in (await di.tap("Stop notifying me", invitation)).text
    await world.wait(DAY - 60)
    assert "has had its invitation" in (await ada.tap("Invite")).text
    await world.wait(60)
    assert (await invite(world)).pings == {bo.id, cy.id}
    assert world.said("looking for players").text == invitation.text


async def test_twenty_are_pinged_longest_ago_first_once_an_hour_and_each_once_a_day(world):
    fans = await listed(world, 23)
    first = (await invite(world)).pings
    assert len(first) == 20
    await world.wait(HOUR - 600)
    assert "10 minutes" in (await invite(world)).text
    await world.wait(600)
    rest = (await invite(world)).pings
    assert rest == ids(fans) - first
    await world.wait(DAY - HOUR - 1)
    assert "nobody to invite" in (await invite(world)).text
    await world.wait(2 * HOUR)
    assert (await invite(world)).pings == first
    await world.wait(DAY)
    assert rest < (await invite(world)).pings


async def test_a_refusal_does_not_use_up_the_invitation(world):
    [ada] = await world.lobby(1)
    assert "nobody to invite" in (await ada.tap("Invite")).text
    [fan] = await listed(world, 1)
    bo = world.person("Bo")
    await bo.tap("Join")
    await world.together(ada.tapping("Invite"), bo.tapping("Invite"))
    assert [pinged for pinged in world.pinged.values() if pinged] == [{fan.id}]


async def test_the_day_between_pings_holds_across_servers(world):
    [fan] = await listed(world, 1)
    await invite(world)
    world.server = world.env.create_guild()
    await world.wait()
    world.channel = world.server.create_text_channel("camels")
    there = type(fan)(world, world.server.add_member(fan.actor.user), world.channel)
    await there.command("/camel-me notify", on=True)
    assert "nobody to invite" in (await invite(world)).text
    await world.wait(DAY)
    assert (await invite(world)).pings == {fan.id}


async def test_five_ignored_in_a_row_stop_them(world):
    keen, idle = await listed(world, 2)
    for number in range(5):
        invitation = await invite(world)
        assert invitation.pings == {keen.id, idle.id}
        if number == 2:
            await keen.tap("Join", invitation)
        await world.wait(DAY)
    assert (await invite(world)).pings == {keen.id}
    await idle.command("/camel-me notify", on=True)
    await world.wait(HOUR)
    assert (await invite(world)).pings == {idle.id}


async def test_there_is_no_invitation_into_a_private_thread_or_a_race(world):
    await listed(world, 1)
    ada = await in_a_private_thread(world)
    assert "private thread" in (await ada.tap("Invite")).text
    ada, *_ = await world.lobby(3)
    lobby = world.board()
    await ada.tap("Start")
    assert "already started" in (await ada.tap("Invite", lobby)).text


async def test_a_cups_invitation_waits_for_the_servers_hour_and_comes_once(world):
    await listed(world, 1)
    await invite(world)
    [fan] = await listed(world, 1)
    cup = await (await Night.announced(world, name="Sand")).saved()
    for _ in range(2):
        await world.inside(world.services.invitations.invite_to_cup(cup.place, cup.id, "en-US"))
        await world.wait(HOUR / 2 - 1)
    assert len(world.messages()) == 1
    await world.wait(2)
    [_, invitation] = world.messages()
    assert invitation.pings == {fan.id} and "Sand" in invitation.text
    assert "You’re in" in (await fan.tap("Join", invitation)).text


async def test_forgetting_and_the_purge_take_it_all(world):
    gone, kept = await listed(world, 2)
    await with_home(world)
    await invite(world)
    await gone.tap("Forget me", await gone.command("forget"))
    assert rows(world.path, "SELECT user FROM subscribers") == [(kept.id,)]
    await world.happens("remove_guild", world.server.id)
    await world.wait(KEPT_AFTER_REMOVAL.total_seconds() + DAY)
    assert not any(rows(world.path, f"SELECT * FROM {t}") for t in ("subscribers", "invitations", "homes"))
