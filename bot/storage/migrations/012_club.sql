-- Who has asked to be pinged by a server's invitations.
CREATE TABLE subscribers (
    user       INTEGER NOT NULL,
    server     INTEGER NOT NULL,
    invitation INTEGER,                    -- the last one that they were chosen for
    pinged_at  REAL NOT NULL DEFAULT 0,    -- in Unix time
    ignored    INTEGER NOT NULL DEFAULT 0, -- in a row, counting the last until it is known to be taken up
    PRIMARY KEY (user, server)
) WITHOUT ROWID;
CREATE INDEX subscribers_by_server ON subscribers (server, pinged_at);

-- A lobby's or a cup's one invitation.
CREATE TABLE invitations (
    id       INTEGER PRIMARY KEY,
    server   INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    language TEXT NOT NULL,
    game     INTEGER UNIQUE,
    cup      INTEGER UNIQUE,
    due      REAL, -- on the engine's clock; NULL once it is posted or given up
    sent_at  REAL, -- in Unix time; NULL until its people are chosen
    tried_at REAL  -- in Unix time, when posting it was first tried
);
CREATE INDEX invitations_by_server ON invitations (server, sent_at);
CREATE INDEX invitation_deadlines ON invitations (due) WHERE due IS NOT NULL;

-- Each server's home channel. The row stays when it is turned off, so that no post is repeated.
CREATE TABLE homes (
    id        INTEGER PRIMARY KEY,
    server    INTEGER NOT NULL UNIQUE,
    channel   INTEGER,       -- NULL: a manager turned it off
    set_on    TEXT NOT NULL, -- YYYY-MM-DD, in UTC
    posted_on TEXT,          -- the day of the last puzzle posted
    month     TEXT NOT NULL, -- the last whose champion needs no announcing, as in 2027-01
    tried_at  REAL,          -- in Unix time, when the post in hand was first tried
    loss      TEXT,          -- why it turned itself off: gone or closed
    due       REAL,          -- on the engine's clock
    due_date  REAL           -- in Unix time
);
CREATE INDEX homes_by_channel ON homes (channel);
CREATE INDEX home_deadlines ON homes (due) WHERE due IS NOT NULL;
CREATE INDEX home_dates ON homes (due_date) WHERE due_date IS NOT NULL;
