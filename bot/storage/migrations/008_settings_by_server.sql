-- A rowid can outlive its row, as a divider between pages, so a person's id must not be one.
ALTER TABLE preferences RENAME TO old_preferences;
CREATE TABLE preferences (
    user        INTEGER PRIMARY KEY,
    always_best INTEGER NOT NULL DEFAULT 0,
    words       INTEGER NOT NULL DEFAULT 0,
    pings       INTEGER NOT NULL DEFAULT 1,
    dms         INTEGER NOT NULL DEFAULT 1,
    language    TEXT -- NULL: their Discord locale
) WITHOUT ROWID;
INSERT INTO preferences SELECT * FROM old_preferences;
DROP TABLE old_preferences;

-- Where each person changed a setting, which may be all that ties them to that server.
CREATE TABLE preference_servers (
    user   INTEGER NOT NULL REFERENCES preferences ON DELETE CASCADE,
    server INTEGER NOT NULL,
    PRIMARY KEY (user, server)
) WITHOUT ROWID;

-- Those who were forgotten before now may still be in the file's unused space. A new file has no notes.
REPLACE INTO notes SELECT 'vacuum', 'due' FROM notes LIMIT 1;
