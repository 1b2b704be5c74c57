"""Getting what is saved into the table's channel."""
