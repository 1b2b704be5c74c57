"""Whole cups while everything goes wrong at random. `--soak-games 200` holds ten of them."""

from random import Random

from bot.cups.standings import points, standings
from bot.cups.state import Stage
from bot.engine.table.state import Phase
from tests.cups.playing import Night
from tests.faults.test_soak import MOST_ROUNDS, Group, Soak
from tests.faults.watching import rows
from tests.sim import simulate

GAMES_PER_CUP = 20


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(-(-metafunc.config.getoption("soak_games") // GAMES_PER_CUP)))


class CupSoak(Soak):
    """The same mishaps as at any table, and those that only a cup can have."""

    night = None

    async def tables(self):
        groups = {group.game: group for group in self.groups}
        playing = []
        for thread in self.night.threads:
            if game := await self.world.bot.engine.game_in(thread.id):
                if game not in groups:
                    groups[game] = Group(self, await self.night.seated(thread))
                    groups[game].game = game
                    self.groups.append(groups[game])
                playing.append(groups[game])
        return playing

    def meddle(self, group, now, may_delete):
        """Threads have no permissions of their own, so `upset` denies the channel's."""

    def upset(self):
        rng, world, night = self.rng, self.world, self.night
        [mishap] = rng.choices(
            [None, "post", "thread", "denied", "allowed", "leave", "join"], [70, 4, 1, 2, 15, 1, 7]
        )
        if mishap == "post" and night.posts:
            world.env.backend.delete_message(world.channel.id, night.posts[-1].id)
        elif mishap == "thread" and night.threads:
            world.env.backend.delete_channel(rng.choice(night.threads).id)
        elif mishap == "denied":
            world.denying(rng.choice(["send_messages", "send_messages_in_threads", "create_public_threads"]))
        elif mishap == "allowed":
            world.denying()
        elif mishap in ("leave", "join") and night.posts and mishap.title() in night.posts[-1].labels:
            rng.choice(night.people).tapping(mishap.title(), night.posts[-1])
        self.happened[mishap] += 1


async def test_every_cup_finishes_with_each_result_counted_once(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0)
    async with simulate(tmp_path / "camelup.db", seed=seed) as world:
        soak = CupSoak(world, rng := Random(seed))
        night = soak.night = await Night.announced(
            world, rng.randint(7, 9 if seed == 0 else 14), starts="2m", rounds=2 + seed % 2, pace="quick"
        )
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
            soak.upset()
            await soak.play_a_round(now, await soak.tables())

        assert cup.settled and cup.stage is Stage.FINISHED and len(cup.rounds) == cup.plan.rounds
        heats = [heat for heats in cup.rounds for heat in heats if heat.game]
        assert sorted((heat.game,) for heat in heats) == rows(world.path, "SELECT id FROM games ORDER BY id")
        rated = 0
        for heat in heats:
            table = await world.table(game=heat.game)
            assert not table.is_open
            for seat, coins, earned in zip(
                table.seats, table.game.coins, points(table.game.coins), strict=True
            ):
                number = cup.number_of(seat.user)
                score = heat.scores.get(number)
                assert number in heat.entrants
                assert (score.points, score.coins) == (earned, coins) if score else not seat.moved
            rated += len(table.counted) if table.phase is Phase.FINISHED and table.rated else 0
        assert rows(world.path, "SELECT ifnull(sum(games), 0) FROM ratings") == [(rated,)]
        best = {cup.entrants[line.entrant].user for line in standings(cup) if line.place == 1}
        assert {user for (user,) in rows(world.path, "SELECT user FROM cup_appearances WHERE won")} == best
        assert [m for m in soak.shown[world.channel.id] if "the cup!" in m["text"]]
    print(now, "rounds:", dict(soak.happened))
