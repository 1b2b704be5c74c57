"""A manager sets things once, and the members do only what the bot's posts offer them."""

from bot.engine.limits import DAY, HOUR
from tests.club.playing import crowns, ids, listed, puzzles, until_midnight, with_home
from tests.cogs.test_puzzle import solve
from tests.cups.playing import Night
from tests.faults.watching import rows

MONDAY, THURSDAY, FRIDAY = 0, 3, 4


async def test_a_month_brings_games_four_cups_and_a_champion(world):
    """The simulator starts on 1 January 2026."""
    manager = await with_home(world)
    await manager.command("/camel-admin settings", pace="slow", threads=True, timezone="Europe/Berlin")
    await manager.command("/camel-cup new", starts="2026-01-09 20:00", repeat="weekly", rounds=1)
    night = Night(world, manager, await listed(world, 3))
    host, *others = night.people

    while (today := world.env.now()).month == 1:
        await solve(host, await host.tap("Today’s puzzle", puzzles(world)[-1]))
        if today.weekday() == MONDAY:
            await host.command("new")
            thread = world.threads()[-1]
            await host.at(thread).tap("Invite")
            invitation = world.said("looking for players", thread)
            assert invitation.pings == ids(others)
            for person in others:
                await world.wait(7 * HOUR)
                await person.tap("Join", invitation)
            await world.wait(DAY)
            assert world.said("started by itself", thread).pings == ids(night.people)
            await night.play_table(thread)
        elif today.weekday() == THURSDAY and today.day > 1:
            call = night.post if today.day == 8 else world.said("sign-up for a cup")
            assert today.day == 8 or call.pings == ids(night.people)
            for person in night.people:
                await person.tap("Join", call)
        elif today.weekday() == FRIDAY and today.day > 2:
            await world.wait(until_midnight(world) - 5 * HOUR)
            await night.play_round()
        await world.wait(until_midnight(world))

    assert rows(world.path, "SELECT count(*) FROM games WHERE phase = 'finished'") == [(8,)]
    assert sum("wins the cup" in post.text for post in night.posts) == 4
    assert len(puzzles(world)) == 32
    [crown] = crowns(world)
    assert "January 2026" in crown.text and "Fan" in crown.text
