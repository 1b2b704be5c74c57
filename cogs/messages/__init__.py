"""What the bot says: a table in, a `Post` out, and no requests."""
