"""Exact odds for a leg and sampled odds for the race, on the game's own movement function."""
