"""The demo's Discord server, and what its people can do there."""

import time
from collections.abc import Sequence
from typing import Any

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Channel, Interaction, Message
from simcord.enums import ComponentType, InteractionType, OptionType

from bot.demo.commands import Command, Mistake, Spec
from bot.demo.simulator import Simulator

PEOPLE = (
    *("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"),
    *("Max", "Ned", "Oz", "Pia", "Quin", "Roy", "Sam", "Tess", "Uma", "Val", "Wes", "Zoe"),
)
CHANNELS = {
    "camel-up": "Press Start to race computers, or let others play and start a party game.",
    "game-night": "Room for a second table. For a cup, send /camel-cup new and let others play.",
}
MANAGER = discord.Permissions(manage_guild=True, manage_messages=True, manage_events=True)
MESSAGE_LIMIT = 2000
ANSWER_TIME = 10
"""Seconds that the bot has to answer. Discord allows 3, but here it shares a machine with the browser."""


class Guild:
    """One server. Its first person manages it, and everyone's Discord is in the same language."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self._guild = guild = simulator.create_guild("Demo")
        self.id = guild.id
        self.people = {name: simulator.make_user(name).id for name in PEOPLE}
        for person in self.people.values():
            simulator.add_member(self.id, person)
        self.manager = self.people[PEOPLE[0]]
        role = simulator.create_role(self.id, "Manager", permissions=MANAGER.value)
        simulator.add_member_role(self.id, self.manager, role.id)
        self.home, *_ = [simulator.create_channel(self.id, name, topic=t) for name, t in CHANNELS.items()]
        guild.system_channel_id = self.home.id

    def add_bot(self) -> None:
        """Add the bot to the server, as its invite link would."""
        payload = serializers.guild_create_payload(self.simulator, self._guild)
        self.simulator.emit("GUILD_CREATE", {**payload, "unavailable": None})

    @property
    def language(self) -> str:
        return self._guild.preferred_locale

    @language.setter
    def language(self, code: str) -> None:
        self.simulator.edit_guild(self.id, {"preferred_locale": code})

    def channels(self) -> list[Channel]:
        """The channels, each followed by its threads."""
        ours = [channel for channel in self.simulator.channels.values() if channel.guild_id]
        return sorted(ours, key=lambda channel: (channel.parent_id or channel.id, channel.id))

    def commands(self, person: int, channel: Channel) -> list[Command]:
        return [
            Command(" ".join(path), root, spec)
            for root in self.simulator.visible_commands(user_id=person, channel_id=channel.id)
            for path, spec in interactions.command_leaves(root)
        ]

    def say(self, person: int, channel: Channel, text: str) -> None:
        if len(text) > MESSAGE_LIMIT:
            raise Mistake(f"A message can have {MESSAGE_LIMIT} characters, and this has {len(text)}.")
        self.simulator.create_message(channel.id, person, text)

    async def press(self, person: int, message: Message, custom_id: str, values: Sequence[str] = ()) -> None:
        """Tap a button, or pick `values` from a menu."""
        data: Spec = {"custom_id": custom_id, "component_type": ComponentType.BUTTON}
        if values:
            data |= {"component_type": ComponentType.STRING_SELECT, "values": list(values)}
        await self._interact(InteractionType.MESSAGE_COMPONENT, person, message.channel_id, data, message)

    async def run(self, person: int, channel: Channel, command: Command, values: Spec) -> None:
        data = self._invocation(command, values)
        record = await self._interact(InteractionType.APPLICATION_COMMAND, person, channel.id, data)
        record.command_name = command.name  # SimCord keeps only its first word.

    async def autocomplete(
        self, person: int, channel: Channel, command: Command, values: Spec, focused: str
    ) -> list[Spec]:
        data = self._invocation(command, values, focused)
        kind = InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE
        return (await self._interact(kind, person, channel.id, data)).autocomplete_choices or []

    def _invocation(self, command: Command, values: Spec, focused: str | None = None) -> Spec:
        options, users, members = [], {}, {}
        for name, value in values.items():
            kind = command.options[name]["type"]
            options.append({"name": name, "type": kind, "value": value, "focused": name == focused})
            if kind == OptionType.USER:
                users[value] = serializers.user_payload(self.simulator.get_user(int(value)))
                member = self._guild.members[int(value)]
                members[value] = serializers.member_payload(
                    self.simulator, self._guild, member, with_user=False
                )
        root = command.root
        options = interactions.nest_options(root, command.name.split()[1:], options)
        resolved = {"users": users, "members": members}
        return {"id": root["id"], "type": 1, "name": root["name"], "options": options, "resolved": resolved}

    async def _interact(
        self, kind: InteractionType, person: int, channel: int, data: Spec, message: Message | None = None
    ) -> Interaction:
        """Send the bot an interaction, and wait until it is acknowledged."""
        guild = self.simulator.get_channel(channel).guild_id
        record, payload = interactions.base_payload(
            self.simulator, type=kind, channel_id=channel, guild_id=guild, user_id=person, data=data
        )
        record.initial_response_deadline = self.simulator.iso_after(ANSWER_TIME)
        extra: dict[str, Any] = {"locale": self.language}
        if guild:
            extra["guild_locale"] = self.language
        if message:
            record.source_message_id = message.id
            extra["message"] = serializers.message_payload(self.simulator, message)
        self.simulator.emit("INTERACTION_CREATE", payload | extra)
        deadline = time.monotonic() + ANSWER_TIME
        while not record.responded:
            if time.monotonic() > deadline:
                raise Mistake("The bot did not answer in time. Try again.")
            await self.simulator.next_change(within=0.02)
        return record
