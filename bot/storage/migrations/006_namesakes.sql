CREATE INDEX careers_by_name ON careers (server, name COLLATE NOCASE);
