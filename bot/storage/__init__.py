"""The SQLite file: games, their moves, and what is remembered about people and servers."""
