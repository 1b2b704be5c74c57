-- A spectator's pick of a leg's winner.
CREATE TABLE picks (
    id     INTEGER PRIMARY KEY, -- in the order in which they were made
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    leg    INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    name   TEXT NOT NULL,
    camel  TEXT NOT NULL,
    points INTEGER NOT NULL,    -- what it is worth if it is right
    UNIQUE (game, leg, user)
);
CREATE INDEX picks_by_user ON picks (user);

-- Running totals of each month's rated games.
CREATE TABLE months (
    user   INTEGER,       -- NULL once they are forgotten or unranked, so that a past month keeps its order
    server INTEGER NOT NULL,
    month  TEXT NOT NULL, -- as in 2027-01, in UTC
    points INTEGER NOT NULL,
    games  INTEGER NOT NULL,
    UNIQUE (user, server, month)
);
CREATE INDEX monthly_leaderboards ON months (server, month, points DESC, games, user);
