"""`/help`: the rules and the commands, in our own words."""
