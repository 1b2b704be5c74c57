"""A person's own games and settings, on every server."""
