"""The slash commands of `/camel`, and `/help`."""

import logging
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.client import CamelBot
from bot.engine.limits import Pace
from bot.game.pieces import Camel, Pile, Side
from bot.players.levels import Level
from cogs import suggestions
from cogs.actions import afterwards, hosting, lobby, looks, rewards, turns
from cogs.help import pages
from cogs.visit import Interaction, Visit

log = logging.getLogger(__name__)

Racer = Literal["red", "blue", "green", "yellow", "purple"]
PaceWord = Literal["live", "slow", "off"]
PACES = "live: 90 seconds a turn. slow: a day. off: no clock"


class CamelCommands(commands.GroupCog, group_name="camel", group_description="Play Camel Up"):
    @app_commands.command(description="Open a lobby in this channel")
    @describe(pace=PACES, odds="Let players see odds and hints", thread="Play in a new thread")
    async def new(
        self,
        interaction: Interaction,
        pace: PaceWord | None = None,
        odds: bool | None = None,
        thread: bool | None = None,
    ) -> None:
        await Visit(interaction).serve(lobby.new, Pace(pace) if pace else None, odds, thread)

    @app_commands.command(description="Take a seat, or take yours back from a stand-in")
    async def join(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(lobby.join)

    @app_commands.command(description="Give up your seat")
    async def leave(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(lobby.leave)

    @app_commands.command(description="Seat a computer player")
    @describe(level="How well it plays; medium unless you say")
    async def computer(
        self, interaction: Interaction, level: Literal["easy", "medium", "hard"] = "medium"
    ) -> None:
        await Visit(interaction).serve(lobby.add_computer, Level(level))

    @app_commands.command(description="Host: start the race")
    async def start(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(lobby.start)

    @app_commands.command(description="Roll a die: a camel moves, and you earn 1 coin")
    async def roll(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(turns.roll, None)

    @app_commands.command(description="Take a ticket on the camel that you think will lead this leg")
    @describe(camel="Which camel")
    async def ticket(self, interaction: Interaction, camel: Racer) -> None:
        await Visit(interaction).serve(turns.ticket, None, Camel(camel))

    @app_commands.command(description="Place or move your tile")
    @describe(space="An empty space from 2 to 16", side="cheer: one space further. boo: one space back")
    @autocomplete(space=suggestions.spaces)
    async def tile(self, interaction: Interaction, space: int, side: Literal["cheer", "boo"]) -> None:
        await Visit(interaction).serve(turns.tile, None, Side(side), space)

    @app_commands.command(description="Bet in secret on the winner or loser of the whole race")
    @describe(pile="Will it win, or come last?", camel="Which camel; each colour can be played once")
    async def bet(self, interaction: Interaction, pile: Literal["winner", "loser"], camel: Racer) -> None:
        await Visit(interaction).serve(turns.bet, None, Pile(pile), Camel(camel))

    @app_commands.command(description="With 6 or more players: pick a partner for this leg")
    @describe(player="A name or a seat number")
    @autocomplete(player=suggestions.partners)
    async def partner(self, interaction: Interaction, player: str) -> None:
        await Visit(interaction).serve(turns.partner, None, player)

    @app_commands.command(description="When a leg ends: choose which of your partner's rewards to copy")
    @describe(coins="How many to copy; the best unless you say")
    async def reward(self, interaction: Interaction, coins: int | None = None) -> None:
        await Visit(interaction).serve(rewards.copy, None, coins)

    @app_commands.command(description="Post the board again at the foot of the channel")
    async def board(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(looks.board)

    @app_commands.command(description="See your cards, bets, tickets and coins, privately")
    async def hand(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(looks.hand)

    @app_commands.command(description="See each camel's chances, if the table allows it")
    async def odds(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(looks.odds, with_advice=False)

    @app_commands.command(description="See your best moves and why, if the table allows it")
    async def hint(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(looks.odds)

    @app_commands.command(description="Host: change the turn clock")
    @describe(pace=PACES)
    async def pace(self, interaction: Interaction, pace: PaceWord) -> None:
        await Visit(interaction).serve(hosting.pace, Pace(pace))

    @app_commands.command(description="Host: take a break")
    async def pause(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(hosting.pause)

    @app_commands.command(description="Carry on with a paused game")
    async def resume(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(hosting.resume)

    @app_commands.command(description="Host or moderator: remove a player")
    @describe(player="A name or a seat number")
    @autocomplete(player=suggestions.players)
    async def kick(self, interaction: Interaction, player: str) -> None:
        await Visit(interaction).serve(hosting.kick, player)

    @app_commands.command(description="Host or moderator: end the game and free the channel")
    async def end(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(hosting.end_check)

    @app_commands.command(description="Get this channel's last finished game as a file")
    async def record(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(afterwards.record)

    @app_commands.command(description="See someone's games, wins and luck on this server")
    @describe(user="Whose; yours unless you say")
    async def stats(self, interaction: Interaction, user: discord.User | None = None) -> None:
        await Visit(interaction).serve(afterwards.stats_of, user or interaction.user)

    @app_commands.command(description="See this server's ratings")
    async def leaderboard(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(afterwards.leaderboard)

    @app_commands.command(description="Delete what the bot stores about you")
    async def forget(self, interaction: Interaction) -> None:
        await Visit(interaction).serve(afterwards.forget_check)


class HelpCommand(commands.Cog):
    @app_commands.command(description="Learn Camel Up in a minute, or look up a rule")
    @describe(topic="A rule, a command or a question")
    @autocomplete(topic=suggestions.topics)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await Visit(interaction).serve(pages.show, topic)


async def _on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Actions answer their own errors, so this is a command that never got to one."""
    log.warning("A command could not be run: %s", type(error).__name__)
    await Visit(interaction).refuse(
        "That command has changed. Restart Discord to get the new one, then try again."
    )


async def setup(bot: CamelBot) -> None:
    bot.tree.error(_on_error)
    await bot.add_cog(CamelCommands())
    await bot.add_cog(HelpCommand())
