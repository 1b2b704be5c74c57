-- What a person has chosen for all of their games. Someone with the usual choices has no row.
CREATE TABLE preferences (
    user        INTEGER PRIMARY KEY,
    always_best INTEGER NOT NULL DEFAULT 0,
    words       INTEGER NOT NULL DEFAULT 0,
    pings       INTEGER NOT NULL DEFAULT 1,
    dms         INTEGER NOT NULL DEFAULT 1,
    language    TEXT -- NULL: their Discord locale
);
INSERT INTO preferences (user, always_best) SELECT user, 1 FROM always_best;
DROP TABLE always_best;

ALTER TABLE servers ADD COLUMN language TEXT; -- NULL: the server's Discord locale

CREATE INDEX games_set_aside ON games (id) WHERE phase = 'unreadable';
