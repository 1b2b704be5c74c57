"""Only play earns: in a cup, in the ratings and in the month."""

from dataclasses import replace

import pytest

from bot.cups.limits import ROUND_TIME
from bot.engine.limits import Pace
from bot.engine.table.seat import Seat
from tests.cogs.playing import ON_THE_LINE
from tests.cups.playing import Night
from tests.cups.test_night import name, points_in
from tests.faults.watching import rows


@pytest.mark.parametrize(
    ("own", "stood_in", "carried"), [(0, 0, False), (2, 2, False), (2, 3, True), (0, 1, True), (3, 2, False)]
)
def test_someone_is_carried_if_a_stand_in_took_more_than_half_of_their_turns(own, stood_in, carried):
    seat = Seat("Ada", 1)
    for by_owner in [True] * own + [False] * stood_in:
        seat = seat.after_turn(by_owner=by_owner)
    assert seat.carried is carried


async def make_rich(world, thread, seat):
    def change(table):
        players = list(table.game.players)
        players[seat] = replace(players[seat], coins=500)
        return replace(table, race=replace(table.race, game=replace(table.game, players=tuple(players))))

    await world.inside(world.services.engine.update((await world.table(thread)).id, change))


async def test_someone_who_rolls_once_and_leaves_earns_nothing_though_their_stand_in_wins(world, monkeypatch):
    monkeypatch.setattr("bot.engine.timers.timeouts.Timeouts._recap", _no_recap)
    night = await Night.started(world, 3, rounds=1)
    [thread] = night.threads
    leaver, *stayers = people = await night.seated(thread)
    await leaver.command("roll")
    await leaver.command("/camel-cup leave")
    await make_rich(world, thread, 0)
    while (table := await world.table(thread)).is_open:
        await people[table.game.turn].command("roll")
    assert list(table.game.winners) == [0]
    assert f"{name(leaver)} 🚪 · **0** · 🪙 0" in night.post.text
    assert night.post.pings and night.post.pings <= {person.id for person in stayers}
    assert f"No points for {name(leaver)}" in world.said("Cup points", thread).text
    assert "rated last" in world.said("wins with", thread).text
    ratings = dict(rows(world.path, "SELECT user, mu FROM ratings"))
    month = dict(rows(world.path, "SELECT user, points FROM months"))
    assert ratings[leaver.id] < 25 and month[leaver.id] == 0
    assert all(ratings[person.id] > ratings[leaver.id] and month[person.id] for person in stayers)


async def _no_recap(timeouts, table):
    """A recap replays the moves, which can't explain coins that were handed out."""
    await timeouts.repository.apply(table.id, lambda t: replace(t, result=replace(t.result, recap_tries=0)))


@pytest.mark.parametrize("by_player", [True, False])
async def test_a_game_counts_for_someone_removed_unless_a_player_did_it(world, by_player):
    ada, bo, cy = await world.race(start=ON_THE_LINE)
    await ada.command("ticket", camel="red")
    await bo.command("ticket", camel="blue")
    remover = ada if by_player else world.person("Mod", permissions={"manage_messages": True})
    await remover.command("kick", player="Bo")
    world.dice.load("red 1")
    await cy.command("roll")
    assert ("removed by a player" in world.said("wins with").text) is by_player
    for table in "careers", "ratings", "months":
        assert bool(rows(world.path, f"SELECT 1 FROM {table} WHERE user = ?", bo.id)) is not by_player


async def test_a_cup_whose_only_thread_is_deleted_before_any_move_has_no_champion(world):
    night = await Night.started(world, 4, rounds=1)
    await world.happens("delete_channel", night.threads[0].id)
    assert "no champion" in night.post.text and not night.post.pings
    assert not rows(world.path, "SELECT * FROM cup_appearances WHERE won")


@pytest.mark.parametrize("first_leg", [True, False])
async def test_ending_a_cups_race_does_what_it_says(world, first_leg):
    night = await Night.started(world, 3)
    [thread] = night.threads
    if first_leg:
        await (await night.seated(thread))[0].command("roll")
    else:
        await night.play_first_leg(thread)
    moderator = world.person("Mod", permissions={"manage_messages": True}).at(thread)
    question = await moderator.command("end")
    assert ("it is void" if first_leg else "earn cup points by their coins") in question.text
    await moderator.tap("End the game", question)
    assert ("is void" if first_leg else "**+90**") in world.messages(thread)[-1].text
    assert sum(points_in(night.post).values()) == (0 if first_leg else 180)


async def test_taking_a_seat_back_at_the_table_enters_the_cup_again(world):
    night = await Night.started(world, 4, rounds=2)
    [thread] = night.threads
    leaver = (await night.seated(thread))[-1]
    await leaver.command("/camel-cup leave")
    assert "`/camel join` takes your seat back" in (await leaver.command("roll")).text
    assert "table 1" in (await leaver.command("join")).text and "🚪 left" not in world.board(thread).text
    await night.play_round()
    await night.take_break()
    assert leaver.id in {person.id for person in await night.seated(thread)}


async def test_those_who_are_forgotten_in_a_race_keep_their_own_scores(world):
    night = await Night.started(world, 4, rounds=1)
    [thread] = night.threads
    await night.arrange(thread)
    first, second, third, last = await night.seated(thread)
    await first.command("ticket", camel="red")
    await second.command("bet", pile="winner", camel="purple")
    await third.command("bet", pile="winner", camel="purple")
    numbers = [(await night.saved()).number_of(person.id) for person in (first, second)]
    for person in second, first:
        await person.tap("Forget me", await person.command("forget"))
    world.dice.load("red 1")
    await last.command("roll")
    assert [(await night.saved()).heats[0].scores[number].points for number in numbers] == [120, 20]
    assert "🚪 · **120**" in night.post.text and "Former player" in night.post.text


async def test_someone_removed_is_told_in_their_thread_and_is_credited_no_more(world):
    night = await Night.started(world, 4, rounds=2)
    [thread] = night.threads
    await night.arrange(thread)
    first, *between, last = await night.seated(thread)
    await first.command("ticket", camel="red")
    await night.organiser.command("/camel-cup remove", user=first.actor)
    assert world.said("removed from \\*\\*Camel Cup", thread).pings == {first.id}
    assert sum("You were removed" in message.text for message in world.messages(thread)) == 1
    for person in between:
        await person.command("bet", pile="winner", camel="purple")
    world.dice.load("red 1")
    await last.command("roll")
    assert f"{name(first)} **+" not in world.said("Cup points", thread).text
    await night.organiser.command("/camel-cup remove", user=last.actor)
    assert world.said("removed from \\*\\*Camel Cup", thread).pings == {last.id}


async def test_unranking_takes_a_cup_away_for_good(world):
    night = await Night.started(world, 3, rounds=1)
    [[champion, other, _]] = await night.play_round()
    assert "1 cup" in (await champion.command("stats")).text
    manager = world.person("Boss", permissions={"manage_guild": True})
    assert "cups won" in (await manager.command("/camel-admin unrank", user=champion.actor)).text
    await other.tap("Forget me", await other.command("forget"))
    assert "1 cup" not in (await champion.command("stats")).text
    assert not rows(world.path, "SELECT * FROM cup_appearances WHERE won")


async def test_rewards_and_turns_after_the_limit_are_left_out_of_the_count(world, monkeypatch):
    monkeypatch.setitem(ROUND_TIME, Pace.LIVE, 100)
    night = await Night.started(world, 6, rounds=1)
    [thread] = night.threads
    people = await night.seated(thread)
    await people[0].command("partner", player="2")
    await people[1].command("ticket", camel="red")
    for turn in range(2, 7):
        await people[turn % 6].command("roll")
    await world.wait(100)
    table = await world.table(thread)
    assert rows(world.path, "SELECT 1 FROM moves WHERE number = 8 AND move LIKE '%copy%' AND NOT by_owner")
    assert table.out_of_time and [seat.turns for seat in table.seats] == [2, 1, 1, 1, 1, 1]
    assert sum(points_in(night.post).values()) == 6 * 60
