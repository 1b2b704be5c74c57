"""What brings a server's players together, all of it opted into: invitations and the home channel."""
