import pytest

from tests.cogs.playing import QUIET_LEG, SPREAD, on_turn, roll


async def leg_with_partners(world, people=6):
    """Ada holds Red 5 and a roll, and her partner Bo one roll. It stops when the fifth die is out."""
    people = ada, bo, cy, *_ = await world.race(people, start=SPREAD)
    await ada.tap("Red")
    await bo.pick("Ada", await bo.tap("Partner"))
    await cy.tap("Purple")
    await roll(world, people, *QUIET_LEG)
    return people


async def test_there_are_no_partnerships_below_six_players(world):
    await world.race(5)
    assert "Partner" not in world.board().labels


async def test_the_chosen_partner_is_told_and_keeps_their_turn(world):
    ada, bo, cy, *_ = people = await world.race(6)
    await ada.command("partner", player="Bo")
    assert "Ada** picked you" in bo.dms[-1].text and not ada.dms
    assert on_turn(world, people) is bo and "🤝 Ada" in world.board().text
    assert "already have a partner" in (await bo.tap("Partner")).text
    await bo.tap("Red")
    assert list((await cy.tap("Partner")).options()) == ["Di", "Ed", "Flo"]
    assert "already has a partner" in (await cy.command("partner", player="1")).text


@pytest.mark.parametrize("typed", ["Flo", " fLO ", "6", "@Flo", '"Flo"', "fl", "#6", None])
async def test_a_partner_is_named_however_people_type(world, typed):
    ada, *_ = await world.race(6)
    await ada.command("partner", player=typed or (await ada.suggestions("partner", "player", "fl"))["6. Flo"])
    assert "Ada picked Flo" in world.board().text


async def test_a_name_that_could_mean_two_players_is_refused(world):
    ada, *_ = await world.race(["Ada", "Sam", "Sam", "2", "Ed", "Flo"])
    for typed, reason in {
        "Sam": "more than one",
        "2": "more than one",
        "Zed": "Nobody",
        "9": "Nobody",
    }.items():
        assert reason in (await ada.command("partner", player=typed)).text
    await ada.command("partner", player="sam #3")
    assert (await world.table()).game.players[0].partner == 2


async def test_partners_choose_by_dm_or_on_the_board_in_any_order(world):
    ada, bo, cy, *_ = await leg_with_partners(world)
    board = world.board()
    assert board.mentions == {ada.id, bo.id} and "<t:" in board.text
    prompt = bo.dms[-1]
    assert "Take 5 coins" in prompt.text and prompt.labels[:3] == ["Take 5", "Take 1", "Take nothing"]
    assert prompt.button("Back to the game")["url"].endswith(f"/{world.channel.id}")
    assert "choosing their rewards" in (await cy.command("roll")).text
    assert "no reward" in (await cy.tap("Choose my reward")).text

    await bo.tap("Take 5", prompt)
    assert world.board().mentions == {ada.id}
    await world.wait(1)
    assert "no reward left" in (await bo.tap("Take 1", prompt)).text
    await ada.tap("Take nothing", await ada.tap("Choose my reward"))
    receipt = world.said("### Leg 1").text
    assert "**Bo** 🪙 3 → **9** · 1 roll +1, copied from Ada +5" in receipt
    assert "**Ada** 🪙 3 → **9** · Red ticket +5, 1 roll +1\n" in receipt
    assert world.board().mentions == {cy.id} and "🤝 Ada" not in world.board().text
    assert "already settled" in (await bo.tap("Take 5", prompt)).text


async def test_after_thirty_seconds_the_best_is_taken(world):
    ada, *_ = await leg_with_partners(world)
    await world.wait(15)
    assert "No ticket" in (await ada.command("reward", coins=5)).text
    await ada.command("reward", coins=1)
    assert (await world.table()).game.copying == (1,)
    await world.wait(15.1)
    assert "copied from Ada +5" in world.said("### Leg 1").text
    assert not any(seat.misses for seat in (await world.table()).seats)


async def test_always_take_the_best_is_remembered_until_turned_off(world):
    people = ada, bo, *_ = await leg_with_partners(world)
    await bo.tap("Always take the best", bo.dms[-1])
    await ada.command("reward")
    assert "copied from Ada +5" in world.said("### Leg 1").text

    await world.restart()
    world.channel = world.server.create_text_channel("another")
    ada, bo, *_ = await leg_with_partners(world, people)
    assert world.board().mentions == {ada.id}
    await bo.tap("Ask me about rewards", await bo.tap("My hand"))
    assert "Always take the best" in (await bo.command("hand")).labels


async def test_a_partner_with_nothing_to_copy_is_not_asked(world):
    ada, bo, *_ = people = await world.race(7, start=SPREAD)
    await ada.tap("Purple")
    await bo.command("partner", player="Ada")
    await roll(world, people, *QUIET_LEG)
    assert "copied" not in world.said("### Leg 1").text and world.board().mentions == {ada.id}
    assert not bo.dms and "nothing to copy, as no ticket of Ada’s paid" in world.said("### Leg 1").text


async def test_always_take_the_best_during_a_pause_does_not_prompt_after_it(world):
    ada, bo, *_ = await leg_with_partners(world)
    await ada.command("pause")
    await bo.tap("Always take the best", bo.dms[-1])
    dms = len(bo.dms)
    await ada.tap("Resume")
    assert world.board().mentions == {ada.id} and len(bo.dms) == dms
