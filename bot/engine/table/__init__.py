"""One table: its state, and the pure changes that can be made to it."""
