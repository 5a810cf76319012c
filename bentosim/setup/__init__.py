"""What a game is set up from: its pirates, its settings, and who sits where."""
