"""Finding players: the list of open games, Notify me, Invite, and the posts of a home channel."""
