"""A partner's reward at the end of a leg."""

from bot.engine import turns
from bot.engine.table import Table
from bot.game.moves import Copy
from bot.game.scoring import rewards
from cogs.messages import partners, words
from cogs.visit import Visit


async def prompt(visit: Visit, leg: int) -> None:
    table = await visit.look(to_play=True)
    await visit.reply(partners.prompt(table, turns.copying(table, visit.user, leg)))


async def copy(visit: Visit, leg: int | None, reward: int | None) -> None:
    """With no `reward`, the best."""

    def move(table: Table) -> Table:
        nonlocal reward
        seat = turns.copying(table, visit.user, leg)
        reward = rewards(table.view(seat), seat)[0] if reward is None else reward
        return turns.play(table, Copy(seat, reward), visit.engine.rng)

    table = await visit.change(move, to_play=True)
    taken = f"You copy {words.count(reward, 'coin')}." if reward else "You copy nothing."
    await visit.confirm(taken if visit.interaction.guild_id else f"{taken} Back to <#{table.channel}>!")


async def always_best(visit: Visit, on: bool) -> None:
    await visit.engine.set_always_best(visit.user, on)
    if on:
        await visit.reply(
            "The best reward is taken for you, now and in every game. **My hand** turns this off."
        )
    else:
        await visit.reply("You will be asked which reward to copy.")
