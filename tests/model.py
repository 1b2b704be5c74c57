"""The rules again, in plain lists and strings, sharing no code with the product.

It is the reference for the tests and the baseline for the benchmarks. A track is a dict from each occupied
space to its camels, bottom first; tiles are a dict from space to "cheer" or "boo".
"""

from collections import Counter, defaultdict

RACERS = ["red", "blue", "green", "yellow", "purple"]
CRAZY = ["white", "black"]
DICE = [*RACERS, "grey"]


def find(track, camel):
    for space, stack in track.items():
        if camel in stack:
            return space, stack.index(camel)
    raise LookupError(camel)


def above(track, camel):
    space, height = find(track, camel)
    return track[space][height + 1 :]


def crazy_mover(track, shown):
    on_white, on_black = above(track, "white"), above(track, "black")
    if on_white and on_white[0] == "black":
        return "black"
    if on_black and on_black[0] == "white":
        return "white"
    white_carries = any(camel in RACERS for camel in on_white)
    black_carries = any(camel in RACERS for camel in on_black)
    if white_carries != black_carries:
        return "white" if white_carries else "black"
    return shown


def move(track, tiles, shown, pips):
    """The new track, and the space that the unit landed on before any tile moved it."""
    camel, step = (crazy_mover(track, shown), -1) if shown in CRAZY else (shown, 1)
    space, height = find(track, camel)
    track = dict(track)
    stack = track.pop(space)
    unit = stack[height:]
    if height:
        track[space] = stack[:height]
    landed = space + step * pips
    side = tiles.get(landed)
    if side == "boo":
        track[landed - step] = unit + track.get(landed - step, [])
    else:
        end = landed + step if side == "cheer" else landed
        track[end] = track.get(end, []) + unit
    return track, landed


def ranking(track):
    return [camel for space in sorted(track) for camel in track[space] if camel in RACERS][::-1]


def crossed(track):
    return max(track) > 16 or min(track) < 1


def colours(die):
    return CRAZY if die == "grey" else [die]


def leg_odds(track, tiles, pyramid):
    """Places, landings and the chance that the race ends, merging equal positions after each die."""
    places = {camel: [0.0] * 5 for camel in RACERS}
    landings = dict.fromkeys(range(1, 17), 0.0)
    race_ends = 0.0
    positions = {(freeze(track), frozenset(pyramid)): 1.0}
    while positions:
        following = defaultdict(float)
        for (frozen, dice), chance in positions.items():
            track = {space: list(stack) for space, stack in frozen}
            if len(dice) == 1 or crossed(track):
                for place, camel in enumerate(ranking(track)):
                    places[camel][place] += chance
                race_ends += chance * crossed(track)
                continue
            for die in dice:
                rest = dice - {die}
                share = chance / len(dice) / len(colours(die)) / 3
                for shown in colours(die):
                    for pips in (1, 2, 3):
                        after, landed = move(track, tiles, shown, pips)
                        following[freeze(after), rest] += share
                        if landed in landings:
                            landings[landed] += share
        positions = following
    return places, landings, race_ends


def freeze(track):
    return tuple(sorted((space, tuple(stack)) for space, stack in track.items()))


def race_odds(track, tiles, pyramid, races, rng):
    """Each racer's share of wins, and of last places."""
    wins, losses = Counter(), Counter()
    for _ in range(races):
        order = run_race(track, tiles, list(pyramid), rng)
        wins[order[0]] += 1
        losses[order[-1]] += 1
    return [{camel: count[camel] / races for camel in RACERS} for count in (wins, losses)]


def run_race(track, tiles, pyramid, rng):
    while not crossed(track):
        if len(pyramid) == 1:
            pyramid, tiles = list(DICE), {}
        die = pyramid.pop(rng.randrange(len(pyramid)))
        shown = rng.choice(CRAZY) if die == "grey" else die
        track, _ = move(track, tiles, shown, rng.randint(1, 3))
    return ranking(track)


class Game:
    """A whole game, changed in place. Its moves are dicts, as in a record."""

    def __init__(self, track, players):
        self.track = track
        self.seats = range(players)
        self.coins = [3] * players
        self.piles = {"winner": [], "loser": []}
        self.turn = 0
        self.over = False
        self.new_leg()

    def new_leg(self):
        self.pyramid = list(DICE)
        self.ticket_piles = {camel: [5, 3, 2, 2] for camel in RACERS}
        self.tickets = [[] for _ in self.seats]
        self.rolls = [0 for _ in self.seats]
        self.copied = [0 for _ in self.seats]
        self.tiles = {}  # By seat: (space, side).
        self.partners = {}
        self.copying = []

    def legal_moves(self):
        if self.over:
            return []
        if self.copying:
            return [
                {"seat": seat, "action": "copy", "reward": reward}
                for seat in self.copying
                for reward in sorted({0, *self.rewards(seat)})
            ]
        seat = self.turn
        played = [camel for pile in self.piles.values() for who, camel in pile if who == seat]
        moves = [
            {"action": "roll", "die": shown, "pips": pips}
            for die in self.pyramid
            for shown in colours(die)
            for pips in (1, 2, 3)
        ]
        for camel in RACERS:
            if self.ticket_piles[camel]:
                moves.append({"action": "ticket", "camel": camel})
            if camel not in played:
                moves += [{"action": "bet", "pile": pile, "camel": camel} for pile in self.piles]
        for space in range(2, 17):
            blocked = any(abs(at - space) <= (0 if who == seat else 1) for who, (at, _) in self.tiles.items())
            if space not in self.track and not blocked:
                moves += [{"action": "tile", "space": space, "side": side} for side in ("cheer", "boo")]
        if len(self.seats) >= 6 and seat not in self.partners:
            free = [other for other in self.seats if other != seat and other not in self.partners]
            moves += [{"action": "partner", "with": other} for other in free]
        return [{"seat": seat, **move} for move in moves]

    def play(self, move):
        seat, action = move["seat"], move["action"]
        if action == "ticket":
            self.tickets[seat].append((move["camel"], self.ticket_piles[move["camel"]].pop(0)))
        elif action == "tile":
            self.tiles[seat] = move["space"], move["side"]
        elif action == "bet":
            self.piles[move["pile"]].append((seat, move["camel"]))
        elif action == "partner":
            self.partners[seat], self.partners[move["with"]] = move["with"], seat
        elif action == "roll":
            self.roll(seat, move["die"], move["pips"])
        elif action == "copy":
            self.copied[seat] = move["reward"]
            self.copying.remove(seat)
        if action != "copy":
            self.turn = (seat + 1) % len(self.seats)
        if self.leg_ended() and not self.copying:
            self.settle()

    def roll(self, seat, shown, pips):
        self.rolls[seat] += 1
        self.pyramid.remove("grey" if shown in CRAZY else shown)
        self.track, landed = move(self.track, dict(self.tiles.values()), shown, pips)
        for owner, (space, _) in self.tiles.items():
            if space == landed:
                self.coins[owner] += 1
        if self.leg_ended():
            self.copying = [seat for seat in self.seats if self.rewards(seat)]

    def leg_ended(self):
        return len(self.pyramid) == 1 or crossed(self.track)

    def earnings(self, seat):
        """What each of a seat's tickets pays."""
        first, second, *_ = ranking(self.track)
        paid = [{first: value, second: 1}.get(camel, -1) for camel, value in self.tickets[seat]]
        return paid + [1] * self.rolls[seat]

    def rewards(self, seat):
        return (
            [paid for paid in self.earnings(self.partners[seat]) if paid > 0] if seat in self.partners else []
        )

    def pay(self, seat, amount):
        self.coins[seat] = max(0, self.coins[seat] + amount)

    def settle(self):
        for seat in self.seats:
            self.pay(seat, sum(self.earnings(seat)) + self.copied[seat])
        if not crossed(self.track):
            self.new_leg()
            return
        self.over = True
        order = ranking(self.track)
        for pile, answer in (("winner", order[0]), ("loser", order[-1])):
            prizes = [8, 5, 3, 2]
            for seat, camel in self.piles[pile]:
                if camel == answer:
                    self.pay(seat, prizes.pop(0) if prizes else 1)
                else:
                    self.pay(seat, -1)

    def winners(self):
        return [seat for seat in self.seats if self.over and self.coins[seat] == max(self.coins)]
