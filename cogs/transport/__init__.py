"""Carrying messages to Discord and presses back from it, within its limits."""
