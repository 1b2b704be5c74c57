"""The least bot that makes a move the ordinary way in discord.py. It is run as a script, on the mock.

At each tap it acknowledges and edits in a fixed picture with 13 buttons. At a tap on `call` it also posts
a line and deletes the last.
"""

import os
from io import BytesIO

import discord

PICTURE = os.urandom(60_000)

client = discord.Client(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None)
lines = {}


def buttons():
    view = discord.ui.View(timeout=None)
    for name in ("menu", "call", *map(str, range(11))):
        view.add_item(discord.ui.Button(label=name, custom_id=name))
    view.stop()  # So that discord.py doesn't keep it.
    return view


@client.event
async def on_guild_available(server):
    for channel in server.text_channels:
        await channel.send("A board", view=buttons())


@client.event
async def on_interaction(interaction):
    await interaction.response.defer()
    picture = discord.File(BytesIO(PICTURE), "board.png")
    await interaction.edit_original_response(content="A board", attachments=[picture], view=buttons())
    if interaction.data["custom_id"] == "call":
        line = await interaction.channel.send("Your turn!")
        last, lines[interaction.channel_id] = lines.get(interaction.channel_id), line
        if last:
            await last.delete()


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
