"""The tutorial's race, the daily puzzle, and how well a player chose. `cogs.learning` words them."""
