"""Which unclear rules matter? Plays each other reading of each, and ranks them by their effect."""
