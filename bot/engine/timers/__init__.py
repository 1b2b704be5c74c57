"""Time: the clock, each table's next deadline, and what happens when it comes."""
