"""The commands that each game has, and that judge by one of its studies: `compare`, `tune` and `rulings`."""
