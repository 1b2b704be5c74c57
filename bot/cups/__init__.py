"""Cups: tournaments that run themselves. They reach tables only through the engine's public calls."""
