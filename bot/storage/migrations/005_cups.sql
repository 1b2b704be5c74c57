CREATE TABLE cups (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so an old button can't reach a new cup
    server   INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    open     INTEGER NOT NULL,
    settled  INTEGER NOT NULL,                  -- 1 once it is over and has nothing left to say
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_cup_per_channel ON cups (channel) WHERE open;
CREATE INDEX cups_by_channel ON cups (channel, id);
CREATE INDEX unsettled_cups ON cups (id) WHERE NOT settled;

-- Whose id each snapshot holds.
CREATE TABLE cup_appearances (
    user INTEGER NOT NULL,
    cup  INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
    won  INTEGER NOT NULL,
    PRIMARY KEY (user, cup)
) WITHOUT ROWID;
CREATE INDEX cup_appearances_by_cup ON cup_appearances (cup);
