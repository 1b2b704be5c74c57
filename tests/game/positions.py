"""Positions for tests: written as short text, or drawn at random."""

from bot.game.pieces import Camel, Side
from tests import model

OPENING = (1, 2, 3), (14, 15, 16)
ANYWHERE = range(1, 17), range(1, 17)
HUDDLED = range(6, 10), range(7, 11)
NEAR_THE_FINISH = range(12, 17), range(10, 17)
NEAR_THE_START = range(1, 5), range(1, 6)
AREAS = [OPENING, ANYWHERE, HUDDLED, NEAR_THE_FINISH, NEAR_THE_START]
"""Where the racers may stand, and where the crazy camels may."""


def stacks(text):
    pairs = (part.split(":") for part in text.split())
    return {int(space): tuple(map(Camel, camels.split(","))) for space, camels in pairs}


def tiles(text):
    return {int(space): Side(side) for space, side in (part.split(":") for part in text.split())}


def written(track):
    return " ".join(f"{space}:{','.join(track[space])}" for space in sorted(track) if track[space])


def written_tiles(sides):
    return " ".join(f"{space}:{side}" for space, side in sides.items())


def random_track(rng, area):
    track = {}
    for camel in rng.sample(model.RACERS + model.CRAZY, 7):
        track.setdefault(rng.choice(area[camel in model.CRAZY]), []).append(camel)
    return track


def random_tiles(rng, track, most):
    sides = {}
    for space in rng.sample(range(2, 17), 15):
        if len(sides) < most and space not in track and not {space - 1, space + 1} & sides.keys():
            sides[space] = rng.choice(["cheer", "boo"])
    return sides
