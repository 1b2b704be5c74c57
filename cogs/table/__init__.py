"""A table in Discord: its lobby, turns, hosting, crowd and result."""
