"""Pictures of what is public in a game. Each file here makes one, from the parts in `art`."""
