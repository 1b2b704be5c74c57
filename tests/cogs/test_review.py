import re

from bot.storage.servers import KEPT_AFTER_REMOVAL
from tests.cogs.playing import ON_THE_LINE, finished_race, roll
from tests.faults.watching import watching


def figures(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"\*\* \(([+−]?\d+\.\d)\)", text)]


async def stored(world):
    return {user for (user,) in await world.services.db.rows("SELECT user FROM performances")}


async def test_a_costly_turn_shows_its_board_and_lets_me_choose_again_before_it_tells(world):
    ada, *_ = await finished_race(world, tickets=("purple", "blue"))
    question = await ada.tap("My review", world.said("Final coins"))
    assert question.private and question.files["board.png"]
    assert "You chose “Take a Purple ticket”" in question.text and "Red" not in question.text
    assert question.labels[0] == "Red · 5" and question.labels[-1] == "Tell me"
    await world.restart()
    right = await ada.tap("Red wins", await ada.tap("Finish bet", question))
    assert right.id == question.id and "That’s the best move" in right.text
    best, played = figures(right.text)
    assert f"cost you about **{best - played:.1f} coins**" in right.text and best - played > 5
    wrong = await ada.tap("Roll", question)
    assert f"would cost about {best - figures(wrong.text)[0]:.1f} coins" in wrong.text
    assert figures((await ada.tap("Tell me", question)).text) == [best, played]


async def test_the_costly_turns_follow_one_another_with_partners_and_rewards_to_choose(world):
    people = await world.race([f"{n}_" * 16 for n in range(8)], start=ON_THE_LINE)
    ada, bo, *_ = people
    await ada.command("partner", player="2")
    await bo.command("ticket", camel="red")
    for person, camel in zip(people[2:-1], ["blue", "green", "blue", "green", "blue"], strict=True):
        await person.command("ticket", camel=camel)
    await roll(world, people, "red 1")
    prompt = await ada.tap("Choose my reward")
    await ada.tap(next(label for label in prompt.labels if "0" in label or "othing" in label), prompt)
    await world.wait(120)
    message, questions = await ada.tap("My review", world.said("Final coins")), []
    while "Tell me" in message.labels:
        questions.append(message)
        told = await ada.tap("Tell me", message)
        message = await ada.tap("Next", told) if "Next costly turn" in told.labels else told
    assert [re.search(r"turn (\d) of 2", each.text)[1] for each in questions] == ["1", "2"]
    [reward] = [each for each in questions if "Copy nothing" in each.labels]
    assert "That’s the best move" in (await ada.tap("Copy a reward of 5", reward)).text
    [first] = [each for each in questions if "Partner" in each.labels]
    partners = await ada.tap("Partner", first)
    assert "Your new choice: **Partner with 5" in (await ada.pick("5_" * 16, partners)).text


async def test_a_chance_taken_late_is_said_to_have_cost_only_the_wait(world):
    ada, bo, cy = people = await world.race(["Ada", "Bo", "Cy"], start=ON_THE_LINE)
    await ada.command("ticket", camel="purple")
    await bo.command("ticket", camel="green")
    await cy.command("ticket", camel="blue")
    await ada.command("bet", pile="winner", camel="red")
    await roll(world, people, "red 1")
    result = world.said("Final coins")
    result.button("My review")["custom_id"] += ":2"  # As an older review of three turns left it.
    told = await ada.tap("Tell me", await ada.tap("My review", result))
    best, played = figures(told.text)
    assert "Costly turn 1 of 1" in told.text
    cost = float(re.search(r"cost you only about \*\*(\d\.\d) coins", told.text)[1])
    assert 2 < cost < best - played - 1


async def test_stats_list_my_last_ten_games_with_their_reviews_and_the_trend(world):
    ada, bo, _ = people = [world.person(name) for name in ("Ada", "Bo", "Cy")]
    elsewhere = world.server.create_text_channel("elsewhere")
    for game in range(11):
        await world.race(people, start=ON_THE_LINE)
        await (
            ada.command("ticket", camel="purple")
            if game < 6
            else ada.command("bet", pile="winner", camel="red")
        )
        await roll(world, people, "red 1")
    await world.race(people)
    assert await stored(world) == set()
    stats = await ada.at(elsewhere).command("stats")
    assert re.findall(r"accuracy <?(\d+)%", stats.text) == ["100"] * 5 + ["1"] * 5
    assert re.search("`▁▁▁▁▁█████` Your accuracy is rising, from <?1% to 100%.", stats.text)
    newest, *_, oldest = stats.options()
    assert "Well played" in (await ada.pick(newest, stats)).text
    assert "Costly turn 1 of 1" in (await ada.pick(oldest, stats)).text
    assert "accuracy" not in (await bo.command("stats", user=ada.actor)).text
    assert await stored(world) == {ada.id}


async def test_an_accuracy_is_worked_out_once_and_goes_with_its_person_or_its_server(world, monkeypatch):
    ada, bo, _ = await finished_race(world)
    first = await ada.command("stats")
    await bo.command("stats")
    await world.restart()
    monkeypatch.delattr("bot.learning.reviews.performance")
    assert (await ada.command("stats")).text == first.text
    await ada.tap("Forget me", await ada.command("forget"))
    assert await stored(world) == {bo.id}
    await world.happens("remove_guild", world.server.id)
    await world.wait(KEPT_AFTER_REMOVAL.total_seconds() + 2 * 86_400)
    assert await stored(world) == set()


async def test_a_running_race_has_no_review_even_if_a_button_names_it(world):
    ada, *_ = people = await finished_race(world)
    result = world.said("Final coins")
    await world.race(people)
    result.button("My review")["custom_id"] = f"review:{(await world.table()).id}"
    refusal = await ada.tap("My review", result)
    assert not refusal.files and "finished" in refusal.text


async def test_stats_come_at_once_and_the_last_games_follow_in_the_same_message(world, workers):
    ada, *_ = await finished_race(world)
    with watching(world, r"(POST|PATCH) /(interactions|webhooks)/.*") as requests:
        stats = await ada.tap("My stats", world.said("🏆"))
    assert [(r.method, "accuracy" in r.body["content"]) for r in requests] == [
        ("POST", False),
        ("PATCH", True),
    ]
    assert "accuracy" in stats.text
