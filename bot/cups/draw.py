"""Who sits with whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations
from math import ceil
from random import Random

from bot.cups.limits import LARGEST_TABLE

SWAPS = 3000
"""How many swaps are tried to part old opponents. Few enough to run on the event loop."""


def tables_for(people: int) -> int:
    return ceil(people / LARGEST_TABLE)


def in_order(people: Sequence[int]) -> list[list[int]]:
    """Neighbours sit together, at tables that differ in size by one at most."""
    tables = tables_for(len(people))
    size, larger = divmod(len(people), tables)
    ends = accumulate((size + (table < larger) for table in range(tables)), initial=0)
    return [list(people[start:end]) for start, end in pairwise(ends)]


def apart(people: Sequence[int], earlier: Iterable[Sequence[int]], rng: Random) -> list[list[int]]:
    """Start in order, and keep each swap that doesn't add to the pairs who have met at `earlier` tables."""
    tables = in_order(people)
    met = {person: Counter[int]() for person in people}
    for table in earlier:
        for person, other in permutations(met.keys() & table, 2):
            met[person][other] += 1

    def repeats(person: int, table: list[int], instead_of: int) -> int:
        # Squared, so that a third meeting is worse than two second ones.
        return sum(met[person].get(other, 0) ** 2 for other in table if other != instead_of)

    for _ in range(SWAPS if len(tables) > 1 else 0):
        here, there = rng.sample(tables, 2)
        seat, other_seat = rng.randrange(len(here)), rng.randrange(len(there))
        one, other = here[seat], there[other_seat]
        before = repeats(one, here, one) + repeats(other, there, other)
        if before and repeats(one, there, other) + repeats(other, here, one) <= before:
            here[seat], there[other_seat] = other, one
    return tables
