"""My own seat: my games, the log, and my settings."""

import re
import unicodedata

from tests.cogs.playing import ON_THE_LINE, QUIET_LEG, SPREAD, finished_race, on_turn, roll
from tests.faults.watching import choosing_rewards, rows, time_left
from tests.sim import Person


async def test_my_games_on_every_server_with_those_waiting_for_me_first(world):
    ada, *_ = await world.race(pace="slow")
    await ada.tap("Red")
    elsewhere = world.env.create_guild()
    there = elsewhere.create_text_channel("x")
    guest = Person(world, elsewhere.add_member(ada.actor.user), there)
    await world.wait()
    await world.race([guest, *(world.person(name, server=elsewhere) for name in ("Di", "Ed"))], channel=there)
    _, mine, theirs = (await ada.at(None).command("/camel-me games")).text.splitlines()
    assert (
        f"/{there.id}/{world.board(there).id} **Your turn!** Time is up <t:{round(world.now) + 180}:" in mine
    )
    assert f"/{world.channel.id}/{world.board().id} It is Bo’s turn" in theirs
    assert "no open game" in (await world.person("Flo").command("/camel-me games")).text


async def test_the_log_has_the_position_and_every_move_since_my_last(world):
    people = ada, *_ = await world.race(6, start=SPREAD)
    for turn in range(12):
        await people[turn % 6].tap(("Red", "Blue", "Green")[turn // 4])
    text = (await ada.tap("Log")).text
    assert re.findall(r"^(\d+)\\\. ", text, re.MULTILINE) == ["7", "8", "9", "10", "11", "12"]
    assert "Space 5: Red." in text and "Ada has 3 coins. Tickets: Red 5, Blue 2." in text
    assert text.endswith("It is Ada’s turn.") and text == (await ada.command("log")).text


async def test_a_spectator_pages_the_log_back_to_the_start_and_sees_no_secret(world):
    people = ada, *_ = await world.race(start=SPREAD)
    await ada.command("bet", pile="loser", camel="green")
    await roll(world, people, *QUIET_LEG * 3)
    spectator = world.person("Di")
    pages = [await spectator.command("log")]
    while "Earlier" in pages[-1].labels:
        pages.append(await spectator.tap("Earlier", pages[-1]))
    text = "\n".join(page.text for page in reversed(pages))
    assert list(map(int, re.findall(r"^(\d+)\\\. ", text, re.MULTILINE))) == list(range(1, 17))
    assert "1\\. Ada bet in secret on which camel will come last.\n" in text and text.count(" ends**") == 3


async def test_with_words_a_race_is_played_without_the_picture_on_a_longer_clock(world):
    ada = world.person("Ada")
    assert "**Words:** on" in (await ada.at(None).command("/camel-me settings", words=True)).text
    people = await world.race([ada, "Bo", "Cy"], start=ON_THE_LINE)
    assert time_left(world) == 360
    told = await people[0].tap("Red")
    assert (
        "Ada took the Red 5 ticket." in told.text
        and "Space 16: Red." in told.text
        and time_left(world) == 180
    )
    await roll(world, people, "blue 1", "green 1")
    world.dice.load("red 1")
    told = await on_turn(world, people).tap("Roll")
    assert all(part in told.text for part in ("Bo rolled", "Cy rolled", "Red crosses the line", "Ada wins"))
    assert not any(unicodedata.category(character) == "So" for character in told.text)


async def test_pings_can_be_turned_off_in_the_middle_of_a_game(world):
    ada, bo, _ = await world.race()
    await bo.command("/camel-me settings", pings=False)
    await ada.tap("Red")
    [call] = world.calls()
    assert call.mentions == {bo.id} and not call.pings


async def test_dms_can_be_turned_off(world):
    people = [world.person(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")]
    await people[1].command("/camel-me settings", dms=False)
    ada, bo, *_ = await choosing_rewards(world, people)
    assert ada.dms and not bo.dms and "Take 1" in (await bo.tap("Choose my reward")).labels


async def test_settings_outlast_a_restart_and_go_when_i_am_forgotten(world):
    ada = world.person("Ada")
    await ada.command("/camel-me settings", pings=False)
    await world.restart()
    assert "**Pings:** off" in (await ada.command("/camel-me settings")).text
    await ada.tap("Forget me", await ada.command("forget"))
    assert not rows(world.path, "SELECT * FROM preferences")


async def test_words_lengthens_the_running_turn_and_switching_it_buys_no_more(world):
    ada, *_ = await world.race()
    await world.wait(100)
    for words, left in ((True, 260), (False, 80), (True, 260)):
        await ada.command("/camel-me settings", words=words)
        assert time_left(world) == left


async def test_the_log_is_still_there_after_the_finish(world):
    ada, *_ = await finished_race(world)
    assert "Red crosses the line" in (await ada.command("log")).text
