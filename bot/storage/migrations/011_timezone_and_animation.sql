ALTER TABLE servers ADD COLUMN timezone TEXT; -- such as Europe/Berlin
ALTER TABLE servers ADD COLUMN animation INTEGER NOT NULL DEFAULT 1;
