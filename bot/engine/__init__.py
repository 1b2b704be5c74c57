"""One table per channel: its lobby, seats, clock and stand-ins. It knows nothing of Discord."""
