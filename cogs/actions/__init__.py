"""What each command and button does. A command and its button share one action."""
