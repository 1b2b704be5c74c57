"""Computer players, hints, and the review of a finished game. All pure, and the same for the same seed."""
