"""The lobby, and the offer to fill it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.lobby import odds_on
from bot.engine.table import Table
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS, PARTNERSHIP_PLAYERS
from bot.players.levels import Level
from cogs.buttons import Verb, button
from cogs.messages import words
from cogs.names import fitted
from cogs.post import Post


def lobby(table: Table) -> Post:
    def text(names: Sequence[str]) -> str:
        return words.lines(
            "## 🐪 Camel Up",
            "Bet on a race of camels that climb on each other’s backs. The most coins wins.",
            "",
            *(f"`{seat + 1}` {words.marked(table, seat, name)}" for seat, name in enumerate(names)),
            "",
            _readiness(len(names)),
            f"-# Pace: {table.options.pace}, {words.pace(table.options.pace)}"
            f" · Odds {'on' if odds_on(table) else 'off'} · Seats are shuffled at the start",
        )

    game, full = table.id, len(table.seats) == MAX_PLAYERS
    computers = [
        button(f"Add {level}", Verb.COMPUTER, game, level, emoji="🤖", disabled=full) for level in Level
    ]
    if any(seat.level for seat in table.seats):
        computers.append(button("Remove computer", Verb.NO_COMPUTER, game))
    people = [
        button("Join", Verb.JOIN, game, style=ButtonStyle.primary),
        button("Leave", Verb.LEAVE, game),
        button("Start", Verb.START, game, style=ButtonStyle.success),
        button("Rules", Verb.HELP, game),
        button("More…", Verb.MENU, game),
    ]
    return Post(fitted(text, table.names), [people, computers])


def offer_computers(game: int, missing: int) -> Post:
    return Post(
        words.lines(
            f"A race needs {MIN_PLAYERS} players. **Fill the {words.count(missing, 'empty seat')}"
            " with computers and start?**",
            "-# Easy suits a first game. Or wait here for people to join.",
        ),
        [
            [
                button(level.title(), Verb.START, game, level, style=ButtonStyle.primary, emoji="🤖")
                for level in Level
            ]
        ],
    )


def _readiness(players: int) -> str:
    if players < MIN_PLAYERS:
        missing = words.count(MIN_PLAYERS - players, "more player")
        return f"**{missing} needed.** Or press Start to race computers."
    room = (
        f"There is room for {MAX_PLAYERS - players} more." if players < MAX_PLAYERS else "The table is full."
    )
    return f"**Ready for the host to start.** {room}" + " Partnerships are in play." * (
        players >= PARTNERSHIP_PLAYERS
    )
