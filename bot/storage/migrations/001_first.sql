-- Times in `games` are on the engine's clock, which stands still while the bot is down.
CREATE TABLE games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so an old button can't reach a new game
    server   INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    phase    TEXT NOT NULL CHECK (phase IN ('lobby', 'racing', 'finished', 'ended', 'unreadable')),
    board    INTEGER,
    waiting  TEXT CHECK (waiting IN ('player', 'access')),
    due      REAL,
    saved_at REAL NOT NULL,
    version  INTEGER NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel) WHERE phase IN ('lobby', 'racing');
CREATE INDEX finished_games ON games (channel, id) WHERE phase = 'finished';
CREATE INDEX games_by_server ON games (server, phase);
CREATE INDEX waiting_games ON games (waiting, server) WHERE waiting IS NOT NULL;
CREATE INDEX deadlines ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_by_last_save ON games (saved_at);

CREATE TABLE moves (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- from 1
    move     TEXT NOT NULL,    -- as in a record
    by_owner INTEGER NOT NULL, -- 0 when a computer or a stand-in chose it
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- Whose id and name each snapshot holds.
CREATE TABLE appearances (
    user INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user, game)
) WITHOUT ROWID;
CREATE INDEX appearances_by_game ON appearances (game);

-- People who chose "Always take the best".
CREATE TABLE always_best (user INTEGER PRIMARY KEY);

-- Running totals, so that stats cost the same however many games are stored.
CREATE TABLE careers (
    user          INTEGER NOT NULL,
    server        INTEGER NOT NULL,
    name          TEXT NOT NULL,
    games         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    coins         INTEGER NOT NULL,
    tickets       INTEGER NOT NULL,
    tickets_paid  INTEGER NOT NULL,
    cards         INTEGER NOT NULL,
    cards_right   INTEGER NOT NULL,
    easy_met      INTEGER NOT NULL,
    easy_beaten   INTEGER NOT NULL,
    medium_met    INTEGER NOT NULL,
    medium_beaten INTEGER NOT NULL,
    hard_met      INTEGER NOT NULL,
    hard_beaten   INTEGER NOT NULL,
    luck          REAL NOT NULL DEFAULT 0,
    games_judged  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user, server)
) WITHOUT ROWID;

CREATE TABLE ratings (
    user   INTEGER NOT NULL,
    server INTEGER NOT NULL,
    mu     REAL NOT NULL,
    sigma  REAL NOT NULL,
    points INTEGER NOT NULL,
    games  INTEGER NOT NULL,
    PRIMARY KEY (user, server)
) WITHOUT ROWID;
CREATE INDEX leaderboards ON ratings (server, points DESC, user);

CREATE TABLE servers (
    id         INTEGER PRIMARY KEY,
    pace       TEXT NOT NULL DEFAULT 'live',
    odds       INTEGER,                    -- NULL: on when only one person plays
    threads    INTEGER NOT NULL DEFAULT 0,
    removed_at REAL                        -- Unix time
);

CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
