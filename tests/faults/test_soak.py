"""Whole games while everything goes wrong at random. `--soak-games 200` plays more of them.

The seeds fix the odds of each choice and fault, but threads still make each run a little different.
"""

import asyncio
import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from random import Random

import pytest

from tests.faults import tally
from tests.faults.watching import locked, rows
from tests.sim import refusal, simulate

TABLES = 10
MOST_ROUNDS = 1500
FAULT_RATE = 0.06
ACCEPTED = re.compile("That is saved|Your .* tile is on|You bet that|You have a partner|You copy")


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(-(-metafunc.config.getoption("soak_games") // TABLES)))


@dataclass
class Press:
    """A tap that asks for a move."""

    user: int
    slot: tuple
    """Which move: a turn by its number, or a reward by its leg."""
    move: dict
    private: bool
    round: int
    answer: str | None = None
    cut_off: bool = False
    doubled: bool = False
    """Its sender tapped something else at the same moment, and the later of the two is ignored."""

    @property
    def accepted(self):
        """A tap is answered only to refuse it. None if a crash, or a second tap, leaves that open."""
        if self.answer is None:
            return None if self.cut_off or self.doubled else True
        return bool(ACCEPTED.match(self.answer))


class Group:
    """The people at one table. They know only what the channel shows them."""

    def __init__(self, soak, people):
        self.soak, self.rng, self.people, self.channel = soak, soak.rng, people, people[0].channel
        self.presses, self.panels, self.back_at = [], [], {}
        self.last_board, self.denied_until, self.deletions = None, None, 0

    def act(self, now):
        rng, board = self.rng, self.soak.world.newest_board(self.channel)
        if rng.random() < 0.015:
            self.back_at[rng.choice(self.people).id] = now + rng.randint(5, 60)
        here = [person for person in self.people if self.back_at.get(person.id, 0) <= now]
        panels, self.panels = self.panels, []
        for person, panel in panels:
            self.use(person, panel)
        if not here or panels:
            return
        anyone = rng.choice(here)
        if not board:
            if "/camel board" in str(self.people[0].dms + [dm for p in self.people[1:] for dm in p.dms]):
                anyone.commanding("board")
            return
        if "Resume" in board.labels or (not board.mentions and rng.random() < 0.2):
            self.tap(anyone, "Resume" if "Resume" in board.labels else "My hand", board)
        for person in here:
            if person.id in board.mentions:
                self.use(person, board)
        if rng.random() < 0.1:
            self.use(anyone, rng.choice([board, self.last_board or board]))
        if rng.random() < 0.01:
            anyone.commanding(rng.choice(["leave", "join", "pause", "board"]))
        self.last_board = board

    def use(self, person, message):
        """Press something that leads towards a move: now and then twice, or two things at once."""
        rng = self.rng
        if "Choose my reward" in message.labels and person.dms and rng.random() < 0.5:
            message = person.dms[-1]
        menus = [control["placeholder"] for control in message.controls if "options" in control]
        labels = [
            label for label in message.labels if not re.match("My|Help|More|Odds|Log|Back|Always", label)
        ]
        labels += [label for label in labels if label.startswith("Roll")] * 8
        labels += [label for label in labels if label == "Partner"] * 3
        choice = None
        for _ in range(rng.choice([1] * 8 + [2, 3]) if menus or labels else 0):
            if not choice or rng.random() < 0.5:
                choice = rng.choice(menus or labels)
            if menus:
                option, value = rng.choice(list(message.options(choice).items()))
                self.note(person.picking(option, message, choice), message, message.menu(choice), value)
            else:
                self.tap(person, choice, message)

    def tap(self, person, label, message):
        self.note(person.tapping(label, message), message, message.button(label))

    def note(self, sent, message, control, value=None):
        person, interaction = sent
        if wanted := tally.asks_for(control, value):
            press = Press(
                person.id,
                *wanted,
                private=message.private or message.channel_id != self.channel.id,
                round=self.soak.round,
            )
            for other in self.soak.unanswered.values():
                if other.user == press.user:
                    other.doubled = press.doubled = True
            self.presses.append(press)
            self.soak.unanswered[interaction.token] = press
        else:
            self.soak.panels_asked.append((self, sent))


class Soak:
    def __init__(self, world, rng):
        self.world, self.rng, self.groups = world, rng, []
        self.shown, self.unanswered, self.panels_asked = defaultdict(list), {}, []
        self.happened = Counter()
        self.calm, self.round = True, 0
        self.lock, self.lock_in = ExitStack(), None
        world.intercept, world.faulty, world.dice.shuffle_seats = self.intercept, True, True

    async def seat_a_group(self):
        rng, seats = self.rng, self.rng.randint(3, 8)
        computers = rng.choices(["easy", "medium"], k=rng.choice([0, 0, 1, rng.randrange(seats)]))
        channel, pace = (
            self.world.server.create_text_channel("camels"),
            rng.choice(["live"] * 4 + ["slow", "off"]),
        )
        people = await self.world.race(seats - len(computers), computers, channel=channel, pace=pace)
        self.groups.append(Group(self, people))

    def intercept(self, request, send):
        token = re.match(r"/\w+/\d+/([^/]+)", request.path)
        press = token and self.unanswered.get(token[1])
        # Noted even if it never arrives: it is what the bot made of the press.
        if (
            press
            and request.body.get("content")
            and (press.private or request.body.get("flags", 0) & tally.PRIVATE)
        ):
            press.answer = request.body["content"]
        self.count_down_to_lock()
        fault = None
        # A failed login is for the command to deal with.
        if not self.calm and "/oauth2" not in request.path and self.rng.random() < FAULT_RATE:
            expired = [refusal(401, 50027)] * request.path.startswith("/webhooks")
            fault = self.rng.choice([refusal(503), TimeoutError(), ConnectionResetError(), *expired])
            if fault in expired or self.rng.random() < 0.6:
                self.happened["request failed"] += 1
                raise fault
        answer = send()
        if message := tally.public_message(answer):
            self.shown[message["channel"]].append(message)
        if fault:
            self.happened["request failed after taking effect"] += 1
            raise fault
        return answer

    def count_down_to_lock(self):
        if self.lock_in is not None:
            self.lock_in -= 1
            if self.lock_in < 0:
                with suppress(sqlite3.OperationalError):  # The bot is writing: next time, then.
                    self.lock.enter_context(locked(self.world.path))
                    self.lock_in = None
                    self.happened["database locked"] += 1

    async def play_a_round(self, now, groups):
        rng, world, self.round = self.rng, self.world, now
        [mishap] = rng.choices([None, "lock", "crash", "close", "disconnect"], [85, 8, 4, 2, 1])
        if mishap == "disconnect":
            async with world.disconnected():
                await world.wait(rng.choice([5, 5000]))
        for group in groups:
            self.meddle(group, now, may_delete=mishap is None)
        self.lock_in = rng.randrange(3 * len(groups) + 1) if mishap == "lock" else None
        for group in groups:
            group.act(now)
        if mishap in ("crash", "close"):
            await asyncio.sleep(rng.random() * 0.006 * len(groups))
            if mishap == "crash":
                await world.crash()
                for press in self.unanswered.values():
                    press.cut_off = True
            else:
                await world.begin(world.bot.close())
            await world.start_again(down_for=rng.choice([1, 5000]))
        self.happened[mishap] += 1
        asked, self.panels_asked = self.panels_asked, []
        for (group, (person, _)), panel in zip(
            asked, await world.together(*(s for _, s in asked)), strict=True
        ):
            if panel and panel.controls:
                group.panels.append((person, panel))
        self.unanswered.clear()
        await world.wait(rng.choice([1, 1, 10, 40]))
        self.lock_in = None
        self.lock.close()

    def meddle(self, group, now, may_delete):
        rng, world = self.rng, self.world
        if group.denied_until is None and rng.random() < 0.015:
            group.denied_until = now + rng.randint(1, 8)
            world.denying(
                rng.choice(["send_messages", "view_channel", "attach_files"]), channel=group.channel
            )
            self.happened["permission lost"] += 1
        elif group.denied_until == now:
            group.denied_until = None
            world.denying(channel=group.channel)
        if may_delete and rng.random() < 0.02 and (board := world.newest_board(group.channel)):
            world.env.backend.delete_message(group.channel.id, board.id)
            self.happened["board deleted"] += 1

    async def check_that_none_is_stuck(self, groups):
        """With nobody pressing anything, each board catches up by itself, and each game has a next step."""
        self.calm = True
        await self.world.wait(31)
        assert not rows(self.world.path, "SELECT id FROM games WHERE phase = 'racing' AND due IS NULL")
        for group in groups:
            table = await self.world.table(group.channel)
            if table.is_open and not table.failures:
                assert not table.unsent and table.posted.board in [
                    m.id for m in self.world.boards(group.channel)
                ]
                assert table.timers.deadline or table.paused or table.solo or table.options.pace == "off"
        self.calm = False

    def playing(self):
        ended = {
            c for c, shown in self.shown.items() if any(m["text"].startswith("## 🏆") for m in shown[-6:])
        }
        return [group for group in self.groups if group.channel.id not in ended]

    def moved_with(self, press, group, saved):
        """A tap may go unanswered only if its sender has just moved."""
        return any((press.user, other.slot) in saved for other in group.presses if other.round == press.round)

    async def check(self, group):
        world, shown = self.world, self.shown[group.channel.id]
        table = await world.table(group.channel)
        moves = tally.saved_moves_of(world.path, table.id)
        game, legs = tally.check_shown(shown, table, moves)
        tally.check_told(shown, game, legs)
        tally.check_counted_once(world.path, table)
        assert (await world.services.engine.history(table)).record.replay() == table.game

        unexplained = {
            (
                table.seats[move["seat"]].user,
                ("leg", legs[n]) if move["action"] == "copy" else ("turn", n),
            ): move
            for n, (move, by_owner) in enumerate(moves)
            if by_owner
        }
        self.happened.update({"move": len(moves), "by a person": len(unexplained)})
        self.happened.update(move["action"] for move in unexplained.values())
        self.happened["by a stand-in"] += sum(
            not own and not table.seats[m["seat"]].level for m, own in moves
        )
        for press in group.presses:
            assert press.accepted is not None or press.cut_off or self.moved_with(press, group, unexplained)
        for press in sorted(group.presses, key=lambda press: not press.accepted):
            saved = press.move.items() <= unexplained.get((press.user, press.slot), {}).items()
            assert saved or not press.accepted, f"game {table.id}: {press} was lost, or accepted twice"
            if saved and press.accepted is not False:
                del unexplained[press.user, press.slot]
            self.happened["press refused"] += press.accepted is False
        assert not unexplained, f"game {table.id}: moves that nobody made, or that were refused"


@pytest.mark.slow
async def test_no_move_is_lost_or_doubled_and_every_game_finishes(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0)
    async with simulate(tmp_path / "camelup.db", seed=seed) as world:
        soak = Soak(world, Random(seed))
        for _ in range(TABLES):
            await soak.seat_a_group()
        for now in range(MOST_ROUNDS):
            if not (groups := soak.playing()):
                break
            if now % 10 == 0:
                await soak.check_that_none_is_stuck(groups)
            await soak.play_a_round(now, groups)
        assert not soak.playing()
        for group in soak.groups:
            await soak.check(group)
    print(now, "rounds:", dict(soak.happened))
    assert all(soak.happened[kind] for kind in ("crash", "database locked", "board deleted", "by a stand-in"))
