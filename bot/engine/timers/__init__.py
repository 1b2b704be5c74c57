"""A table's time: its next deadline, and what happens when it comes."""
