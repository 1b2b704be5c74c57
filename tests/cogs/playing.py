"""Positions and shortcuts for tests that play on the real bot."""

SPREAD = "1:purple 2:yellow 3:green 4:blue 5:red 15:white 16:black"
ON_THE_LINE = "1:purple 2:yellow 3:green 4:blue 12:white 13:black 16:red"
"""Any red roll ends the race: Red wins, Blue is second and Purple is last."""
QUIET_LEG = ("red 3", "blue 2", "green 1", "yellow 1", "purple 1")
"""From SPREAD it ends a leg in the same order: red, blue, green, yellow, purple."""


def seated(table):
    return tuple(seat.name for seat in table.seats)


async def into_the_second_leg(world, people=3, **options):
    people = await world.race(people, start=SPREAD, **options)
    await roll(world, people, *QUIET_LEG)
    return people


def on_turn(world, people):
    [person] = [person for person in people if person.id in world.board(person.channel).mentions]
    return person


async def roll(world, people, *dice):
    for die in dice:
        world.dice.load(die)
        assert await on_turn(world, people).tap("Roll") is None


async def about_to_finish(world):
    """Three people have each made a move, and the one returned is on turn."""
    people = await world.race(start=ON_THE_LINE)
    for person in people:
        await person.command("ticket", camel="blue")
    return people[0]


async def finished_race(world, people=3, computers=(), tickets=("red", "blue"), **options):
    """The first people take these tickets and the next rolls Red home. By default: 8, 4 and 4 coins."""
    people = await world.race(people, computers, start=ON_THE_LINE, **options)
    for person, camel in zip(people, tickets, strict=False):
        await person.command("ticket", camel=camel)
    await roll(world, people, "red 1")
    return people
