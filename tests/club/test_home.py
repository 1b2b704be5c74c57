"""A home channel: the daily puzzle, and the month's champion."""

from bot.engine.limits import DAY, HOUR
from bot.i18n import long_date
from tests.club.playing import crowns, puzzles, until_midnight, until_next_month, with_home
from tests.cogs.playing import finished_race
from tests.cogs.test_puzzle import answer, puzzle, solve
from tests.faults.watching import SEND, watching


async def check(manager):
    return (await manager.command("/camel-admin check")).text


async def test_only_a_manager_sets_a_home_and_only_where_the_bot_can_post(world):
    ada = world.person("Ada")
    [admin] = [command for command in await world.bot.tree.fetch_commands() if command.name == "camel-admin"]
    world.server.set_command_permissions(admin, {ada.actor: True})
    assert "Manage Server" in (await ada.command("/camel-admin home", on=True)).text
    manager = world.person("Max", permissions={"manage_guild": True})
    await world.deny("send_messages")
    assert "Send Messages" in (await manager.command("/camel-admin home", on=True)).text
    await world.deny()
    await world.wait(DAY)
    assert not world.messages() and "no home channel" in await check(manager)


async def test_the_puzzle_is_posted_each_day_with_yesterdays_counts(world):
    manager = await with_home(world)
    [post] = puzzles(world)
    assert post.files and post.alt and "Yesterday" not in post.text
    ada, bo = world.person("Ada"), world.person("Bo")
    question = await ada.tap("Today’s puzzle", post)
    assert question.private and "best move!" in (await solve(ada, question)).text
    await answer(bo, "Roll", await puzzle(bo))
    for on in False, True:
        await manager.command("/camel-admin home", on=on)
    await world.wait(until_midnight(world) - 1)
    assert len(world.messages()) == 1
    await world.wait(1)
    [_, post] = world.messages()
    assert long_date(world.env.now().date()) in post.text and "1 right of 2 answers" in post.text
    assert "Ada" not in post.text and not post.mentions

    await manager.command("/camel-admin settings", language="de")
    await world.wait(DAY)
    assert "Das Rätsel" in world.messages()[-1].text
    await manager.command("/camel-admin home", on=False)
    await world.wait(2 * DAY)
    assert len(world.messages()) == 3


async def test_it_stops_after_a_week_with_no_answer_until_someone_answers(world):
    manager = await with_home(world)
    await world.wait(10 * DAY)
    assert len(puzzles(world)) == 7 and "puzzle has stopped" in await check(manager)
    ada = world.person("Ada")
    await solve(ada, await ada.tap("Today’s puzzle", puzzles(world)[-1]))
    await world.wait(10 * DAY)
    assert len(puzzles(world)) == 14


async def test_days_missed_in_downtime_are_not_made_up(world):
    await with_home(world)
    await world.restart(down_for=3 * DAY)
    await world.restart()
    [_, post] = puzzles(world)
    assert long_date(world.env.now().date()) in post.text


async def test_the_champion_is_announced_once_even_after_downtime(world):
    await with_home(world)
    await finished_race(world, ["*Ada*", "Bo", "Cy"])
    await world.restart(down_for=until_next_month(world) + 8 * DAY)
    await world.restart(down_for=DAY)
    [crown] = crowns(world)
    assert "\\*Ada\\*" in crown.text and "2 points" in crown.text and not crown.pings
    await world.restart(down_for=until_next_month(world) + HOUR)
    assert len(crowns(world)) == 1, "a month with no game has no post"


async def test_a_month_that_ended_before_there_was_a_home_is_not_announced(world):
    await finished_race(world)
    await world.restart(down_for=until_next_month(world) + HOUR)
    await with_home(world)
    assert puzzles(world) and not crowns(world)


async def test_a_closed_channel_turns_it_off_with_no_request(world):
    manager = await with_home(world)
    await world.deny("send_messages")
    with watching(world, SEND) as posts:
        await world.wait(DAY)
        await world.deny()
        await world.wait(DAY)
    assert not posts and f"could not post in <#{world.channel.id}>" in await check(manager)
    await manager.command("/camel-admin home", on=True)
    assert len(puzzles(world)) == 2 and f"home channel is <#{world.channel.id}>" in await check(manager)


async def test_a_deleted_channel_shows_in_the_check_at_once(world):
    manager = (await with_home(world)).at(world.server.create_text_channel("other"))
    await world.happens("delete_channel", world.channel.id)
    assert "as it was deleted" in await check(manager)
