"""`/camel`."""

import discord
from discord import app_commands
from discord.app_commands import describe
from discord.ext import commands

from bot.engine.limits import Pace
from bot.engine.refusals import NoGame, Reason
from bot.engine.stats import Period
from bot.game.pieces import Camel, Pile, Side
from bot.i18n import N_
from bot.players.levels import Level
from cogs.club import finding
from cogs.commands import options
from cogs.commands.autocomplete import Suggesting
from cogs.cups.actions import redirect
from cogs.me import settings as me
from cogs.stats import career, leaderboard
from cogs.table import hosting, lobby, looks, opening, record, rewards, turns
from cogs.ui import refusals
from cogs.ui.context import Context, Interaction


class CamelCommands(Suggesting, commands.GroupCog, group_name="camel", group_description=N_("Play Camel Up")):
    """Everything that is done at a table. Discord allows a command no more subcommands than these."""

    @app_commands.command(description=N_("Open a lobby in this channel"))
    @describe(
        pace=options.ABOUT_PACES,
        odds=N_("Let players see odds and hints. Such a game is not rated"),
        thread=N_("Play in a new thread"),
        language=N_("The language of what everyone sees"),
    )
    @app_commands.choices(pace=options.PACES, language=options.LANGUAGES)
    async def new(
        self,
        interaction: Interaction,
        pace: str | None = None,
        odds: bool | None = None,
        thread: bool | None = None,
        language: str | None = None,
    ) -> None:
        await self.serve(interaction, opening.new, Pace(pace) if pace else None, odds, thread, language)

    @app_commands.command(
        description=N_("Take a seat, take yours back from a stand-in, or find an open game")
    )
    async def join(self, interaction: Interaction) -> None:
        await self.serve(interaction, _join_or_list)

    @app_commands.command(description=N_("Give up your seat"))
    async def leave(self, interaction: Interaction) -> None:
        await self.serve(interaction, lobby.leave)

    @app_commands.command(description=N_("Seat a computer player"))
    @describe(level=N_("How well it plays; medium unless you say"))
    @app_commands.choices(level=options.LEVELS)
    async def computer(self, interaction: Interaction, level: str = "medium") -> None:
        await self.serve(interaction, lobby.add_computer, Level(level))

    @app_commands.command(description=N_("Host: start the race"))
    async def start(self, interaction: Interaction) -> None:
        await self.serve(interaction, lobby.start)

    @app_commands.command(description=N_("Roll a die: a camel moves, and you earn 1 coin"))
    async def roll(self, interaction: Interaction) -> None:
        await self.serve(interaction, turns.roll, None)

    @app_commands.command(description=N_("Take a ticket on the camel that you think will lead this leg"))
    @describe(camel=N_("Which camel"))
    @app_commands.choices(camel=options.CAMELS)
    async def ticket(self, interaction: Interaction, camel: str) -> None:
        await self.serve(interaction, turns.ticket, None, Camel(camel))

    @app_commands.command(description=N_("Place or move your tile"))
    @describe(
        space=N_("An empty space from 2 to 16"), side=N_("cheer: one space further. boo: one space back")
    )
    @app_commands.autocomplete(space=Suggesting.spaces)
    @app_commands.choices(side=options.SIDES)
    async def tile(self, interaction: Interaction, space: int, side: str) -> None:
        await self.serve(interaction, turns.tile, None, Side(side), space)

    @app_commands.command(description=N_("Bet in secret on the winner or loser of the whole race"))
    @describe(pile=N_("Will it win, or come last?"), camel=N_("Which camel; each colour can be played once"))
    @app_commands.choices(pile=options.PILES, camel=options.CAMELS)
    async def bet(self, interaction: Interaction, pile: str, camel: str) -> None:
        await self.serve(interaction, turns.bet, None, Pile(pile), Camel(camel))

    @app_commands.command(description=N_("With 6 or more players: pick a partner for this leg"))
    @describe(player=N_("A name or a seat number"))
    @app_commands.autocomplete(player=Suggesting.partners)
    async def partner(self, interaction: Interaction, player: str) -> None:
        await self.serve(interaction, turns.partner, None, player)

    @app_commands.command(description=N_("When a leg ends: choose which of your partner's rewards to copy"))
    @describe(coins=N_("How many to copy; the best unless you say"))
    async def reward(self, interaction: Interaction, coins: int | None = None) -> None:
        await self.serve(interaction, rewards.copy, None, coins)

    @app_commands.command(description=N_("Post the board again at the foot of the channel"))
    async def board(self, interaction: Interaction) -> None:
        await self.serve(interaction, looks.board)

    @app_commands.command(description=N_("See the position in words, and every move since your last"))
    async def log(self, interaction: Interaction) -> None:
        await self.serve(interaction, looks.log)

    @app_commands.command(description=N_("See your cards, bets, tickets and coins, privately"))
    async def hand(self, interaction: Interaction) -> None:
        await self.serve(interaction, looks.hand)

    @app_commands.command(description=N_("See each camel's chances, if the table allows it"))
    async def odds(self, interaction: Interaction) -> None:
        await self.serve(interaction, looks.odds, with_advice=False)

    @app_commands.command(description=N_("See your best moves and why, if the table allows it"))
    async def hint(self, interaction: Interaction) -> None:
        await self.serve(interaction, looks.odds)

    @app_commands.command(description=N_("Host: change the turn clock"))
    @describe(pace=options.ABOUT_PACES)
    @app_commands.choices(pace=options.PACES)
    async def pace(self, interaction: Interaction, pace: str) -> None:
        await self.serve(interaction, hosting.pace, Pace(pace))

    @app_commands.command(description=N_("Host: take a break"))
    async def pause(self, interaction: Interaction) -> None:
        await self.serve(interaction, hosting.pause)

    @app_commands.command(description=N_("Carry on with a paused game"))
    async def resume(self, interaction: Interaction) -> None:
        await self.serve(interaction, hosting.resume)

    @app_commands.command(description=N_("Host or moderator: remove a player"))
    @describe(player=N_("A name or a seat number"))
    @app_commands.autocomplete(player=Suggesting.removable)
    async def kick(self, interaction: Interaction, player: str) -> None:
        await self.serve(interaction, hosting.kick_check, player)

    @app_commands.command(description=N_("Host or moderator: end the game and free the channel"))
    async def end(self, interaction: Interaction) -> None:
        await self.serve(interaction, hosting.end_check)

    @app_commands.command(description=N_("Get this channel's last finished game as a file"))
    async def record(self, interaction: Interaction) -> None:
        await self.serve(interaction, record.record)

    @app_commands.command(description=N_("See someone's games, wins and luck on this server"))
    @describe(user=N_("Whose; yours unless you say"))
    async def stats(self, interaction: Interaction, user: discord.User | None = None) -> None:
        await self.serve(interaction, career.stats, user)

    @app_commands.command(description=N_("See this server's ratings, or this month's points"))
    @describe(period=N_("Which leaderboard; the ratings unless you say"))
    @app_commands.choices(period=options.PERIODS)
    async def leaderboard(self, interaction: Interaction, period: str = "all") -> None:
        await self.serve(interaction, leaderboard.show, 1, Period(period))

    @app_commands.command(description=N_("Delete what the bot stores about you"))
    async def forget(self, interaction: Interaction) -> None:
        await self.serve(interaction, me.forget_check)


async def _join_or_list(ctx: Context) -> None:
    try:
        await lobby.join(ctx)
    except NoGame as refusal:
        if refusal.reason is not Reason.NO_GAME_HERE:
            raise
        if not await redirect(ctx, refusal):
            await finding.open_games(ctx, refusals.refusal(refusal.reason, **refusal.values))
