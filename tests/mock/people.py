"""Someone who uses Discord: their commands, taps and chatter."""

from dataclasses import dataclass, field

from tests.mock.model import APPLICATION, Channel, Interaction, member_json, user_json

COMMAND, TAP, AUTOCOMPLETE = 2, 3, 4
USER_OPTION = 6
REACTION_TIME = 1.5
"""How long `command` and `tap` give the bot. The `send_` methods give it none."""


@dataclass(eq=False)
class Person:
    """They act in `channel`, or wherever the message that they tap is."""

    discord: object = field(repr=False)
    id: int
    name: str
    channel: Channel | None = field(default=None, repr=False)
    locale: str = "en-US"
    permissions: int = 0
    dms_closed: bool = False
    dm: Channel | None = field(default=None, repr=False)

    @property
    def json(self):
        return user_json(self.id, self.name)

    @property
    def dms(self):
        return self.dm.messages if self.dm else []

    def command(self, name, **options):
        """`/camel name`, or with a leading slash any command."""
        return self._and_wait(self.send_command(name, **options))

    def tap(self, button, message=None, value=None):
        """A button or menu of the board or of `message`, by its verb and any last parts: "ticket red"."""
        return self._and_wait(self.send_tap(button, message, value))

    def suggestions(self, name, **typed):
        data = self._command_data(name, typed, focused=True)
        return self._and_wait(self._interact(AUTOCOMPLETE, self.channel, data)).choices

    def send_command(self, name, **options):
        return self._interact(COMMAND, self.channel, self._command_data(name, options))

    def send_tap(self, button, message=None, value=None):
        message, (verb, *last) = message or self.channel.board, button.split()
        controls = [c for c in message.controls.get(verb, ()) if c["custom_id"].endswith(":".join(last))]
        assert controls, f"No {button!r} among {list(message.controls)} of {message}"
        return self.send_control(controls[0], message, value)

    def send_control(self, control, message, value=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        return self._interact(TAP, message.channel, data | ({"values": [value]} if value else {}), message)

    def say(self, text):
        """To mention the bot in a private thread is to add it."""
        store, channel = self.discord.store, self.channel

        def post():
            if f"<@{APPLICATION}>" in text and not channel.has_bot:
                channel.has_bot = True
                store.announce(channel, "CREATE")
            return store.post(channel, {"content": text}, author=self.json)

        return self.discord.call(post)

    def _and_wait(self, interaction):
        self.discord.wait(REACTION_TIME)
        assert interaction.acknowledged is not None, "This interaction failed"
        return interaction

    def _command_data(self, name, values, **marks):
        """From the commands that the bot has registered, as a client builds it."""
        top, *below = (name[1:] if name.startswith("/") else f"camel {name}").split()
        registered = _named(top, self.discord.store.commands)
        data = level = {"id": registered["id"], "name": top, "type": 1, "resolved": {"users": {}}}
        for part in below:
            registered = _named(part, registered["options"])
            level["options"] = [{"name": part, "type": registered["type"]}]
            [level] = level["options"]
        level["options"] = []
        for option, value in values.items():
            kind = _named(option, registered["options"])["type"]
            if kind == USER_OPTION:
                data["resolved"]["users"][str(value.id)], value = value.json, str(value.id)
            level["options"].append({"name": option, "type": kind, "value": value} | marks)
        return data

    def _interact(self, kind, channel, data, tapped=None):
        store = self.discord.store

        def send():
            interaction = Interaction(store.snowflake(), self, channel, store.now(), tapped)
            store.interactions[interaction.token] = interaction
            event = {"id": str(interaction.id), "application_id": str(APPLICATION), "version": 1}
            event |= {"type": kind, "token": interaction.token, "data": data, "locale": self.locale}
            event |= {"channel": channel.json(), "channel_id": str(channel.id)}
            event |= {"app_permissions": str(channel.permissions), "attachment_size_limit": 10 * 2**20}
            if server := channel.server:
                event |= {"guild_id": str(server.id), "guild_locale": server.locale, "context": 0}
                event |= {"guild": {"id": str(server.id), "locale": server.locale, "features": []}}
                event |= {"member": member_json(self.json, self.permissions)}
                event |= {"authorizing_integration_owners": {"0": str(server.id)}}
            else:
                event |= {"user": self.json, "context": 1, "authorizing_integration_owners": {"0": "0"}}
            store.gateway.dispatch(
                "INTERACTION_CREATE", event | ({"message": tapped.json()} if tapped else {})
            )
            return interaction

        return self.discord.call(send)


def _named(name, registered):
    found = [each for each in registered if each["name"] == name]
    assert found, f"{name!r} is not registered"
    return found[0]
