"""Leaderboards and each person's stats."""
