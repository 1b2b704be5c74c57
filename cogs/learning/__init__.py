"""The tutorial, the daily puzzle and the review. Each is one private message, edited in place."""
