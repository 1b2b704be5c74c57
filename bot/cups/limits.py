"""A cup's times and limits."""

from bot.engine.limits import DAY, HOUR, MINUTE, Pace
from bot.engine.obstacles import Cause
from bot.game.pieces import MIN_PLAYERS
from bot.runtime.retry import Backoff

FEWEST_ENTRANTS, MOST_ENTRANTS = MIN_PLAYERS, 200
USUAL_ROUNDS, MOST_ROUNDS = 3, 10
LONGEST_NAME, LONGEST_START = 60, 100
LARGEST_TABLE = 6

TOP_POINTS = 120
"""For winning a table. It divides evenly at every size of table, ties included."""

FURTHEST_START = 30 * DAY
"""Also how long a sign-up with no start time stays open."""
REMINDER = 10 * MINUTE
GRACE = 15 * MINUTE
"""How long a cup that can't start on time waits for what it lacks."""
WEEKLY_SIGN_UP, SHORTEST_SIGN_UP = 2 * DAY, HOUR
"""How long before its start a weekly cup opens, and the least that is worth opening for after downtime."""
MOST_CALLED_OFF = 2
"""So many weekly cups called off in a row end the series."""
ROUND_TIME = {Pace.QUICK: 20 * MINUTE, Pace.LIVE: 45 * MINUTE}
BREAK = 2 * MINUTE

RETRIES, LATER_RETRIES = Backoff(5.0, MINUTE), Backoff(5.0, 15 * MINUTE)
"""For the first hour of failures in a row, while people are waiting, and after it."""
GIVE_UP = DAY
"""How long a cup that is over keeps trying to say so."""

PINGS_PER_MESSAGE = 70
"""A mention takes up to 24 of a message's 2,000 characters."""
IN_ONE_THREAD = (Cause.THREAD_LOCKED, Cause.NOT_IN_THREAD, Cause.BOARD_DELETED)
"""What holds up one table, and leaves the other threads of its channel free."""
