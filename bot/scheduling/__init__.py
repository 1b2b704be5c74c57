"""The clock, and the one scheduler for every kind of row that has a deadline."""
