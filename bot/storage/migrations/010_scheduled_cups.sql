-- A cup's row gets what a game's has: a phase, its next deadline, the clock at its last save, and a version.
CREATE TABLE new_cups (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so an old button can't reach a new cup
    server   INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    phase    TEXT NOT NULL,                     -- open, over, settled (nothing left to say) or unreadable
    due      REAL,                              -- on the engine's clock
    due_date REAL,                              -- in Unix time
    saved_at REAL NOT NULL DEFAULT 0,
    version  INTEGER NOT NULL DEFAULT 0,
    snapshot TEXT NOT NULL DEFAULT ''
);

-- A cup that was closed while its snapshot says otherwise could not be read, and is tried again.
INSERT INTO new_cups (id, server, channel, phase, due, snapshot)
SELECT id, server, channel,
    CASE
        WHEN open THEN 'open'
        WHEN NOT json_valid(snapshot) THEN 'unreadable'
        WHEN NOT settled THEN 'over'
        WHEN json_extract(snapshot, '$.settled') THEN 'settled'
        ELSE 'unreadable'
    END,
    CASE WHEN NOT settled THEN -1 END,
    snapshot
FROM cups;

-- A deadline less its length is what the clock read when it was set.
UPDATE new_cups SET saved_at = ifnull(json_extract(snapshot, '$.due') - CASE
    WHEN json_extract(snapshot, '$.stage') = 'sign-up' THEN 900
    WHEN json_extract(snapshot, '$.stage') = 'break' THEN 120
    WHEN json_extract(snapshot, '$.plan.pace') = 'quick' THEN 1200
    ELSE 2700
END, 0)
WHERE json_valid(snapshot);

DELETE FROM sqlite_sequence WHERE name = 'new_cups';
UPDATE sqlite_sequence SET name = 'new_cups' WHERE name = 'cups';
DROP TABLE cups;
ALTER TABLE new_cups RENAME TO cups;

CREATE UNIQUE INDEX one_open_cup_per_channel ON cups (channel) WHERE phase = 'open';
CREATE INDEX cups_by_channel ON cups (channel, id);
CREATE INDEX cups_by_phase ON cups (phase);
CREATE INDEX cup_deadlines ON cups (due) WHERE due IS NOT NULL;
CREATE INDEX cup_dates ON cups (due_date) WHERE due_date IS NOT NULL;
