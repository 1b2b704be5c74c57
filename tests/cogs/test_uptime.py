import os
from datetime import date

from bot.engine.limits import DAY, HOUR
from bot.storage.backups import back_up_daily, daily_backups


async def test_the_check_shows_the_uptime_and_the_last_backup(world):
    async def check():
        return (await manager.command("/camel-admin check")).text

    manager = world.person("Manager", permissions={"manage_guild": True})
    await world.restart(down_for=DAY)
    await world.wait(3 * HOUR)
    text = await check()
    assert "Running for 3 hours" in text and "No daily backup yet" in text

    back_up_daily(world.path, date(2027, 1, 2), 7)
    made = int(world.bot.started_at.timestamp())
    os.utime(daily_backups(world.path)[0], (made, made))
    assert f"✅ Last backup: <t:{made}:R>" in await check()
    await world.wait(2 * DAY)
    assert f"❌ **Last backup**: <t:{made}:R>" in await check()
    world.settings.camelup_backups = 0
    assert "backups are turned off" in await check()
