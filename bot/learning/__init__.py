"""The tutorial's race, the daily puzzle, and how well a player chose. All pure, and unworded."""
