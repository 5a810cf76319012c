"""What a table of everyone against everyone says of each player, in any game."""
