"""Whole cups while everything goes wrong at random. `--soak-games 200` holds ten of them."""

import sqlite3
from collections import Counter
from contextlib import closing
from importlib.util import find_spec
from random import Random

import pytest

from bot.cups.limits import ROUND_TIME, WEEKLY_SIGN_UP
from bot.cups.standings import points, standings
from bot.cups.state import EntryStatus, Stage
from bot.engine.limits import DAY, HOUR, Pace
from bot.engine.table.state import Phase
from tests.cups.playing import Night
from tests.cups.test_faults import killed_at_every_request
from tests.faults import tally
from tests.faults.test_soak import MOST_ROUNDS, Group, Soak
from tests.faults.test_storage import full_disk
from tests.faults.watching import rows
from tests.sim import simulate

GAMES_PER_CUP = 20
MISHAPS = {None: 140, "post": 8, "thread": 1, "denied": 4, "allowed": 30, "leave": 2, "join": 14}
MISHAPS |= {"join at a table": 4, "leave and sit down": 2, "forget": 1, "remove": 1, "end": 1, "unrank": 1}
MISHAPS |= {"damaged": 1, "bot removed": 1} | ({"disk full": 1} if find_spec("resource") else {})


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(-(-metafunc.config.getoption("soak_games") // GAMES_PER_CUP)))


class CupSoak(Soak):
    """The same mishaps as at any table, and those that only a cup can have."""

    def __init__(self, world, rng):
        super().__init__(world, rng)
        self.night, self.unranked, self.tried = None, set(), Counter()
        self.moderator = world.person("Mod", permissions={"manage_messages": True, "manage_guild": True})

    async def tables(self):
        groups = {group.game: group for group in self.groups}
        playing = []
        for thread in self.night.threads:
            if game := await self.world.services.engine.game_in(thread.id):
                if game not in groups:
                    groups[game] = Group(self, [p for p in await self.night.seated(thread) if p])
                    groups[game].game = game
                    self.groups.append(groups[game])
                playing.append(groups[game])
        return playing

    def meddle(self, group, now, may_delete):
        """Threads have no permissions of their own, so `upset` denies the channel's."""

    async def upset(self, now):
        rng, world, night = self.rng, self.world, self.night
        [mishap] = rng.choices(list(MISHAPS), list(MISHAPS.values()))
        if night.threads and now % 3 == 0:  # The rare ones come at least once.
            mishap = next((each for each in reversed(MISHAPS) if not self.tried[each]), mishap)
        self.tried[mishap] += bool(night.threads)
        person, thread = rng.choice(night.people), rng.choice(night.threads or [world.channel])
        if mishap == "post" and night.posts:
            world.env.backend.delete_message(world.channel.id, night.posts[-1].id)
        elif mishap == "thread" and night.threads:
            world.env.backend.delete_channel(thread.id)
        elif mishap == "denied":
            world.denying(rng.choice(["send_messages", "send_messages_in_threads", "create_public_threads"]))
        elif mishap == "allowed":
            world.denying()
        elif mishap in ("leave", "join") and night.posts and mishap.title() in night.posts[-1].labels:
            person.tapping(mishap.title(), night.posts[-1])
        elif mishap == "join at a table":
            person.at(thread).commanding("join")
        elif mishap == "leave and sit down":
            await person.command("/camel-cup leave")
            person.at(thread).commanding("join")
        elif mishap in ("bot removed", "disk full"):
            await self.stand_still(world.without_server() if mishap == "bot removed" else full_disk(world))
        elif mishap in ("forget", "remove") and self.tried[mishap] == 1 and night.threads:
            await self.take_out(person, forget=mishap == "forget")
        elif mishap == "end" and (question := await self.moderator.at(thread).command("end")):
            if "End the game" in question.labels:
                await self.moderator.at(thread).tap("End the game", question)
        elif mishap == "damaged":
            await self.damage_and_repair()
        elif mishap == "unrank":
            self.unranked |= {person.id}
            await self.moderator.command("/camel-admin unrank", user=person.actor)
        self.happened[mishap] += 1

    async def stand_still(self, fault):
        """For longer than a round, which must not use up the time of one that is being raced."""
        racing = [await self.world.table(game=group.game) for group in await self.tables()]
        due, began = (await self.night.saved()).due, await self.world.inside(self.clock())
        async with fault:
            await self.world.wait(ROUND_TIME[Pace.QUICK] + 60)
        await self.world.wait(11)
        for table in racing if due and due > began + 100 else ():
            assert not (await self.world.table(game=table.id)).out_of_time

    async def clock(self):
        return self.world.services.engine.clock.now()

    async def damage_and_repair(self):
        for snapshot in "'x' || snapshot", "substr(snapshot, 2)":
            await self.world.crash()
            with closing(sqlite3.connect(self.world.path)) as file, file:
                file.execute(f"UPDATE cups SET snapshot = {snapshot}")
            await self.world.start_again()

    async def take_out(self, person, *, forget):
        if not forget:
            await self.moderator.command("/camel-cup remove", user=person.actor)
        elif (question := await person.command("forget")) and "Forget me" in question.labels:
            await person.tap("Forget me", question)
            # So that they don't come back as somebody new, whom the tally would mistake for them.
            self.night.people.remove(person)
            for group in self.groups:
                group.back_at[person.id] = MOST_ROUNDS
                group.people = [other for other in group.people if other.id != person.id] or group.people


def earners(path, table):
    """The seats that played, by the saved moves alone: they moved, and took at least half of their turns."""
    moves = tally.saved_moves_of(path, table.id)
    if table.out_of_time:  # No person moves after the limit.
        moves = moves[: max((number for number, (_, own) in enumerate(moves, 1) if own), default=0)]
    lead = Counter()
    for move, own in moves:
        lead[move["seat"]] += 0 if move["action"] == "copy" else 1 if own else -1
    return {move["seat"] for move, own in moves if own and lead[move["seat"]] >= 0}


@pytest.mark.logs_errors
@pytest.mark.slow
async def test_every_cup_finishes_with_each_result_counted_once(tmp_path, monkeypatch, caplog, seed):
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0)
    async with simulate(tmp_path / "camelup.db", seed=seed) as world:
        soak = CupSoak(world, rng := Random(seed))
        night = soak.night = await Night.announced(
            world, rng.randint(8, 9 if seed == 0 else 14), starts="2m", rounds=2 + seed % 2, pace="quick"
        )
        ends_early = seed % 3 == 2
        soak.calm, draws, results = False, {}, {}
        for now in range(MOST_ROUNDS):
            cup = await night.saved()
            for number, heats in enumerate(cup.rounds):
                for index, heat in enumerate(heats):
                    assert draws.setdefault((number, index), {*heat.entrants}) >= {*heat.entrants}
                    if heat.scores is not None:
                        assert results.setdefault((number, index), heat.scores) == heat.scores
            if cup.settled:
                break
            if ends_early and len(cup.rounds) == cup.plan.rounds and cup.is_open:
                question = await soak.moderator.command("/camel-cup end")
                if question and "End the cup" in question.labels:
                    await soak.moderator.tap("End the cup", question)
            await soak.upset(now)
            await soak.play_a_round(now, await soak.tables())

        assert cup.settled and all(soak.tried[mishap] for mishap in MISHAPS)
        assert cup.stage is (Stage.CALLED_OFF if ends_early else Stage.FINISHED)
        assert len(cup.rounds) == cup.plan.rounds
        heats = [heat for heats in cup.rounds for heat in heats if heat.game]
        assert sorted((heat.game,) for heat in heats) == rows(world.path, "SELECT id FROM games ORDER BY id")
        rated = Counter()
        for heat in heats:
            table = await world.table(game=heat.game)
            assert not table.is_open
            played, coins = earners(world.path, table), table.game.coins
            void = table.phase is Phase.ENDED and table.game.leg == 1
            for place, (seat, number) in enumerate(zip(table.seats, heat.entrants, strict=True)):
                assert cup.entrants[number].user == seat.user
                if score := (heat.scores or {}).get(number):
                    assert place in played and not void, "No points go to someone who didn't play"
                    assert (score.points, score.coins) == (points(coins)[place], coins[place])
                elif heat.scores is not None and not (
                    void or table.out_of_time or cup.entrants[number].status is EntryStatus.REMOVED
                ):
                    assert place not in played
            rated.update(table.seats[seat].user for seat in table.counted if table.result and table.rated)
        for user, games in rows(world.path, "SELECT user, games FROM ratings"):
            assert games == rated[user] or (user in soak.unranked and games < rated[user])
        assert {*rated} - {None, *soak.unranked} <= {
            u for (u,) in rows(world.path, "SELECT user FROM ratings")
        }
        best = {cup.entrants[line.entrant].user for line in standings(cup) if line.place == 1 and line.played}
        best = set() if ends_early else best
        winners = {user for (user,) in rows(world.path, "SELECT user FROM cup_appearances WHERE won")}
        assert best - {None, *soak.unranked} <= winners <= best
        for place in world.channel, *(t for t in night.threads if t.id in cup.threads.values()):
            assert [
                m for m in soak.shown[place.id] if ("no champion" if ends_early else "the cup!") in m["text"]
            ]
    assert all("is set aside" in record.message for record in caplog.records if record.levelname == "ERROR")
    print(now, "rounds:", dict(soak.happened))


@pytest.mark.logs_errors
async def test_a_weekly_cup_posts_each_sign_up_and_invitation_once(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0)
    async with simulate(tmp_path / "camelup.db", seed=seed) as world:
        night = await Night.announced(world, 3, starts="1h", rounds=1, repeat="weekly")
        soak, first = CupSoak(world, Random(seed)), world.now + HOUR
        for person in night.people:
            await person.command("/camel-me notify", on=True)
        for week in range(4):
            starts = first + week * 7 * DAY
            if week:
                await world.restart(down_for=starts - WEEKLY_SIGN_UP - 60 - world.now)
                said = len(world.messages())
                if week == 1:
                    assert await killed_at_every_request(world, world.wait(60)) >= 4
                world.intercept, soak.calm = soak.intercept, False
                while world.now < starts - WEEKLY_SIGN_UP + 120:
                    await soak.play_a_round(week, [])
                    await world.crash()
                    await world.start_again(down_for=1)
                soak.calm = True
                await world.wait(120)
                sign_up, invitation = world.messages()[said:]
                assert f"<t:{starts:.0f}:F>" in sign_up.text and "Nobody has joined" in sign_up.text
                assert invitation.pings == {person.id for person in night.people}
                for person in night.people:
                    await person.tap("Join", sign_up)
            await world.wait(starts - world.now)
            await night.play_round()
        assert rows(world.path, "SELECT phase FROM cups") == [("settled",)] * 4
        assert ["wins the cup" in post.text for post in night.posts] == [True] * 4
