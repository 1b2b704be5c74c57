"""Pictures of what is public in a game."""
