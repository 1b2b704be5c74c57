"""Races that a test opens, starts and plays, as people do."""

import re

from tests.mock.players import awaited
from tests.mock.seeding import NAMES


def lobby(discord, channel, people=3, computers=0, **options):
    """The first is host."""
    host, *guests = people = [discord.person(name, channel) for name in NAMES[:people]]
    host.command("new", **options)
    for guest in guests:
        guest.tap("join")
    for _ in range(computers):
        host.tap("computer easy")
    return people


class Race:
    """It has just started, and waits for a person. Seats are shuffled, so ask who is `on_turn`."""

    def __init__(self, discord, channel, people=3, computers=0, **options):
        self.discord, self.channel = discord, channel
        self.people = lobby(discord, channel, people, computers, **options)
        self.people[0].tap("start")
        self.await_person()

    @property
    def board(self):
        return self.channel.board

    @property
    def on_turn(self):
        return next(person for person in self.people if person.name in awaited(self.board))

    @property
    def calls(self):
        """The messages under the board that notified someone."""
        return [message for message in self.channel.messages if message.notified]

    @property
    def is_called(self):
        return [call.notified for call in self.calls] == [{self.on_turn.id}]

    @property
    def deadline(self):
        return int(re.search(r"<t:(\d+)", self.board.text)[1])

    @property
    def receipts(self):
        return self.channel.said(r"^### Leg \d")

    @property
    def over(self):
        return "rematch" in self.board.controls

    def await_person(self):
        self.discord.until(lambda: self.over or (self.board.is_board and awaited(self.board)))
        self.discord.wait(1)

    def roll(self):
        self.on_turn.tap("roll")
        self.await_person()

    def roll_until(self, condition):
        while not condition():
            assert not self.over
            self.roll()
