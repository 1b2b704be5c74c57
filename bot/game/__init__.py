"""The rules of Camel Up, Second Edition: pure and immutable, with no I/O, clock or randomness of its own.

Records live in `bot.game.record`, which is left out here because pydantic is slow to import.
"""
