import pytest


async def play(person, message, ticket, space, bet, between_steps=None):
    """Every message of the tutorial, from its first."""
    seen = [message]
    for label in ("Roll", ticket, "Next", space, "Roll", "Next", "Next", bet, "Roll"):
        if between_steps:
            await between_steps(len(seen))
        menu = label.startswith("Space")
        seen.append(await (person.pick(label, seen[-1], "Boo") if menu else person.tap(label, seen[-1])))
    return seen


async def test_a_good_learner_wins_in_one_private_message_and_goes_on_to_a_real_race(world):
    ada = world.person("Ada")

    async def restart_midway(step):
        if step == 6:
            await world.restart()

    seen = await play(
        ada, await ada.command("/camel-learn tutorial"), "Red", "Space 9", "Red", restart_midway
    )
    assert {message.id for message in seen} == {seen[0].id}
    assert all(message.private and message.files and message.alt for message in seen)
    assert [message.text.splitlines()[0] for message in seen] == [
        f"### Tutorial, step {n} of 10" for n in range(1, 11)
    ]
    assert "👍" in seen[2].text and "Blue carries Red 2 spaces to 14" in seen[2].text
    assert "👍" in seen[4].text and "Ada’s tile earns 1 coin and boos Yellow to 8" in seen[4].text
    assert "White carries Green 3 spaces back to 8" in seen[5].text
    assert "**Ada** 🪙 3 → **11** · Red ticket +5, 2 rolls +2, tile +1 (paid earlier)" in seen[6].text
    assert "👍" in seen[8].text and "you win the game" in seen[9].text
    assert world.messages() == []
    await ada.tap("Start a real race", seen[-1])
    assert "Ada" in world.board().text


async def test_poor_choices_are_explained_and_played_and_a_dm_has_no_race_to_start(world):
    ada = world.person("Ada").at(None)
    seen = await play(ada, await ada.command("/camel-learn tutorial"), "Purple", "Space 2", "Yellow")
    assert "Purple leads this leg only" in seen[2].text and "A Red ticket was worth +" in seen[2].text
    assert "A tile on 2 earns only about 0.0 coins" in seen[4].text
    assert "Purple ticket −1" in seen[6].text
    assert "Yellow wins from here only" in seen[8].text
    assert "your bet cost 1" in seen[9].text and "`/camel new`" in seen[9].text
    assert seen[-1].labels == ["Today’s puzzle", "Tutorial again"]
    assert (await ada.tap("Tutorial again", seen[-1])).text == seen[0].text


@pytest.mark.parametrize("way_in", ["lobby", "help"])
async def test_the_tutorial_button_leaves_the_table_alone(world, way_in):
    [ada] = await world.lobby(["@everyone **x**"])
    lobby = world.board()
    first = await ada.tap("Tutorial", lobby if way_in == "lobby" else await ada.command("/help"))
    assert first.private and "step 1 of 10" in first.text
    assert "@everyone" not in first.text and "**x**" not in first.text
    assert (world.board().id, world.board().text) == (lobby.id, lobby.text)


async def finished(person, first):
    return (await play(person, first, "Red", "Space 9", "Red"))[-1]


@pytest.mark.parametrize("opened_from", ["the lobby", "a page of help"])
async def test_asking_for_help_leaves_the_tutorial(world, opened_from):
    ada, *_ = await world.lobby()
    lesson = await ada.tap("Tutorial", None if opened_from == "the lobby" else await ada.tap("Rules"))
    page = await ada.command("/help", topic="tiles")
    await ada.tap("Rules")
    assert lesson.id in world.env.backend.messages[world.channel.id]
    assert page.id not in world.env.backend.messages[world.channel.id]
    assert "step 2" in (await ada.tap("Roll", lesson)).text


async def test_a_real_race_is_the_lobby_that_is_open(world):
    ada, bo = world.person("Ada"), world.person("Bo")
    await ada.command("new")
    seated = await bo.tap("Start a real race", await finished(bo, await bo.tap("Tutorial")))
    assert "you have a seat" in seated.text and str(world.board().id) in seated.text and not seated.labels
    assert "Bo" in world.board().text
    hosting = await ada.tap("Start a real race", await finished(ada, await ada.tap("Tutorial")))
    await ada.tap("Easy", await ada.tap("Start", hosting))
    assert len((await world.table()).game.players) == 3


async def test_where_a_race_is_on_a_player_is_led_to_it_and_anyone_else_to_a_thread(world):
    ada, *_ = await world.race()
    for person, said, labels in (
        (ada, "already have a seat", []),
        (world.person("Zed"), "game", ["New game in a thread"]),
    ):
        answer = await person.tap(
            "Start a real race", await finished(person, await person.command("/camel-learn tutorial"))
        )
        assert said in answer.text and answer.labels == labels
