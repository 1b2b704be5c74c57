"""Slash commands, buttons and message text: all that is said to Discord."""
