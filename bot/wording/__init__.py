"""Wording that messages, pictures and the command line share."""
