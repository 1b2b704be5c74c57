-- An answer to a past day's puzzle counts for no streak, and not in the server's results.
ALTER TABLE puzzle_answers ADD practice INTEGER NOT NULL DEFAULT 0;

-- The days on which the bot was connected at some time. Only these can end a streak.
CREATE TABLE days_online (day TEXT PRIMARY KEY) WITHOUT ROWID; -- YYYY-MM-DD, in UTC

-- Earlier downtime was not recorded, so the streaks up to the last puzzle stay as they were.
WITH RECURSIVE days (day) AS (
    SELECT min(day) FROM puzzles
    UNION ALL
    SELECT date(day, '+1 day') FROM days WHERE day < (SELECT max(day) FROM puzzles)
)
INSERT INTO days_online SELECT day FROM days WHERE day IS NOT NULL;
