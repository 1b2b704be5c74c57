"""What a server's managers set and check, and the hello."""
