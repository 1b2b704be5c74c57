-- How well a person chose in a finished game, kept from the first time that they asked.
CREATE TABLE performances (
    user       INTEGER NOT NULL,
    game       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turns      INTEGER NOT NULL,
    coins_lost REAL NOT NULL,
    costliest  TEXT NOT NULL, -- a JSON list of move numbers, worst first
    PRIMARY KEY (user, game)
) WITHOUT ROWID;
CREATE INDEX performances_by_game ON performances (game);

-- Each day's puzzle as it was first shown, so that an upgrade can't change it.
CREATE TABLE puzzles (
    day    TEXT PRIMARY KEY, -- YYYY-MM-DD, in UTC
    record TEXT NOT NULL,
    best   TEXT NOT NULL     -- the action's code, as in a button
) WITHOUT ROWID;

CREATE TABLE puzzle_answers (
    user   INTEGER NOT NULL,
    day    TEXT NOT NULL REFERENCES puzzles,
    server INTEGER,          -- where it was given; NULL in a DM
    choice TEXT NOT NULL,    -- the action's code
    shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user, day)
) WITHOUT ROWID;
CREATE INDEX puzzle_answers_by_server ON puzzle_answers (server, day);
